/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_TASK_H
#define RAWPMU_TASK_H

#include <linux/hash.h>
#include <linux/rculist.h>

#include <backend.h>

#define RAWPMU_TASK_HASH_BITS 10

struct rawpmu_lane;
struct rawpmu_reader;
struct rawpmu_session;
struct rawpmu_target;

/*
 * Says that a target follows a thread. It holds no reference to the task:
 * it is removed before the task's exit goes any further.
 */
struct rawpmu_context {
	struct hlist_node hash; /* written under tasks_lock, read under RCU */
	struct task_struct *task;
	struct rawpmu_lane __percpu *lanes;
	struct rawpmu_reader *reader; /* written under tasks_lock */
	u64 migrations; /* the task's; used by the CPU that it is on */
	bool dormant; /* until the task's own exec clears it */
	bool inherit;
	bool named; /* the request meant this thread, not just an ancestor */
	struct rawpmu_target *target; /* alive while we are hashed */
	struct list_head node; /* in the target, under tasks_lock */
	struct rcu_head rcu;
};

extern struct hlist_head rawpmu_contexts[1 << RAWPMU_TASK_HASH_BITS];

static __always_inline struct rawpmu_context *
rawpmu_context_from(struct hlist_node *node, const struct task_struct *task)
{
	for (; node; node = rcu_dereference_raw(hlist_next_rcu(node))) {
		struct rawpmu_context *context =
			hlist_entry(node, struct rawpmu_context, hash);

		if (context->task == task)
			return context;
	}
	return NULL;
}

/* The key is the task and not its id, which can change at exec. */
static __always_inline struct hlist_head *
rawpmu_task_bucket(const struct task_struct *task)
{
	return &rawpmu_contexts[hash_ptr(task, RAWPMU_TASK_HASH_BITS)];
}

/* Needs RCU, or interrupts off. The body may remove the context. */
#define rawpmu_for_each_context(context, task)                                \
	for (context =                                                        \
		     rawpmu_context_from(rcu_dereference_raw(hlist_first_rcu( \
						 rawpmu_task_bucket(task))),  \
					 task);                               \
	     context;                                                         \
	     context = rawpmu_context_from(                                   \
		     rcu_dereference_raw(hlist_next_rcu(&context->hash)),     \
		     task))

/* These need rawpmu_lock and a stable set of online CPUs. */
int rawpmu_tasks_attach(struct rawpmu_target *target,
			struct rawpmu_refusal *why);
void rawpmu_tasks_detach(struct rawpmu_target *target);
void rawpmu_tasks_mark_overlaps(struct rawpmu_target *target);
bool rawpmu_tasks_use_mm(struct rawpmu_target *target, struct mm_struct *mm);
struct rawpmu_context *rawpmu_task_find(const struct rawpmu_session *session);
void rawpmu_task_link_reader(struct rawpmu_context *context,
			     struct rawpmu_reader *reader);
void rawpmu_task_unlink_reader(struct rawpmu_reader *reader);

/* From the probes, in the task concerned. */
void rawpmu_task_fork(struct task_struct *child, bool same_process);
void rawpmu_task_exec(void);
void rawpmu_task_exit(void);

#endif
