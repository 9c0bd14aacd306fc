/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_PMU_H
#define RAWPMU_PMU_H

#include <linux/list.h>

#include <backend.h>

/* One CPU's copy of a PMU. Only that CPU touches it, with interrupts off. */
struct rawpmu_unit {
	struct rawpmu_pmu *pmu;
	struct list_head banks; /* those that are programmed into it */
	u64 foreign; /* counters that someone else uses: hands off */
	bool reserved; /* under rawpmu_lock instead */
	bool taken;
	bool ready; /* taken, and powered */
	struct list_head node; /* in the CPU's list of taken units */
};

/* All but the last need rawpmu_lock and a stable set of online CPUs. */
int rawpmu_pmu_claim(struct rawpmu_pmu *pmu, struct rawpmu_refusal *why);
void rawpmu_pmu_unclaim(struct rawpmu_pmu *pmu);
const char *rawpmu_pmus_obstacle(void);
void rawpmu_pmus_online(unsigned int cpu);
void rawpmu_pmus_offline(unsigned int cpu);
void rawpmu_pmus_exit(void);

#endif
