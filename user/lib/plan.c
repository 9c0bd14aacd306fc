// SPDX-License-Identifier: LGPL-2.1-or-later
/* A layout, shown to the caller instead of being sent. */

#include <stdlib.h>

#include "request.h"
#include "util.h"

struct rawpmu_plan {
	struct request request; /* holds the strings */
	struct rawpmu_placement *placements;
	size_t nr_placements;
};

static void place_event(struct rawpmu_plan *plan, size_t event)
{
	const struct schedule *schedule = &plan->request.layout.schedule;
	size_t pmu, part, before = plan->nr_placements;
	struct rawpmu_placement common = {
		.event = event,
		.name = plan->request.layout.columns[event].name,
		.set = schedule->nr_turns > 1 ? schedule->turn_of[event] : 0,
		.pmu = "",
		.is_supported = event_software(&schedule->events[event]) != 0,
	};

	for (pmu = 0; pmu < schedule->pmus->count; pmu++) {
		const struct need *need = schedule_need(schedule, event, pmu);
		const struct set *set =
			schedule_set(schedule, schedule->turn_of[event], pmu);

		for (part = 0; part < need->count; part++) {
			const struct choice *choice =
				&set->placed[set_find(set, &need->part[part])];
			struct rawpmu_placement *placement =
				&plan->placements[plan->nr_placements++];

			*placement = common;
			placement->pmu = set->pmu->name;
			placement->is_supported = true;
			placement->is_fixed =
				!(set->pmu->general & BIT(choice->counter));
			placement->counter = choice->counter;
			placement->config = choice->config;
			placement->config1 = need->part[part].config1;
		}
	}
	if (plan->nr_placements == before)
		plan->placements[plan->nr_placements++] = common;
}

static int make_plan(struct rawpmu_plan *plan)
{
	struct request *request = &plan->request;
	struct transport transport;
	size_t event;
	int error;

	request->options.pass = 0;
	error = transport_open(&transport) ?:
					     request_lay_out(request, &transport);
	transport_close(&transport);
	if (error)
		return error;
	plan->placements = calloc(request->nr_events * COLUMN_VALUES_MAX,
				  sizeof(*plan->placements));
	if (!plan->placements)
		return out_of_memory();
	for (event = 0; event < request->nr_events; event++)
		place_event(plan, event);
	return 0;
}

int rawpmu_plan_open(const char *events, const struct rawpmu_options *options,
		     struct rawpmu_plan **result)
{
	struct rawpmu_plan *plan = calloc(1, sizeof(*plan));
	int error;

	*result = NULL;
	if (!plan)
		return out_of_memory();
	error = request_parse(&plan->request, events, options) ?:
								 make_plan(plan);
	if (error)
		rawpmu_plan_close(plan);
	else
		*result = plan;
	return error;
}

void rawpmu_plan_close(struct rawpmu_plan *plan)
{
	if (!plan)
		return;
	request_free(&plan->request);
	free(plan->placements);
	free(plan);
}

size_t rawpmu_plan_nr_sets(const struct rawpmu_plan *plan)
{
	size_t nr_turns = plan->request.layout.schedule.nr_turns;

	return nr_turns > 1 ? nr_turns : 0;
}

const struct rawpmu_placement *
rawpmu_plan_placement(const struct rawpmu_plan *plan, size_t index)
{
	return index < plan->nr_placements ? &plan->placements[index] : NULL;
}
