// SPDX-License-Identifier: GPL-2.0
/* A PMUv3's life: its reset, its counting and its interrupt. */
#include "qemu/osdep.h"
#include "qemu/main-loop.h"
#include "cpu.h"
#include "internals.h"
#include "hw/irq.h"
#include "lab/arm64/arm64.h"
#include "lab/arm64/hooks.h"

#define SW_INCR 0x00
#define BR_MIS_PRED 0x10
#define CPU_CYCLES 0x11
#define CHAIN 0x1e

#define CYCLE_DIVISOR 64
#define UNKNOWN_PART 0xfff

static bool is_enabled(const struct arm64_pmu *pmu, int index)
{
	return pmu->controls.control & CONTROL_ENABLE &&
	       pmu->controls.enabled & BIT_ULL(index);
}

static bool is_counting(const struct arm64_pmu *pmu, int index, uint64_t event)
{
	return pmu->lab.general & BIT_ULL(index) && is_enabled(pmu, index) &&
	       (pmu->controls.type[index] & TYPE_EVENT) == event &&
	       lab_event_responds(event);
}

/* Does the odd counter above this one count its overflows? */
static bool is_chained(const struct arm64_pmu *pmu, int index)
{
	return index % 2 == 0 && is_counting(pmu, index + 1, CHAIN) &&
	       !(pmu->controls.control & CONTROL_LONG_EVENTS);
}

static struct lab_rate *run(struct arm64_pmu *pmu, int index, bool is_long)
{
	uint64_t watched = (is_chained(pmu, index) ? 3ULL : 1ULL) << index;
	uint64_t type = pmu->controls.type[index];
	unsigned int levels = 0;

	if (is_enabled(pmu, index))
		levels = (type & TYPE_NOT_USER ? 0 : BIT(LAB_USER)) |
			 (type & TYPE_NOT_KERNEL ? 0 : BIT(LAB_KERNEL));
	pmu->lab.counter[index].overflow_mask = is_long ? UINT64_MAX :
							  UINT32_MAX;
	return lab_counter_run(&pmu->lab, index, levels,
			       pmu->controls.interrupts & watched);
}

void arm64_configure(struct arm64_pmu *pmu)
{
	uint64_t control = pmu->controls.control;
	bool divides = control & CONTROL_DIVIDE &&
		       !(control & CONTROL_LONG_CYCLES);
	struct lab_rate *rate;

	for (int index = 0; index < ctpop64(pmu->lab.general); index++) {
		uint64_t event = pmu->controls.type[index] & TYPE_EVENT;

		rate = run(pmu, index, control & CONTROL_LONG_EVENTS);
		if (rate && event != SW_INCR && event != CHAIN &&
		    lab_event_responds(event))
			arm64_choose_rate(pmu->model, rate, event);
	}
	rate = run(pmu, ARM64_CYCLE_COUNTER, control & CONTROL_LONG_CYCLES);
	if (rate && lab_event_responds(CPU_CYCLES))
		lab_rate_add(rate, LAB_STEPS,
			     LAB_CYCLES_PER_STEP * LAB_ONE /
				     (divides ? CYCLE_DIVISOR : 1));
}

void arm64_increment(struct arm64_pmu *pmu, uint64_t counters)
{
	unsigned int level = BIT(lab_arch_level(pmu->lab.cpu));

	for (int index = 0; index < ARM64_CYCLE_COUNTER; index++)
		if (counters & BIT_ULL(index) &&
		    is_counting(pmu, index, SW_INCR) &&
		    pmu->lab.counter[index].levels & level)
			lab_counter_advance(&pmu->lab, index, 1);
}

void lab_arch_overflow(struct lab_pmu *lab, int index, uint64_t times)
{
	struct arm64_pmu *pmu = arm64_pmu_of(lab->cpu);

	pmu->controls.overflowed |= BIT_ULL(index);
	if (pmu->controls.interrupts & BIT_ULL(index))
		lab_pmu_request_interrupt(lab);
	if (is_chained(pmu, index))
		lab_counter_advance(lab, index + 1, times);
}

void lab_arch_overwrite(struct lab_pmu *lab, int index)
{
	struct arm64_pmu *pmu = arm64_pmu_of(lab->cpu);

	pmu->controls.type[index] = BR_MIS_PRED;
	arm64_configure(pmu);
}

/* The line follows the flags, but does not rise before its time. */
void lab_arch_signal(struct lab_pmu *lab, bool is_due)
{
	struct arm64_pmu *pmu = arm64_pmu_of(lab->cpu);
	bool is_high = pmu->controls.control & CONTROL_ENABLE &&
		       pmu->controls.interrupts & pmu->controls.overflowed &&
		       (pmu->line_is_high || !lab->interrupt_pending);

	if (is_high == pmu->line_is_high)
		return;
	pmu->line_is_high = is_high;
	qemu_mutex_lock_iothread();
	qemu_set_irq(ARM_CPU(lab->cpu)->pmu_interrupt, is_high);
	qemu_mutex_unlock_iothread();
}

enum lab_level lab_arch_level(CPUState *cpu)
{
	return arm_current_el(cpu->env_ptr) ? LAB_KERNEL : LAB_USER;
}

void arm64_lose_state(struct arm64_pmu *pmu)
{
	CPUARMState *env = pmu->lab.cpu->env_ptr;

	lab_pmu_lose_state(&pmu->lab, ARM64_CYCLE_COUNTER,
			   pmu->model->version >= PMU_V3_5 ? 64 : 32);
	lab_counter_reset(&pmu->lab, ARM64_CYCLE_COUNTER, 64);
	pmu->controls = (struct arm64_controls){};
	env->cp15.c9_pmuserenr = 0;
	env->cp15.c9_pmselr = 0;
}

/* Firmware at EL2 keeps the upper counters, and EL1 sees fewer. */
static unsigned int visible_counters(const struct arm64_model *row)
{
	if (!lab_faults.firmware_counter.on)
		return row->general;
	if (lab_faults.firmware_counter.value >= row->general)
		lab_refuse_firmware_counter();
	return lab_faults.firmware_counter.value;
}

void lab_arm64_create(CPUState *state)
{
	const struct arm64_model *row =
		lab_find_model(arm64_models, sizeof(*row));
	ARMCPU *cpu = ARM_CPU(state);
	struct arm64_pmu *pmu;
	unsigned int general;

	if (!row)
		return;
	general = visible_counters(row);
	pmu = g_new0(struct arm64_pmu, 1);
	pmu->model = row;
	lab_pmu_attach(&pmu->lab, state, BIT_ULL(general) - 1);

	cpu->has_pmu = !lab_faults.no_pmu.on;
	cpu->dtb_compatible = row->compatible;
	cpu->midr = row->midr;
	if (lab_faults.unknown_model.on)
		cpu->midr = FIELD_DP64(cpu->midr, MIDR_EL1, PARTNUM,
				       UNKNOWN_PART);
	cpu->isar.id_aa64dfr0 = FIELD_DP64(cpu->isar.id_aa64dfr0, ID_AA64DFR0,
					   PMUVER, row->version);
	cpu->isar.reset_pmcr_el0 = (row->midr & R_MIDR_EL1_IMPLEMENTER_MASK) |
				   general << PMCRN_SHIFT;
}
