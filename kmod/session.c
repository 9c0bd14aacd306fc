// SPDX-License-Identifier: GPL-2.0
/* A session's life: claim, count, end, close. */

#include <linux/cpu.h>
#include <linux/cred.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "hooks.h"
#include "main.h"
#include "pmu.h"
#include "process.h"
#include "session.h"
#include "sharing.h"
#include "target.h"
#include "task.h"

LIST_HEAD(rawpmu_sessions);
DECLARE_WAIT_QUEUE_HEAD(rawpmu_session_wait);
static u64 last_serial; /* under rawpmu_lock */

struct rawpmu_session *rawpmu_session_alloc(u32 grants)
{
	struct rawpmu_session *session;

	session = kzalloc(sizeof(*session), GFP_KERNEL_ACCOUNT);
	if (!session)
		return NULL;
	INIT_LIST_HEAD(&session->targets);
	INIT_LIST_HEAD(&session->node);
	mutex_init(&session->lock);
	session->trusted = grants & RAWPMU_GRANT_SYSTEM;
	session->uid = current_euid();
	session->process = get_pid(task_tgid(current));
	get_task_comm(session->name, current);
	return session;
}

void rawpmu_session_free(struct rawpmu_session *session)
{
	struct rawpmu_target *target, *next;

	list_for_each_entry_safe(target, next, &session->targets, node)
		rawpmu_target_free(target);
	rawpmu_hooks_put(session->hooks);
	put_pid(session->process);
	kvfree(session->label);
	kfree(session);
}

static void unclaim_pmus(struct rawpmu_target *target)
{
	struct rawpmu_claim *claim;

	list_for_each_entry(claim, &target->claims, node)
		if (claim->held)
			rawpmu_pmu_unclaim(claim->pmu);
}

/* Under rawpmu_lock_all(). The totals stay readable. */
static void end_session(struct rawpmu_session *session)
{
	struct rawpmu_target *target;

	if (session->ended)
		return;
	mutex_lock(&session->lock);
	WRITE_ONCE(session->ended, true);
	list_del(&session->node);
	list_for_each_entry(target, &session->targets, node) {
		rawpmu_target_mark_partial(target);
		rawpmu_target_end(target);
	}
	mutex_unlock(&session->lock);

	/* No thread may be left reading registers that perf gets back. */
	rawpmu_processes_review();
	list_for_each_entry(target, &session->targets, node)
		unclaim_pmus(target);
	wake_up_all(&rawpmu_session_wait);
}

static int claim_pmus(struct rawpmu_target *target, struct rawpmu_refusal *why)
{
	struct rawpmu_claim *claim;

	list_for_each_entry(claim, &target->claims, node) {
		struct rawpmu_pmu *pmu = claim->pmu;
		int error = rawpmu_pmu_claim(pmu, why);
		u64 foreign;

		if (error)
			return error;
		claim->held = true;
		foreign = claim->counters & atomic64_read(&pmu->foreign);
		if (foreign)
			return rawpmu_refuse(
				why, -EBUSY,
				"counter %u of %s is in use by firmware or another driver; count fewer events",
				(unsigned int)__ffs64(foreign), pmu->name);
	}
	return 0;
}

static int make_room(struct rawpmu_target *target, bool force,
		     struct rawpmu_refusal *why)
{
	struct rawpmu_session *holder;

	rawpmu_sharing_survey(target);
	while ((holder = rawpmu_sharing_holder(target))) {
		if (!force)
			return rawpmu_refuse(
				why, -EBUSY,
				"the counters are held by a session of process %d (%s, uid %u); wait for it, or end it with --force",
				pid_vnr(holder->process), holder->name,
				from_kuid_munged(current_user_ns(),
						 holder->uid));
		end_session(holder);
	}
	return 0;
}

/* Ending others comes as late as it can, so that a refusal harms no one. */
static int activate(struct rawpmu_session *session, bool force,
		    struct rawpmu_refusal *why)
{
	struct rawpmu_target *target;
	int error = 0;

	session->serial = ++last_serial;
	list_for_each_entry(target, &session->targets, node)
		error = error ?: claim_pmus(target, why);
	list_for_each_entry(target, &session->targets, node)
		error = error ?: make_room(target, force, why);
	list_for_each_entry(target, &session->targets, node)
		if (!error && !rawpmu_target_is_cpus(target))
			error = rawpmu_tasks_attach(target, why);
	if (error) {
		end_session(session);
		return error;
	}
	list_add_tail(&session->node, &rawpmu_sessions);
	rawpmu_processes_review();
	return 0;
}

static unsigned long hooks_needed(const struct rawpmu_target *target)
{
	unsigned long hooks = target->nr_values ? RAWPMU_HOOKS_PMU : 0;

	if (!rawpmu_target_is_cpus(target))
		return hooks | RAWPMU_HOOKS_THREADS;
	if (target->flags & RAWPMU_TARGET_FLAG_SOFTWARE)
		return hooks | RAWPMU_HOOKS_CPU_SOFTWARE;
	return hooks;
}

/* On failure, nothing is left to do but free the session. */
int rawpmu_session_open(struct rawpmu_session *session, bool force,
			struct rawpmu_refusal *why)
{
	struct rawpmu_target *target;
	unsigned long hooks = 0;
	int error;

	session->reading_size = sizeof(struct rawpmu_reading);
	list_for_each_entry(target, &session->targets, node) {
		error = rawpmu_target_alloc_lanes(target);
		if (error)
			return error;
		session->reading_size +=
			target->nr_rows * rawpmu_target_row_size(target);
		hooks |= hooks_needed(target);
	}
	error = rawpmu_hooks_get(hooks);
	if (error)
		return error;
	session->hooks = hooks;

	rawpmu_lock_all();
	error = activate(session, force, why);
	rawpmu_unlock_all();
	list_for_each_entry(target, &session->targets, node)
		rawpmu_target_forget_tasks(target);
	return error;
}

void rawpmu_session_close(struct rawpmu_session *session)
{
	rawpmu_lock_all();
	end_session(session);
	rawpmu_unlock_all();
	rawpmu_session_free(session);
}

static void lock_session(struct rawpmu_session *session)
{
	cpus_read_lock();
	mutex_lock(&session->lock);
}

static void unlock_session(struct rawpmu_session *session)
{
	mutex_unlock(&session->lock);
	cpus_read_unlock();
}

int rawpmu_session_control(struct rawpmu_session *session, u8 command,
			   struct rawpmu_refusal *why)
{
	struct rawpmu_target *target;

	lock_session(session);
	if (session->ended && command != RAWPMU_CMD_STOP) {
		unlock_session(session);
		return rawpmu_refuse(
			why, -ECANCELED,
			"another session took these counters by force; open a new one");
	}
	list_for_each_entry(target, &session->targets, node) {
		if (command == RAWPMU_CMD_RESET)
			rawpmu_target_reset(target);
		else
			rawpmu_target_run(target, command == RAWPMU_CMD_START);
	}
	unlock_session(session);
	return 0;
}

/* Fill @buffer with what follows the reading's header. */
void rawpmu_session_read(struct rawpmu_session *session, void *buffer)
{
	struct rawpmu_target *target;

	lock_session(session);
	list_for_each_entry(target, &session->targets, node)
		buffer += rawpmu_target_read(target, buffer);
	unlock_session(session);
}

/* It has ended, or the threads and processes that it named are gone. */
bool rawpmu_session_is_over(struct rawpmu_session *session)
{
	struct rawpmu_target *target;

	list_for_each_entry(target, &session->targets, node)
		if (!rawpmu_target_is_cpus(target) &&
		    !READ_ONCE(target->nr_named))
			return true;
	return READ_ONCE(session->ended);
}

/* Hotplug keeps every command out, so the sessions' locks are not needed. */
void rawpmu_sessions_online(unsigned int cpu)
{
	struct rawpmu_session *session;
	struct rawpmu_target *target;

	rawpmu_for_each_live_target(session, target)
		rawpmu_target_online(target, cpu);
}
