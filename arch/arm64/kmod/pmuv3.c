// SPDX-License-Identifier: GPL-2.0
/*
 * Arm's PMUv3. The PMU stays enabled while we have it, and each counter is
 * started and stopped by its own bit. No counter interrupts, so it does not
 * matter whether perf's driver owns the interrupt.
 */

#include <linux/percpu.h>
#include <linux/perf_event.h>

#include <asm/barrier.h>
#include <asm/virt.h>

#include "pmuv3.h"
#include "regs.h"

static const struct rawpmu_placeholder placeholder = { PERF_TYPE_RAW,
						       EVENT_SOFTWARE_INCREMENT,
						       .counter = 0 };

struct registers {
	u64 pmcr;
	u64 enabled;
	u64 overflowed;
	u64 userenr;
	u64 type[NR_COUNTERS];
	u64 count[NR_COUNTERS];
};

/* Used by its CPU with interrupts off, or under rawpmu_lock while untaken. */
struct pmuv3_cpu {
	u64 enabled; /* what we have started */
	u64 usable; /* the counters that were idle when we came */
	u64 type[NR_COUNTERS]; /* what each should read */
	struct registers found;
	bool interrupts_in_use;
	struct perf_event *placeholder;
};

static DEFINE_PER_CPU(struct pmuv3_cpu, pmuv3_cpu);

static bool is_implemented(const struct rawpmu_pmu *pmu, u64 event)
{
	/* Only these two ranges are listed in the registers. */
	if (event & ~0x403f)
		return true;
	return pmu->events[event >> 14] & BIT_ULL(event & 0x3f);
}

static u64 mode_filter(u32 modes)
{
	u64 filter = modes & RAWPMU_MODE_USER ? 0 : TYPE_EXCLUDE_EL0;

	if (!(modes & RAWPMU_MODE_KERNEL))
		return filter | TYPE_EXCLUDE_EL1;
	/* When the kernel runs at EL2, EL1 is its guests'. */
	if (is_kernel_in_hyp_mode())
		return filter | TYPE_EXCLUDE_EL1 | TYPE_INCLUDE_EL2;
	return filter;
}

static int pmuv3_encode(const struct rawpmu_set *set,
			struct rawpmu_counter *counter,
			struct rawpmu_refusal *why)
{
	const struct rawpmu_pmu *pmu = set->pmu;
	bool cycles = counter->index == CYCLE_COUNTER;

	if (cycles && counter->config != EVENT_CYCLES)
		return rawpmu_refuse(why, -EINVAL,
				     "the cycle counter counts only cycles");
	/* It would count the wraps of a neighbour, which may be another's. */
	if (counter->config == EVENT_CHAIN)
		return rawpmu_refuse(
			why, -EINVAL,
			"the chain event is not needed: every count has 64 bits");
	if (!cycles && !is_implemented(pmu, counter->config))
		return rawpmu_refuse(why, -EOPNOTSUPP,
				     "this CPU does not have event %#llx",
				     counter->config);
	counter->uses = BIT_ULL(counter->index);
	counter->control = mode_filter(counter->modes);
	if (!cycles)
		counter->control |= counter->config;
	counter->wrap = cycles ? U64_MAX : GENMASK_ULL(pmu->width - 1, 0);
	counter->selector = PMUV3_SELECTOR(counter->index);
	return 0;
}

static void pmuv3_save(const struct rawpmu_pmu *pmu)
{
	struct pmuv3_cpu *cpu = this_cpu_ptr(&pmuv3_cpu);
	struct registers *found = &cpu->found;
	u64 rest, n;

	found->pmcr = read_sysreg(pmcr_el0);
	found->enabled = read_sysreg(pmcntenset_el0);
	found->overflowed = read_sysreg(pmovsset_el0);
	found->userenr = read_sysreg(pmuserenr_el0);
	for_each_counter(n, rest, pmu->general | BIT_ULL(CYCLE_COUNTER)) {
		found->type[n] = read_type(n);
		found->count[n] = read_count(n);
	}
	cpu->interrupts_in_use = read_sysreg(pmintenset_el1);
	/* Enable bits are arbitrary until someone enables the PMU itself. */
	cpu->usable = pmu->general | BIT_ULL(CYCLE_COUNTER);
	if (found->pmcr & PMCR_ENABLE)
		cpu->usable &= ~found->enabled;
}

static int pmuv3_reserve(struct rawpmu_pmu *pmu, struct rawpmu_refusal *why)
{
	pmu->user_readable = pmu->counters;
	return rawpmu_perf_check_tasks(why);
}

static int pmuv3_reserve_cpu(struct rawpmu_pmu *pmu, unsigned int number,
			     struct rawpmu_refusal *why)
{
	struct pmuv3_cpu *cpu = per_cpu_ptr(&pmuv3_cpu, number);
	bool idle = !cpu->interrupts_in_use && !(pmu->counters & ~cpu->usable);

	return rawpmu_placeholder_place(&placeholder, pmu, number, idle,
					&cpu->placeholder, why);
}

static void pmuv3_unreserve_cpu(struct rawpmu_pmu *pmu, unsigned int number)
{
	rawpmu_placeholder_remove(&per_cpu(pmuv3_cpu, number).placeholder);
}

static void set_type(struct pmuv3_cpu *cpu, unsigned int n, u64 type)
{
	write_type(n, type);
	/* Bits for what the CPU lacks do not read back. */
	cpu->type[n] = read_type(n);
}

static void pmuv3_wake(const struct rawpmu_pmu *pmu)
{
	struct pmuv3_cpu *cpu = this_cpu_ptr(&pmuv3_cpu);
	u64 rest, n;

	write_sysreg(0, pmuserenr_el0);
	write_sysreg(cpu->usable, pmcntenclr_el0);
	write_sysreg(cpu->usable, pmintenclr_el1);
	isb();
	cpu->enabled = 0;
	for_each_counter(n, rest, cpu->usable) {
		set_type(cpu, n, cpu->found.type[n]);
		write_count(n, 0);
	}
	write_sysreg((read_sysreg(pmcr_el0) & ~PMCR_DIVIDE_CYCLES) |
			     PMCR_ENABLE,
		     pmcr_el0);
	isb();
}

static int pmuv3_take(const struct rawpmu_pmu *pmu, u64 *held)
{
	struct pmuv3_cpu *cpu = this_cpu_ptr(&pmuv3_cpu);

	pmuv3_wake(pmu);
	if (!(read_sysreg(pmcr_el0) & PMCR_ENABLE))
		return -EIO;
	rawpmu_placeholder_hold(cpu->placeholder, true);
	*held = pmu->counters & ~cpu->usable;
	return 0;
}

static void pmuv3_release(const struct rawpmu_pmu *pmu)
{
	struct pmuv3_cpu *cpu = this_cpu_ptr(&pmuv3_cpu);
	struct registers *found = &cpu->found;
	u64 rest, n, untouched = 0;

	for_each_counter(n, rest, cpu->usable) {
		if (read_type(n) != cpu->type[n])
			continue;
		write_count(n, found->count[n]);
		untouched |= BIT_ULL(n);
	}
	write_sysreg(untouched & ~found->overflowed, pmovsclr_el0);
	write_sysreg(found->userenr, pmuserenr_el0);
	/* Someone who has come since needs the PMU to stay enabled. */
	if (!(read_sysreg(pmcntenset_el0) & cpu->usable))
		write_sysreg(found->pmcr, pmcr_el0);
	write_sysreg(untouched & found->enabled, pmcntenset_el0);
	isb();
	rawpmu_placeholder_hold(cpu->placeholder, false);
}

static void pmuv3_program(const struct rawpmu_set *set, u64 mask)
{
	struct pmuv3_cpu *cpu = this_cpu_ptr(&pmuv3_cpu);
	const struct rawpmu_counter *counter;

	rawpmu_for_each_counter_in(counter, set) {
		if (counter->uses & mask) {
			set_type(cpu, counter->index, counter->control);
			write_count(counter->index, 0);
		}
	}
}

static void pmuv3_clear(const struct rawpmu_pmu *pmu, u64 mask)
{
	struct pmuv3_cpu *cpu = this_cpu_ptr(&pmuv3_cpu);
	u64 rest, n, ours = mask & cpu->usable & ~read_sysreg(pmintenset_el1);

	/* A counter that was taken from us is still running. */
	write_sysreg(ours & cpu->enabled, pmcntenclr_el0);
	cpu->enabled &= ~mask;
	isb();
	for_each_counter(n, rest, ours) {
		if (read_type(n) == cpu->type[n]) {
			set_type(cpu, n, cpu->found.type[n]);
			write_count(n, 0);
		}
	}
}

static void pmuv3_start(u64 mask)
{
	raw_cpu_ptr(&pmuv3_cpu)->enabled |= mask;
	/* Events and counts must be in place before the counters run. */
	isb();
	write_sysreg(mask, pmcntenset_el0);
}

static __always_inline u64 wrongly_enabled(u64 expected, u64 mask)
{
	if ((read_sysreg(pmcr_el0) & (PMCR_ENABLE | PMCR_DIVIDE_CYCLES)) !=
	    PMCR_ENABLE)
		return mask;
	return (read_sysreg(pmcntenset_el0) ^ expected) & mask;
}

static u64 pmuv3_stop(u64 mask)
{
	u64 stopped_early = wrongly_enabled(mask, mask);

	write_sysreg(mask, pmcntenclr_el0);
	isb();
	raw_cpu_ptr(&pmuv3_cpu)->enabled &= ~mask;
	return stopped_early;
}

static void pmuv3_read(const struct rawpmu_set *set, u64 *values)
{
	size_t i, nr_counters = set->nr_counters;

	for (i = 0; i < nr_counters; i++)
		values[i] = read_count(set->counter[i].index);
}

static u64 pmuv3_check(const struct rawpmu_pmu *pmu, u64 mask)
{
	struct pmuv3_cpu *cpu = this_cpu_ptr(&pmuv3_cpu);
	u64 rest, n, changed;

	/* A start may still be on its way to the registers. */
	isb();
	changed = wrongly_enabled(cpu->enabled, mask);
	/* Perf always asks for interrupts, and we never do. */
	changed |= read_sysreg(pmintenset_el1) & mask;
	for_each_counter(n, rest, mask)
		if (read_type(n) != cpu->type[n])
			changed |= BIT_ULL(n);
	return changed;
}

const struct rawpmu_ops pmuv3_ops = {
	.encode = pmuv3_encode,
	.reserve = pmuv3_reserve,
	.reserve_cpu = pmuv3_reserve_cpu,
	.unreserve_cpu = pmuv3_unreserve_cpu,
	.save = pmuv3_save,
	.take = pmuv3_take,
	.release = pmuv3_release,
	.wake = pmuv3_wake,
	.program = pmuv3_program,
	.clear = pmuv3_clear,
	.start = pmuv3_start,
	.stop = pmuv3_stop,
	.read = pmuv3_read,
	.check = pmuv3_check,
};

/* Never the bit that allows writes. The return to user mode synchronizes. */
void rawpmu_arch_user_reads(bool allow)
{
	write_sysreg(allow ? USERENR_READ_CYCLES | USERENR_READ_EVENTS : 0,
		     pmuserenr_el0);
}

bool rawpmu_arch_allow_mm(struct mm_struct *mm)
{
	return true;
}

void rawpmu_arch_forbid_mm(struct mm_struct *mm)
{
}

void rawpmu_arch_forked_mm(struct mm_struct *mm)
{
}
