/* SPDX-License-Identifier: GPL-2.0 */
/*
 * One vCPU's counters, whatever registers an architecture puts before them.
 * Call lab_pmu_sync() before reading or changing anything here.
 */
#ifndef LAB_PMU_H
#define LAB_PMU_H

#include "qemu/bitops.h"
#include "lab/faults.h"
#include "lab/rate.h"

/* A counter's index is its bit in the architecture's status register. */
#define LAB_COUNTERS 48
#define LAB_ALL_LEVELS (BIT(LAB_KERNEL) | BIT(LAB_USER))

/* The register accesses that a guest can ask the number of. */
enum lab_access {
	LAB_REGISTER_READS,
	LAB_REGISTER_WRITES,
	LAB_DIRECT_READS,
	LAB_FREE_RUNNING_READS,
	LAB_ACCESS_KINDS
};

enum lab_write { LAB_STORE, LAB_SET_BITS, LAB_CLEAR_BITS };

static inline void lab_store(uint64_t *stored, enum lab_write how,
			     uint64_t value)
{
	if (how == LAB_SET_BITS)
		*stored |= value;
	else if (how == LAB_CLEAR_BITS)
		*stored &= ~value;
	else
		*stored = value;
}

struct lab_counter {
	uint64_t value;
	uint64_t width_mask;
	uint64_t overflow_mask; /* a carry out of these bits is an overflow */
	unsigned int levels;
	bool interrupts; /* so execution must stop right at the overflow */
	struct lab_rate rate;
	uint64_t fraction;
	uint64_t total; /* unaffected by writes and wraps */
	uint64_t quiet_steps;
};

struct lab_pmu {
	CPUState *cpu;
	struct lab_counter counter[LAB_COUNTERS];
	uint64_t general; /* the counters that have an event select */
	uint64_t running;
	uint64_t accesses[LAB_ACCESS_KINDS];

	bool interrupt_pending;
	uint64_t interrupt_delay;
	uint64_t steps_to_overwrite; /* 0: never */

	/* Nothing is due for this many steps at this level. */
	uint64_t room;
	enum lab_level level;
};

/* The row that the lab asks for; NULL under KVM. */
const void *lab_find_model(const void *rows, size_t size);

void lab_pmu_attach(struct lab_pmu *pmu, CPUState *cpu, uint64_t general);
struct lab_pmu *lab_pmu_of(CPUState *cpu);
void lab_pmu_sync(struct lab_pmu *pmu);
void lab_pmu_request_interrupt(struct lab_pmu *pmu);

/* Reset the first so many counters, and forget any interrupt on its way. */
void lab_pmu_lose_state(struct lab_pmu *pmu, int counters, unsigned int width);

/* How far the vCPU may run before an overflow or a fault could be due. */
uint64_t lab_pmu_room(const struct lab_pmu *pmu);
void lab_pmu_count(struct lab_pmu *pmu);

void lab_counter_reset(struct lab_pmu *pmu, int index, unsigned int width);
void lab_counter_advance(struct lab_pmu *pmu, int index, uint64_t events);

/* Returns an empty rate to fill in, or NULL if no level stops the counter. */
struct lab_rate *lab_counter_run(struct lab_pmu *pmu, int index,
				 unsigned int levels, bool interrupts);

/* Each architecture provides these. */
void lab_arch_overflow(struct lab_pmu *pmu, int index, uint64_t times);
void lab_arch_overwrite(struct lab_pmu *pmu, int index);
/* Called between blocks. is_due: a requested interrupt's time has come. */
void lab_arch_signal(struct lab_pmu *pmu, bool is_due);

#endif
