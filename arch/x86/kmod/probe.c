// SPDX-License-Identifier: GPL-2.0
/* Ask each CPU what it has. CPUs that answer alike share a description. */

#include <linux/slab.h>

#include <asm/cpufeature.h>
#include <asm/processor.h>

#include "x86.h"

static bool is_same(const struct rawpmu_pmu *known,
		    const struct rawpmu_pmu *pmu)
{
	return known->ops == pmu->ops && known->model == pmu->model &&
	       known->counters == pmu->counters &&
	       known->config_mask == pmu->config_mask &&
	       core_of(known)->extras == core_of(pmu)->extras &&
	       !strcmp(known->name, pmu->name);
}

static int add(unsigned int cpu,
	       bool (*describe)(struct x86_core *, const struct x86_model *))
{
	struct x86_core *core = kzalloc(sizeof(*core), GFP_KERNEL);
	const struct cpuinfo_x86 *info = &cpu_data(cpu);

	if (!core)
		return -ENOMEM;
	if (!describe(core, x86_model_of(info))) {
		kfree(core);
		return -ENODEV;
	}
	snprintf(core->pmu.cpuid, sizeof(core->pmu.cpuid), "%s-%u-%X-%X",
		 info->x86_vendor_id, info->x86, info->x86_model,
		 info->x86_stepping);
	return rawpmu_pmu_add(&core->pmu, cpu, is_same);
}

int rawpmu_arch_probe_cpu(unsigned int cpu, struct rawpmu_refusal *why)
{
	bool found = !add(cpu, intel_describe) || !add(cpu, amd_describe);

	x86_doubt_wipe(cpu);
	add(cpu, clocks_describe);
	if (found)
		return 0;
	if (boot_cpu_has(X86_FEATURE_HYPERVISOR))
		return rawpmu_refuse(
			why, -ENODEV,
			"this virtual machine hides the PMU; turn on its virtual PMU (for QEMU: -cpu host,pmu=on)");
	return rawpmu_refuse(
		why, -ENODEV,
		"CPU %u has neither Intel's PMU of version 2 or later, nor that of AMD's Zen",
		cpu);
}
