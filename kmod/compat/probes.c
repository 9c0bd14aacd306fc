// SPDX-License-Identifier: GPL-2.0
/* Each block compiles only on a kernel that has its feature. See Kbuild. */

#ifdef PROBE_HRTIMER_SETUP
#include <linux/hrtimer.h>
void *probe = hrtimer_setup;
#endif

#ifdef PROBE_VM_FLAGS_MOD
#include <linux/mm.h>
void *probe = vm_flags_mod;
#endif

#ifdef PROBE_REGISTER_SYSCORE
#include <linux/syscore_ops.h>
void *probe = register_syscore;
#endif

#ifdef PROBE_RSEQ_FORCE_UPDATE
#include <linux/rseq.h>
void *probe = rseq_force_update;
#endif

#ifdef PROBE_EXEC_STATE
#include <linux/sched.h>
int probe = offsetof(struct task_struct, exec_state);
#endif

#ifdef PROBE_EXIT_GROUP_DEAD
#include <trace/events/sched.h>
int (*probe)(void (*)(void *, struct task_struct *, bool),
	     void *) = register_trace_sched_process_exit;
#endif

#ifdef PROBE_U64_CLONE_FLAGS
#include <trace/events/task.h>
int (*probe)(void (*)(void *, struct task_struct *, u64),
	     void *) = register_trace_task_newtask;
#endif

#ifdef PROBE_ONE_PERF_CONTEXT
#include <linux/sched.h>
static_assert(sizeof_field(struct task_struct, perf_event_ctxp) == 8);
#endif

#ifdef PROBE_DISABLE_COUNT_IN_PMU
#include <linux/perf_event.h>
int probe = offsetof(struct pmu, pmu_disable_count);
#endif

#ifdef PROBE_DISABLE_COUNT_IN_CONTEXT
#include <linux/perf_event.h>
int probe = sizeof(((struct pmu *)0)->cpu_pmu_context->pmu_disable_count);
#endif

#ifdef PROBE_DISABLE_COUNT_BEHIND_POINTER
#include <linux/perf_event.h>
int probe = sizeof((*((struct pmu *)0)->cpu_pmu_context)->pmu_disable_count);
#endif
