// SPDX-License-Identifier: GPL-2.0
/* A target as its controller sees it: started, stopped and read as a whole. */

#include <linux/sched/task.h>
#include <linux/slab.h>
#include <linux/smp.h>
#include <linux/timekeeping.h>

#include "bank.h"
#include "cpu.h"
#include "lane.h"
#include "rotate.h"
#include "target.h"
#include "task.h"

struct rawpmu_target *rawpmu_target_alloc(void)
{
	struct rawpmu_target *target;

	target = kzalloc(sizeof(*target), GFP_KERNEL_ACCOUNT);
	if (!target)
		return NULL;
	INIT_LIST_HEAD(&target->uses);
	INIT_LIST_HEAD(&target->claims);
	INIT_LIST_HEAD(&target->contexts);
	raw_spin_lock_init(&target->lock);
	return target;
}

struct rawpmu_claim *rawpmu_target_claim(const struct rawpmu_target *target,
					 const struct rawpmu_pmu *pmu)
{
	struct rawpmu_claim *claim;

	list_for_each_entry(claim, &target->claims, node)
		if (claim->pmu == pmu)
			return claim;
	return NULL;
}

static struct rawpmu_row *row_at(const struct rawpmu_target *target, void *rows,
				 unsigned int index)
{
	return rows + index * rawpmu_target_row_size(target);
}

static void init_lane(struct rawpmu_target *target, unsigned int cpu,
		      struct rawpmu_row *row)
{
	struct rawpmu_lane *lane = per_cpu_ptr(target->lanes, cpu);
	struct rawpmu_bank **link = &lane->banks;
	struct rawpmu_use *use;
	unsigned int first = 0;

	lane->target = target;
	lane->row = row;
	lane->cpu = cpu;
	row->cpu = rawpmu_target_is_cpus(target) ? cpu : -1;
	row->nr_values = target->nr_values;
	row->nr_spreads = target->rotates ? target->nr_values : 0;
	lane->rotates = target->rotates;
	list_for_each_entry(use, &target->uses, node) {
		struct rawpmu_bank *bank = per_cpu_ptr(use->banks, cpu);

		bank->set = &use->set;
		bank->ops = use->set.pmu->ops;
		bank->unit = per_cpu_ptr(use->set.pmu->units, cpu);
		bank->lane = lane;
		bank->first = first;
		bank->disturbed_anywhere = &use->disturbed;
		bank->turns = use->rotates ? per_cpu_ptr(use->turns, cpu) :
					     NULL;
		first += use->set.nr_counters;
		*link = bank;
		link = &bank->next;
	}
	rawpmu_rotation_init(lane->banks, cpu);
}

int rawpmu_target_alloc_lanes(struct rawpmu_target *target)
{
	bool per_cpu_rows = rawpmu_target_is_cpus(target);
	unsigned int cpu, index = 0;
	struct rawpmu_use *use;

	target->nr_rows = per_cpu_rows ? cpumask_weight(&target->cpus) : 1;
	target->rows = kvcalloc(target->nr_rows, rawpmu_target_row_size(target),
				GFP_KERNEL_ACCOUNT);
	target->lanes =
		alloc_percpu_gfp(struct rawpmu_lane, GFP_KERNEL_ACCOUNT);
	if (!target->rows || !target->lanes)
		return -ENOMEM;
	list_for_each_entry(use, &target->uses, node) {
		use->banks = alloc_percpu_gfp(struct rawpmu_bank,
					      GFP_KERNEL_ACCOUNT);
		if (use->rotates)
			use->turns = alloc_percpu_gfp(struct rawpmu_turns,
						      GFP_KERNEL_ACCOUNT);
		if (!use->banks || (use->rotates && !use->turns))
			return -ENOMEM;
	}
	for_each_cpu(cpu, per_cpu_rows ? &target->cpus : cpu_possible_mask) {
		init_lane(target, cpu, row_at(target, target->rows, index));
		index += per_cpu_rows;
	}
	target->awaiting_exec = target->flags & RAWPMU_TARGET_FLAG_ON_EXEC;
	return 0;
}

void rawpmu_target_forget_tasks(struct rawpmu_target *target)
{
	while (target->nr_tasks)
		put_task_struct(target->tasks[--target->nr_tasks]);
	kvfree(target->tasks);
	target->tasks = NULL;
}

void rawpmu_target_free(struct rawpmu_target *target)
{
	struct rawpmu_claim *claim, *next_claim;
	struct rawpmu_use *use, *next;

	list_for_each_entry_safe(claim, next_claim, &target->claims, node)
		kfree(claim);
	list_for_each_entry_safe(use, next, &target->uses, node) {
		free_percpu(use->banks);
		free_percpu(use->turns);
		kfree(use);
	}
	rawpmu_target_forget_tasks(target);
	free_percpu(target->lanes);
	kvfree(target->rows);
	kfree(target);
}

static u64 duration_locked(const struct rawpmu_target *target)
{
	if (target->awaiting_exec)
		return 0;
	if (!target->ticking)
		return target->duration;
	return target->duration + ktime_get_ns() - target->started_at;
}

u64 rawpmu_target_duration(struct rawpmu_target *target)
{
	unsigned long flags;
	u64 duration;

	raw_spin_lock_irqsave(&target->lock, flags);
	duration = duration_locked(target);
	raw_spin_unlock_irqrestore(&target->lock, flags);
	return duration;
}

void rawpmu_target_mark_partial(struct rawpmu_target *target)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&target->lock, flags);
	if (!target->partial)
		target->complete = duration_locked(target);
	target->partial = true;
	raw_spin_unlock_irqrestore(&target->lock, flags);
}

void rawpmu_target_note_exec(struct rawpmu_target *target)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&target->lock, flags);
	if (target->awaiting_exec)
		target->started_at = ktime_get_ns();
	target->awaiting_exec = false;
	raw_spin_unlock_irqrestore(&target->lock, flags);
}

/* Bring this CPU in line with the target, and collect what it has counted. */
static void sync_lane(void *info)
{
	struct rawpmu_target *target = info;
	struct rawpmu_lane *lane = this_cpu_ptr(target->lanes);

	if (rawpmu_target_is_cpus(target))
		rawpmu_cpu_settle_lane(lane);
	else
		rawpmu_cpu_refresh(NULL);
	rawpmu_lane_collect(lane);
}

/* An offline CPU's lane has no registers left, so any CPU may handle it. */
static void sync_offline_lane(struct rawpmu_target *target, unsigned int cpu)
{
	struct rawpmu_lane *lane = per_cpu_ptr(target->lanes, cpu);

	local_irq_disable();
	if (lane->running && !target->running) {
		rawpmu_lane_stop(lane);
		list_del(&lane->node);
	}
	rawpmu_lane_collect(lane);
	local_irq_enable();
}

static void sync_lanes(struct rawpmu_target *target)
{
	unsigned int cpu;

	/* Pairs with the barrier in lane_announce(). */
	smp_mb();
	on_each_cpu_mask(&target->cpus, sync_lane, target, true);
	for_each_cpu(cpu, &target->cpus)
		if (!cpu_online(cpu))
			sync_offline_lane(target, cpu);
}

void rawpmu_target_online(struct rawpmu_target *target, unsigned int cpu)
{
	if (rawpmu_target_is_cpus(target) &&
	    cpumask_test_cpu(cpu, &target->cpus))
		smp_call_function_single(cpu, sync_lane, target, true);
}

void rawpmu_target_run(struct rawpmu_target *target, bool run)
{
	raw_spin_lock_irq(&target->lock);
	target->duration = duration_locked(target);
	target->started_at = ktime_get_ns();
	target->ticking = run;
	WRITE_ONCE(target->running, run);
	raw_spin_unlock_irq(&target->lock);
	sync_lanes(target);
}

void rawpmu_row_clear(struct rawpmu_row *row)
{
	memset(row->software, 0, sizeof(row->software));
	memset(row->value, 0,
	       row->nr_values * sizeof(*row->value) +
		       row->nr_spreads * sizeof(struct rawpmu_spread));
}

void rawpmu_target_reset(struct rawpmu_target *target)
{
	unsigned int i;

	raw_spin_lock_irq(&target->lock);
	target->duration = 0;
	target->complete = 0;
	target->started_at = ktime_get_ns();
	WRITE_ONCE(target->epoch, target->epoch + 1);
	raw_spin_unlock_irq(&target->lock);
	sync_lanes(target);
	for (i = 0; i < target->nr_rows; i++)
		rawpmu_row_clear(row_at(target, target->rows, i));
}

/* Rows change only in sync_lanes(), which our caller keeps others out of. */
size_t rawpmu_target_read(struct rawpmu_target *target, void *buffer)
{
	size_t size = target->nr_rows * rawpmu_target_row_size(target);
	u64 duration, complete, status;
	unsigned int i;

	sync_lanes(target);
	raw_spin_lock_irq(&target->lock);
	duration = duration_locked(target);
	complete = target->complete;
	status = target->partial ? RAWPMU_DATA_PARTIAL : 0;
	raw_spin_unlock_irq(&target->lock);

	memcpy(buffer, target->rows, size);
	for (i = 0; i < target->nr_rows; i++) {
		struct rawpmu_row *row = row_at(target, buffer, i);

		row->software[RAWPMU_SOFTWARE_DURATION] = duration;
		row->complete = complete;
		row->status = status;
	}
	return size;
}

static void end_lane(void *info)
{
	struct rawpmu_target *target = info;
	struct rawpmu_lane *lane = this_cpu_ptr(target->lanes);
	struct rawpmu_bank *bank;

	if (!lane->target)
		return;
	sync_lane(target);
	for (bank = lane->banks; bank; bank = bank->next)
		rawpmu_bank_evict(bank);
}

/*
 * Probes keep interrupts off while they use a target, so once every CPU has
 * taken this interrupt, none has a pointer to it or can find one.
 */
void rawpmu_target_end(struct rawpmu_target *target)
{
	WRITE_ONCE(target->running, false);
	rawpmu_tasks_detach(target);
	on_each_cpu(end_lane, target, true);
	sync_lanes(target);
	cpumask_clear(&target->cpus);
}
