/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_TARGET_H
#define RAWPMU_TARGET_H

#include <linux/list.h>
#include <linux/spinlock.h>

#include <backend.h>

struct rawpmu_bank;
struct rawpmu_lane;
struct rawpmu_session;
struct rawpmu_turns;

/* One of a target's sets. */
struct rawpmu_use {
	struct list_head node;
	struct rawpmu_bank __percpu *banks;
	atomic64_t disturbed; /* on any CPU */
	struct rawpmu_turns __percpu *turns; /* if it rotates */
	bool rotates;
	struct rawpmu_set set;
};

/* All that a target's sets use of one PMU. */
struct rawpmu_claim {
	struct list_head node;
	struct rawpmu_pmu *pmu;
	u64 counters;
	u64 resident; /* those of sets that do not rotate */
	bool held; /* under rawpmu_lock */
};

/* What is measured, threads or CPUs, and with which counters. */
struct rawpmu_target {
	/* Constant once the session is configured. */
	struct list_head node;
	struct rawpmu_session *session;
	enum rawpmu_target_kind kind;
	u32 flags;
	bool sensitive; /* counts more than a thread's own user mode */
	bool rotates; /* some of its sets do */
	struct list_head uses;
	struct list_head claims;
	unsigned int nr_values;
	struct rawpmu_lane __percpu *lanes;

	/* The tasks that the request named, held until they are attached. */
	struct task_struct **tasks;
	unsigned int nr_tasks;

	/* Written under the session's lock and @lock, read without either. */
	bool running;
	unsigned int epoch; /* counts resets */

	/* Under tasks_lock. */
	struct list_head contexts;
	unsigned int nr_named; /* live threads of those that were named */

	bool overlaps; /* sharing.c's scratch, under rawpmu_lock */

	raw_spinlock_t lock; /* the fields from here to rows */
	bool ticking; /* goes on after a forced end, unlike running */
	bool awaiting_exec;
	bool partial;
	u64 started_at;
	u64 duration; /* before started_at */
	u64 complete;
	unsigned int nr_rows;
	void *rows;

	/* The CPUs to visit for news. Constant if CPUs are the target. */
	struct cpumask cpus;
};

static inline bool rawpmu_target_is_cpus(const struct rawpmu_target *target)
{
	return target->kind == RAWPMU_TARGET_KIND_CPUS;
}

static inline size_t rawpmu_target_row_size(const struct rawpmu_target *target)
{
	return sizeof(struct rawpmu_row) +
	       target->nr_values * sizeof(struct rawpmu_value) +
	       target->rotates * target->nr_values *
		       sizeof(struct rawpmu_spread);
}

struct rawpmu_claim *rawpmu_target_claim(const struct rawpmu_target *target,
					 const struct rawpmu_pmu *pmu);

struct rawpmu_target *rawpmu_target_alloc(void);
int rawpmu_target_alloc_lanes(struct rawpmu_target *target);
void rawpmu_target_forget_tasks(struct rawpmu_target *target);
void rawpmu_target_free(struct rawpmu_target *target);

/* Any context. */
void rawpmu_row_clear(struct rawpmu_row *row);
u64 rawpmu_target_duration(struct rawpmu_target *target);
void rawpmu_target_mark_partial(struct rawpmu_target *target);
void rawpmu_target_note_exec(struct rawpmu_target *target);

/* These need the session's lock and a stable set of online CPUs. */
void rawpmu_target_run(struct rawpmu_target *target, bool run);
void rawpmu_target_reset(struct rawpmu_target *target);
size_t rawpmu_target_read(struct rawpmu_target *target, void *buffer);
void rawpmu_target_end(struct rawpmu_target *target);

void rawpmu_target_online(struct rawpmu_target *target, unsigned int cpu);

#endif
