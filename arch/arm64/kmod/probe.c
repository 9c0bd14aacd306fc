// SPDX-License-Identifier: GPL-2.0
/* Ask each CPU what its PMU has. CPUs that answer alike share a description. */

#include <linux/bitfield.h>
#include <linux/slab.h>
#include <linux/topology.h>

#include <asm/cputype.h>

#include "pmuv3.h"
#include "regs.h"

static void describe(struct rawpmu_pmu *pmu, unsigned int cpu,
		     unsigned int version)
{
	u64 common = read_sysreg(pmceid0_el0), more = read_sysreg(pmceid1_el0);
	u64 count = FIELD_GET(PMCR_COUNTERS, read_sysreg(pmcr_el0));

	pmu->ops = &pmuv3_ops;
	pmu->design = "pmuv3";
	snprintf(pmu->cpuid, sizeof(pmu->cpuid), "0x%016x", read_cpuid_id());
	pmu->width = version >= VERSION_V3P5 ? 64 : 32;
	pmu->general = BIT_ULL(count) - 1;
	pmu->counters = pmu->general;
	/* With SMT, the cycle counter runs on while only a sibling is awake. */
	if (cpumask_weight(topology_sibling_cpumask(cpu)) <= 1)
		pmu->counters |= BIT_ULL(CYCLE_COUNTER);
	pmu->user_readable = pmu->counters;
	pmu->config_mask = version >= VERSION_V3P1 ? TYPE_EVENT : TYPE_EVENT_V3;
	/* Events 0x00 to 0x3f, then 0x4000 to 0x403f. */
	pmu->events[0] = lower_32_bits(common) | more << 32;
	pmu->events[1] = upper_32_bits(common) | (u64)upper_32_bits(more) << 32;
	pmu->idle_selector = PMUV3_SELECTOR(NR_COUNTERS);
}

/* Revisions of one core count alike. */
static bool same_model(const struct rawpmu_pmu *known,
		       const struct rawpmu_pmu *pmu)
{
	u64 midr;

	return !kstrtou64(known->cpuid, 0, &midr) &&
	       !((midr ^ read_cpuid_id()) & MIDR_CPU_MODEL_MASK) &&
	       known->general == pmu->general && known->width == pmu->width &&
	       !memcmp(known->events, pmu->events, sizeof(pmu->events));
}

int rawpmu_arch_probe_cpu(unsigned int cpu, struct rawpmu_refusal *why)
{
	u64 version = FIELD_GET(DFR0_VERSION, read_sysreg(id_aa64dfr0_el1));
	struct rawpmu_pmu *pmu, *known;
	unsigned int others = 0;

	if (!version || version == VERSION_OTHER_DESIGN)
		return rawpmu_refuse(
			why, -ENODEV,
			"CPU %u has no Arm PMUv3; if this is a virtual machine, turn on its virtual PMU",
			cpu);
	if (!pmuv3_firmware_describes(cpu))
		return rawpmu_refuse(
			why, -ENODEV,
			"neither the device tree nor ACPI describes the PMU of CPU %u; turn it on in the firmware",
			cpu);
	pmu = kzalloc(sizeof(*pmu), GFP_KERNEL);
	if (!pmu)
		return -ENOMEM;
	describe(pmu, cpu, version);
	rawpmu_for_each_pmu(known)
		others++;
	snprintf(pmu->name, sizeof(pmu->name), "armv8_pmuv3_%u", others);
	return rawpmu_pmu_add(pmu, cpu, same_model);
}
