/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_HOOKS_H
#define RAWPMU_HOOKS_H

#include <linux/bits.h>

enum rawpmu_hook {
	RAWPMU_HOOK_SWITCH,
	RAWPMU_HOOK_FORK,
	RAWPMU_HOOK_EXEC,
	RAWPMU_HOOK_EXIT,
	RAWPMU_HOOK_MIGRATE,
	RAWPMU_HOOK_POWER,
	RAWPMU_HOOK_COUNT,
};

#define RAWPMU_HOOKS_THREADS GENMASK(RAWPMU_HOOK_EXIT, RAWPMU_HOOK_SWITCH)
#define RAWPMU_HOOKS_CPU_SOFTWARE \
	(BIT(RAWPMU_HOOK_SWITCH) | BIT(RAWPMU_HOOK_MIGRATE))
/* A backend may lend the right to read counters, which no fork is to keep. */
#define RAWPMU_HOOKS_PMU (BIT(RAWPMU_HOOK_POWER) | BIT(RAWPMU_HOOK_FORK))

/* Registering takes the CPU hotplug lock, so hold no lock for these. */
int rawpmu_hooks_get(unsigned long wanted);
void rawpmu_hooks_put(unsigned long unwanted);
unsigned int rawpmu_hooks_registered(void);

int rawpmu_hooks_init(void);
void rawpmu_hooks_exit(void);

#endif
