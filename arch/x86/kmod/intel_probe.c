// SPDX-License-Identifier: GPL-2.0
/* What an Intel CPU says that its PMU has, less what does not answer. */

#include <linux/bitfield.h>

#include <asm/cpufeature.h>
#include <asm/processor.h>

#include "x86.h"

#define FEATURE_LEAF 7
#define FEATURE_HYBRID BIT(15) /* in edx */
#define FEATURE_TSX_FORCE_ABORT BIT(13) /* in edx */
#define FEATURE_EXTENDED_LEAF BIT(8) /* in eax of subleaf 1 */

#define PERFMON_LEAF 0xa
#define PERFMON_VERSION GENMASK(7, 0)
#define PERFMON_GENERAL GENMASK(15, 8)
#define PERFMON_WIDTH GENMASK(23, 16)
#define PERFMON_EVENTS GENMASK(31, 24)
#define PERFMON_FIXED GENMASK(4, 0)
#define PERFMON_FIXED_WIDTH GENMASK(12, 5)
#define PERFMON_NO_ANY_THREAD BIT(15)

#define CORE_TYPE_LEAF 0x1a
#define CORE_TYPE GENMASK(31, 24)
#define CORE_TYPE_SMALL 0x20

#define EXTENDED_LEAF 0x23
#define EXTENDED_HAS_COUNTERS BIT(1)
#define EXTENDED_UMASK2 BIT(0)
#define EXTENDED_EQUAL BIT(1)

#define LEGACY_GENERAL GENMASK_ULL(7, 0)
#define FIRST_METRICS 4

struct leaf {
	u32 eax, ebx, ecx, edx;
};

static struct leaf ask(u32 number, u32 subleaf)
{
	struct leaf leaf = {};

	if (number <= boot_cpu_data.cpuid_level)
		cpuid_count(number, subleaf, &leaf.eax, &leaf.ebx, &leaf.ecx,
			    &leaf.edx);
	return leaf;
}

static u64 low_bits(unsigned int count)
{
	return count < 64 ? BIT_ULL(count) - 1 : U64_MAX;
}

static bool is_hybrid(void)
{
	return ask(FEATURE_LEAF, 0).edx & FEATURE_HYBRID;
}

static bool is_small_core(void)
{
	return is_hybrid() &&
	       FIELD_GET(CORE_TYPE, ask(CORE_TYPE_LEAF, 0).eax) ==
		       CORE_TYPE_SMALL;
}

static void find_counters(struct x86_core *core, const struct leaf *perfmon,
			  unsigned int version)
{
	u64 general = low_bits(FIELD_GET(PERFMON_GENERAL, perfmon->eax));
	u64 fixed = low_bits(FIELD_GET(PERFMON_FIXED, perfmon->edx));
	struct rawpmu_pmu *pmu = &core->pmu;
	struct leaf extended = {};

	if (version >= 5)
		fixed |= perfmon->ecx;
	if (ask(FEATURE_LEAF, 1).eax & FEATURE_EXTENDED_LEAF)
		extended = ask(EXTENDED_LEAF, 0);
	if (extended.eax & EXTENDED_HAS_COUNTERS) {
		general = ask(EXTENDED_LEAF, 1).eax;
		fixed = ask(EXTENDED_LEAF, 1).ebx;
	} else if (core->quirks & QUIRK_BIG_CORES_UNDERSTATED && is_hybrid() &&
		   !is_small_core()) {
		general |= LEGACY_GENERAL;
		fixed |= BIT(INTEL_SLOTS - INTEL_FIXED);
	}
	pmu->general = general &
		       (version >= 6 ? GENERAL_COUNTERS : LEGACY_GENERAL);
	pmu->counters = pmu->general | (fixed << INTEL_FIXED & FIXED_COUNTERS);

	pmu->config_mask = SELECT_EVENT_BITS;
	if (version >= 3 && !(perfmon->edx & PERFMON_NO_ANY_THREAD))
		pmu->config_mask |= INTEL_ANY_THREAD;
	if (extended.ebx & EXTENDED_UMASK2)
		pmu->config_mask |= INTEL_SELECT_UMASK2;
	if (extended.ebx & EXTENDED_EQUAL)
		pmu->config_mask |= INTEL_SELECT_EQUAL;
	pmu->config_system = INTEL_ANY_THREAD;
}

static void choose_addresses(struct x86_core *core, unsigned int version)
{
	bool wide = msr_get(INTEL_CAPABILITIES_MSR) & INTEL_CAN_WRITE_WIDE;

	core->global_msr = INTEL_GLOBAL_MSR;
	core->status_clear_msr = INTEL_STATUS_CLEAR_MSR;
	if (version >= 6) {
		core->select_msr = INTEL_V6_SELECT_MSR;
		core->count_msr = INTEL_V6_COUNT_MSR;
		core->fixed_count_msr = INTEL_V6_FIXED_COUNT_MSR;
		core->stride = INTEL_V6_STRIDE;
		/* At these addresses, perf's reservations reserve nothing. */
		core->needs_placeholder = true;
	} else {
		core->select_msr = INTEL_SELECT_MSR;
		core->count_msr = wide ? INTEL_WIDE_COUNT_MSR : INTEL_COUNT_MSR;
		core->fixed_count_msr = INTEL_FIXED_COUNT_MSR;
		core->stride = 1;
	}
}

static void leave_out(struct rawpmu_pmu *pmu, u64 counters, const char *erratum)
{
	if (erratum && pmu->counters & counters)
		pmu->erratum = erratum;
	pmu->counters &= ~counters;
	pmu->general &= ~counters;
}

static void drop_unsound_counters(struct x86_core *core)
{
	struct rawpmu_pmu *pmu = &core->pmu;
	u64 rest, n;

	for_each_counter(n, rest, pmu->counters)
		if (!msr_exists(x86_count_msr(core, n)))
			leave_out(pmu, BIT_ULL(n), NULL);
	if (core->quirks & QUIRK_UPPER_COUNTERS_MISS_USER)
		leave_out(
			pmu, GENMASK_ULL(7, 4),
			"counters 4 to 7 are not used, as they miss user-only events");
	if (core->quirks & QUIRK_TSX_TAKES_COUNTER_3 &&
	    ask(FEATURE_LEAF, 0).edx & FEATURE_TSX_FORCE_ABORT)
		leave_out(pmu, BIT_ULL(3),
			  "counter 3 is not used, as the TSX microcode has it");
}

static void find_extras(struct x86_core *core)
{
	const struct intel_extra *extra;

	for (extra = intel_extras(core->rules); extra->event; extra++) {
		core->pmu.config1_mask |= extra->valid;
		if (msr_exists(x86_control_msr(core, INTEL_EXTRA + extra->reg)))
			core->extras |= BIT_ULL(INTEL_EXTRA + extra->reg);
	}
}

/* A hybrid may deny the capability because its small cores lack it. */
static void find_metrics(struct x86_core *core, const struct x86_model *model)
{
	bool capable = msr_get(INTEL_CAPABILITIES_MSR) & INTEL_HAS_METRICS ||
		       (is_hybrid() && model->nr_metrics);

	if (capable && !is_small_core() && msr_exists(INTEL_METRICS_MSR) &&
	    core->pmu.counters & BIT_ULL(INTEL_SLOTS))
		core->pmu.counters |=
			low_bits(model->nr_metrics ?: FIRST_METRICS)
			<< INTEL_METRICS;
}

bool intel_describe(struct x86_core *core, const struct x86_model *model)
{
	struct leaf perfmon = ask(PERFMON_LEAF, 0);
	unsigned int version = FIELD_GET(PERFMON_VERSION, perfmon.eax);
	struct rawpmu_pmu *pmu = &core->pmu;

	if (boot_cpu_data.x86_vendor != X86_VENDOR_INTEL || version < 2)
		return false;
	strscpy(pmu->name,
		is_small_core() ? "cpu_atom" :
		is_hybrid()	? "cpu_core" :
				  "cpu",
		sizeof(pmu->name));
	pmu->ops = &intel_ops;
	pmu->design = "intel";
	pmu->model = is_small_core() ? model->small_core : model->core;
	pmu->width = FIELD_GET(PERFMON_WIDTH, perfmon.eax);
	pmu->events[0] = ~perfmon.ebx &
			 low_bits(FIELD_GET(PERFMON_EVENTS, perfmon.eax));
	core->fixed_wrap =
		low_bits(FIELD_GET(PERFMON_FIXED_WIDTH, perfmon.edx));
	core->rules = intel_core_named(pmu->model ?: "");
	core->quirks = model->quirks;
	choose_addresses(core, version);
	find_counters(core, &perfmon, version);
	drop_unsound_counters(core);
	find_extras(core);
	find_metrics(core, model);
	return pmu->general && pmu->width >= 32 && pmu->width <= 64 &&
	       msr_exists(core->global_msr);
}
