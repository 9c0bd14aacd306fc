// SPDX-License-Identifier: LGPL-2.1-or-later
/* Event names, as perf spells them. */

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <rawpmu.h>

#include "arch.h"
#include "events.h"
#include "util.h"

#define BLANKS " \t\r\n"
#define SOFTWARE(name) BIT(RAWPMU_SOFTWARE_##name)

static const struct generic_event generic_events[] = {
	{ "cycles", "cpu-cycles", "Core clock cycles" },
	{ "instructions", "", "Instructions retired" },
	{ "branches", "branch-instructions", "Branches retired" },
	{ "branch-misses", "", "Branches mispredicted" },
	{ "cache-references", "",
	  "Cache accesses; the level depends on the CPU" },
	{ "cache-misses", "", "Misses among those accesses" },
	{ "bus-cycles", "", "Bus clock cycles" },
	{ "ref-cycles", "", "Cycles at the nominal frequency" },
	{ "stalled-cycles-frontend", "idle-cycles-frontend",
	  "Cycles with no instruction to issue" },
	{ "stalled-cycles-backend", "idle-cycles-backend",
	  "Cycles in which execution could accept none" },
	{ "task-clock", "cpu-clock", "Time on a CPU", SOFTWARE(TIME) },
	{ "duration_time", "", "Wall time", SOFTWARE(DURATION) },
	{ "page-faults", "faults", "Minor and major faults",
	  SOFTWARE(MINOR_FAULTS) | SOFTWARE(MAJOR_FAULTS) },
	{ "minor-faults", "", "Page faults served from memory",
	  SOFTWARE(MINOR_FAULTS) },
	{ "major-faults", "", "Page faults that waited for storage",
	  SOFTWARE(MAJOR_FAULTS) },
	{ "context-switches", "cs", "Times that a task left its CPU",
	  SOFTWARE(SWITCHES) },
	{ "cpu-migrations", "migrations", "Moves to another CPU",
	  SOFTWARE(MIGRATIONS) },
};

const struct generic_event *generic_event(size_t index)
{
	const struct generic_event *generic = arch_events;

	if (index < ARRAY_SIZE(generic_events))
		return &generic_events[index];
	for (index -= ARRAY_SIZE(generic_events); generic->name; generic++)
		if (!index--)
			return generic;
	return NULL;
}

size_t generic_event_index(const struct generic_event *generic)
{
	size_t index = 0;

	while (generic_event(index) != generic)
		index++;
	return index;
}

bool generic_event_is_time(const struct generic_event *generic)
{
	return generic &&
	       generic->software & (SOFTWARE(TIME) | SOFTWARE(DURATION));
}

static bool is_named(const char *name, const char *text, size_t length)
{
	return strlen(name) == length && !strncasecmp(name, text, length);
}

static int parse_name(struct event *event, size_t length)
{
	const struct generic_event *generic;
	const char *name = event->name;
	size_t i;

	for (i = 0; length && (generic = generic_event(i)); i++) {
		if (is_named(generic->name, name, length) ||
		    is_named(generic->alias, name, length)) {
			event->generic = generic;
			return 0;
		}
	}
	if (name[0] == 'r') {
		const char *digits = name + (strncmp(name, "r0x", 3) ? 1 : 3);
		size_t count = strspn(digits, "0123456789abcdefABCDEF");

		if (count && digits + count == name + length) {
			if (count - strspn(digits, "0") > 16)
				return fail(
					ERANGE,
					"raw event '%s' is wider than 64 bits",
					name);
			event->config = strtoull(digits, NULL, 16);
			return 0;
		}
	}
	return fail(ENOENT, "unknown event '%s'; `rawpmu list` shows the names",
		    name);
}

static int parse_modes(struct event *event, const char *modes)
{
	if (!*modes || modes[strspn(modes, "uk")])
		return fail(
			EINVAL,
			"unknown modifier in '%s'; use :u for user mode, :k for the kernel",
			event->name);
	event->modes = (strchr(modes, 'u') ? RAWPMU_USER : 0) |
		       (strchr(modes, 'k') ? RAWPMU_KERNEL : 0);
	/* Perf accepts a mode on a clock, and ignores it too. */
	if (!event_takes_modes(event) &&
	    !generic_event_is_time(event->generic) &&
	    event->modes != (RAWPMU_USER | RAWPMU_KERNEL))
		return fail(EINVAL,
			    "'%s' cannot be split by mode; drop the modifier",
			    event->name);
	return 0;
}

static int parse_event(struct event *event, const char *text, size_t length)
{
	size_t skip = strspn(text, BLANKS), name_length;
	int error;

	text += skip;
	length -= skip;
	while (length && strchr(BLANKS, text[length - 1]))
		length--;
	if (!length)
		return fail(EINVAL, "the list of events has an empty entry");
	if (length > EVENT_NAME_MAX)
		return fail(ENAMETOOLONG,
			    "event '%.32s...' is longer than %d bytes", text,
			    EVENT_NAME_MAX);
	memcpy(event->name, text, length);
	name_length = strcspn(event->name, ":");
	error = parse_name(event, name_length);
	if (error || name_length == length)
		return error;
	return parse_modes(event, event->name + name_length + 1);
}

int events_parse(const char *list, struct event **events)
{
	const char *comma;
	int i, count = 1;

	for (comma = list; (comma = strchr(comma, ',')); comma++)
		if (++count > RAWPMU_EVENTS_MAX)
			return fail(E2BIG, "a session takes at most %d events",
				    RAWPMU_EVENTS_MAX);
	*events = calloc(count, sizeof(**events));
	if (!*events)
		return out_of_memory();
	for (i = 0; i < count; i++) {
		size_t length = strcspn(list, ",");
		int error = parse_event(&(*events)[i], list, length);

		if (error) {
			free(*events);
			*events = NULL;
			return error;
		}
		list += length + 1;
	}
	return count;
}

int event_encode(const struct event *event, const struct pmu *pmu,
		 struct encoding *encoding)
{
	struct choice choices[CHOICES_MAX];

	*encoding = (struct encoding){ event->config, 0, event->modes };
	if (event->generic && !arch_encode(pmu, event->generic->name, encoding))
		return 0;
	if (!event->generic && !pmu->general)
		return 0;
	if (encoding->config & ~pmu->config_mask)
		return fail(
			EINVAL,
			"'%s' sets bits that %s does not allow; it takes %#" PRIx64,
			event->name, pmu->name, pmu->config_mask);
	return arch_choices(pmu, encoding, choices) > 0;
}
