// SPDX-License-Identifier: LGPL-2.1-or-later
/* From a list of events to the sets of a request, and the way back. */

#include <stdio.h>
#include <stdlib.h>

#include <rawpmu.h>
#include <uapi/rawpmu_netlink.h>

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

static int find_needs(struct layout *layout, size_t index)
{
	const struct pmu_list *pmus = layout->schedule.pmus;
	const struct event *event = &layout->schedule.events[index];
	struct column *column = &layout->columns[index];
	size_t pmu, total = 0;

	for (pmu = 0; pmu < pmus->count; pmu++) {
		struct need *need =
			schedule_need(&layout->schedule, index, pmu);
		int count = event_encode(event, &pmus->pmu[pmu], need->part);

		if (count < 0)
			return count;
		need->count = total + count > COLUMN_VALUES_MAX ? 0 : count;
		total += need->count;
		while (count--)
			need->part[count].modes = column->modes;
		if (!need->count && pmus->pmu[pmu].general &&
		    event_takes_modes(event))
			column->everywhere = false;
	}
	if (!total && *pmus->obstacle)
		return fail(ENODEV, "cannot count '%s': %s", event->name,
			    pmus->obstacle);
	return 0;
}

/* Number the values of the sets that the request will have, in its order. */
static void choose_sets(struct layout *layout, size_t pass)
{
	struct schedule *schedule = &layout->schedule;
	size_t i, first = 0, nr_pmus = schedule->pmus->count;

	layout->nr_sets = (schedule->nr_turns + 1) * nr_pmus;
	for (i = 0; i < layout->nr_sets; i++) {
		struct set *set = &schedule->sets[i];
		size_t turn = i / nr_pmus;

		if (pass && turn && turn != pass)
			set->count = 0;
		set->rotates = turn && !pass && schedule->nr_turns > 1;
		set->first = first;
		first += set->count;
	}
}

static void find_values(struct layout *layout, size_t index, size_t pass)
{
	const struct schedule *schedule = &layout->schedule;
	size_t pmu, part, turn = schedule->turn_of[index];
	struct column *column = &layout->columns[index];

	column->left_out = pass && turn && turn != pass;
	for (pmu = 0; !column->left_out && pmu < schedule->pmus->count; pmu++) {
		const struct need *need = schedule_need(schedule, index, pmu);
		const struct set *set = schedule_set(schedule, turn, pmu);

		for (part = 0; part < need->count; part++) {
			size_t next = column->nr_values++;

			column->later_parts |= (part > 0) << next;
			column->weight[next] = need->part[part].weight;
			column->value[next] =
				set->first + set_find(set, &need->part[part]);
		}
	}
}

int layout_build(struct layout *layout, const struct event *events,
		 size_t nr_events, const struct pmu_list *pmus,
		 const struct rawpmu_options *options)
{
	size_t i;
	int error;

	*layout = (struct layout){
		.columns = calloc(nr_events, sizeof(*layout->columns)),
		.nr_columns = nr_events,
	};
	if (!layout->columns)
		return out_of_memory();
	error = events_check(events, nr_events, pmus) ?:
			schedule_init(&layout->schedule, events, nr_events,
				      pmus);
	for (i = 0; !error && i < nr_events; i++) {
		describe(&layout->columns[i], &events[i], pmus->grants);
		if (event_software(&events[i]))
			layout->needs_task_statistics |=
				!generic_event_is_time(events[i].generic);
		else
			error = find_needs(layout, i);
	}
	error = error ?:
			schedule_solve(&layout->schedule,
				       options->pass ?
					       options->flags & ~RAWPMU_EXACT :
					       options->flags);
	if (error)
		return error;
	if (options->pass > (layout->schedule.nr_turns ?: 1))
		return fail(ERANGE, "the events need no pass %zu",
			    options->pass);
	choose_sets(layout, options->pass);
	for (i = 0; i < nr_events; i++)
		find_values(layout, i, options->pass);
	return 0;
}

void layout_free(struct layout *layout)
{
	free(layout->columns);
	schedule_free(&layout->schedule);
}
