// SPDX-License-Identifier: LGPL-2.1-or-later
/* Listing names, and suggesting them. */

#include <stdlib.h>
#include <string.h>

#include "core.h"
#include "defined.h"
#include "events.h"
#include "names.h"
#include "util.h"

#define SUGGESTIONS 3

/* What the rows that are being walked have in common. */
struct source {
	struct names *names;
	const struct pmu *pmu;
	enum rawpmu_event_kind kind;
};

static void add(struct names *names, struct rawpmu_event_info info)
{
	if (names->count == names->room) {
		size_t room = 2 * names->room + 512;
		void *larger = reallocarray(names->info, room, sizeof(info));

		names->is_incomplete |= !larger;
		if (!larger)
			return;
		names->info = larger;
		names->room = room;
	}
	info.name = strdup(info.name);
	names->is_incomplete |= !info.name;
	if (info.name)
		names->info[names->count++] = info;
}

static void add_row(const char *row, void *context)
{
	const struct source *source = context;
	char name[EVENT_NAME_MAX + 1];

	row_word(row, name, sizeof(name));
	if (!defined_find(source->pmu, name))
		add(source->names,
		    (struct rawpmu_event_info){ name, "", "", source->pmu->name,
						source->kind });
}

static void add_defined(const struct defined_event *event, void *context)
{
	const struct source *source = context;

	if (defined_find(source->pmu, event->name) == event)
		add(source->names, (struct rawpmu_event_info){
					   event->name, "", event->description,
					   source->pmu->name, source->kind });
}

static int compare(const void *left, const void *right)
{
	const struct rawpmu_event_info *a = left, *b = right;

	return (int)a->kind - (int)b->kind    ?:
		       strcmp(a->pmu, b->pmu) ?:
						strcmp(a->name, b->name);
}

int names_collect(struct names *names, const struct pmu_list *pmus)
{
	const struct generic_event *generic;
	size_t nr_generic, i;

	*names = (struct names){};
	for (i = 0; (generic = generic_event(i)); i++)
		add(names, (struct rawpmu_event_info){
				   generic->name, generic->alias,
				   generic->description, "", generic->kind });
	nr_generic = names->count;
	for (i = 0; i < pmus->count; i++) {
		struct source source = { names, &pmus->pmu[i],
					 RAWPMU_KIND_VENDOR };
		struct core core = core_of(source.pmu);

		if (!source.pmu->general)
			continue;
		defined_walk(add_defined, &source);
		table_walk(core.table, "events", add_row, &source);
		source.kind = RAWPMU_KIND_LIKWID;
		table_walk(core.table, "likwid", add_row, &source);
	}
	if (names->is_incomplete || !names->info)
		return out_of_memory();
	qsort(names->info + nr_generic, names->count - nr_generic,
	      sizeof(*names->info), compare);
	return 0;
}

void names_free(struct names *names)
{
	while (names->count)
		free((char *)names->info[--names->count].name);
	free(names->info);
	*names = (struct names){};
}

static size_t smaller(size_t a, size_t b)
{
	return a < b ? a : b;
}

static char fold(char c)
{
	return (char)(c == '.' || c == '-' ? '_' : to_lower(c));
}

/*
 * Twice the edit distance, whatever the case and the separators. Stopping short
 * of the name's end costs little more than one slip.
 */
size_t rawpmu_name_distance(const char *typed, const char *name)
{
	size_t length = strnlen(typed, EVENT_NAME_MAX), best = SIZE_MAX, i, j;
	size_t row[EVENT_NAME_MAX + 1];

	for (j = 0; j <= length; j++)
		row[j] = 2 * j;
	for (i = 0; name[i]; i++) {
		size_t diagonal = row[0];

		row[0] += 2;
		for (j = 1; j <= length; j++) {
			size_t replaced = diagonal + 2 * (fold(typed[j - 1]) !=
							  fold(name[i]));

			diagonal = row[j];
			row[j] = smaller(replaced,
					 smaller(row[j], row[j - 1]) + 2);
		}
		best = smaller(best, row[length] + 3);
	}
	best = smaller(best, row[length]);
	return best <= 2 + length / 2 && best < 2 * length ? best : SIZE_MAX;
}

/* Write the names that are as close as any, in quotes. */
static void suggest(char *text, const char *symbol, const struct names *names)
{
	const char *closest[SUGGESTIONS];
	size_t best = SIZE_MAX, count = 0, i;

	for (i = 0; i < names->count; i++) {
		const char *name = names->info[i].name;
		size_t distance = rawpmu_name_distance(symbol, name);

		if (distance < best)
			count = 0;
		best = smaller(best, distance);
		if (distance == best && best != SIZE_MAX &&
		    count < SUGGESTIONS &&
		    !(count && !strcmp(closest[count - 1], name)))
			closest[count++] = name;
	}
	for (i = 0; i < count; i++) {
		text = stpcpy(text, i ? " or " : " did you mean ");
		text = stpcpy(text, closest[i]);
	}
	stpcpy(text, count ? "?" : "");
}

int unknown_event(const char *symbol, const char *text,
		  const struct pmu_list *pmus)
{
	char suggestions[SUGGESTIONS * (EVENT_NAME_MAX + 16)] = "";
	struct names names;

	if (!names_collect(&names, pmus))
		suggest(suggestions, symbol, &names);
	names_free(&names);
	return fail(
		ENOENT,
		"unknown event '%s';%s `rawpmu list WORD` searches the names",
		text, suggestions);
}
