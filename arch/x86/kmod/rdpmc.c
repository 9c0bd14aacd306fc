// SPDX-License-Identifier: GPL-2.0
/*
 * The right to use rdpmc. The kernel sets it from a count in the mm, and from
 * the administrator's rdpmc setting, whenever a CPU changes address space.
 * Neither that update nor that setting is exported, so we cause such changes.
 */

#include <linux/kthread.h>
#include <linux/mm_types.h>
#include <linux/sched/mm.h>
#include <linux/smp.h>

#include <asm/mmu_context.h>
#include <asm/special_insns.h>

#include "compat/compat.h"
#include "x86.h"

/* For wipes, while PMUs are reserved. Under rawpmu_lock. */
static struct mm_struct *claimers_mm;
static unsigned int nr_claims;

/* From a worker: make this CPU's next user task a change of address space. */
static int forget_mm(void *unused)
{
	preempt_disable();
	compat_leave_mm();
	preempt_enable();
	return 0;
}

/* From a worker: change to @mm, and say whether that allowed rdpmc. */
static int visit_mm(void *mm)
{
	bool allowed;

	forget_mm(NULL);
	kthread_use_mm(mm);
	allowed = __read_cr4() & X86_CR4_PCE;
	kthread_unuse_mm(mm);
	forget_mm(NULL);
	return allowed;
}

/* A CPU that loads the mm after this sees the new count by itself. */
static void change_count(struct mm_struct *mm, int change)
{
	unsigned int cpu;

	atomic_add_return(change, &mm->context.perf_rdpmc_allowed);
	for_each_cpu_and(cpu, mm_cpumask(mm), cpu_online_mask)
		smp_call_on_cpu(cpu, forget_mm, NULL, false);
}

/* @mm's count is raised. Returns false if the administrator forbids rdpmc. */
static bool visit_on(unsigned int cpu, struct mm_struct *mm)
{
	bool allowed;

	if (!mmget_not_zero(mm))
		return false;
	allowed = smp_call_on_cpu(cpu, visit_mm, mm, false) > 0;
	mmput_async(mm);
	return allowed;
}

bool rawpmu_arch_allow_mm(struct mm_struct *mm)
{
	change_count(mm, 1);
	if (visit_on(raw_smp_processor_id(), mm))
		return true;
	change_count(mm, -1);
	return false;
}

void rawpmu_arch_forbid_mm(struct mm_struct *mm)
{
	change_count(mm, -1);
}

/* Fork copies the count, though none of the mappings that it counts. */
void rawpmu_arch_forked_mm(struct mm_struct *mm)
{
	atomic_set(&mm->context.perf_rdpmc_allowed, 0);
}

void rawpmu_arch_user_reads(bool allow)
{
}

/*
 * The first time that a CPU allows rdpmc after perf has used a counter, the
 * kernel zeroes that counter. Get that over with before it is ours.
 */
void x86_let_perf_wipe(unsigned int cpu)
{
	if (!claimers_mm)
		return;
	atomic_inc(&claimers_mm->context.perf_rdpmc_allowed);
	per_cpu(x86_cpu, cpu).wiped = visit_on(cpu, claimers_mm);
	change_count(claimers_mm, -1);
}

/* A CPU that was offline has zeros, whatever perf remembers of it. */
void x86_doubt_wipe(unsigned int cpu)
{
	if (!nr_claims)
		per_cpu(x86_cpu, cpu).wiped = false;
}

/* The mm is kept for CPUs that come online later, with no user task at hand. */
void x86_wipes_begin(void)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu)
		if (!cpu_online(cpu))
			x86_doubt_wipe(cpu);
	if (nr_claims++ || !current->mm)
		return;
	claimers_mm = current->mm;
	mmgrab(claimers_mm);
}

void x86_wipes_end(void)
{
	if (--nr_claims || !claimers_mm)
		return;
	mmdrop(claimers_mm);
	claimers_mm = NULL;
}
