// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * What an event would have counted, from the turns that it had. The turns are
 * taken as a sample of the run, and the rate as a ratio estimate from it.
 */

#include <math.h>

#include "estimate.h"

uint64_t estimate_total(const struct rawpmu_value *value)
{
	unsigned __int128 missed =
		(unsigned __int128)value->count * value->waited;

	return value->count +
	       (uint64_t)((missed + value->time / 2) / value->time);
}

static long double wide(const __u64 halves[2])
{
	return halves[1] * 0x1p64L + halves[0];
}

double estimate_error(const struct rawpmu_value *value,
		      const struct rawpmu_spread *spread)
{
	long double time = value->time, whole = time + value->waited;
	long double rate = value->count / time, turns, scatter, variance;

	if (!spread || spread->turns < 2)
		return NAN;
	turns = spread->turns;
	/* The sum over the turns of (count - rate * time) squared. */
	scatter = wide(spread->cc) - 2 * rate * wide(spread->ct) +
		  rate * rate * wide(spread->tt);
	/* What was counted is certain, so only the part that waited varies. */
	variance = scatter * turns / (turns - 1) * (value->waited / whole);
	return variance > 0 ? __builtin_sqrt((double)variance) *
				      (double)(whole / time) :
			      0;
}
