// SPDX-License-Identifier: GPL-2.0
/* Counting for a target on one CPU, across context switches. */

#include <linux/sched.h>
#include <linux/sched/clock.h>

#include "bank.h"
#include "cpu.h"
#include "lane.h"
#include "process.h"
#include "reader.h"
#include "rotate.h"
#include "target.h"
#include "task.h"

static __always_inline void lane_add(struct rawpmu_lane *lane,
				     enum rawpmu_software event, u64 amount)
{
	lane->software[event] += amount;
	if (unlikely(lane->reader))
		lane->reader->row.software[event] += amount;
}

static __always_inline void follow(struct rawpmu_lane *lane,
				   struct task_struct *task)
{
	lane->task = task;
	lane->minor_faults = task->min_flt;
	lane->major_faults = task->maj_flt;
}

void rawpmu_lane_follow(struct rawpmu_lane *lane, struct task_struct *task)
{
	follow(lane, task);
}

/* The caller stops the lane next, or has it follow a task afresh. */
static __always_inline void add_faults(struct rawpmu_lane *lane)
{
	unsigned long minor = lane->task->min_flt - lane->minor_faults;
	unsigned long major = lane->task->maj_flt - lane->major_faults;

	if (unlikely(minor | major)) {
		lane_add(lane, RAWPMU_SOFTWARE_MINOR_FAULTS, minor);
		lane_add(lane, RAWPMU_SOFTWARE_MAJOR_FAULTS, major);
	}
}

static __always_inline void fold_banks(struct rawpmu_lane *lane, bool stop)
{
	u64 now = local_clock();
	/* An offline CPU's lane is folded by another's clock. */
	u64 elapsed = max_t(s64, now - lane->since, 0);
	struct rawpmu_bank *bank;

	lane->since = now;
	lane->software[RAWPMU_SOFTWARE_TIME] += elapsed;
	if (unlikely(lane->reader))
		rawpmu_reader_add_time(lane, elapsed);
	for (bank = lane->banks; bank; bank = bank->next) {
		if (!bank->running) {
			if (rawpmu_bank_is_waiting(bank))
				bank->waited += elapsed;
			continue;
		}
		bank->time += elapsed;
		if (stop)
			rawpmu_bank_stop(bank);
		else
			rawpmu_bank_fold(bank);
	}
}

void rawpmu_lane_fold(struct rawpmu_lane *lane)
{
	if (!lane->running)
		return;
	fold_banks(lane, false);
	if (!lane->task)
		return;
	add_faults(lane);
	follow(lane, lane->task);
	if (rawpmu_target_is_cpus(lane->target)) {
		unsigned long arrivals = rawpmu_cpu_arrivals(lane->cpu);

		lane_add(lane, RAWPMU_SOFTWARE_MIGRATIONS,
			 arrivals - lane->arrivals);
		lane->arrivals = arrivals;
	}
}

/* Returns whether any bank is running. */
static __always_inline bool start_banks(struct rawpmu_lane *lane)
{
	struct rawpmu_bank *bank;
	bool covered = false;

	for (bank = lane->banks; bank; bank = bank->next)
		if (bank->running || (!bank->parked && rawpmu_bank_start(bank)))
			covered = true;
	lane->uncovered = lane->banks && !covered;
	return covered;
}

bool rawpmu_lane_start_banks(struct rawpmu_lane *lane)
{
	return start_banks(lane);
}

static __always_inline void lane_start(struct rawpmu_cpu *cpu,
				       struct rawpmu_lane *lane)
{
	enum rawpmu_poll poll = RAWPMU_POLL_SLOWLY + lane->rotates;

	lane->running = true;
	lane->since = local_clock();
	/* The timer may never catch a thread that runs in short bursts. */
	if (unlikely(lane->rotates))
		rawpmu_rotate(lane->banks, RAWPMU_TURN_NS);
	if (start_banks(lane) && unlikely(cpu->polling < poll))
		rawpmu_cpu_start_polling(poll);
}

void rawpmu_lane_start(struct rawpmu_lane *lane)
{
	lane_start(this_cpu_ptr(&rawpmu_cpu), lane);
}

void rawpmu_lane_stop(struct rawpmu_lane *lane)
{
	rawpmu_lane_fold(lane);
	fold_banks(lane, true);
	lane->running = false;
	lane->task = NULL;
}

/* From the timer. A turn that began just now goes on. */
void rawpmu_lane_rotate(struct rawpmu_lane *lane)
{
	if (!lane->running || !lane->rotates)
		return;
	fold_banks(lane, false);
	rawpmu_rotate(lane->banks, RAWPMU_TURN_NS / 2);
	start_banks(lane);
}

/* Make the totals and their statuses current, for a joined thread too. */
void rawpmu_lane_update(struct rawpmu_lane *lane)
{
	struct rawpmu_bank *bank;

	rawpmu_lane_fold(lane);
	for (bank = lane->banks; bank; bank = bank->next)
		rawpmu_bank_verify(bank);
	if (lane->reader)
		rawpmu_reader_publish(lane);
}

void rawpmu_lane_collect(struct rawpmu_lane *lane)
{
	struct rawpmu_target *target = lane->target;
	struct rawpmu_bank *bank;
	unsigned int i;

	rawpmu_lane_update(lane);
	raw_spin_lock(&target->lock);
	for (i = 0; i < RAWPMU_SOFTWARE_COUNT; i++) {
		lane->row->software[i] += lane->software[i];
		lane->software[i] = 0;
	}
	for (bank = lane->banks; bank; bank = bank->next)
		rawpmu_bank_collect(bank, lane->row);
	raw_spin_unlock(&target->lock);

	/* Spare this CPU further interrupts until a thread comes back. */
	if (lane->announced && !lane->task) {
		lane->announced = false;
		cpumask_clear_cpu(lane->cpu, &target->cpus);
	}
}

/*
 * Either the controller finds this CPU in the mask and interrupts it, or this
 * CPU sees what the controller has changed.
 */
static noinline void lane_announce(struct rawpmu_lane *lane)
{
	lane->announced = true;
	cpumask_set_cpu(lane->cpu, &lane->target->cpus);
	/* Pairs with the barrier in sync_lanes(). */
	smp_mb__after_atomic();
}

static __always_inline void lane_leave(struct rawpmu_lane *lane, bool switched)
{
	struct rawpmu_context *incoming = lane->incoming;

	if (lane->running) {
		add_faults(lane);
		lane_add(lane, RAWPMU_SOFTWARE_SWITCHES, switched);
		if (!incoming || !READ_ONCE(lane->target->running)) {
			fold_banks(lane, true);
			lane->running = false;
		} else if (unlikely(lane->reader ||
				    READ_ONCE(incoming->reader))) {
			fold_banks(lane, false);
		}
	}
	lane->task = NULL;
	if (unlikely(lane->reader))
		rawpmu_reader_unload(lane);
}

/* Returns whether the thread is to read the registers itself. */
static __always_inline bool lane_enter(struct rawpmu_cpu *cpu,
				       struct rawpmu_lane *lane,
				       struct task_struct *task)
{
	struct rawpmu_context *context = lane->incoming;
	struct rawpmu_reader *reader = READ_ONCE(context->reader);
	bool direct = false;

	lane->incoming = NULL;
	if (unlikely(!lane->announced))
		lane_announce(lane);
	follow(lane, task);
	if (!lane->running && READ_ONCE(lane->target->running))
		lane_start(cpu, lane);
	if (unlikely(reader))
		direct = rawpmu_reader_load(lane, reader);
	if (unlikely(context->migrations != task->se.nr_migrations)) {
		context->migrations = task->se.nr_migrations;
		lane_add(lane, RAWPMU_SOFTWARE_MIGRATIONS, lane->running);
	}
	return direct;
}

static noinline void switch_cpu_lanes(struct rawpmu_cpu *cpu,
				      struct task_struct *next)
{
	struct rawpmu_lane *lane;

	list_for_each_entry(lane, &cpu->cpu_lanes, node) {
		if (!lane->task)
			continue;
		add_faults(lane);
		lane_add(lane, RAWPMU_SOFTWARE_SWITCHES, 1);
		follow(lane, next);
	}
}

/*
 * Replace this CPU's lanes with those of @next. Every change to what measures
 * a running thread is also made here, as a switch from the thread to itself.
 * A lane that is on both sides keeps counting.
 */
void rawpmu_lanes_switch(struct task_struct *next, bool switched)
{
	struct rawpmu_cpu *cpu = this_cpu_ptr(&rawpmu_cpu);
	struct rawpmu_context *context;
	size_t i, nr_incoming = 0;
	bool direct = false;

	rawpmu_for_each_context(context, next) {
		struct rawpmu_lane *lane;

		if (context->dormant)
			continue;
		lane = this_cpu_ptr(context->lanes);
		lane->incoming = context;
		cpu->incoming[nr_incoming++] = lane;
	}
	for (i = 0; i < cpu->nr_lanes; i++)
		lane_leave(cpu->lanes[i], switched);
	cpu->nr_lanes = nr_incoming;
	for (i = 0; i < nr_incoming; i++) {
		cpu->lanes[i] = cpu->incoming[i];
		direct |= lane_enter(cpu, cpu->lanes[i], next);
	}

	if (unlikely(direct | cpu->user_reads))
		rawpmu_cpu_set_user_reads(direct, switched);
	if (unlikely(READ_ONCE(rawpmu_nr_watched)))
		rawpmu_cpu_hide_others(next);
	if (unlikely(!list_empty(&cpu->cpu_lanes)) && switched)
		switch_cpu_lanes(cpu, next);
}
