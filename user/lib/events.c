// SPDX-License-Identifier: LGPL-2.1-or-later
/* The syntax of a list of events: perf's, and LIKWID's EVENT:COUNTER:OPTION. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "events.h"
#include "util.h"

#define BLANKS " \t\r\n"
#define DIGITS "0123456789"

/* These choose how to sample or to schedule, so no count depends on them. */
#define IDLE_MODIFIERS "pPSDebXH"
#define MODIFIERS "ukhIGRW" IDLE_MODIFIERS

struct parser {
	const char *at;
	struct event *events;
	int count;
	unsigned int nr_groups;
};

/* What follows an event's name. */
struct suffix {
	char modifiers[2 * EVENT_NAME_MAX + 1];
	bool has_counter;
	bool has_kernel;
};

static char *trim(char *text)
{
	size_t length;

	text += strspn(text, BLANKS);
	length = strlen(text);
	while (length && strchr(BLANKS, text[length - 1]))
		text[--length] = '\0';
	return text;
}

static bool only(const char *text, const char *characters)
{
	return !text[strspn(text, characters)];
}

/* There is room, as the terms are a part of the event's text. */
static void add_term(struct event *event, const char *term)
{
	char *end = event->terms + strlen(event->terms);

	if (end != event->terms)
		*end++ = ',';
	copy_lower(end, term);
}

static void set_symbol(struct event *event, const char *name)
{
	copy_lower(event->symbol, name);
	event->generic = generic_event_named(event->symbol);
	if (event->generic)
		*event->symbol = '\0';
}

static int apply_modifiers(struct event *event, const struct suffix *suffix)
{
	const char *letters = suffix->modifiers;
	const char *refused = strpbrk(letters, "IR");

	if (!refused && !strchr(letters, 'H'))
		refused = strchr(letters, 'G');
	if (!refused && !strchr(letters, 'k'))
		refused = strchr(letters, 'h');
	if (refused)
		return fail(EINVAL,
			    "'%s': no counter here can honour the modifier %c",
			    event->name, *refused);
	event->is_weak = strchr(letters, 'W');
	event->modes = (strchr(letters, 'u') ? RAWPMU_USER : 0) |
		       (strchr(letters, 'k') ? RAWPMU_KERNEL : 0);
	if (event_takes_modes(event)) {
		/* LIKWID counts user mode unless it is told more. */
		if (suffix->has_kernel)
			event->modes = RAWPMU_USER | RAWPMU_KERNEL;
		else if (suffix->has_counter && !event->modes)
			event->modes = RAWPMU_USER;
		return 0;
	}
	/* Perf accepts a mode on a clock, and ignores it too. */
	if (event->modes && event->modes != (RAWPMU_USER | RAWPMU_KERNEL) &&
	    !generic_event_is_time(event->generic))
		return fail(EINVAL,
			    "'%s' cannot be split by mode; drop the modifier",
			    event->name);
	return 0;
}

static int unknown_modifier(const struct event *event, const char *word)
{
	return fail(
		EINVAL,
		"unknown modifier '%s' in '%s'; use :u for user mode, :k for the kernel",
		word, event->name);
}

static int parse_counter(struct event *event, const char *word)
{
	int unit = (int)strcspn(word, DIGITS);
	unsigned long number = strtoul(word + unit, NULL, 10);
	char lower[EVENT_NAME_MAX + 1];

	copy_lower(lower, word);
	lower[unit] = '\0';
	if (!strcmp(lower, "fixc"))
		add_term(event, word);
	else if (strcmp(lower, "pmc") != 0)
		return fail(
			ENODEV,
			"'%s' needs the %.*s unit, and only the cores can be counted",
			event->name, unit, word);
	else if (number < 32 && only(word + unit, DIGITS))
		event->counters = BIT(number);
	else
		return fail(EINVAL, "'%s': there is no counter %s", event->name,
			    word);
	return 0;
}

/* LIKWID reads 10 as sixteen and perf as ten, so neither is assumed. */
static int parse_option(struct event *event, const char *word)
{
	const char *value = strchr(word, '=');

	if (value && strlen(++value) > 1 && to_lower(value[1]) != 'x')
		return fail(EINVAL, "'%s': write %s in hexadecimal, with 0x",
			    event->name, word);
	add_term(event, word);
	return 0;
}

static int parse_suffix_word(struct event *event, struct suffix *suffix,
			     const char *word)
{
	size_t letters = strcspn(word, DIGITS "=");

	if (*word && only(word, MODIFIERS)) {
		stpcpy(strchr(suffix->modifiers, '\0'), word);
		return 0;
	}
	if (letters < 3 || (letters == 3 && !word[letters] &&
			    !same_name(word, "inv") && !same_name(word, "any")))
		return unknown_modifier(event, word);
	if (word[letters] && !strchr(word, '=')) {
		suffix->has_counter = true;
		return parse_counter(event, word);
	}
	if (!same_name(word, "kernel"))
		return parse_option(event, word);
	suffix->has_kernel = true;
	return 0;
}

static int parse_term(struct event *event, char *term, const char **label)
{
	char lower[EVENT_NAME_MAX + 1];

	copy_lower(lower, term);
	if (!*term)
		return fail(EINVAL, "'%s' has an empty term", event->name);
	if (!strncmp(lower, "name=", 5)) {
		term += 5 + (term[5] == '\'');
		*strchrnul(term, '\'') = '\0';
		*label = term;
		return *term ? 0 :
			       fail(EINVAL, "'%s' has an empty name",
				    event->name);
	}
	if (*event->pmu && !event->generic && generic_event_named(lower))
		set_symbol(event, term);
	else
		add_term(event, term);
	return 0;
}

/* The length of the text before one of @stops that is not in quotes. */
static size_t span_unquoted(const char *text, const char *stops)
{
	bool quoted = false;
	size_t i;

	for (i = 0; text[i] && (quoted || !strchr(stops, text[i])); i++)
		quoted ^= text[i] == '\'';
	return i;
}

/* Perf also takes "event/term,.../". No PMU has a dot in its name. */
static void set_prefix(struct event *event, const char *prefix)
{
	copy_lower(event->pmu, prefix);
	if (strchr(prefix, '.') || generic_event_named(event->pmu)) {
		*event->pmu = '\0';
		set_symbol(event, prefix);
	}
}

/* Parse "pmu/term,.../" at *@text, and leave it at the modifiers or NULL. */
static int parse_terms(struct event *event, char **text, const char **label)
{
	char *pmu = strsep(text, "/"), *term = *text;
	char *end = term + span_unquoted(term, "/");
	int error = 0;

	if (!*end || !*pmu)
		return fail(EINVAL, "'%s' should read PMU/TERM,.../",
			    event->name);
	*end = '\0';
	*text = end[1] ? end + 1 + (end[1] == ':') : NULL;
	set_prefix(event, trim(pmu));
	if (term == end && !*event->pmu)
		return 0;
	while (!error && term <= end) {
		size_t length = span_unquoted(term, ",");

		term[length] = '\0';
		error = parse_term(event, trim(term), label);
		term += length + 1;
	}
	if (!error && *event->pmu && !event->generic && !*event->terms)
		return fail(EINVAL, "'%s' names no event", event->name);
	return error;
}

/* A group's modifiers show in the name of each event that they restrict. */
static int show_modes(struct event *event, const char *inherited)
{
	size_t length = strlen(event->name),
	       room = sizeof(event->name) - length;

	if (!strpbrk(inherited, "uk") || !event_takes_modes(event))
		return 0;
	if ((size_t)snprintf(event->name + length, room, ":%s%s",
			     strchr(inherited, 'u') ? "u" : "",
			     strchr(inherited, 'k') ? "k" : "") >= room)
		return fail(ENAMETOOLONG,
			    "event '%.32s...' is longer than %d bytes",
			    event->name, EVENT_NAME_MAX);
	return 0;
}

/* On entry, the event's name is its whole text. */
static int parse_event(struct event *event, const char *inherited)
{
	char buffer[EVENT_NAME_MAX + 1], *text = buffer;
	const char *label = NULL;
	struct suffix suffix = {};
	int error = 0;

	memcpy(buffer, event->name, sizeof(buffer));
	stpcpy(suffix.modifiers, inherited);
	if (strchr(text, '/'))
		error = parse_terms(event, &text, &label);
	else if (*text == ':')
		error = fail(ENOENT, "unknown event '%s'", event->name);
	else
		set_symbol(event, strsep(&text, ":"));
	while (!error && text)
		error = parse_suffix_word(event, &suffix, strsep(&text, ":"));
	if (!error && event_software(event) &&
	    (*event->terms || event->counters))
		error = fail(EINVAL,
			     "'%s' uses no counter, so it takes no terms",
			     event->name);
	error = error ?: apply_modifiers(event, &suffix);
	if (error || !label)
		return error ?: show_modes(event, inherited);
	stpcpy(event->name, label);
	return 0;
}

/* Commas between a PMU's slashes do not end an event. */
static size_t event_length(const char *text)
{
	size_t length = strcspn(text, ",{}/");

	if (text[length] == '/') {
		length++;
		length += span_unquoted(text + length, "/");
		length += strcspn(text + length, ",{}");
	}
	return length;
}

static int take_text(struct parser *parser, char text[EVENT_NAME_MAX + 1])
{
	const char *start = parser->at + strspn(parser->at, BLANKS);
	size_t length = event_length(start);

	parser->at = start + length;
	while (length && strchr(BLANKS, start[length - 1]))
		length--;
	if (length > EVENT_NAME_MAX)
		return fail(ENAMETOOLONG,
			    "event '%.32s...' is longer than %d bytes", start,
			    EVENT_NAME_MAX);
	*(char *)mempcpy(text, start, length) = '\0';
	return 0;
}

static int take_event(struct parser *parser, unsigned int group)
{
	struct event *event = &parser->events[parser->count];
	int error;

	if (parser->count == RAWPMU_EVENTS_MAX)
		return fail(E2BIG, "a session takes at most %d events",
			    RAWPMU_EVENTS_MAX);
	parser->count++;
	event->group = group;
	error = take_text(parser, event->name);
	if (!error && *parser->at == '{')
		return fail(EINVAL,
			    "misplaced { at '%.32s'; groups do not nest",
			    parser->at);
	if (!error && !*event->name)
		return fail(EINVAL, "the list of events has an empty entry");
	return error;
}

static int take_group(struct parser *parser, char modifiers[EVENT_NAME_MAX + 1])
{
	int error;

	parser->nr_groups++;
	do {
		parser->at++;
		error = take_event(parser, parser->nr_groups);
	} while (!error && *parser->at == ',');
	if (error)
		return error;
	if (*parser->at++ != '}')
		return fail(EINVAL, "the group that ends with '%s' lacks its }",
			    parser->events[parser->count - 1].name);
	error = take_text(parser, modifiers);
	if (!error && *modifiers &&
	    (*modifiers != ':' || !modifiers[1] ||
	     !only(modifiers + 1, MODIFIERS)))
		return fail(EINVAL, "unknown modifier '%s' after a group",
			    modifiers);
	return error;
}

static int parse_entry(struct parser *parser)
{
	char modifiers[EVENT_NAME_MAX + 1] = "";
	int i = parser->count, error;

	parser->at += strspn(parser->at, BLANKS);
	error = *parser->at == '{' ? take_group(parser, modifiers) :
				     take_event(parser, 0);
	for (; !error && i < parser->count; i++)
		error = parse_event(&parser->events[i], modifiers);
	if (!error && *parser->at && *parser->at != ',')
		return fail(EINVAL, "misplaced brace at '%.32s'", parser->at);
	return error;
}

int events_parse(const char *list, struct event **events)
{
	struct parser parser = { list };
	const char *comma = list;
	size_t room = 1;
	int error;

	while (room < RAWPMU_EVENTS_MAX && (comma = strchr(comma, ','))) {
		comma++;
		room++;
	}
	*events = NULL;
	parser.events = calloc(room, sizeof(*parser.events));
	if (!parser.events)
		return out_of_memory();
	do {
		error = parse_entry(&parser);
	} while (!error && *parser.at++);
	if (error) {
		free(parser.events);
		return error;
	}
	*events = parser.events;
	return parser.count;
}
