/* SPDX-License-Identifier: GPL-2.0 */
/* Every difference between the kernels that we build on. */
#ifndef RAWPMU_COMPAT_H
#define RAWPMU_COMPAT_H

#include <linux/hrtimer.h>
#include <linux/mm.h>
#include <linux/perf_event.h>
#include <linux/rseq.h>
#include <linux/sched/coredump.h>
#include <linux/syscore_ops.h>

#include <compat/features.h>

#ifndef HAVE_HRTIMER_SETUP
static inline void hrtimer_setup(struct hrtimer *timer,
				 enum hrtimer_restart (*fn)(struct hrtimer *),
				 clockid_t clock, enum hrtimer_mode mode)
{
	hrtimer_init(timer, clock, mode);
	timer->function = fn;
}
#endif

#ifndef HAVE_VM_FLAGS_MOD
static inline void vm_flags_mod(struct vm_area_struct *vma, vm_flags_t set,
				vm_flags_t clear)
{
	vma->vm_flags = (vma->vm_flags | set) & ~clear;
}
#endif

#ifdef HAVE_REGISTER_SYSCORE
#define COMPAT_SYSCORE_ARGS void *data
#define COMPAT_DEFINE_SYSCORE(name, operations) \
	struct syscore name = { .ops = &(operations) }
#define compat_register_syscore(name) register_syscore(&(name))
#define compat_unregister_syscore(name) unregister_syscore(&(name))
#else
#define COMPAT_SYSCORE_ARGS void
#define COMPAT_DEFINE_SYSCORE(name, operations) \
	struct syscore_ops *const name = &(operations)
#define compat_register_syscore(name) register_syscore_ops(name)
#define compat_unregister_syscore(name) unregister_syscore_ops(name)
#endif

#ifdef HAVE_EXIT_GROUP_DEAD
#define COMPAT_EXIT_ARGS struct task_struct *task, bool group_dead
#else
#define COMPAT_EXIT_ARGS struct task_struct *task
#endif

#ifdef HAVE_U64_CLONE_FLAGS
#define compat_clone_flags u64
#else
#define compat_clone_flags unsigned long
#endif

#ifdef HAVE_EXEC_STATE
#include <linux/sched/exec_state.h>

static inline bool compat_current_is_dumpable(void)
{
	guard(rcu)();
	return READ_ONCE(rcu_dereference(current->exec_state)->dumpable) ==
	       TASK_DUMPABLE_OWNER;
}
#else
static inline bool compat_current_is_dumpable(void)
{
	return current->mm && get_dumpable(current->mm) == SUID_DUMP_USER;
}
#endif

/* If the current task was interrupted in a restartable sequence, abort it. */
static inline void compat_restart_user_sequence(void)
{
#ifdef HAVE_RSEQ_FORCE_UPDATE
	rseq_force_update();
#else
	rseq_preempt(current);
#endif
}

/* Whether KVM, for one, acts on the task after the sched_switch probe. */
static inline bool compat_has_preempt_notifiers(struct task_struct *task)
{
#ifdef CONFIG_PREEMPT_NOTIFIERS
	return !hlist_empty(&task->preempt_notifiers);
#else
	return false;
#endif
}

#ifdef CONFIG_PERF_EVENTS
/* The context that holds a task's hardware events. Needs RCU. */
static inline struct perf_event_context *
compat_perf_context(struct task_struct *task)
{
#ifdef HAVE_ONE_PERF_CONTEXT
	return READ_ONCE(task->perf_event_ctxp);
#else
	return READ_ONCE(task->perf_event_ctxp[perf_hw_context]);
#endif
}
#endif

/* This CPU's count of perf's pauses. Undefined where we cannot find it. */
#if defined(HAVE_DISABLE_COUNT_IN_PMU)
#define compat_perf_disable_count(pmu) (*this_cpu_ptr((pmu)->pmu_disable_count))
#elif defined(HAVE_DISABLE_COUNT_IN_CONTEXT)
#define compat_perf_disable_count(pmu) \
	(this_cpu_ptr((pmu)->cpu_pmu_context)->pmu_disable_count)
#elif defined(HAVE_DISABLE_COUNT_BEHIND_POINTER)
#define compat_perf_disable_count(pmu) \
	((*this_cpu_ptr((pmu)->cpu_pmu_context))->pmu_disable_count)
#endif

#endif
