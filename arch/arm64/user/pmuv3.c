// SPDX-License-Identifier: LGPL-2.1-or-later
/* Events and counters of Arm's PMUv3. */

#include "arch.h"
#include "util.h"

#define EVENT_CYCLES 0x11
#define CYCLE_COUNTER 31

static uint64_t counters_for(const struct pmu *pmu, uint64_t event)
{
	/* The CPU lists events 0x00 to 0x3f and 0x4000 to 0x403f only. */
	bool missing = !(event & ~UINT64_C(0x403f)) &&
		       !(pmu->events[event >> 14] & BIT(event & 0x3f));
	uint64_t counters = missing ? 0 : pmu->general;

	if (event == EVENT_CYCLES)
		counters |= pmu->counters & BIT(CYCLE_COUNTER);
	return counters;
}

bool arch_prerequisite(const struct pmu *pmu, const struct encoding *encoding,
		       struct encoding *first)
{
	return false;
}

size_t arch_choices(const struct pmu *pmu, const struct encoding *encoding,
		    struct choice choices[CHOICES_MAX])
{
	uint64_t counters = counters_for(pmu, encoding->config);
	size_t count = 0;

	for (; counters; counters &= counters - 1) {
		unsigned int counter = __builtin_ctzll(counters);

		choices[count++] = (struct choice){ counter, encoding->config,
						    BIT(counter) };
	}
	return count;
}
