// SPDX-License-Identifier: GPL-2.0
/*
 * The PMU's system registers. QEMU still decides who may access each of them;
 * the model takes over what they do.
 */
#include "qemu/osdep.h"
#include "cpu.h"
#include "cpregs.h"
#include "lab/arm64/arm64.h"
#include "lab/arm64/hooks.h"

/* CRn, CRm and op2. */
#define REGISTER(crn, crm, op2) ((crn) << 7 | (crm) << 3 | (op2))

enum {
	PMCR = REGISTER(9, 12, 0),
	PMCNTENSET,
	PMCNTENCLR,
	PMOVSCLR,
	PMSWINC,
	PMSELR,
	PMCEID0,
	PMCEID1,
	PMCCNTR,
	PMXEVTYPER,
	PMXEVCNTR,
	PMUSERENR = REGISTER(9, 14, 0),
	PMINTENSET,
	PMINTENCLR,
	PMOVSSET,
	PMEVCNTR0 = REGISTER(14, 8, 0),
	PMEVTYPER0 = REGISTER(14, 12, 0),
	PMCCFILTR = PMEVTYPER0 + ARM64_CYCLE_COUNTER,
};

#define SELECTION_BITS 0x1f
#define USER_ENABLE_BITS 0xf
#define CONTROL_BITS                                                    \
	(CONTROL_ENABLE | CONTROL_DIVIDE | CONTROL_EXPORT | CONTROL_PROHIBIT | \
	 CONTROL_LONG_CYCLES)

struct view {
	uint64_t *stored; /* NULL: it ignores writes */
	uint64_t writable;
	enum lab_write write;
	uint64_t constant;
	enum lab_access read;
};

static unsigned int name_of(const ARMCPRegInfo *info)
{
	return REGISTER(info->crn, info->crm, info->opc2);
}

static uint64_t all_counters(const struct arm64_pmu *pmu)
{
	return pmu->lab.general | BIT_ULL(ARM64_CYCLE_COUNTER);
}

static struct view counter(struct arm64_pmu *pmu, uint64_t present, int index)
{
	if (!(present & BIT_ULL(index)))
		return (struct view){};
	return (struct view){ &pmu->lab.counter[index].value,
			      pmu->lab.counter[index].width_mask,
			      .read = LAB_DIRECT_READS };
}

static struct view type(struct arm64_pmu *pmu, int index)
{
	uint64_t event = index == ARM64_CYCLE_COUNTER ? 0 : TYPE_EVENT;

	if (!(all_counters(pmu) & BIT_ULL(index)))
		return (struct view){};
	return (struct view){ &pmu->controls.type[index],
			      TYPE_NOT_USER | TYPE_NOT_KERNEL | event };
}

static struct view control(struct arm64_pmu *pmu)
{
	bool is_long = pmu->model->version >= PMU_V3_5;

	return (struct view){
		&pmu->controls.control,
		CONTROL_BITS | (is_long ? CONTROL_LONG_EVENTS : 0),
		.constant = ARM_CPU(pmu->lab.cpu)->isar.reset_pmcr_el0,
	};
}

static struct view find(CPUARMState *env, unsigned int name)
{
	struct arm64_pmu *pmu = arm64_pmu_of(env_cpu(env));
	struct arm64_controls *controls = &pmu->controls;
	uint64_t all = all_counters(pmu);

	lab_pmu_sync(&pmu->lab);
	switch (name) {
	case PMCR:
		return control(pmu);
	case PMCNTENSET ... PMCNTENCLR:
		return (struct view){ &controls->enabled, all,
				      LAB_SET_BITS + name - PMCNTENSET };
	case PMINTENSET ... PMINTENCLR:
		return (struct view){ &controls->interrupts, all,
				      LAB_SET_BITS + name - PMINTENSET };
	case PMOVSSET:
		return (struct view){ &controls->overflowed, all, LAB_SET_BITS };
	case PMOVSCLR:
		return (struct view){ &controls->overflowed, all, LAB_CLEAR_BITS };
	case PMSELR:
		return (struct view){ &env->cp15.c9_pmselr, SELECTION_BITS };
	case PMUSERENR:
		return (struct view){ &env->cp15.c9_pmuserenr,
				      USER_ENABLE_BITS };
	case PMCEID0 ... PMCEID1:
		return (struct view){
			.constant = pmu->model->common_events[name - PMCEID0]
		};
	case PMCCNTR:
		return counter(pmu, all, ARM64_CYCLE_COUNTER);
	case PMXEVCNTR:
		return counter(pmu, pmu->lab.general, env->cp15.c9_pmselr);
	case PMEVCNTR0 ... PMEVTYPER0 - 1:
		return counter(pmu, pmu->lab.general, name - PMEVCNTR0);
	case PMXEVTYPER:
		return type(pmu, env->cp15.c9_pmselr);
	case PMEVTYPER0 ... PMCCFILTR:
		return type(pmu, name - PMEVTYPER0);
	}
	return (struct view){};
}

static uint64_t read_register(CPUARMState *env, const ARMCPRegInfo *info)
{
	struct view view = find(env, name_of(info));

	lab_pmu_of(env_cpu(env))->accesses[view.read]++;
	return view.constant | (view.stored ? *view.stored : 0);
}

static void zero_counters(struct arm64_pmu *pmu, uint64_t control)
{
	for (int index = 0; index <= ARM64_CYCLE_COUNTER; index++)
		if (control & (index == ARM64_CYCLE_COUNTER ?
				       CONTROL_ZERO_CYCLES :
				       CONTROL_ZERO_EVENTS))
			pmu->lab.counter[index].value = 0;
}

static void write_register(CPUARMState *env, const ARMCPRegInfo *info,
			   uint64_t value)
{
	struct arm64_pmu *pmu = arm64_pmu_of(env_cpu(env));
	unsigned int name = name_of(info);
	struct view view = find(env, name);

	pmu->lab.accesses[LAB_REGISTER_WRITES]++;
	if (lab_faults.ignore_writes.on)
		return;
	if (view.stored)
		lab_store(view.stored, view.write, value & view.writable);
	if (name == PMCR)
		zero_counters(pmu, value);
	if (name == PMSWINC)
		arm64_increment(pmu, value);
	arm64_configure(pmu);
}

static void power_on(CPUARMState *env, const ARMCPRegInfo *info)
{
	arm64_lose_state(arm64_pmu_of(env_cpu(env)));
}

static void take_register(void *key, void *value, void *unused)
{
	ARMCPRegInfo *info = value;

	if (info->state != ARM_CP_STATE_AA64 ||
	    !g_str_has_prefix(info->name, "PM"))
		return;
	info->type = ARM_CP_NO_RAW;
	info->fieldoffset = 0;
	info->readfn = read_register;
	info->writefn = write_register;
	info->resetfn = name_of(info) == PMCR ? power_on : NULL;
}

static gboolean is_pmu_register(void *key, void *value, void *unused)
{
	const ARMCPRegInfo *info = value;

	return info->readfn == read_register;
}

static uint64_t read_tally(CPUARMState *env, const ARMCPRegInfo *info)
{
	return lab_pmu_of(env_cpu(env))->accesses[info->opc2];
}

/* S3_3_C15_C15_n, where n is an enum lab_access. */
static void define_tally(ARMCPU *cpu, enum lab_access kind)
{
	const ARMCPRegInfo info = {
		.name = "LAB_TALLY",
		.state = ARM_CP_STATE_AA64,
		.opc0 = 3,
		.opc1 = 3,
		.crn = 15,
		.crm = 15,
		.opc2 = kind,
		.access = PL0_R,
		.type = ARM_CP_NO_RAW,
		.readfn = read_tally,
	};

	define_one_arm_cp_reg(cpu, &info);
}

void lab_arm64_take_registers(CPUState *state)
{
	ARMCPU *cpu = ARM_CPU(state);

	if (!lab_pmu_of(state))
		return;
	g_hash_table_foreach(cpu->cp_regs, take_register, NULL);
	if (lab_faults.no_pmu.on)
		g_hash_table_foreach_remove(cpu->cp_regs, is_pmu_register, NULL);
	for (int kind = 0; kind < LAB_ACCESS_KINDS; kind++)
		define_tally(cpu, kind);
	/* So far only QEMU's own PMU is on these, and it drives our line. */
	QLIST_INIT(&cpu->pre_el_change_hooks);
	QLIST_INIT(&cpu->el_change_hooks);
}
