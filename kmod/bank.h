/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_BANK_H
#define RAWPMU_BANK_H

#include "pmu.h"

struct rawpmu_lane;
struct rawpmu_turns;

/*
 * One set on one CPU. Only that CPU touches it, with interrupts off.
 *
 * A stopped bank stays programmed until someone needs its counters, so that a
 * thread that comes back costs no more than enabling them.
 */
struct rawpmu_bank {
	const struct rawpmu_set *set;
	const struct rawpmu_ops *ops;
	struct rawpmu_unit *unit;
	struct rawpmu_lane *lane;
	struct rawpmu_bank *next; /* in the lane */
	struct list_head node; /* in the unit, while programmed */
	bool programmed;
	bool running;
	bool parked; /* it is another set's turn */
	unsigned int first; /* its first value in a row */
	u64 live; /* the set's counters, less those that others use */
	u64 disturbed;
	atomic64_t *disturbed_anywhere;
	struct rawpmu_value *mirror; /* a joined thread's values, or NULL */
	struct rawpmu_turns *turns; /* if its set rotates */
	u64 time; /* not yet collected, as are waited and count[] */
	u64 waited;
	u64 count[RAWPMU_SET_MAX];
	u64 last[RAWPMU_SET_MAX]; /* the registers at the last fold */
	u64 raw[RAWPMU_SET_MAX]; /* scratch */
};

static inline bool rawpmu_bank_is_waiting(const struct rawpmu_bank *bank)
{
	return bank->parked && bank->unit->ready;
}

bool rawpmu_bank_start(struct rawpmu_bank *bank);
void rawpmu_bank_stop(struct rawpmu_bank *bank);
void rawpmu_bank_fold(struct rawpmu_bank *bank);
void rawpmu_bank_verify(struct rawpmu_bank *bank);
void rawpmu_bank_evict(struct rawpmu_bank *bank);
void rawpmu_bank_collect(struct rawpmu_bank *bank, struct rawpmu_row *row);
void rawpmu_bank_label(const struct rawpmu_bank *bank, u64 disturbed,
		       struct rawpmu_row *row);
void rawpmu_unit_evict_all(struct rawpmu_unit *unit);

#endif
