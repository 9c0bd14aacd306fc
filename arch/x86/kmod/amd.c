// SPDX-License-Identifier: GPL-2.0
/* AMD's Zen. Before PerfMonV2, each counter is started by its own select. */

#include <linux/bitfield.h>

#include <asm/cpufeature.h>
#include <asm/processor.h>

#include "x86.h"

#define FIRST_ZEN_FAMILY 0x17
#define PERFMON_LEAF 0x80000022
#define PERFMON_V2 BIT(0)
#define PERFMON_COUNTERS GENMASK(3, 0)
#define DEFAULT_COUNTERS 6
#define WIDTH 48
#define MERGE_SELECT (AMD_EVENT_MERGE | SELECT_ENABLE)

static int amd_encode(const struct rawpmu_set *set,
		      struct rawpmu_counter *counter,
		      struct rawpmu_refusal *why)
{
	if ((counter->config & AMD_EVENT) == AMD_EVENT_MERGE)
		return rawpmu_refuse(
			why, -EINVAL,
			"the merge event is added for you where it is needed");
	counter->uses = amd_uses(counter->config, counter->index);
	if (!counter->uses || counter->uses & ~set->pmu->general)
		return rawpmu_refuse(
			why, -EINVAL,
			"event %#llx takes an even counter and the next",
			counter->config);
	counter->control = counter->config | select_modes(counter);
	if (core_of(set->pmu)->global_msr)
		counter->control |= SELECT_ENABLE;
	counter->wrap = GENMASK_ULL(WIDTH - 1, 0);
	counter->selector = counter->index;
	return 0;
}

/* A merge counts nothing alone, so it is enabled first and stays so. */
static void amd_program(const struct rawpmu_set *set, u64 mask)
{
	const struct x86_core *core = core_of(set->pmu);
	const struct rawpmu_counter *counter;

	rawpmu_for_each_counter_in(counter, set) {
		if (counter->uses & mask & BIT_ULL(counter->index + 1))
			x86_set_control(core, counter->index + 1, MERGE_SELECT);
		if (mask & BIT_ULL(counter->index))
			x86_set_control(core, counter->index, counter->control);
	}
}

static void amd_start_each(u64 mask)
{
	struct x86_cpu *cpu = raw_cpu_ptr(&x86_cpu);
	u64 rest, n;

	for_each_counter(n, rest, mask) {
		if (cpu->control[n] & SELECT_ENABLE)
			continue;
		cpu->control[n] |= SELECT_ENABLE;
		msr_put(AMD_SELECT_MSR + n * AMD_STRIDE, cpu->control[n]);
	}
}

/* Look before writing, or we would undo a rival's write and never know. */
static u64 amd_stop_each(u64 mask)
{
	struct x86_cpu *cpu = raw_cpu_ptr(&x86_cpu);
	u64 rest, n, changed = 0;

	for_each_counter(n, rest, mask) {
		u32 msr = AMD_SELECT_MSR + n * AMD_STRIDE;

		if (cpu->control[n] == MERGE_SELECT)
			continue;
		if (unlikely(msr_get(msr) != cpu->control[n])) {
			changed |= BIT_ULL(n);
			continue;
		}
		cpu->control[n] &= ~SELECT_ENABLE;
		msr_put(msr, cpu->control[n]);
	}
	return changed;
}

static void amd_start_all(u64 mask)
{
	global_start(AMD_GLOBAL_MSR, mask);
}

static u64 amd_stop_all(u64 mask)
{
	return global_stop(AMD_GLOBAL_MSR, mask);
}

static const struct rawpmu_ops amd_ops = {
	X86_SHARED_OPS,		 .encode = amd_encode,	.program = amd_program,
	.start = amd_start_each, .stop = amd_stop_each, .read = x86_read,
	.check = x86_check,
};

static const struct rawpmu_ops amd_v2_ops = {
	X86_SHARED_OPS,		.encode = amd_encode, .program = amd_program,
	.start = amd_start_all, .stop = amd_stop_all, .read = x86_read,
	.check = x86_check,
};

bool amd_describe(struct x86_core *core, const struct x86_model *model)
{
	struct rawpmu_pmu *pmu = &core->pmu;
	unsigned int count = DEFAULT_COUNTERS;

	if ((boot_cpu_data.x86_vendor != X86_VENDOR_AMD &&
	     boot_cpu_data.x86_vendor != X86_VENDOR_HYGON) ||
	    boot_cpu_data.x86 < FIRST_ZEN_FAMILY ||
	    !boot_cpu_has(X86_FEATURE_PERFCTR_CORE))
		return false;
	pmu->ops = &amd_ops;
	if (boot_cpu_data.extended_cpuid_level >= PERFMON_LEAF &&
	    cpuid_eax(PERFMON_LEAF) & PERFMON_V2) {
		pmu->ops = &amd_v2_ops;
		count = FIELD_GET(PERFMON_COUNTERS, cpuid_ebx(PERFMON_LEAF));
		core->global_msr = AMD_GLOBAL_MSR;
		core->status_clear_msr = AMD_STATUS_CLEAR_MSR;
	}
	core->select_msr = AMD_SELECT_MSR;
	core->count_msr = AMD_COUNT_MSR;
	core->stride = AMD_STRIDE;
	strscpy(pmu->name, "cpu", sizeof(pmu->name));
	pmu->design = "amd";
	pmu->model = model->core;
	pmu->width = WIDTH;
	pmu->general = BIT_ULL(count) - 1;
	pmu->counters = pmu->general;
	pmu->config_mask = SELECT_EVENT_BITS | AMD_EVENT;
	return count && msr_exists(x86_control_msr(core, count - 1));
}
