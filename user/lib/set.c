// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * Placing events on counters. Most take one counter, which is bipartite
 * matching. The few that take more are tried every way around that.
 */

#include "arch.h"
#include "set.h"
#include "util.h"

struct matching {
	uint64_t allowed[RAWPMU_SET_MAX]; /* 0 for an event that takes more */
	size_t holder[64];
	uint64_t held;
	uint64_t visited;
};

static uint64_t allowed(const struct encoding *encoding)
{
	return encoding->counters ?: UINT64_MAX;
}

static bool counts_the_same(const struct encoding *one,
			    const struct encoding *other)
{
	return one->config == other->config && one->config1 == other->config1 &&
	       one->modes == other->modes;
}

int set_find(const struct set *set, const struct encoding *encoding)
{
	size_t i;

	for (i = 0; i < set->count; i++)
		if (counts_the_same(&set->encoding[i], encoding) &&
		    !(allowed(&set->encoding[i]) & ~allowed(encoding)))
			return (int)i;
	return -1;
}

/* Of two that count the same, the one with fewer choices serves for both. */
int set_add(struct set *set, const struct encoding *encoding)
{
	int found = set_find(set, encoding);
	size_t i = 0;

	if (found >= 0)
		return found;
	while (i < set->count &&
	       (!counts_the_same(&set->encoding[i], encoding) ||
		allowed(encoding) & ~allowed(&set->encoding[i])))
		i++;
	if (i == RAWPMU_SET_MAX)
		return -1;
	set->encoding[i] = *encoding;
	set->count += i == set->count;
	return (int)i;
}

static size_t choices_for(const struct set *set, size_t event,
			  struct choice choices[CHOICES_MAX])
{
	const struct encoding *encoding = &set->encoding[event];
	size_t count = arch_choices(set->pmu, encoding, choices), kept = 0, i;

	for (i = 0; i < count; i++)
		if (allowed(encoding) & BIT(choices[i].counter))
			choices[kept++] = choices[i];
	return kept;
}

/* High counters are the fixed and least versatile ones, so spend them first. */
static unsigned int highest(uint64_t counters)
{
	return 63 - __builtin_clzll(counters);
}

static bool seat(struct matching *matching, size_t event, uint64_t busy)
{
	uint64_t candidates = matching->allowed[event] & ~busy;

	while ((candidates &= ~matching->visited)) {
		uint64_t idle = candidates & ~matching->held;
		unsigned int counter = highest(idle ?: candidates);

		matching->visited |= BIT(counter);
		if (idle || seat(matching, matching->holder[counter], busy)) {
			matching->holder[counter] = event;
			matching->held |= BIT(counter);
			return true;
		}
	}
	return false;
}

static bool place_simple(struct set *set, struct matching *matching,
			 uint64_t busy)
{
	unsigned int counter;
	size_t event;

	matching->held = 0;
	for (event = 0; event < set->count; event++) {
		matching->visited = 0;
		if (matching->allowed[event] && !seat(matching, event, busy))
			return false;
	}
	for (counter = 0; counter < ARRAY_SIZE(matching->holder); counter++) {
		if (!(matching->held & BIT(counter)))
			continue;
		event = matching->holder[counter];
		set->placed[event] =
			(struct choice){ counter, set->encoding[event].config,
					 BIT(counter) };
	}
	return true;
}

static bool place_from(struct set *set, struct matching *matching, size_t event,
		       uint64_t busy)
{
	struct choice choices[CHOICES_MAX];
	size_t count;

	while (event < set->count && matching->allowed[event])
		event++;
	if (event == set->count)
		return place_simple(set, matching, busy);
	count = choices_for(set, event, choices);
	while (count--) {
		set->placed[event] = choices[count];
		if (!(choices[count].uses & busy) &&
		    place_from(set, matching, event + 1,
			       busy | choices[count].uses))
			return true;
	}
	return false;
}

static uint64_t simple_counters(const struct set *set, size_t event)
{
	const struct encoding *encoding = &set->encoding[event];
	struct choice choices[CHOICES_MAX];
	size_t count = choices_for(set, event, choices);
	uint64_t counters = 0;

	while (count--) {
		if (choices[count].uses != BIT(choices[count].counter) ||
		    choices[count].config != encoding->config)
			return 0;
		counters |= choices[count].uses;
	}
	return counters;
}

bool set_place(struct set *set, uint64_t busy)
{
	struct matching matching = {};
	size_t event;

	for (event = 0; event < set->count; event++)
		matching.allowed[event] = simple_counters(set, event);
	return place_from(set, &matching, 0, busy);
}
