// SPDX-License-Identifier: GPL-2.0
/*
 * Keeping perf off the core PMU. Perf reserves every general counter for its
 * first event, so whichever of us comes second fails with EBUSY.
 */

#include <linux/perf_event.h>

#include <asm/nmi.h>

#include "x86.h"

/* No fixed counter takes it, and unlike a raw event it suits any core. */
static const struct rawpmu_placeholder placeholder = {
	PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES, .counter = 0
};

/* The reservation is machine-wide, and a hybrid has two PMUs. rawpmu_lock. */
static unsigned int reservers;
static u64 reserved;

/* Only the oldest addresses of the selects count as a reservation. */
static void release_selects(const struct x86_core *core)
{
	u64 rest, n;

	for_each_counter(n, rest, reserved)
		release_evntsel_nmi(x86_control_msr(core, n));
	reserved = 0;
}

static int lock_perf_out(struct rawpmu_pmu *pmu, struct rawpmu_refusal *why)
{
	const struct x86_core *core = core_of(pmu);
	u64 rest, n;

	if (core->needs_placeholder)
		return rawpmu_perf_check_tasks(why);
	for_each_counter(n, rest, pmu->general & ~reserved) {
		if (!reserve_evntsel_nmi(x86_control_msr(core, n))) {
			if (!reservers)
				release_selects(core);
			return rawpmu_perf_refuse(why, NULL, 0);
		}
		reserved |= BIT_ULL(n);
	}
	reservers++;
	return 0;
}

int x86_reserve(struct rawpmu_pmu *pmu, struct rawpmu_refusal *why)
{
	int error = lock_perf_out(pmu, why);

	pmu->user_readable = pmu->counters & ~METRIC_COUNTERS;
	if (!error)
		x86_wipes_begin();
	return error;
}

void x86_unreserve(struct rawpmu_pmu *pmu)
{
	x86_wipes_end();
	if (!core_of(pmu)->needs_placeholder && !--reservers)
		release_selects(core_of(pmu));
}

int x86_reserve_cpu(struct rawpmu_pmu *pmu, unsigned int number,
		    struct rawpmu_refusal *why)
{
	struct x86_cpu *cpu = per_cpu_ptr(&x86_cpu, number);
	int error = 0;

	if (core_of(pmu)->needs_placeholder)
		error = rawpmu_placeholder_place(
			&placeholder, pmu, number,
			cpu->usable & BIT_ULL(placeholder.counter),
			&cpu->placeholder, why);
	if (!error && !cpu->wiped)
		x86_let_perf_wipe(number);
	return error;
}

void x86_unreserve_cpu(struct rawpmu_pmu *pmu, unsigned int cpu)
{
	rawpmu_placeholder_remove(&per_cpu(x86_cpu, cpu).placeholder);
}
