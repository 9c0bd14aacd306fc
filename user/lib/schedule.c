// SPDX-License-Identifier: LGPL-2.1-or-later
/* Dividing events into sets that fit, when they do not all fit at once. */

#include <stdlib.h>
#include <string.h>

#include "arch.h"
#include "schedule.h"
#include "util.h"

#define UNSCHEDULED SIZE_MAX

/* One try at a schedule. */
struct attempt {
	struct schedule *schedule;
	bool avoid_busy;
	bool fixed_only;
	size_t full; /* the PMU on which something last failed */
	size_t culprit; /* and the event */
};

int schedule_init(struct schedule *schedule, const struct event *events,
		  size_t nr_events, const struct pmu_list *pmus)
{
	size_t nr_pmus = pmus->count ?: 1;

	/* The last turn's sets are scratch. Unused ones are never touched. */
	*schedule = (struct schedule){
		.pmus = pmus,
		.events = events,
		.nr_events = nr_events,
		.needs = calloc(nr_events * nr_pmus, sizeof(struct need)),
		.turn_of = calloc(nr_events, sizeof(size_t)),
		.sets = malloc((nr_events + 2) * nr_pmus * sizeof(struct set)),
	};
	if (!schedule->needs || !schedule->turn_of || !schedule->sets)
		return out_of_memory();
	return 0;
}

void schedule_free(struct schedule *schedule)
{
	free(schedule->needs);
	free(schedule->turn_of);
	free(schedule->sets);
}

static void empty_turn(struct schedule *schedule, size_t turn)
{
	size_t pmu, nr_pmus = schedule->pmus->count;

	for (pmu = 0; pmu < nr_pmus; pmu++) {
		schedule->sets[turn * nr_pmus + pmu].pmu =
			&schedule->pmus->pmu[pmu];
		schedule->sets[turn * nr_pmus + pmu].count = 0;
	}
}

static void start_over(struct schedule *schedule)
{
	size_t event;

	for (event = 0; event < schedule->nr_events; event++)
		schedule->turn_of[event] = UNSCHEDULED;
	schedule->nr_turns = 0;
	empty_turn(schedule, 0);
}

static bool add_need(struct set *set, const struct need *need)
{
	struct encoding first;
	size_t i;

	for (i = 0; i < need->count; i++)
		if ((arch_prerequisite(set->pmu, &need->part[i], &first) &&
		     set_add(set, &first) < 0) ||
		    set_add(set, &need->part[i]) < 0)
			return false;
	return true;
}

static uint64_t unavailable(const struct attempt *attempt, size_t turn,
			    size_t pmu)
{
	const struct set *always = schedule_set(attempt->schedule, 0, pmu);
	uint64_t busy = attempt->avoid_busy ? always->pmu->busy : 0;
	size_t i;

	if (attempt->fixed_only)
		busy |= always->pmu->general;
	for (i = 0; turn && always->pmu->general && i < always->count; i++)
		busy |= always->placed[i].uses;
	return busy;
}

/* Give a turn the events from @first up to @end, or change nothing. */
static bool try_turn(struct attempt *attempt, size_t turn, size_t first,
		     size_t end)
{
	struct schedule *schedule = attempt->schedule;
	size_t event, pmu, nr_pmus = schedule->pmus->count;
	struct set *trial =
		&schedule->sets[(schedule->nr_events + 1) * nr_pmus];

	attempt->culprit = first;
	for (pmu = 0; pmu < nr_pmus; pmu++) {
		trial[pmu] = *schedule_set(schedule, turn, pmu);
		attempt->full = pmu;
		for (event = first; event < end; event++)
			if (!add_need(&trial[pmu],
				      schedule_need(schedule, event, pmu)))
				return false;
		if (!set_place(&trial[pmu], unavailable(attempt, turn, pmu)))
			return false;
	}
	for (pmu = 0; pmu < nr_pmus; pmu++)
		*schedule_set(schedule, turn, pmu) = trial[pmu];
	for (event = first; event < end; event++)
		schedule->turn_of[event] = turn;
	return true;
}

static bool all_at_once(struct attempt *attempt)
{
	start_over(attempt->schedule);
	return try_turn(attempt, 0, 0, attempt->schedule->nr_events);
}

/* The first turn with room, or else a new one. */
static bool find_turn(struct attempt *attempt, size_t first, size_t end)
{
	struct schedule *schedule = attempt->schedule;
	size_t turn;

	for (turn = 1; turn <= schedule->nr_turns; turn++)
		if (try_turn(attempt, turn, first, end))
			return true;
	empty_turn(schedule, turn);
	if (!try_turn(attempt, turn, first, end))
		return false;
	schedule->nr_turns++;
	return true;
}

static bool needs_a_core(const struct schedule *schedule, size_t event)
{
	size_t pmu;

	for (pmu = 0; pmu < schedule->pmus->count; pmu++)
		if (schedule->pmus->pmu[pmu].general &&
		    schedule_need(schedule, event, pmu)->count)
			return true;
	return false;
}

/* Fixed counters that no group wants can count all the time, exactly. */
static void settle_residents(struct attempt *attempt, bool use_fixed)
{
	struct schedule *schedule = attempt->schedule;
	size_t event;

	attempt->fixed_only = true;
	for (event = 0; event < schedule->nr_events; event++)
		if (!needs_a_core(schedule, event) ||
		    (use_fixed && !schedule->events[event].group))
			try_turn(attempt, 0, event, event + 1);
	attempt->fixed_only = false;
}

static size_t end_of_group(const struct schedule *schedule, size_t event)
{
	unsigned int group = schedule->events[event].group;

	while (++event < schedule->nr_events && group &&
	       schedule->events[event].group == group)
		;
	return event;
}

/* Groups go first, since single events can fill the gaps that they leave. */
static bool in_turns(struct attempt *attempt, bool use_fixed)
{
	struct schedule *schedule = attempt->schedule;
	size_t event, end;

	start_over(schedule);
	settle_residents(attempt, use_fixed);
	for (event = 0; event < schedule->nr_events; event = end) {
		end = end_of_group(schedule, event);
		if (end > event + 1 && !find_turn(attempt, event, end) &&
		    !schedule->events[event].is_weak)
			return false;
	}
	for (event = 0; event < schedule->nr_events; event++) {
		if (!needs_a_core(schedule, event))
			schedule->turn_of[event] = 0;
		if (schedule->turn_of[event] == UNSCHEDULED &&
		    !find_turn(attempt, event, event + 1))
			return false;
	}
	return true;
}

static bool has_groups(const struct schedule *schedule)
{
	size_t event;

	for (event = 0; event < schedule->nr_events; event++)
		if (schedule->events[event].group)
			return true;
	return false;
}

/* A resident takes its fixed counter from the groups, which may cost turns. */
static bool in_fewest_turns(struct attempt *attempt)
{
	struct schedule *schedule = attempt->schedule;
	size_t without = SIZE_MAX;

	if (has_groups(schedule) && in_turns(attempt, false))
		without = schedule->nr_turns;
	return (in_turns(attempt, true) && schedule->nr_turns <= without) ||
	       in_turns(attempt, false);
}

static int refuse(const struct attempt *attempt, bool exact)
{
	const struct event *event =
		&attempt->schedule->events[attempt->culprit];
	const struct pmu *pmu = &attempt->schedule->pmus->pmu[attempt->full];

	return fail(
		ENOSPC,
		"more events than counters: %s%s%s not fit the %d general and %d fixed counters of %s%s%s; %s",
		exact ? "they do" : "the group of '", exact ? "" : event->name,
		exact ? "" : "' does", __builtin_popcountll(pmu->general),
		__builtin_popcountll(pmu->counters & ~pmu->general), pmu->name,
		*pmu->erratum ? ", where " : "", pmu->erratum,
		exact ? "count them in several passes, or let them take turns" :
			"make it smaller, or add :W to let it be split");
}

/*
 * A schedule that needs busy counters is still worth sending: the module then
 * names their holder, or ends that session if it is told to.
 */
int schedule_solve(struct schedule *schedule, unsigned int flags)
{
	struct attempt polite = { schedule, true }, rude = { schedule, false };

	schedule->avoids_busy = all_at_once(&polite);
	if (schedule->avoids_busy ||
	    (flags & (RAWPMU_EXACT | RAWPMU_FORCE) && all_at_once(&rude)))
		return 0;
	if (flags & RAWPMU_EXACT)
		return refuse(&rude, true);
	schedule->avoids_busy = in_fewest_turns(&polite);
	if (schedule->avoids_busy || all_at_once(&rude) ||
	    in_fewest_turns(&rude))
		return 0;
	return refuse(&rude, false);
}
