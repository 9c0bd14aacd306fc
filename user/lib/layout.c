// SPDX-License-Identifier: LGPL-2.1-or-later
/* From a list of events to a set for each PMU, and the way back. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <rawpmu.h>
#include <uapi/rawpmu_netlink.h>

#include "arch.h"
#include "layout.h"
#include "util.h"

_Static_assert(RAWPMU_EVENTS_MAX * sizeof(struct column) <= RAWPMU_LABEL_MAX,
	       "the columns are the label");
_Static_assert((int)RAWPMU_USER == RAWPMU_MODE_USER &&
		       (int)RAWPMU_KERNEL == RAWPMU_MODE_KERNEL,
	       "modes go to the module as they are");

static void describe(struct column *column, const struct event *event,
		     uint32_t grants)
{
	bool implied = !event->modes && event_takes_modes(event) &&
		       !(grants & RAWPMU_GRANT_SYSTEM);

	snprintf(column->name, sizeof(column->name), "%s%s", event->name,
		 implied ? ":u" : "");
	column->generic = generic_event_index(event->generic);
	column->modes = RAWPMU_USER | RAWPMU_KERNEL;
	if (implied)
		column->modes = RAWPMU_USER;
	else if (event->modes && event_takes_modes(event))
		column->modes = event->modes;
	column->everywhere = true;
}

static int too_many_events(const struct set *set)
{
	const struct pmu *pmu = set->pmu;

	return fail(
		ENOSPC,
		"more events than counters: %zu%s events do not fit the %d general and %d fixed counters of %s%s%s; count them in several runs",
		set->count, set->count == RAWPMU_SET_MAX ? " or more" : "",
		__builtin_popcountll(pmu->general),
		__builtin_popcountll(pmu->counters & ~pmu->general), pmu->name,
		*pmu->erratum ? ": " : "", pmu->erratum);
}

/* The set's values will follow the @first that earlier sets have. */
static int add_part(struct set *set, size_t first, struct encoding *encoding,
		    struct column *column)
{
	struct encoding prerequisite;
	int position;

	encoding->modes = column->modes;
	if (arch_prerequisite(set->pmu, encoding, &prerequisite))
		set_add(set, &prerequisite);
	position = set_add(set, encoding);
	if (position < 0)
		return too_many_events(set);
	column->weight[column->nr_values] = encoding->weight;
	column->value[column->nr_values++] = first + position;
	return 0;
}

static int add_event(struct set *set, size_t first, const struct event *event,
		     struct column *column)
{
	struct encoding parts[EVENT_PARTS_MAX];
	int count = event_encode(event, set->pmu, parts), error = 0, i;

	if (count < 0)
		return count;
	if (!count || column->nr_values + count > COLUMN_VALUES_MAX) {
		if (set->pmu->general && event_takes_modes(event))
			column->everywhere = false;
		return 0;
	}
	for (i = 0; !error && i < count; i++) {
		column->later_parts |= (i > 0) << column->nr_values;
		error = add_part(set, first, &parts[i], column);
	}
	return error;
}

static int fill_sets(struct layout *layout, const struct event *events,
		     const struct pmu_list *pmus)
{
	size_t first = 0, i;
	struct set *set;
	int error;

	for (set = layout->sets; set < layout->sets + layout->nr_sets; set++) {
		set->pmu = &pmus->pmu[set - layout->sets];
		for (i = 0; i < layout->nr_columns; i++) {
			if (event_software(&events[i]))
				continue;
			error = add_event(set, first, &events[i],
					  &layout->columns[i]);
			if (error)
				return error;
		}
		first += set->count;
		if (set_place(set, set->pmu->busy))
			continue;
		layout->avoids_busy = false;
		if (!set_place(set, 0))
			return too_many_events(set);
	}
	return 0;
}

int layout_build(struct layout *layout, const struct event *events,
		 size_t nr_events, const struct pmu_list *pmus)
{
	size_t i;
	int error;

	*layout = (struct layout){
		.columns = calloc(nr_events, sizeof(*layout->columns)),
		.nr_columns = nr_events,
		.sets = calloc(pmus->count ?: 1, sizeof(*layout->sets)),
		.nr_sets = pmus->count,
		.avoids_busy = true,
	};
	if (!layout->columns || !layout->sets)
		return out_of_memory();
	for (i = 0; i < nr_events; i++)
		describe(&layout->columns[i], &events[i], pmus->grants);
	error = events_check(events, nr_events, pmus) ?:
			fill_sets(layout, events, pmus);
	if (error)
		return error;

	for (i = 0; i < nr_events; i++) {
		if (event_software(&events[i]))
			layout->needs_task_statistics |=
				!generic_event_is_time(events[i].generic);
		else if (!layout->columns[i].nr_values && *pmus->obstacle)
			return fail(ENODEV, "cannot count '%s': %s",
				    events[i].name, pmus->obstacle);
	}
	return 0;
}

void layout_free(struct layout *layout)
{
	free(layout->columns);
	free(layout->sets);
}
