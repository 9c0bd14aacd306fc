// SPDX-License-Identifier: GPL-2.0
/* How an Intel CPU enumerates its PMU. */
#include "qemu/osdep.h"
#include "cpu.h"
#include "lab/x86/x86.h"

#define LEAF_FEATURES 7
#define LEAF_PERFMON 0x0a
#define LEAF_CORE_TYPE 0x1a
#define LEAF_PERFMON_EXTENDED 0x23

#define HAS_HYBRID BIT(15)
#define HAS_PERFMON_EXTENDED BIT(8)
#define ANY_THREAD_WITHDRAWN BIT(15)

#define ARCHITECTURAL_EVENTS 7
#define SLOTS_EVENT BIT(ARCHITECTURAL_EVENTS)

/* As on silicon, a hybrid lists here only what both its core types have. */
static struct x86_cpuid perfmon(const struct x86_model *model)
{
	const struct x86_core *big = &model->core[0];
	const struct x86_core *small = &model->core[!!big->hybrid_type];
	unsigned int fixed = big->fixed_mask & small->fixed_mask;
	unsigned int events = ARCHITECTURAL_EVENTS + !!small->metrics;
	bool has_v5 = model->version >= 5;

	return (struct x86_cpuid){
		.eax = model->version | small->general << 8 |
		       model->width << 16 | events << 24,
		.ecx = has_v5 ? fixed : 0,
		.edx = cto32(fixed) | model->width << 5 |
		       (has_v5 ? ANY_THREAD_WITHDRAWN : 0),
	};
}

static struct x86_cpuid perfmon_extended(const struct x86_pmu *pmu,
					 uint32_t subleaf)
{
	switch (subleaf) {
	case 0: /* subleaves 0, 1 and 3; the second umask and equality */
		return (struct x86_cpuid){ 0xb, 0x3 };
	case 1:
		return (struct x86_cpuid){ pmu->lab.general,
					   pmu->core->fixed_mask };
	case 3:
		return (struct x86_cpuid){
			(SLOTS_EVENT - 1) |
			(pmu->core->metrics ? SLOTS_EVENT : 0)
		};
	}
	return (struct x86_cpuid){};
}

void intel_cpuid(struct x86_pmu *pmu, uint32_t leaf, uint32_t subleaf,
		 struct x86_cpuid *out)
{
	bool has_v6 = pmu->model->version >= 6;

	switch (leaf) {
	case 1:
		out->ecx |= CPUID_EXT_PDCM;
		break;
	case LEAF_FEATURES:
		if (subleaf == 0 && pmu->core->hybrid_type)
			out->edx |= HAS_HYBRID;
		if (subleaf == 0 && has_v6)
			out->eax = 1;
		if (subleaf == 1 && has_v6)
			out->eax |= HAS_PERFMON_EXTENDED;
		break;
	case LEAF_PERFMON:
		*out = perfmon(pmu->model);
		break;
	case LEAF_CORE_TYPE:
		out->eax = pmu->core->hybrid_type << 24;
		break;
	case LEAF_PERFMON_EXTENDED:
		if (has_v6)
			*out = perfmon_extended(pmu, subleaf);
		break;
	}
}
