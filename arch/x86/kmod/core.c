// SPDX-License-Identifier: GPL-2.0
/*
 * Owning the registers of a core PMU, Intel's or AMD's. Each bit of a mask has
 * a control: an event select, a field of the fixed counters' register, or an
 * extra register. Top-down metrics have none.
 */

#include "x86.h"

/* Small enough for a register that sign-extends what is written. */
#define TEST_COUNT 0x1234567

DEFINE_PER_CPU(struct x86_cpu, x86_cpu);

static bool is_fixed(unsigned int n)
{
	return BIT_ULL(n) & FIXED_COUNTERS;
}

u32 x86_control_msr(const struct x86_core *core, unsigned int n)
{
	static const u32 extras[INTEL_NR_EXTRA] = {
		[INTEL_OFFCORE_0] = INTEL_OFFCORE_MSR,
		[INTEL_OFFCORE_1] = INTEL_OFFCORE_MSR + 1,
		[INTEL_LOAD_LATENCY] = INTEL_LOAD_LATENCY_MSR,
		[INTEL_FRONT_END] = INTEL_FRONT_END_MSR,
	};

	if (n >= INTEL_EXTRA)
		return extras[n - INTEL_EXTRA];
	return is_fixed(n) ? INTEL_FIXED_CONTROL_MSR :
			     core->select_msr + n * core->stride;
}

u32 x86_count_msr(const struct x86_core *core, unsigned int n)
{
	return is_fixed(n) ? core->fixed_count_msr +
				     (n - INTEL_FIXED) * core->stride :
			     core->count_msr + n * core->stride;
}

static unsigned int field_shift(unsigned int n)
{
	return (n - INTEL_FIXED) * FIXED_FIELD_BITS;
}

static u64 get_control(const struct x86_core *core, unsigned int n)
{
	u64 value = msr_get(x86_control_msr(core, n));

	return is_fixed(n) ? value >> field_shift(n) & FIXED_FIELD : value;
}

/* If it belongs to a counter, that is zeroed too. */
void x86_set_control(const struct x86_core *core, unsigned int n, u64 value)
{
	u32 msr = x86_control_msr(core, n);

	this_cpu_ptr(&x86_cpu)->control[n] = value;
	if (is_fixed(n))
		value = (msr_get(msr) & ~(FIXED_FIELD << field_shift(n))) |
			value << field_shift(n);
	msr_put(msr, value);
	if (n < INTEL_METRICS)
		msr_put(x86_count_msr(core, n), 0);
}

static u64 with_controls(const struct x86_core *core, u64 mask)
{
	return mask & (core->pmu.counters | core->extras) & ~METRIC_COUNTERS;
}

static void change_global(const struct x86_core *core, u64 mask, u64 value)
{
	u64 bits = global_bits(mask);

	if (core->global_msr && bits)
		msr_put(core->global_msr,
			(msr_get(core->global_msr) & ~bits) | (value & bits));
}

static bool is_enabled(unsigned int n, u64 control)
{
	if (n >= INTEL_EXTRA)
		return false;
	return control &
	       (is_fixed(n) ? FIXED_KERNEL | FIXED_USER : SELECT_ENABLE);
}

void x86_save(const struct rawpmu_pmu *pmu)
{
	const struct x86_core *core = core_of(pmu);
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpu);
	u64 rest, n;

	cpu->usable = pmu->counters | core->extras;
	if (core->global_msr)
		cpu->found_global = msr_get(core->global_msr);
	for_each_counter(n, rest, with_controls(core, U64_MAX)) {
		cpu->found[n] = get_control(core, n);
		if (is_enabled(n, cpu->found[n]))
			cpu->usable &= ~BIT_ULL(n);
		else if (n < INTEL_METRICS && msr_get(x86_count_msr(core, n)))
			cpu->wiped = false;
	}
	if (!(cpu->usable & BIT_ULL(INTEL_SLOTS)))
		cpu->usable &= ~METRIC_COUNTERS;
}

void x86_wake(const struct rawpmu_pmu *pmu)
{
	const struct x86_core *core = core_of(pmu);
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpu);
	u64 rest, n;

	cpu->enabled = 0;
	change_global(core, cpu->usable, 0);
	for_each_counter(n, rest, with_controls(core, cpu->usable))
		x86_set_control(core, n, cpu->found[n]);
	if (cpu->usable & METRIC_COUNTERS)
		msr_put(INTEL_METRICS_MSR, 0);
}

static bool keeps_writes(const struct x86_core *core, unsigned int n)
{
	bool kept;

	msr_put(x86_count_msr(core, n), TEST_COUNT);
	kept = pmc_get(n) == TEST_COUNT;
	msr_put(x86_count_msr(core, n), 0);
	return kept;
}

int x86_take(const struct rawpmu_pmu *pmu, u64 *held)
{
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpu);
	u64 general = cpu->usable & pmu->general;

	x86_wake(pmu);
	if (general && !keeps_writes(core_of(pmu), __ffs64(general))) {
		change_global(core_of(pmu), cpu->usable, cpu->found_global);
		return -EIO;
	}
	rawpmu_placeholder_hold(cpu->placeholder, true);
	*held = pmu->counters & ~cpu->usable;
	return 0;
}

static u64 rewritten(const struct x86_core *core, u64 mask)
{
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpu);
	u64 rest, n, changed = 0;

	for_each_counter(n, rest, with_controls(core, mask))
		if (get_control(core, n) != cpu->control[n])
			changed |= BIT_ULL(n);
	return changed;
}

/* Idle counters stay zeroed, as the kernel itself would leave them. */
void x86_release(const struct rawpmu_pmu *pmu)
{
	const struct x86_core *core = core_of(pmu);
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpu);
	u64 untouched = cpu->usable & ~rewritten(core, cpu->usable);

	/* Perf would take a wrap of ours for an overflow of its own. */
	if (core->global_msr)
		msr_put(core->status_clear_msr, global_bits(untouched));
	change_global(core, untouched, cpu->found_global);
	rawpmu_placeholder_hold(cpu->placeholder, false);
}

/* In rising order, so that a merged pair loses its even counter first. */
void x86_clear(const struct rawpmu_pmu *pmu, u64 mask)
{
	const struct x86_core *core = core_of(pmu);
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpu);
	u64 rest, n, ours = mask & cpu->usable & ~rewritten(core, mask);

	/* A counter that we gave up as disturbed may still be running. */
	change_global(core, ours & cpu->enabled, 0);
	cpu->enabled &= ~mask;
	for_each_counter(n, rest, with_controls(core, ours))
		x86_set_control(core, n, cpu->found[n]);
}

void x86_read(const struct rawpmu_set *set, u64 *values)
{
	size_t i, nr_counters = set->nr_counters;

	for (i = 0; i < nr_counters; i++)
		values[i] = pmc_get(set->counter[i].selector);
}

u64 x86_check(const struct rawpmu_pmu *pmu, u64 mask)
{
	const struct x86_core *core = core_of(pmu);
	u64 enabled = this_cpu_ptr(&x86_cpu)->enabled, wrong = 0;

	if (core->global_msr)
		wrong = (msr_get(core->global_msr) ^ global_bits(enabled)) &
			global_bits(mask);
	if (wrong & METRIC_COUNTERS)
		wrong |= mask & METRIC_COUNTERS;
	return (wrong & mask) | rewritten(core, mask);
}
