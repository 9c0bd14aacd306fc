// SPDX-License-Identifier: GPL-2.0
/*
 * Sets that take turns on a PMU. Scaling is user space's job; what it needs
 * from here is how long each set ran, and how much its turns differed.
 */

#include "bank.h"
#include "rotate.h"

static bool share_turns(const struct rawpmu_bank *one,
			const struct rawpmu_bank *other)
{
	return other->turns && one->unit == other->unit;
}

/* CPUs begin with different sets, which helps programs too short to rotate. */
static void link_ring(struct rawpmu_bank *first, unsigned int cpu)
{
	struct rawpmu_bank *bank, *last = first;
	unsigned int length = 0;

	for (bank = first; bank; bank = bank->next) {
		if (!share_turns(first, bank))
			continue;
		last->turns->successor = bank;
		bank->turns->successor = first;
		bank->parked = true;
		last = bank;
		length++;
	}
	for (bank = first, cpu %= length; cpu; cpu--)
		bank = bank->turns->successor;
	bank->parked = false;
}

void rawpmu_rotation_init(struct rawpmu_bank *banks, unsigned int cpu)
{
	for (; banks; banks = banks->next)
		if (banks->turns && !banks->turns->successor)
			link_ring(banks, cpu);
}

static void add_wide(u64 sum[2], u64 low, u64 high)
{
	sum[0] += low;
	sum[1] += high + (sum[0] < low);
}

static void add_product(u64 sum[2], u64 one, u64 other)
{
	unsigned __int128 product = (unsigned __int128)one * other;

	add_wide(sum, product, product >> 64);
}

static void end_turn(struct rawpmu_bank *bank)
{
	struct rawpmu_turns *turns = bank->turns;
	u64 time = bank->time - turns->time;
	size_t i;

	if (bank->running)
		rawpmu_bank_stop(bank);
	for (i = 0; i < bank->set->nr_counters; i++) {
		struct rawpmu_spread *spread = &turns->spread[i];
		u64 count = bank->count[i] - turns->count[i];

		spread->turns++;
		add_product(spread->cc, count, count);
		add_product(spread->ct, count, time);
		add_product(spread->tt, time, time);
		turns->count[i] = bank->count[i];
	}
	turns->time = bank->time;
	bank->parked = true;
	turns->successor->parked = false;
}

/* The caller has brought the times up to date, and starts the banks next. */
void rawpmu_rotate(struct rawpmu_bank *bank, u64 shortest_turn)
{
	for (; bank; bank = bank->next)
		if (bank->turns && !bank->parked &&
		    bank->time - bank->turns->time >= shortest_turn)
			end_turn(bank);
}

/* The bank's time and counts are about to be zeroed, in mid-turn. */
void rawpmu_turns_collect(struct rawpmu_bank *bank, struct rawpmu_row *row)
{
	struct rawpmu_spread *sum = (void *)&row->value[row->nr_values];
	struct rawpmu_turns *turns = bank->turns;
	struct rawpmu_spread *spread = turns->spread;
	size_t i;

	sum += bank->first;
	for (i = 0; i < bank->set->nr_counters; i++, sum++, spread++) {
		sum->turns += spread->turns;
		add_wide(sum->cc, spread->cc[0], spread->cc[1]);
		add_wide(sum->ct, spread->ct[0], spread->ct[1]);
		add_wide(sum->tt, spread->tt[0], spread->tt[1]);
		*spread = (struct rawpmu_spread){};
		turns->count[i] -= bank->count[i];
	}
	turns->time -= bank->time;
}
