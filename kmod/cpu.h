/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_CPU_H
#define RAWPMU_CPU_H

#include <linux/hrtimer.h>
#include <linux/irq_work.h>
#include <linux/percpu.h>

#include <backend.h>

struct rawpmu_lane;

enum rawpmu_poll {
	RAWPMU_POLL_NEVER,
	RAWPMU_POLL_SLOWLY,
	RAWPMU_POLL_EACH_TURN
};

/* Only its own CPU touches this, with interrupts off, unless noted. */
struct rawpmu_cpu {
	size_t nr_lanes;
	bool user_reads; /* user mode can read the counters */
	enum rawpmu_poll polling;
	bool powered_down;
	struct list_head cpu_lanes; /* those that measure the CPU itself */
	struct rawpmu_lane *lanes[RAWPMU_NEST_MAX]; /* the current thread's */
	struct rawpmu_lane *incoming[RAWPMU_NEST_MAX]; /* scratch */
	struct list_head units; /* those that are taken */
	struct hrtimer poll;
	ktime_t checked; /* when the poll last did more than rotate */
	u32 jitter;
	struct irq_work reapply;
	atomic_long_t arrivals; /* migrations to this CPU, added by any */
};

DECLARE_PER_CPU(struct rawpmu_cpu, rawpmu_cpu);

static inline unsigned long rawpmu_cpu_arrivals(unsigned int cpu)
{
	return atomic_long_read(&per_cpu(rawpmu_cpu, cpu).arrivals);
}

void rawpmu_cpus_init(void);
void rawpmu_cpu_stop_polling(unsigned int cpu);
void rawpmu_cpu_refresh_task(struct task_struct *task);

/* These act on the calling CPU, with interrupts off. */
void rawpmu_cpu_refresh(void *unused);
void rawpmu_cpu_settle_lane(struct rawpmu_lane *lane);
void rawpmu_cpu_cover_lanes(void *unused);
void rawpmu_cpu_update(void);
void rawpmu_cpu_start_polling(enum rawpmu_poll how);
void rawpmu_cpu_set_user_reads(bool allow, bool switched);
void rawpmu_cpu_hide_others(struct task_struct *next);
void rawpmu_cpu_power_down(void);
void rawpmu_cpu_power_up(void);

#endif
