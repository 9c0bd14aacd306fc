// SPDX-License-Identifier: GPL-2.0
/* What concerns all of a CPU's lanes: polling, power, user-mode access. */

#include <linux/smp.h>

#include "bank.h"
#include "compat/compat.h"
#include "cpu.h"
#include "lane.h"
#include "process.h"
#include "reader.h"
#include "rotate.h"
#include "target.h"

/*
 * The narrowest counters have 32 bits. Sixteen events a cycle at 4 GHz would
 * wrap one in 67 ms. The poll also bounds how long tampering goes unseen.
 */
#define POLL_NS (50 * NSEC_PER_MSEC)

DEFINE_PER_CPU(struct rawpmu_cpu, rawpmu_cpu);

static void visit_lanes(void (*visit)(struct rawpmu_lane *lane))
{
	struct rawpmu_cpu *cpu = this_cpu_ptr(&rawpmu_cpu);
	struct rawpmu_lane *lane;
	size_t i;

	for (i = 0; i < cpu->nr_lanes; i++)
		visit(cpu->lanes[i]);
	list_for_each_entry(lane, &cpu->cpu_lanes, node)
		visit(lane);
}

void rawpmu_cpu_refresh(void *unused)
{
	rawpmu_lanes_switch(current, false);
}

/*
 * If the task is on another CPU by the time the call arrives, it has been
 * switched in there since the caller's change, and has seen it.
 */
void rawpmu_cpu_refresh_task(struct task_struct *task)
{
	preempt_disable();
	/* Pairs with the scheduler's barrier before it picks a task. */
	smp_mb();
	smp_call_function_single(task_cpu(task), rawpmu_cpu_refresh, NULL,
				 true);
	preempt_enable();
}

void rawpmu_cpu_update(void)
{
	visit_lanes(rawpmu_lane_update);
}

/* Start or stop a lane that measures this CPU, as its target says. */
void rawpmu_cpu_settle_lane(struct rawpmu_lane *lane)
{
	struct rawpmu_cpu *cpu = this_cpu_ptr(&rawpmu_cpu);
	bool wanted = READ_ONCE(lane->target->running);

	if (wanted && !lane->running) {
		if (lane->target->flags & RAWPMU_TARGET_FLAG_SOFTWARE)
			rawpmu_lane_follow(lane, current);
		lane->arrivals = rawpmu_cpu_arrivals(lane->cpu);
		list_add(&lane->node, &cpu->cpu_lanes);
		rawpmu_lane_start(lane);
	} else if (!wanted && lane->running) {
		rawpmu_lane_stop(lane);
		list_del(&lane->node);
	}
}

static void cover_lane(struct rawpmu_lane *lane)
{
	if (!lane->running)
		return;
	rawpmu_lane_fold(lane);
	rawpmu_lane_start(lane);
}

/* Back online. The time away stays in the results, as uncovered. */
void rawpmu_cpu_cover_lanes(void *unused)
{
	visit_lanes(cover_lane);
}

/* Turns vary by an eighth, so as not to keep step with a program's phases. */
static u64 poll_interval(struct rawpmu_cpu *cpu)
{
	if (cpu->polling != RAWPMU_POLL_EACH_TURN)
		return POLL_NS;
	cpu->jitter = cpu->jitter * 1664525 + 1013904223;
	return RAWPMU_TURN_NS * 7 / 8 +
	       reciprocal_scale(cpu->jitter, RAWPMU_TURN_NS / 4);
}

static void check_all(struct rawpmu_cpu *cpu, ktime_t now)
{
	struct rawpmu_unit *unit;
	struct rawpmu_bank *bank;

	cpu->checked = now;
	list_for_each_entry(unit, &cpu->units, node)
		list_for_each_entry(bank, &unit->banks, node)
			if (!bank->running)
				rawpmu_bank_verify(bank);
	rawpmu_cpu_update();
}

static enum hrtimer_restart poll(struct hrtimer *timer)
{
	struct rawpmu_cpu *cpu = this_cpu_ptr(&rawpmu_cpu);
	ktime_t now = hrtimer_cb_get_time(timer);
	struct rawpmu_unit *unit;
	struct rawpmu_bank *bank;

	visit_lanes(rawpmu_lane_rotate);
	cpu->polling = RAWPMU_POLL_NEVER;
	list_for_each_entry(unit, &cpu->units, node)
		list_for_each_entry(bank, &unit->banks, node)
			if (bank->running &&
			    cpu->polling != RAWPMU_POLL_EACH_TURN)
				cpu->polling = RAWPMU_POLL_SLOWLY +
					       bank->lane->rotates;
	if (cpu->polling != RAWPMU_POLL_EACH_TURN ||
	    now - cpu->checked >= POLL_NS - 2 * RAWPMU_TURN_NS)
		check_all(cpu, now);
	if (!cpu->polling)
		return HRTIMER_NORESTART;
	hrtimer_forward(timer, now, poll_interval(cpu));
	return HRTIMER_RESTART;
}

/* The timer outlives a switch-out, so that switches need not touch it. */
void rawpmu_cpu_start_polling(enum rawpmu_poll how)
{
	struct rawpmu_cpu *cpu = this_cpu_ptr(&rawpmu_cpu);

	cpu->polling = how;
	hrtimer_start(&cpu->poll, poll_interval(cpu),
		      HRTIMER_MODE_REL_PINNED_HARD);
}

/* The CPU has released its units, so nothing will restart the timer. */
void rawpmu_cpu_stop_polling(unsigned int number)
{
	struct rawpmu_cpu *cpu = per_cpu_ptr(&rawpmu_cpu, number);

	hrtimer_cancel(&cpu->poll);
	cpu->polling = RAWPMU_POLL_NEVER;
	irq_work_sync(&cpu->reapply);
}

static void reapply_user_reads(struct irq_work *work)
{
	unsigned long flags;

	local_irq_save(flags);
	rawpmu_arch_user_reads(this_cpu_read(rawpmu_cpu.user_reads));
	local_irq_restore(flags);
}

void rawpmu_cpu_set_user_reads(bool allow, bool switched)
{
	struct rawpmu_cpu *cpu = this_cpu_ptr(&rawpmu_cpu);

	cpu->user_reads = allow;
	rawpmu_arch_user_reads(allow);
	/* We may have come between a thread's test of its slot and its read. */
	if (!allow && !switched)
		compat_restart_user_sequence();
	/* KVM puts back the old setting when it unloads a virtual CPU. */
	if (switched && compat_has_preempt_notifiers(current))
		irq_work_queue(&cpu->reapply);
}

/* Zero what other targets left in the registers, if @next might look. */
void rawpmu_cpu_hide_others(struct task_struct *next)
{
	struct rawpmu_cpu *cpu = this_cpu_ptr(&rawpmu_cpu);
	struct rawpmu_bank *bank, *after;
	struct rawpmu_unit *unit;

	if (!next->mm || !rawpmu_mm_is_watched(next->mm))
		return;
	list_for_each_entry(unit, &cpu->units, node)
		list_for_each_entry_safe(bank, after, &unit->banks, node)
			if (!bank->running && !bank->lane->task)
				rawpmu_bank_evict(bank);
}

/* Lanes keep running: a CPU without power has nothing to count. */
void rawpmu_cpu_power_down(void)
{
	struct rawpmu_cpu *cpu = this_cpu_ptr(&rawpmu_cpu);
	struct rawpmu_unit *unit;

	cpu->powered_down = true;
	list_for_each_entry(unit, &cpu->units, node) {
		rawpmu_unit_evict_all(unit);
		unit->ready = false;
	}
}

static void resume_lane(struct rawpmu_lane *lane)
{
	if (lane->running)
		rawpmu_lane_start_banks(lane);
	if (lane->reader)
		rawpmu_reader_publish(lane);
}

void rawpmu_cpu_power_up(void)
{
	struct rawpmu_cpu *cpu = this_cpu_ptr(&rawpmu_cpu);
	struct rawpmu_unit *unit;

	if (!cpu->powered_down)
		return;
	cpu->powered_down = false;
	list_for_each_entry(unit, &cpu->units, node) {
		if (unit->pmu->ops->wake)
			unit->pmu->ops->wake(unit->pmu);
		unit->ready = true;
	}
	visit_lanes(resume_lane);
	if (cpu->user_reads)
		rawpmu_arch_user_reads(true);
}

void rawpmu_cpus_init(void)
{
	unsigned int number;

	for_each_possible_cpu(number) {
		struct rawpmu_cpu *cpu = per_cpu_ptr(&rawpmu_cpu, number);

		INIT_LIST_HEAD(&cpu->cpu_lanes);
		INIT_LIST_HEAD(&cpu->units);
		init_irq_work(&cpu->reapply, reapply_user_reads);
		hrtimer_setup(&cpu->poll, poll, CLOCK_MONOTONIC,
			      HRTIMER_MODE_REL_PINNED_HARD);
	}
}
