/* SPDX-License-Identifier: GPL-2.0 */
/* Arm's PMUv3, for a guest at EL0 and EL1. */
#ifndef LAB_ARM64_H
#define LAB_ARM64_H

#include "lab/pmu.h"

#define ARM64_CYCLE_COUNTER 31

/* As ID_AA64DFR0_EL1 spells them. */
#define PMU_V3_1 4
#define PMU_V3_5 6

#define CONTROL_ENABLE BIT(0)
#define CONTROL_ZERO_EVENTS BIT(1)
#define CONTROL_ZERO_CYCLES BIT(2)
#define CONTROL_DIVIDE BIT(3)
#define CONTROL_EXPORT BIT(4)
#define CONTROL_PROHIBIT BIT(5)
#define CONTROL_LONG_CYCLES BIT(6)
#define CONTROL_LONG_EVENTS BIT(7)

#define TYPE_EVENT 0xffffU
#define TYPE_NOT_USER BIT(30)
#define TYPE_NOT_KERNEL BIT(31)

struct arm64_model {
	const char *name;
	const char *compatible;
	uint32_t midr;
	unsigned int version;
	unsigned int general;
	uint64_t common_events[2]; /* PMCEID0_EL0 and PMCEID1_EL0 */
};

struct arm64_pmu {
	struct lab_pmu lab;
	const struct arm64_model *model;
	bool line_is_high;

	/* Lost with the power. */
	struct arm64_controls {
		uint64_t control, enabled, interrupts, overflowed;
		uint64_t type[ARM64_CYCLE_COUNTER + 1];
	} controls;
};

extern const struct arm64_model arm64_models[];

void arm64_choose_rate(const struct arm64_model *model, struct lab_rate *rate,
		       uint64_t event);

/* Start and stop the counters as the controls say. */
void arm64_configure(struct arm64_pmu *pmu);
void arm64_increment(struct arm64_pmu *pmu, uint64_t counters);
void arm64_lose_state(struct arm64_pmu *pmu);

/* NULL under KVM. */
static inline struct arm64_pmu *arm64_pmu_of(CPUState *cpu)
{
	return container_of(lab_pmu_of(cpu), struct arm64_pmu, lab);
}

#endif
