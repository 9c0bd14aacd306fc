/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_SCHEDULE_H
#define RAWPMU_SCHEDULE_H

#include "events.h"
#include "set.h"

/* What one event needs of one PMU. */
struct need {
	size_t count;
	struct encoding part[EVENT_PARTS_MAX];
};

/*
 * Which events are counted when. Turn 0 is all the time, and the rest rotate.
 * An event has the same turn on every PMU, so each turn can be a run of its own.
 */
struct schedule {
	const struct pmu_list *pmus;
	const struct event *events;
	size_t nr_events;
	struct need *needs; /* for each event, for each PMU */
	size_t *turn_of; /* for each event */
	struct set *sets; /* for each turn, for each PMU; some are empty */
	size_t nr_turns; /* not counting turn 0 */
	bool avoids_busy; /* if not, the module will name the holder */
};

static inline struct need *schedule_need(const struct schedule *schedule,
					 size_t event, size_t pmu)
{
	return &schedule->needs[event * schedule->pmus->count + pmu];
}

/* Counters that are not general have nothing to take turns for. */
static inline struct set *schedule_set(const struct schedule *schedule,
				       size_t turn, size_t pmu)
{
	if (!schedule->pmus->pmu[pmu].general)
		turn = 0;
	return &schedule->sets[turn * schedule->pmus->count + pmu];
}

/* The caller fills in the needs, and then calls schedule_solve(). */
int schedule_init(struct schedule *schedule, const struct event *events,
		  size_t nr_events, const struct pmu_list *pmus);
int schedule_solve(struct schedule *schedule, unsigned int flags);
void schedule_free(struct schedule *schedule);

#endif
