// SPDX-License-Identifier: GPL-2.0
/* Turning one CPU's narrow, shared registers into 64-bit totals. */

#include "bank.h"
#include "lane.h"
#include "rotate.h"

static void mark_disturbed(struct rawpmu_bank *bank, u64 counters)
{
	bank->disturbed |= counters;
	bank->live &= ~counters;
	bank->unit->foreign |= counters;
	atomic64_or(counters, bank->disturbed_anywhere);
	atomic64_or(counters, &bank->unit->pmu->foreign);
}

void rawpmu_bank_verify(struct rawpmu_bank *bank)
{
	u64 changed;

	if (!bank->live)
		return;
	changed = bank->ops->check(bank->set->pmu, bank->live);
	if (changed)
		mark_disturbed(bank, changed);
}

/* No wide counter goes half way round between folds: it was written. */
static noinline void note_jump(struct rawpmu_bank *bank, size_t i)
{
	u64 counter = BIT_ULL(bank->set->counter[i].index);

	bank->disturbed |= counter;
	atomic64_or(counter, bank->disturbed_anywhere);
}

/* Right for any one wrap between folds; the poll allows no second. */
void rawpmu_bank_fold(struct rawpmu_bank *bank)
{
	const struct rawpmu_set *set = bank->set;
	struct rawpmu_value *mirror = bank->mirror;
	size_t i, nr_counters = set->nr_counters;

	bank->ops->read(set, bank->raw);
	for (i = 0; i < nr_counters; i++) {
		u64 raw = bank->raw[i];
		u64 delta = (raw - bank->last[i]) & set->counter[i].wrap;

		if (unlikely(delta > U32_MAX) &&
		    delta > set->counter[i].wrap / 2)
			note_jump(bank, i);
		bank->last[i] = raw;
		bank->count[i] += delta;
		if (unlikely(mirror))
			mirror[i].count += delta;
	}
}

void rawpmu_bank_stop(struct rawpmu_bank *bank)
{
	if (likely(bank->live)) {
		u64 stopped_early = bank->ops->stop(bank->live);

		if (unlikely(stopped_early))
			mark_disturbed(bank, stopped_early);
	}
	bank->running = false;
	rawpmu_bank_fold(bank);
}

/* The caller is about to program the counters in @reused itself. */
static void unprogram(struct rawpmu_bank *bank, u64 reused)
{
	if (bank->running) {
		rawpmu_bank_stop(bank);
		bank->lane->uncovered = true;
	}
	rawpmu_bank_verify(bank);
	if (bank->set->uses & ~reused)
		bank->ops->clear(bank->set->pmu, bank->set->uses & ~reused);
	bank->live = 0;
	bank->programmed = false;
	list_del(&bank->node);
}

void rawpmu_bank_evict(struct rawpmu_bank *bank)
{
	if (bank->programmed)
		unprogram(bank, 0);
}

void rawpmu_unit_evict_all(struct rawpmu_unit *unit)
{
	struct rawpmu_bank *bank, *next;

	list_for_each_entry_safe(bank, next, &unit->banks, node)
		unprogram(bank, 0);
}

static noinline void program(struct rawpmu_bank *bank)
{
	const struct rawpmu_set *set = bank->set;
	struct rawpmu_unit *unit = bank->unit;
	struct rawpmu_bank *other, *next;
	u64 unchecked = set->uses;

	list_for_each_entry_safe(other, next, &unit->banks, node) {
		if (other->set->uses & set->uses) {
			unchecked &= ~other->set->uses;
			unprogram(other, set->uses);
		}
	}
	/* Someone may have begun to use a counter that we had left idle. */
	bank->live = unchecked & ~unit->foreign;
	rawpmu_bank_verify(bank);
	bank->live = set->uses;
	if (bank->live & unit->foreign)
		mark_disturbed(bank, bank->live & unit->foreign);
	if (bank->live)
		bank->ops->program(set, bank->live);
	memset(bank->last, 0, set->nr_counters * sizeof(*bank->last));
	bank->programmed = true;
	list_add(&bank->node, &unit->banks);
}

/* Returns false if this CPU has no such PMU, or has it no longer. */
bool rawpmu_bank_start(struct rawpmu_bank *bank)
{
	size_t i, nr_counters = bank->set->nr_counters;
	u64 moved = 0;

	if (unlikely(!bank->programmed)) {
		if (!bank->unit->ready)
			return false;
		program(bank);
	}
	bank->ops->read(bank->set, bank->raw);
	for (i = 0; i < nr_counters; i++)
		moved |= bank->raw[i] ^ bank->last[i];
	/* It runs freely, or took a late event, or someone else has run it. */
	if (unlikely(moved)) {
		for (i = 0; i < nr_counters; i++)
			bank->last[i] = bank->raw[i];
		rawpmu_bank_verify(bank);
	}
	bank->running = true;
	if (likely(bank->live))
		bank->ops->start(bank->live);
	return true;
}

void rawpmu_bank_label(const struct rawpmu_bank *bank, u64 disturbed,
		       struct rawpmu_row *row)
{
	struct rawpmu_value *value = &row->value[bank->first];
	const struct rawpmu_counter *counter;

	if (!disturbed)
		return;
	rawpmu_for_each_counter_in(counter, bank->set) {
		if ((counter->uses | counter->needs | BIT_ULL(counter->index)) &
		    disturbed)
			value->status |= RAWPMU_DATA_DISTURBED;
		value++;
	}
}

/* Move what the bank has gathered into @row. */
void rawpmu_bank_collect(struct rawpmu_bank *bank, struct rawpmu_row *row)
{
	struct rawpmu_value *value = &row->value[bank->first];
	unsigned int i;

	if (bank->turns)
		rawpmu_turns_collect(bank, row);
	for (i = 0; i < bank->set->nr_counters; i++) {
		value[i].count += bank->count[i];
		value[i].time += bank->time;
		value[i].waited += bank->waited;
		bank->count[i] = 0;
	}
	bank->time = 0;
	bank->waited = 0;
	rawpmu_bank_label(bank, bank->disturbed, row);
}
