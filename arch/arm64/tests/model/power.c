// SPDX-License-Identifier: GPL-2.0
/* Firmware that powers a core down, in idle and in suspend to RAM. */
#include "qemu/osdep.h"
#include "cpu.h"
#include "cpregs.h"
#include "exec/exec-all.h"
#include "exec/helper-proto.h"
#include "sysemu/device_tree.h"
#include "lab/arm64/arm64.h"
#include "lab/arm64/hooks.h"

#define SYSTEM_SUSPEND QEMU_PSCI_0_2_FN64(14)
#define POWER_DOWN BIT(16)

#define ICC_IGRPEN1_EL1 \
	ENCODE_AA64_CP_REG(CP_REG_ARM64_SYSREG_CP, 12, 12, 3, 0, 7)

#define IDLE_STATE "/cpus/idle-states/power-down"
#define LATENCY_US 10
#define RESIDENCY_US 50

/*
 * Linux has turned the interrupt controller's interface off, and expects a
 * power controller to wake the core. Turning it on again does that job.
 */
static void wake_on_interrupt(ARMCPU *cpu)
{
	const ARMCPRegInfo *info =
		get_arm_cp_reginfo(cpu->cp_regs, ICC_IGRPEN1_EL1);

	info->writefn(&cpu->env, info, 1);
}

/* The core resumes as if just powered on, but its timer keeps running. */
static void power_down(ARMCPU *cpu, uint64_t entry, uint64_t context)
{
	CPUARMState *env = &cpu->env;

	arm64_lose_state(arm64_pmu_of(CPU(cpu)));
	memset(env->xregs, 0, sizeof(env->xregs));
	env->xregs[0] = context;
	env->pc = entry;
	env->daif = PSTATE_DAIF;
	env->cp15.sctlr_el[1] = cpu->reset_sctlr;
	tlb_flush(CPU(cpu));
	arm_rebuild_hflags(env);
	wake_on_interrupt(cpu);
	helper_wfi(env, sizeof(uint32_t));
}

bool lab_arm64_psci(CPUState *state)
{
	ARMCPU *cpu = ARM_CPU(state);
	uint64_t *x = cpu->env.xregs;

	if (x[0] == QEMU_PSCI_1_0_FN_PSCI_FEATURES && x[1] == SYSTEM_SUSPEND)
		x[0] = QEMU_PSCI_RET_SUCCESS;
	else if (x[0] == SYSTEM_SUSPEND)
		power_down(cpu, x[1], x[2]);
	else if (x[0] == QEMU_PSCI_0_2_FN64_CPU_SUSPEND && x[1] & POWER_DOWN)
		power_down(cpu, x[2], x[3]);
	else
		return false;
	return true;
}

static uint32_t add_idle_state(void *fdt)
{
	uint32_t handle = qemu_fdt_alloc_phandle(fdt);

	qemu_fdt_add_path(fdt, IDLE_STATE);
	qemu_fdt_setprop_string(fdt, "/cpus/idle-states", "entry-method",
				"psci");
	qemu_fdt_setprop_string(fdt, IDLE_STATE, "compatible",
				"arm,idle-state");
	qemu_fdt_setprop_cell(fdt, IDLE_STATE, "arm,psci-suspend-param",
			      POWER_DOWN);
	qemu_fdt_setprop_cell(fdt, IDLE_STATE, "entry-latency-us", LATENCY_US);
	qemu_fdt_setprop_cell(fdt, IDLE_STATE, "exit-latency-us", LATENCY_US);
	qemu_fdt_setprop_cell(fdt, IDLE_STATE, "min-residency-us",
			      RESIDENCY_US);
	qemu_fdt_setprop_cell(fdt, IDLE_STATE, "phandle", handle);
	return handle;
}

void lab_arm64_describe_idle(void *fdt)
{
	uint32_t handle;
	CPUState *cpu;

	if (!lab_faults.idle_loss.on)
		return;
	handle = add_idle_state(fdt);
	for (cpu = first_cpu; cpu; cpu = CPU_NEXT(cpu)) {
		char path[32];

		snprintf(path, sizeof(path), "/cpus/cpu@%d", cpu->cpu_index);
		qemu_fdt_setprop_cell(fdt, path, "cpu-idle-states", handle);
		/* QEMU leaves this out when there is one CPU. */
		qemu_fdt_setprop_string(fdt, path, "enable-method", "psci");
	}
}
