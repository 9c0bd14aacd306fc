// SPDX-License-Identifier: GPL-2.0
/* A joined thread's own totals, and the page through which it reads them. */

#include <linux/sched/task.h>
#include <linux/slab.h>

#include "bank.h"
#include "compat/compat.h"
#include "cpu.h"
#include "lane.h"
#include "process.h"
#include "reader.h"
#include "target.h"
#include "task.h"

static_assert(sizeof(struct rawpmu_slot) +
		      (RAWPMU_SLOT_MAX + 1) *
			      sizeof(struct rawpmu_slot_entry) <=
	      PAGE_SIZE);

static void publish_bank(struct rawpmu_bank *bank, struct rawpmu_reader *reader)
{
	struct rawpmu_slot_entry *entry = &reader->slot->entry[bank->first];
	const struct rawpmu_set *set = bank->set;
	size_t i, nr_counters = set->nr_counters;
	u64 idle_selector = set->pmu->idle_selector;
	bool running = bank->running;

	for (i = 0; i < nr_counters; i++) {
		entry[i].total = bank->mirror[i].count;
		entry[i].base = bank->last[i];
		entry[i].mask = running ? set->counter[i].wrap : 0;
		entry[i].selector = running ? set->counter[i].selector :
					      idle_selector;
	}
}

/* The slot carries no statuses: anything but an exact count needs read(). */
static bool publish(struct rawpmu_lane *lane, bool allowed)
{
	struct rawpmu_reader *reader = lane->reader;
	struct rawpmu_bank *bank;
	bool has_pmu = false;

	if (!reader->readable)
		return false;
	for (bank = lane->banks; bank; bank = bank->next) {
		has_pmu |= bank->unit->ready;
		if (atomic64_read(bank->disturbed_anywhere))
			allowed = false;
		publish_bank(bank, reader);
	}
	reader->slot->direct = allowed && has_pmu && !reader->inexact;
	reader->slot->sequence++;
	return reader->slot->direct;
}

/* Only a load, after which the CPU allows user reads, may turn them on. */
void rawpmu_reader_publish(struct rawpmu_lane *lane)
{
	publish(lane, lane->reader->slot->direct);
}

bool rawpmu_reader_load(struct rawpmu_lane *lane, struct rawpmu_reader *reader)
{
	unsigned int epoch = READ_ONCE(lane->target->epoch);
	struct rawpmu_bank *bank;

	if (unlikely(reader->epoch != epoch)) {
		reader->epoch = epoch;
		reader->inexact = false;
		rawpmu_row_clear(&reader->row);
	}
	lane->reader = reader;
	for (bank = lane->banks; bank; bank = bank->next)
		bank->mirror = &reader->row.value[bank->first];
	/* While KVM has a virtual CPU loaded, the right is not ours to give. */
	return publish(lane,
		       READ_ONCE(reader->direct) &&
			       !compat_has_preempt_notifiers(reader->task));
}

void rawpmu_reader_unload(struct rawpmu_lane *lane)
{
	struct rawpmu_bank *bank;

	for (bank = lane->banks; bank; bank = bank->next)
		bank->mirror = NULL;
	lane->reader->slot->direct = 0;
	lane->reader = NULL;
}

void rawpmu_reader_add_time(struct rawpmu_lane *lane, u64 elapsed)
{
	struct rawpmu_bank *bank;
	size_t i;

	lane->reader->row.software[RAWPMU_SOFTWARE_TIME] += elapsed;
	lane->reader->inexact |= lane->uncovered;
	for (bank = lane->banks; bank; bank = bank->next)
		for (i = 0; i < bank->set->nr_counters; i++) {
			if (bank->running)
				bank->mirror[i].time += elapsed;
			else if (rawpmu_bank_is_waiting(bank))
				bank->mirror[i].waited += elapsed;
		}
}

static void update_row(struct rawpmu_lane *lane, struct rawpmu_row *row)
{
	struct rawpmu_bank *bank;

	rawpmu_lane_update(lane);
	for (bank = lane->banks; bank; bank = bank->next)
		rawpmu_bank_label(bank, atomic64_read(bank->disturbed_anywhere),
				  row);
	row->software[RAWPMU_SOFTWARE_DURATION] =
		rawpmu_target_duration(lane->target);
}

int rawpmu_reader_read(struct rawpmu_reader *reader, void *buffer)
{
	struct rawpmu_row *row = &reader->row;
	struct rawpmu_cpu *cpu;
	size_t i;

	if (reader->task != current)
		return -EPERM;
	local_irq_disable();
	cpu = this_cpu_ptr(&rawpmu_cpu);
	for (i = 0; i < cpu->nr_lanes; i++)
		if (cpu->lanes[i]->reader == reader)
			update_row(cpu->lanes[i], row);
	if (READ_ONCE(reader->cut_short))
		row->status |= RAWPMU_DATA_PARTIAL;
	row->complete = row->software[RAWPMU_SOFTWARE_DURATION];
	memcpy(buffer, row, reader->row_size);
	local_irq_enable();
	return 0;
}

static bool is_readable(const struct rawpmu_target *target)
{
	const struct rawpmu_use *use;
	unsigned int i;

	list_for_each_entry(use, &target->uses, node)
		for (i = 0; i < use->set.nr_counters; i++)
			if (!(use->set.pmu->user_readable &
			      BIT_ULL(use->set.counter[i].index)))
				return false;
	return target->nr_values && target->nr_values <= RAWPMU_SLOT_MAX &&
	       !target->rotates;
}

static void free_reader(struct rawpmu_reader *reader)
{
	put_task_struct(reader->task);
	free_page((unsigned long)reader->slot);
	kfree(reader);
}

static struct rawpmu_reader *alloc_reader(const struct rawpmu_target *target)
{
	struct rawpmu_reader *reader;
	size_t row_size = struct_size(&reader->row, value, target->nr_values);

	reader = kzalloc(offsetof(struct rawpmu_reader, row) + row_size,
			 GFP_KERNEL_ACCOUNT);
	if (!reader)
		return NULL;
	reader->task = get_task_struct(current);
	reader->slot = (void *)get_zeroed_page(GFP_KERNEL_ACCOUNT);
	if (!reader->slot) {
		free_reader(reader);
		return NULL;
	}
	reader->readable = is_readable(target);
	reader->slot->size = struct_size(
		reader->slot, entry, reader->readable ? target->nr_values : 0);
	reader->slot->version = RAWPMU_DATA_VERSION;
	reader->row_size = row_size;
	reader->row.cpu = -1;
	reader->row.nr_values = target->nr_values;
	return reader;
}

/* @context is the caller's. A thread that joins twice gets one reader. */
struct rawpmu_reader *rawpmu_reader_get(struct rawpmu_context *context,
					u32 grants)
{
	struct rawpmu_reader *reader = context->reader;

	if (!reader) {
		reader = alloc_reader(context->target);
		if (!reader)
			return NULL;
		if (rawpmu_process_add(reader, grants)) {
			free_reader(reader);
			return NULL;
		}
		rawpmu_task_link_reader(context, reader);
		rawpmu_process_review(reader->process);
		rawpmu_cpu_refresh_task(current);
	}
	reader->users++;
	return reader;
}

void rawpmu_reader_put(struct rawpmu_reader *reader)
{
	if (--reader->users)
		return;
	rawpmu_task_unlink_reader(reader);
	rawpmu_cpu_refresh_task(reader->task);
	rawpmu_process_remove(reader);
	free_reader(reader);
}
