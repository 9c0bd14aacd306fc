// SPDX-License-Identifier: GPL-2.0
/* Which targets follow which threads, through fork, exec and exit. */

#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/smp.h>

#include "compat/compat.h"
#include "cpu.h"
#include "reader.h"
#include "session.h"
#include "sharing.h"
#include "target.h"
#include "task.h"

struct hlist_head rawpmu_contexts[1 << RAWPMU_TASK_HASH_BITS];
static DEFINE_RAW_SPINLOCK(tasks_lock);

static void unlink_reader(struct rawpmu_context *context)
{
	if (context->reader)
		WRITE_ONCE(context->reader->context, NULL);
	WRITE_ONCE(context->reader, NULL);
}

static void remove_context(struct rawpmu_context *context)
{
	struct rawpmu_target *target = context->target;

	unlink_reader(context);
	WRITE_ONCE(target->nr_named, target->nr_named - context->named);
	hlist_del_init_rcu(&context->hash);
	list_del(&context->node);
	kfree_rcu(context, rcu);
}

/* Under tasks_lock. On success the table owns the context. */
static int insert_context(struct rawpmu_context *new,
			  struct rawpmu_target *target,
			  struct task_struct *task)
{
	struct rawpmu_context *context;
	unsigned int depth = 0;

	rawpmu_for_each_context(context, task) {
		if (context->target == target)
			return -EEXIST;
		if (rawpmu_sharing_collides(context->target, target))
			return -EBUSY;
		if (++depth == RAWPMU_NEST_MAX)
			return -EUSERS;
	}
	new->task = task;
	new->target = target;
	new->lanes = target->lanes;
	new->inherit = target->flags &RAWPMU_TARGET_FLAG_INHERIT;
	new->migrations = READ_ONCE(task->se.nr_migrations);
	WRITE_ONCE(target->nr_named, target->nr_named + new->named);
	list_add(&new->node, &target->contexts);
	hlist_add_head_rcu(&new->hash, rawpmu_task_bucket(task));
	return 0;
}

static struct rawpmu_context *alloc_context(void)
{
	return kzalloc(sizeof(struct rawpmu_context),
		       GFP_ATOMIC | __GFP_NOWARN);
}

/* Under RCU. */
static int attach_thread(struct rawpmu_target *target, struct task_struct *task)
{
	struct rawpmu_context *context = alloc_context();
	int error;

	if (!context)
		return -ENOMEM;
	context->named = true;
	context->dormant = target->flags & RAWPMU_TARGET_FLAG_ON_EXEC;
	raw_spin_lock_irq(&tasks_lock);
	error = insert_context(context, target, task);
	/* Pairs with the barrier in rawpmu_task_exit(). */
	smp_mb();
	if (!error && READ_ONCE(task->flags) & PF_EXITING) {
		remove_context(context);
		context = NULL;
		error = -ESRCH;
	}
	raw_spin_unlock_irq(&tasks_lock);
	if (error)
		kfree(context);
	return error;
}

/*
 * A thread that one pass misses was created by one that had not been attached
 * yet, so the pass found something new and another follows.
 */
static int attach_process(struct rawpmu_target *target,
			  struct task_struct *process)
{
	bool inherit = target->flags & RAWPMU_TARGET_FLAG_INHERIT;
	struct task_struct *thread;
	int result = -ESRCH;
	bool found_new;

	do {
		found_new = false;
		for_each_thread(process, thread) {
			int error = attach_thread(target, thread);

			if (error == -ESRCH)
				continue;
			if (error && error != -EEXIST)
				return error;
			found_new |= !error;
			result = 0;
		}
	} while (found_new && inherit);
	return result;
}

static int refuse_attach(int error, struct task_struct *task,
			 struct rawpmu_refusal *why)
{
	pid_t id = task_pid_vnr(task);

	if (error == -ESRCH)
		return rawpmu_refuse(why, error, "task %d has exited", id);
	if (error == -EUSERS)
		return rawpmu_refuse(why, error,
				     "%d sessions already measure task %d",
				     RAWPMU_NEST_MAX, id);
	if (error == -EBUSY)
		return rawpmu_refuse(
			why, error, "task %d has just inherited these counters",
			id);
	return error;
}

/* On failure, the caller ends the target as usual. */
int rawpmu_tasks_attach(struct rawpmu_target *target,
			struct rawpmu_refusal *why)
{
	bool only_us = target->kind == RAWPMU_TARGET_KIND_THREADS;
	unsigned int i;

	for (i = 0; i < target->nr_tasks; i++) {
		struct task_struct *task = target->tasks[i];
		int error;

		rcu_read_lock();
		error = target->kind == RAWPMU_TARGET_KIND_PROCESSES ?
				attach_process(target, task) :
				attach_thread(target, task);
		rcu_read_unlock();
		if (error && error != -EEXIST)
			return refuse_attach(error, task, why);
		only_us &= task == current;
	}
	if (only_us)
		rawpmu_cpu_refresh_task(current);
	else
		on_each_cpu(rawpmu_cpu_refresh, NULL, true);
	return 0;
}

/* Threads may fork while the lock is dropped, but only until we reach them. */
void rawpmu_tasks_detach(struct rawpmu_target *target)
{
	struct rawpmu_context *context;

	do {
		raw_spin_lock_irq(&tasks_lock);
		context = list_first_entry_or_null(&target->contexts,
						   struct rawpmu_context, node);
		if (context && context->reader)
			WRITE_ONCE(context->reader->cut_short, true);
		if (context)
			remove_context(context);
		raw_spin_unlock_irq(&tasks_lock);
	} while (context);
}

static void mark_overlaps(struct task_struct *task)
{
	struct rawpmu_context *context;

	/* A context seen under rawpmu_lock has a target that has not ended. */
	rawpmu_for_each_context(context, task)
		context->target->overlaps = true;
}

/* Flag the targets that follow any thread that @target names. */
void rawpmu_tasks_mark_overlaps(struct rawpmu_target *target)
{
	struct task_struct *thread;
	unsigned int i;

	rcu_read_lock();
	for (i = 0; i < target->nr_tasks; i++) {
		if (target->kind == RAWPMU_TARGET_KIND_THREADS)
			mark_overlaps(target->tasks[i]);
		else
			for_each_thread(target->tasks[i], thread)
				mark_overlaps(thread);
	}
	rcu_read_unlock();
}

bool rawpmu_tasks_use_mm(struct rawpmu_target *target, struct mm_struct *mm)
{
	struct rawpmu_context *context;
	bool found = false;

	raw_spin_lock_irq(&tasks_lock);
	list_for_each_entry(context, &target->contexts, node)
		found |= READ_ONCE(context->task->mm) == mm;
	raw_spin_unlock_irq(&tasks_lock);
	return found;
}

/*
 * The caller's context in @session, or else in the newest one that counts it.
 * Only the caller's own exec or exit, or a holder of rawpmu_lock, removes it.
 */
struct rawpmu_context *rawpmu_task_find(const struct rawpmu_session *session)
{
	struct rawpmu_context *context, *found = NULL;

	rcu_read_lock();
	rawpmu_for_each_context(context, current) {
		const struct rawpmu_session *own = context->target->session;

		if (context->dormant || (session && own != session))
			continue;
		if (!found || own->serial > found->target->session->serial)
			found = context;
	}
	rcu_read_unlock();
	return found;
}

void rawpmu_task_link_reader(struct rawpmu_context *context,
			     struct rawpmu_reader *reader)
{
	raw_spin_lock_irq(&tasks_lock);
	reader->context = context;
	WRITE_ONCE(context->reader, reader);
	raw_spin_unlock_irq(&tasks_lock);
}

void rawpmu_task_unlink_reader(struct rawpmu_reader *reader)
{
	raw_spin_lock_irq(&tasks_lock);
	if (reader->context)
		unlink_reader(reader->context);
	raw_spin_unlock_irq(&tasks_lock);
}

static void inherit(struct rawpmu_context *parent, struct task_struct *child,
		    bool same_process)
{
	struct rawpmu_context *context = alloc_context();
	struct rawpmu_target *target = parent->target;
	unsigned long flags;
	int error = -ENOMEM;

	raw_spin_lock_irqsave(&tasks_lock, flags);
	if (!hlist_unhashed(&parent->hash)) {
		if (context) {
			context->dormant = parent->dormant;
			context->named = parent->named && same_process &&
					 target->kind ==
						 RAWPMU_TARGET_KIND_PROCESSES;
			error = insert_context(context, target, child);
		}
		if (error && error != -EEXIST)
			rawpmu_target_mark_partial(target);
	}
	raw_spin_unlock_irqrestore(&tasks_lock, flags);
	if (error)
		kfree(context);
}

/* The child has not run yet. */
void rawpmu_task_fork(struct task_struct *child, bool same_process)
{
	struct rawpmu_context *context;

	rcu_read_lock();
	rawpmu_for_each_context(context, current)
		if (context->inherit || context->dormant)
			inherit(context, child, same_process);
	rcu_read_unlock();
}

/*
 * Interrupts stay off until this CPU has let go of what @change removed: that
 * is what keeps the targets and readers alive.
 */
static void change_own_contexts(void (*change)(struct rawpmu_context *context))
{
	struct rawpmu_context *context;
	bool measured = false;
	bool last_named = false;
	unsigned long flags;

	local_irq_save(flags);
	rawpmu_for_each_context(context, current) {
		raw_spin_lock(&tasks_lock);
		if (!hlist_unhashed(&context->hash)) {
			change(context);
			last_named |= context->named &&
				      !context->target->nr_named;
		}
		raw_spin_unlock(&tasks_lock);
		measured = true;
	}
	if (measured)
		rawpmu_cpu_refresh(NULL);
	local_irq_restore(flags);
	if (last_named)
		wake_up_all(&rawpmu_session_wait);
}

static void exec_context(struct rawpmu_context *context)
{
	struct rawpmu_target *target = context->target;

	unlink_reader(context);
	if (context->dormant) {
		rawpmu_target_note_exec(target);
		context->migrations = current->se.nr_migrations;
	}
	context->dormant = false;
	/* The new program has rights that the session's owner lacks. */
	if (!target->session->trusted && !compat_current_is_dumpable()) {
		rawpmu_target_mark_partial(target);
		remove_context(context);
	}
}

void rawpmu_task_exec(void)
{
	change_own_contexts(exec_context);
}

void rawpmu_task_exit(void)
{
	/* Either we see a late context, or its maker sees PF_EXITING. */
	smp_mb();
	change_own_contexts(remove_context);
}
