/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_ROTATE_H
#define RAWPMU_ROTATE_H

#include <linux/time64.h>

#include <backend.h>

/* Of running time. As long as perf's on most kernels. */
#define RAWPMU_TURN_NS (4 * NSEC_PER_MSEC)

struct rawpmu_bank;

/* The part of a bank that only rotation needs, and under the same rules. */
struct rawpmu_turns {
	struct rawpmu_bank *successor;
	/* The bank's time and counts when this turn began. */
	u64 time;
	u64 count[RAWPMU_SET_MAX];
	struct rawpmu_spread spread[RAWPMU_SET_MAX]; /* not yet collected */
};

void rawpmu_rotation_init(struct rawpmu_bank *banks, unsigned int cpu);

/* Interrupts are off for these. */
void rawpmu_rotate(struct rawpmu_bank *banks, u64 shortest_turn);
void rawpmu_turns_collect(struct rawpmu_bank *bank, struct rawpmu_row *row);

#endif
