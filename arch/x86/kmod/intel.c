// SPDX-License-Identifier: GPL-2.0
/* Intel's architectural PMU, from version 2: events, and top-down metrics. */

#include <linux/math64.h>
#include <linux/sched/smt.h>

#include "x86.h"

#define METRIC_SCALE 0xff

static int encode_extra(const struct x86_core *core,
			struct rawpmu_counter *counter,
			struct rawpmu_refusal *why)
{
	const struct intel_extra *extra =
		intel_extra_for(core->rules, counter->config);
	u64 bit = extra ? BIT_ULL(INTEL_EXTRA + extra->reg) : 0;

	if (counter->config1 & ~(extra ? extra->valid : 0))
		return rawpmu_refuse(
			why, -EINVAL,
			"event %#llx takes bits %#llx in its extra register, not %#llx",
			counter->config, extra ? extra->valid : 0,
			counter->config1);
	if (bit & ~core->extras)
		return rawpmu_refuse(
			why, -EOPNOTSUPP,
			"event %#llx needs an extra register that this machine hides",
			counter->config);
	counter->uses |= bit;
	return 0;
}

static int encode_metric(const struct rawpmu_set *set,
			 struct rawpmu_counter *counter,
			 struct rawpmu_refusal *why)
{
	const struct rawpmu_counter *slots;

	counter->needs = BIT_ULL(INTEL_SLOTS);
	counter->wrap = U64_MAX;
	counter->selector = RDPMC_METRICS;
	rawpmu_for_each_counter_in(slots, set)
		if (slots->index == INTEL_SLOTS &&
		    slots->modes == counter->modes)
			return 0;
	return rawpmu_refuse(
		why, -EINVAL,
		"a top-down metric must follow slots, in the same modes");
}

static void encode_fixed(const struct x86_core *core,
			 struct rawpmu_counter *counter)
{
	counter->control =
		(counter->modes & RAWPMU_MODE_USER ? FIXED_USER : 0) |
		(counter->modes & RAWPMU_MODE_KERNEL ? FIXED_KERNEL : 0) |
		(counter->config & INTEL_ANY_THREAD ? FIXED_ANY_THREAD : 0);
	counter->wrap = core->fixed_wrap;
	counter->selector = RDPMC_FIXED | (counter->index - INTEL_FIXED);
}

static bool corrupts_sibling(const struct x86_core *core, u64 config)
{
	u8 code = config;

	return core->quirks & QUIRK_MEMORY_EVENTS_CORRUPT_SIBLING &&
	       code >= 0xd0 && code <= 0xd3 && sched_smt_active();
}

static int intel_encode(const struct rawpmu_set *set,
			struct rawpmu_counter *counter,
			struct rawpmu_refusal *why)
{
	const struct rawpmu_pmu *pmu = set->pmu;
	const struct x86_core *core = core_of(pmu);
	int error;

	counter->uses = BIT_ULL(counter->index);
	if (!(counter->uses & intel_counters_for(core->rules, ~pmu->events[0],
						 counter->config)))
		return rawpmu_refuse(why, -EINVAL,
				     "counter %u cannot count event %#llx",
				     counter->index, counter->config);
	if (corrupts_sibling(core, counter->config))
		return rawpmu_refuse(
			why, -EOPNOTSUPP,
			"on this CPU, event %#llx corrupts the counts of the other SMT thread (errata BJ122, BV98, HSD29); turn SMT off",
			counter->config);
	error = encode_extra(core, counter, why);
	if (error)
		return error;
	if (counter->index >= INTEL_METRICS)
		return encode_metric(set, counter, why);
	if (counter->index >= INTEL_FIXED) {
		encode_fixed(core, counter);
		return 0;
	}
	counter->control = counter->config | select_modes(counter) |
			   SELECT_ENABLE;
	counter->wrap = GENMASK_ULL(pmu->width - 1, 0);
	counter->selector = counter->index;
	return 0;
}

static void intel_program(const struct rawpmu_set *set, u64 mask)
{
	const struct x86_core *core = core_of(set->pmu);
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpu);
	const struct rawpmu_counter *counter;

	rawpmu_for_each_counter_in(counter, set) {
		u64 extra = counter->uses & mask & core->extras;

		if (extra)
			x86_set_control(core, __ffs64(extra), counter->config1);
		if (mask & BIT_ULL(counter->index) & ~METRIC_COUNTERS)
			x86_set_control(core, counter->index, counter->control);
	}
	/* After the slots counter, whose fractions these are. */
	if (mask & METRIC_COUNTERS) {
		msr_put(INTEL_METRICS_MSR, 0);
		cpu->slots = 0;
		memset(cpu->metrics, 0, sizeof(cpu->metrics));
	}
}

static void intel_start(u64 mask)
{
	global_start(INTEL_GLOBAL_MSR, mask);
}

static u64 intel_stop(u64 mask)
{
	return global_stop(INTEL_GLOBAL_MSR, mask);
}

/*
 * Each metric is a fraction of the slots, in 8 bits, and loses precision as the
 * slots grow. So both registers are emptied into totals at every read.
 */
static void drain_metrics(const struct x86_core *core, struct x86_cpu *cpu)
{
	u64 both = BIT_ULL(INTEL_SLOTS) | BIT_ULL(INTEL_METRICS);
	u64 global, slots, metrics;
	unsigned int n;

	if (!pmc_get(RDPMC_FIXED | (INTEL_SLOTS - INTEL_FIXED)))
		return;
	global = msr_get(INTEL_GLOBAL_MSR);
	if (global & both)
		msr_put(INTEL_GLOBAL_MSR, global & ~both);
	slots = pmc_get(RDPMC_FIXED | (INTEL_SLOTS - INTEL_FIXED));
	metrics = pmc_get(RDPMC_METRICS);
	msr_put(x86_count_msr(core, INTEL_SLOTS), 0);
	msr_put(INTEL_METRICS_MSR, 0);
	if (global & both)
		msr_put(INTEL_GLOBAL_MSR, global);

	cpu->slots += slots;
	for (n = 0; n < NR_METRICS; n++, metrics >>= BITS_PER_BYTE)
		cpu->metrics[n] +=
			div_u64(slots * (metrics & METRIC_SCALE), METRIC_SCALE);
}

static noinline void read_with_metrics(const struct rawpmu_set *set,
				       u64 *values)
{
	struct x86_cpu *cpu = this_cpu_ptr(&x86_cpu);
	const struct rawpmu_counter *counter;

	if (cpu->usable & METRIC_COUNTERS)
		drain_metrics(core_of(set->pmu), cpu);
	rawpmu_for_each_counter_in(counter, set) {
		if (counter->index >= INTEL_METRICS)
			*values++ =
				cpu->metrics[counter->index - INTEL_METRICS];
		else if (counter->index == INTEL_SLOTS)
			*values++ = cpu->slots;
		else
			*values++ = pmc_get(counter->selector);
	}
}

static void intel_read(const struct rawpmu_set *set, u64 *values)
{
	if (unlikely(set->uses & METRIC_COUNTERS))
		read_with_metrics(set, values);
	else
		x86_read(set, values);
}

/* Stop emptying the slots counter once it is someone else's. */
static u64 intel_check(const struct rawpmu_pmu *pmu, u64 mask)
{
	u64 changed = x86_check(pmu, mask);

	if (changed & BIT_ULL(INTEL_SLOTS))
		this_cpu_ptr(&x86_cpu)->usable &= ~METRIC_COUNTERS;
	return changed;
}

const struct rawpmu_ops intel_ops = {
	X86_SHARED_OPS,	      .encode = intel_encode, .program = intel_program,
	.start = intel_start, .stop = intel_stop,     .read = intel_read,
	.check = intel_check,
};
