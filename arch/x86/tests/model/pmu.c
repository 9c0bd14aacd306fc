// SPDX-License-Identifier: GPL-2.0
/* An x86 PMU's life: its reset, its counting and its interrupt. */
#include "qemu/osdep.h"
#include "qemu/main-loop.h"
#include "cpu.h"
#include "hw/boards.h"
#include "hw/i386/apic.h"
#include "hw/i386/apic_internal.h"
#include "sysemu/reset.h"
#include "sysemu/runstate.h"
#include "lab/x86/hooks.h"
#include "lab/x86/x86.h"

#define SELECT_RUNNING (SELECT_ENABLE | SELECT_USER | SELECT_KERNEL)
#define HWCR_TSC_AT_P0 BIT_ULL(24)

uint64_t x86_encoding(uint64_t select)
{
	return select & ~(SELECT_RUNNING | SELECT_INTERRUPT | SELECT_PIN);
}

struct lab_rate *x86_run(struct x86_pmu *pmu, int index, uint64_t select,
			 bool enabled)
{
	unsigned int levels = 0;
	struct lab_rate *rate;

	if (enabled && select & SELECT_ENABLE)
		levels = (select & SELECT_USER ? BIT(LAB_USER) : 0) |
			 (select & SELECT_KERNEL ? BIT(LAB_KERNEL) : 0);
	rate = lab_counter_run(&pmu->lab, index, levels,
			       select & SELECT_INTERRUPT);
	return rate && lab_event_responds(x86_encoding(select)) ? rate : NULL;
}

void x86_flag_overflow(struct x86_pmu *pmu, int index)
{
	pmu->controls.status |= BIT_ULL(index);
	if (pmu->lab.counter[index].interrupts)
		lab_pmu_request_interrupt(&pmu->lab);
}

void lab_arch_overflow(struct lab_pmu *lab, int index, uint64_t times)
{
	struct x86_pmu *pmu = x86_pmu_of(lab->cpu);

	if (index < X86_MPERF)
		pmu->model->vendor->overflow(pmu, index, times);
}

void lab_arch_overwrite(struct lab_pmu *lab, int index)
{
	struct x86_pmu *pmu = x86_pmu_of(lab->cpu);
	const struct x86_vendor *vendor = pmu->model->vendor;

	pmu->controls.select[index] = vendor->mispredictions | SELECT_RUNNING;
	vendor->configure(pmu);
}

void lab_arch_signal(struct lab_pmu *lab, bool is_due)
{
	struct x86_pmu *pmu = x86_pmu_of(lab->cpu);
	const struct x86_vendor *vendor = pmu->model->vendor;
	APICCommonState *apic;
	uint32_t *lvt;

	if (!is_due)
		return;
	if (vendor->interrupt)
		vendor->interrupt(pmu);
	apic = APIC_COMMON(X86_CPU(lab->cpu)->apic_state);
	lvt = &apic->lvt[APIC_LVT_PERFORM];
	if (*lvt & APIC_LVT_MASKED)
		return;
	qemu_mutex_lock_iothread();
	apic_deliver_irq(apic->id, 0, extract32(*lvt, 8, 3), *lvt,
			 APIC_TRIGGER_EDGE);
	qemu_mutex_unlock_iothread();
	if (vendor->masks_lvt)
		*lvt |= APIC_LVT_MASKED;
}

enum lab_level lab_arch_level(CPUState *cpu)
{
	const CPUX86State *env = cpu->env_ptr;

	return env->hflags & HF_CPL_MASK ? LAB_USER : LAB_KERNEL;
}

static void let_firmware_count(struct x86_pmu *pmu, uint64_t index)
{
	uint64_t fixed = index - X86_FIRST_FIXED;

	if (index < pmu->core->general) {
		pmu->controls.select[index] = pmu->model->vendor->cycles |
					      SELECT_RUNNING;
	} else if (fixed < 8 && pmu->core->fixed_mask & BIT(fixed)) {
		pmu->controls.fixed = 3ULL << (4 * fixed);
		pmu->controls.global |= BIT_ULL(index);
	} else {
		lab_refuse_firmware_counter();
	}
}

static void lose_state(struct x86_pmu *pmu)
{
	lab_pmu_lose_state(&pmu->lab, X86_MPERF, pmu->model->width);
	pmu->controls = (struct x86_controls){ .global = pmu->lab.general };
	if (lab_faults.firmware_counter.on)
		let_firmware_count(pmu, lab_faults.firmware_counter.value);
	pmu->model->vendor->configure(pmu);
}

static void run_free(struct x86_pmu *pmu, int index, unsigned int per_step)
{
	lab_counter_reset(&pmu->lab, index, 64);
	lab_rate_add(lab_counter_run(&pmu->lab, index, LAB_ALL_LEVELS, false),
		     LAB_STEPS, per_step * LAB_ONE);
}

/* At power-on and on waking from S3. INIT, as in hotplug, spares the PMU. */
static void reset(void *opaque)
{
	struct x86_pmu *pmu = opaque;

	pmu->hardware_config = HWCR_TSC_AT_P0;
	lose_state(pmu);
	run_free(pmu, X86_MPERF, 1);
	run_free(pmu, X86_APERF, LAB_CYCLES_PER_STEP);
	lab_counter_reset(&pmu->lab, X86_IRPERF, 64);
}

void lab_x86_halt(CPUState *cpu)
{
	if (lab_faults.idle_loss.on)
		lose_state(x86_pmu_of(cpu));
}

static uint32_t signature(const struct x86_model *row)
{
	unsigned int family = row->family, model = row->model;

	if (lab_faults.unknown_model.on) {
		family = row->vendor->unknown_family;
		model = row->vendor->unknown_model;
	}
	return (family - MIN(family, 0xf)) << 20 | (model >> 4) << 16 |
	       MIN(family, 0xf) << 8 | (model & 0xf) << 4 | row->stepping;
}

/* QEMU stops the guest's clock with its CPUs, and the RTC runs on it. */
static void keep_time(Notifier *notifier, void *unused)
{
	qemu_clock_enable(QEMU_CLOCK_VIRTUAL, true);
}

/* S3 cuts the CPUs' power. The BIOS would not restore a chipset that reset. */
static void wake_up(MachineState *machine)
{
	for (CPUState *cpu = first_cpu; cpu; cpu = CPU_NEXT(cpu)) {
		cpu_reset(cpu);
		x86_cpu_after_reset(X86_CPU(cpu));
		reset(x86_pmu_of(cpu));
	}
}

static void allow_suspend(void)
{
	static Notifier on_suspend = { .notify = keep_time };

	qemu_register_suspend_notifier(&on_suspend);
	MACHINE_GET_CLASS(current_machine)->wakeup = wake_up;
}

void lab_x86_create(CPUState *cpu)
{
	const struct x86_model *row = lab_find_model(x86_models, sizeof(*row));
	CPUX86State *env = cpu->env_ptr;
	struct x86_pmu *pmu;

	if (!row)
		return;
	pmu = g_new0(struct x86_pmu, 1);
	pmu->model = row;
	pmu->core = &row->core[row->core[1].general ? cpu->cpu_index % 2 : 0];
	lab_pmu_attach(&pmu->lab, cpu, MAKE_64BIT_MASK(0, pmu->core->general));
	qemu_register_reset(reset, pmu);
	if (!cpu->cpu_index)
		allow_suspend();

	env->cpuid_version = signature(row);
	env->cpuid_level = row->vendor->last_leaf;
	env->cpuid_xlevel = row->vendor->last_extended_leaf;
	memset(env->cpuid_model, 0, sizeof(env->cpuid_model));
	snprintf((char *)env->cpuid_model, sizeof(env->cpuid_model),
		 "rawpmu lab %s", row->name);
}
