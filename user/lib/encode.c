// SPDX-License-Identifier: LGPL-2.1-or-later
/* What an event means on one PMU. */

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "arch.h"
#include "defined.h"
#include "names.h"
#include "terms.h"
#include "util.h"

#define HEX_DIGITS "0123456789abcdef"
#define UNAVAILABLE '-'

/* Finders return 1, or 0 if the name is not theirs, or a negative errno. */

static int find_raw(const char *symbol, struct encoding *encoding)
{
	const char *digits = symbol + (strncmp(symbol, "r0x", 3) ? 1 : 3);

	if (*symbol != 'r' || !*digits || digits[strspn(digits, HEX_DIGITS)])
		return 0;
	if (strlen(digits + strspn(digits, "0")) > 16)
		return fail(ERANGE, "raw event '%s' is wider than 64 bits",
			    symbol);
	encoding->config = strtoull(digits, NULL, 16);
	return 1;
}

/* A row is config, config1 and counters, less any zeros at its end. */
static int find_imported(const struct core *core, const char *kind,
			 const char *symbol, struct encoding *encoding)
{
	uint64_t *members[] = { &encoding->config, &encoding->config1,
				&encoding->counters };
	char *text = (char *)table_find(core->table, kind, symbol);
	size_t i;

	for (i = 0; text && i < ARRAY_SIZE(members) && !row_ends(text); i++)
		*members[i] = strtoull(text, &text, 16);
	return text != NULL;
}

static int find_vendor(const struct core *core, const char *symbol,
		       struct encoding *encoding)
{
	const struct defined_event *defined = defined_find(core->pmu, symbol);

	if (!defined)
		return find_imported(core, "events", symbol, encoding);
	return terms_apply(core, defined->terms, "", symbol, encoding) ?: 1;
}

/* Most of LIKWID's names are the vendor's, with _ for the dot. */
static int find_dotted(const struct core *core, const char *symbol,
		       struct encoding *encoding)
{
	char dotted[EVENT_NAME_MAX + 1], *at = dotted;
	int found = 0;

	stpcpy(dotted, symbol);
	while (!found && (at = strchr(at, '_'))) {
		*at = '.';
		found = find_vendor(core, dotted, encoding);
		*at++ = '_';
	}
	return found;
}

static int find_symbol(const struct core *core, const char *symbol,
		       struct encoding *encoding)
{
	*encoding = (struct encoding){ .weight = 1 };
	if (!*symbol)
		return 1;
	return find_raw(symbol, encoding)			       ?:
		       find_vendor(core, symbol, encoding)	       ?:
		       find_imported(core, "likwid", symbol, encoding) ?:
		       find_dotted(core, symbol, encoding);
}

/* The counters on which the hardware could count it. */
static uint64_t possible_counters(const struct pmu *pmu,
				  const struct encoding *encoding)
{
	struct encoding anywhere = *encoding;
	struct choice choices[CHOICES_MAX];
	uint64_t counters = 0;
	size_t count;

	if (pmu->is_absent)
		return UINT64_MAX;
	anywhere.counters = 0;
	for (count = arch_choices(pmu, &anywhere, choices); count--;)
		counters |= BIT(choices[count].counter);
	return counters;
}

static int find_generic(const struct core *core, const char *name,
			struct encoding *parts, int room);

/* One word of a sum: [WEIGHT*] and then 0xCONFIG[/0xCONFIG1] or a name. */
static int find_addend(const struct core *core, char *word,
		       struct encoding *parts, int room)
{
	unsigned int weight = strchr(word, '*') ? strtoul(word, &word, 10) : 1;
	int i, count = 1;

	word += *word == '*';
	if (!strncmp(word, "0x", 2)) {
		*parts = (struct encoding){ strtoull(word, &word, 16),
					    .weight = 1 };
		parts->config1 = *word ? strtoull(word + 1, NULL, 16) : 0;
	} else if (generic_event_named(word)) {
		count = find_generic(core, word, parts, room);
	} else {
		count = find_symbol(core, word, parts);
	}
	for (i = 0; i < count; i++) {
		if (!possible_counters(core->pmu, &parts[i]))
			return 0;
		parts[i].weight *= weight;
	}
	return count;
}

static int find_sum(const struct core *core, const char *sum,
		    struct encoding *parts, int room)
{
	char word[EVENT_NAME_MAX + 1];
	int count = 0, found;

	while (!row_ends(sum)) {
		sum = row_word(sum, word, sizeof(word));
		if (!strcmp(word, "+"))
			continue;
		found = count == room ? 0 :
					find_addend(core, word, parts + count,
						    room - count);
		if (found <= 0)
			return found;
		count += found;
	}
	return count;
}

/* The first of the name's rows that this PMU can count is the one. */
static int find_generic(const struct core *core, const char *name,
			struct encoding *parts, int room)
{
	struct cursor cursor = { "names" };
	const char *sum;
	int count = 0;

	while (!count && (sum = core_next_value(core, &cursor, name)) &&
	       *sum != UNAVAILABLE)
		count = find_sum(core, sum, parts, room);
	return count;
}

/* "cpu" is any core's PMU, and a name without its number is all of its kind. */
static bool is_addressed(const struct event *event, const struct pmu *pmu)
{
	size_t length = strlen(event->pmu);

	if (!length || !strcmp(event->pmu, "cpu"))
		return pmu->general || (!length && event->generic);
	return !strncmp(pmu->name, event->pmu, length) &&
	       (!pmu->name[length] || pmu->name[length] == '_') &&
	       (pmu->general || event->generic);
}

/* The event before its terms apply. */
static int find_event(const struct core *core, const struct event *event,
		      char symbol[EVENT_NAME_MAX + 1], struct encoding *parts)
{
	stpcpy(symbol, event->symbol);
	if (event->generic) {
		char key[EVENT_NAME_MAX + 1];

		copy_lower(key, event->generic->name);
		return find_generic(core, key, parts, EVENT_PARTS_MAX);
	}
	if (!*symbol)
		terms_symbol(core, event->terms, symbol);
	return find_symbol(core, symbol, parts);
}

/* 1 if the PMU can count the part as the event wants it. */
static int refine(const struct core *core, const struct event *event,
		  const char *symbol, struct encoding *part)
{
	const struct pmu *pmu = core->pmu;
	int error = terms_apply(core, event->terms, symbol, event->name, part);
	uint64_t possible;

	if (error)
		return error;
	if (part->config & ~pmu->config_mask)
		return fail(
			EINVAL,
			"'%s' sets bits that %s does not allow; it takes %#" PRIx64,
			event->name, pmu->name, pmu->config_mask);
	part->modes = event->modes;
	possible = possible_counters(pmu, part);
	if (!possible)
		return 0;
	possible &= part->counters ?: UINT64_MAX;
	if (event->counters && !(possible & event->counters))
		return fail(
			EINVAL,
			"'%s': %s cannot count that event on that counter; drop the counter's name",
			event->name, pmu->name);
	part->counters = event->counters ?: part->counters;
	return possible != 0;
}

int event_encode(const struct event *event, const struct pmu *pmu,
		 struct encoding parts[EVENT_PARTS_MAX])
{
	char symbol[EVENT_NAME_MAX + 1];
	struct core core;
	int i, count;

	if (event_software(event) || !is_addressed(event, pmu))
		return 0;
	core = core_of(pmu);
	count = find_event(&core, event, symbol, parts);
	if (count > 1 && event->counters)
		return fail(EINVAL, "'%s' takes %d counters on this CPU",
			    event->name, count);
	for (i = 0; i < count; i++) {
		int result = refine(&core, event, symbol, &parts[i]);

		if (result <= 0)
			return result;
	}
	return count;
}

/* The error if the names give a reason for lacking @key, or else 0. */
static int fail_with_note(int error, const struct event *event, const char *key,
			  const struct pmu_list *pmus)
{
	size_t i;

	for (i = 0; i < pmus->count; i++) {
		struct core core = core_of(&pmus->pmu[i]);
		const char *note = core_value(&core, key);

		if (note && *note++ == UNAVAILABLE && !row_ends(note))
			return fail(error, "'%s' is not supported:%.*s",
				    event->name, (int)strcspn(note, "\n"),
				    note);
	}
	return 0;
}

/* A row such as "prefix_*" explains a whole family of names. */
static int fail_unknown(const struct event *event, const char *symbol,
			const struct pmu_list *pmus)
{
	char family[EVENT_NAME_MAX + sizeof("_*")];

	stpcpy(mempcpy(family, symbol, strcspn(symbol, "_")), "_*");
	return fail_with_note(ENODEV, event, family, pmus) ?:
		       unknown_event(symbol, event->name, pmus);
}

static int check_event(const struct event *event, const struct pmu_list *pmus)
{
	char symbol[EVENT_NAME_MAX + 1] = "";
	struct encoding parts[EVENT_PARTS_MAX];
	bool has_pmu = false;
	size_t i;

	/* With no PMU at all, the caller has a better reason to give. */
	if (!pmus->count || (event->generic && !*event->pmu) ||
	    !event_takes_modes(event))
		return 0;
	for (i = 0; i < pmus->count; i++) {
		struct core core;
		int found;

		if (!is_addressed(event, &pmus->pmu[i]))
			continue;
		has_pmu = true;
		core = core_of(&pmus->pmu[i]);
		found = event->generic ?
				1 :
				find_event(&core, event, symbol, parts);
		if (found)
			return found < 0 ? found : 0;
	}
	if (has_pmu)
		return fail_unknown(event, symbol, pmus);
	if (!*event->pmu)
		return 0;
	return fail(
		ENODEV,
		"cannot count '%s': no PMU named %s has such an event; `rawpmu list` shows the PMUs",
		event->name, event->pmu);
}

int events_check(const struct event *events, size_t count,
		 const struct pmu_list *pmus)
{
	int error = 0;
	size_t i;

	for (i = 0; !error && i < count; i++)
		error = check_event(&events[i], pmus);
	return error;
}

int event_unsupported(const struct event *event, const struct pmu_list *pmus)
{
	char key[EVENT_NAME_MAX + 1];

	copy_lower(key, event->generic ? event->generic->name : "");
	return fail_with_note(ENODATA, event, key, pmus) ?:
		       fail(EOPNOTSUPP, "'%s' is not supported by this CPU",
			    event->name);
}
