// SPDX-License-Identifier: GPL-2.0
/* Turn tallies into counts, and foresee the next overflow. */
#include "qemu/osdep.h"
#include "lab/pmu.h"

/* Keeps the product of a tally and a weight inside 64 bits. */
#define MOST_ROOM 0xffff

/*
 * A counter one event short of its overflow makes QEMU go step by step. If
 * that event stays away, lengthen the stride to this share of the wait.
 */
#define QUIET_SHARE 1024

#define for_each_index(index, left, mask) \
	for (left = (mask); index = ctz64(left), left; left &= left - 1)

void lab_counter_reset(struct lab_pmu *pmu, int index, unsigned int width)
{
	uint64_t mask = MAKE_64BIT_MASK(0, width);

	pmu->counter[index] = (struct lab_counter){
		.value = -lab_faults.near_wrap.value & mask,
		.width_mask = mask,
		.overflow_mask = mask,
	};
	pmu->running &= ~BIT_ULL(index);
}

void lab_pmu_lose_state(struct lab_pmu *pmu, int counters, unsigned int width)
{
	lab_pmu_sync(pmu);
	pmu->interrupt_pending = false;
	for (int index = 0; index < counters; index++)
		lab_counter_reset(pmu, index, width);
}

struct lab_rate *lab_counter_run(struct lab_pmu *pmu, int index,
				 unsigned int levels, bool interrupts)
{
	struct lab_counter *counter = &pmu->counter[index];

	/* The worst moment for a late interrupt: its counter just stopped. */
	if (lab_faults.late_nmi.on && counter->levels && !levels)
		pmu->interrupt_delay = 0;
	counter->levels = levels;
	counter->interrupts = interrupts;
	counter->rate.tallies = 0;
	counter->rate.most_per_step = 0;
	pmu->running = deposit64(pmu->running, index, 1, !!levels);
	return levels ? &counter->rate : NULL;
}

static uint64_t headroom(const struct lab_counter *counter)
{
	return ~counter->value & counter->overflow_mask;
}

void lab_counter_advance(struct lab_pmu *pmu, int index, uint64_t events)
{
	struct lab_counter *counter = &pmu->counter[index];
	uint64_t fits = headroom(counter), period = counter->overflow_mask + 1;

	counter->value = (counter->value + events) & counter->width_mask;
	counter->total += events;
	if (events > fits)
		lab_arch_overflow(pmu, index,
				  period ? 1 + (events - fits - 1) / period : 1);
}

static void count(struct lab_pmu *pmu, int index)
{
	struct lab_counter *counter = &pmu->counter[index];
	uint64_t sum = counter->fraction;

	for (int level = 0; level < LAB_LEVELS; level++) {
		if (!(counter->levels & BIT(level)))
			continue;
		sum += lab_rate_apply(&counter->rate, lab_executed.each[level]);
		counter->quiet_steps += lab_executed.each[level][LAB_STEPS];
	}
	counter->fraction = sum % LAB_ONE;
	if (sum >= LAB_ONE) {
		counter->quiet_steps = 0;
		lab_counter_advance(pmu, index, sum / LAB_ONE);
	}
}

/* The counter to overwrite, or -1. Cycles may be the NMI watchdog's. */
static int victim(const struct lab_pmu *pmu)
{
	uint64_t left;
	int index;

	if (!pmu->steps_to_overwrite)
		return -1;
	for_each_index(index, left, pmu->running & pmu->general)
		if (!lab_rate_is_cycles(&pmu->counter[index].rate))
			return index;
	return -1;
}

static bool count_down(uint64_t *left, uint64_t steps)
{
	*left -= MIN(*left, steps);
	return !*left;
}

void lab_pmu_count(struct lab_pmu *pmu)
{
	uint64_t steps = lab_executed.each[LAB_KERNEL][LAB_STEPS] +
			 lab_executed.each[LAB_USER][LAB_STEPS];
	uint64_t left;
	int index;

	count_down(&pmu->interrupt_delay, steps);
	for_each_index(index, left, pmu->running)
		count(pmu, index);
	index = victim(pmu);
	if (index >= 0 && count_down(&pmu->steps_to_overwrite, steps))
		lab_arch_overwrite(pmu, index);
}

static uint64_t steps_to_overflow(const struct lab_counter *counter)
{
	uint64_t events = MIN(headroom(counter), BIT_ULL(38)) + 1;
	uint64_t steps = DIV_ROUND_UP(events * LAB_ONE - counter->fraction,
				      counter->rate.most_per_step);

	return MAX(steps, counter->quiet_steps / QUIET_SHARE);
}

uint64_t lab_pmu_room(const struct lab_pmu *pmu)
{
	uint64_t room = MOST_ROOM, left;
	int index;

	for_each_index(index, left, pmu->running) {
		const struct lab_counter *counter = &pmu->counter[index];

		if (counter->interrupts && counter->rate.tallies &&
		    counter->levels & BIT(pmu->level))
			room = MIN(room, steps_to_overflow(counter));
	}
	if (pmu->interrupt_pending)
		room = MIN(room, pmu->interrupt_delay);
	if (victim(pmu) >= 0)
		room = MIN(room, pmu->steps_to_overwrite);
	return room;
}

void lab_pmu_request_interrupt(struct lab_pmu *pmu)
{
	if (pmu->interrupt_pending)
		return;
	pmu->interrupt_pending = true;
	pmu->interrupt_delay =
		lab_faults.skid.value + lab_faults.late_nmi.value;
}
