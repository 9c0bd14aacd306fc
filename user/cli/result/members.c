// SPDX-License-Identifier: LGPL-2.1-or-later
/* Which places make up each row of a report. */

#include <stdlib.h>

#include "members.h"

static struct place key_of(struct place place, enum grouping grouping)
{
	struct place key = PLACE_ALL;

	if (grouping == GROUP_TOTAL)
		return key;
	if (grouping == GROUP_THREAD)
		return place;
	/* A CPU that was offline at first has no known socket. */
	if (grouping == GROUP_CPU || place.socket < 0) {
		key.cpu = place.cpu;
		return key;
	}
	key.socket = place.socket;
	if (grouping == GROUP_CORE) {
		key.die = place.die;
		key.core = place.core;
	}
	return key;
}

int member_compare(const void *first, const void *second)
{
	struct place a = ((const struct member *)first)->key;
	struct place b = ((const struct member *)second)->key;
	size_t i;

	for (i = 0; i < NR_PLACE_IDS; i++)
		if (*place_id(&a, i) != *place_id(&b, i))
			return *place_id(&a, i) < *place_id(&b, i) ? -1 : 1;
	return 0;
}

const char *place_label(struct pool *pool, const struct place *key)
{
	if (key->tid >= 0)
		return pool_printf(pool, "%s-%d", key->comm ?: "", key->tid);
	if (key->cpu >= 0)
		return pool_printf(pool, "CPU%d", key->cpu);
	if (key->core >= 0)
		return pool_printf(pool, "S%d-D%d-C%d", key->socket, key->die,
				   key->core);
	return key->socket >= 0 ? pool_printf(pool, "S%d", key->socket) : "";
}

bool can_group(const struct result *result, enum grouping grouping)
{
	size_t i, j;

	for (i = 0; grouping != GROUP_TOTAL && i < result->nr_steps; i++) {
		const struct step *step = &result->steps[i];
		bool found = false;

		for (j = 0; j < step->nr_places; j++) {
			const struct place *place = &step->places[j];

			found |= (grouping == GROUP_THREAD ? place->tid :
				  grouping == GROUP_CPU	   ? place->cpu :
				  grouping == GROUP_CORE   ? place->core :
							     place->socket) >= 0;
		}
		if (!found)
			return false;
	}
	return true;
}

/* A CPU that stayed offline, or a thread that had gone, did no work. */
static bool is_absent(const struct result *result, const struct run *run,
		      size_t place)
{
	size_t i;

	for (i = 0; i < result->nr_events; i++) {
		const struct rawpmu_count *count =
			&run->counts[place * result->nr_events + i];

		if (count->status != RAWPMU_NOT_COUNTED &&
		    count->status != RAWPMU_NOT_SUPPORTED &&
		    !event_is_wall_time(&result->events[i]))
			return false;
	}
	return true;
}

static bool is_always_absent(const struct result *result,
			     const struct step *step, size_t place)
{
	size_t i;

	for (i = 0; i < step->nr_runs; i++)
		if (!is_absent(result, &step->runs[i], place))
			return false;
	return true;
}

size_t members_list(const struct result *result, const struct step *step,
		    enum grouping grouping, struct member *members)
{
	size_t i, count = 0;
	bool any = false;

	for (i = 0; i < step->nr_places && !any; i++)
		any = !is_always_absent(result, step, i);
	for (i = 0; i < step->nr_places; i++)
		if (!any || !is_always_absent(result, step, i))
			members[count++] = (struct member){
				key_of(step->places[i], grouping), i
			};
	qsort(members, count, sizeof(*members), member_compare);
	return count;
}
