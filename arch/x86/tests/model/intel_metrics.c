// SPDX-License-Identifier: GPL-2.0
/*
 * PERF_METRICS: each byte is a share of the slots counter, out of 255. The
 * shares are made up, but they come out right only if software zeroes, saves
 * and restores the two registers together, the counter first.
 */
#include "qemu/osdep.h"
#include "lab/x86/x86.h"

/* The first four add up to 255; each of the rest is part of one of them. */
static const uint8_t shares[X86_METRICS] = { 102, 17, 51, 85, 34, 11, 30, 60 };

void intel_update_metrics(struct x86_pmu *pmu)
{
	struct x86_controls *controls = &pmu->controls;
	uint64_t total = pmu->lab.counter[INTEL_SLOTS].total;

	if (controls->global & INTEL_METRICS_BIT)
		for (int i = 0; i < pmu->core->metrics; i++)
			controls->metric_slots[i] +=
				shares[i] * (total - controls->slots_seen);
	controls->slots_seen = total;
}

static void restore(struct x86_pmu *pmu)
{
	for (int i = 0; i < pmu->core->metrics; i++)
		pmu->controls.metric_slots[i] =
			extract64(pmu->controls.metrics, 8 * i, 8) *
			pmu->lab.counter[INTEL_SLOTS].value;
}

struct x86_register intel_metrics(struct x86_pmu *pmu)
{
	uint64_t slots = pmu->lab.counter[INTEL_SLOTS].value;
	struct x86_controls *controls = &pmu->controls;
	struct x86_register reg;

	if (!pmu->core->metrics)
		return X86_ABSENT;
	intel_update_metrics(pmu);
	controls->metrics = 0;
	for (int i = 0; slots && i < pmu->core->metrics; i++) {
		uint64_t share = (controls->metric_slots[i] + slots / 2) / slots;

		controls->metrics |= MIN(share, UINT8_MAX) << (8 * i);
	}
	reg = x86_control(&controls->metrics,
			  MAKE_64BIT_MASK(0, 8 * pmu->core->metrics), X86_STORE);
	reg.written = restore;
	return reg;
}
