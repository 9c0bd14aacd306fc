// SPDX-License-Identifier: GPL-2.0
/* What an Intel encoding counts. */
#include "qemu/osdep.h"
#include "lab/x86/x86.h"

#define EVENT_FP_ARITH 0xc7
#define EVENT_SLOTS 0x01a4
#define EVENT_FIXED_SLOTS 0x0400
#define UMASK 0xff00

/* The first row for an MSR holds its value. -1: there is no such MSR. */
int intel_extra_slot(const struct x86_pmu *pmu, uint32_t msr)
{
	for (int slot = 0; pmu->core->extras[slot].msr; slot++)
		if (pmu->core->extras[slot].msr == msr)
			return slot;
	return -1;
}

/* The umask has a bit for each width and precision. A fused one is two. */
unsigned int intel_fp_weight(struct lab_fp fp, uint64_t encoding)
{
	int width = fp.shape == LAB_SCALAR ? 0 : fp.shape - LAB_64_BITS;
	int bit = 2 * width + (fp.precision != LAB_DOUBLE);

	return extract64(encoding, 8 + bit, 1) << (fp.operation == LAB_FUSED);
}

static void make_up(struct x86_pmu *pmu, struct lab_rate *rate,
		    uint64_t encoding)
{
	const struct x86_extra *first = pmu->core->extras, *row = first;
	uint64_t extra = 0;

	while (row->msr && row->event != (uint16_t)encoding)
		row++;
	if (row->msr)
		extra = pmu->controls.extra[intel_extra_slot(pmu, row->msr)];
	/* Software may take either offcore register for the same event. */
	if (row == first + 1)
		encoding = deposit64(encoding, 0, 16, first->event);
	lab_rate_make_up(rate, encoding, extra);
}

void intel_choose_rate(struct x86_pmu *pmu, struct lab_rate *rate,
		       uint64_t encoding)
{
	const struct x86_core *core = pmu->core;

	if (lab_rate_look_up(rate, intel_architectural_events, encoding) ||
	    lab_rate_look_up(rate, core->events, encoding))
		return;
	if (core->slots &&
	    (encoding == EVENT_SLOTS || encoding == EVENT_FIXED_SLOTS))
		lab_rate_add(rate, LAB_STEPS,
			     core->slots * LAB_CYCLES_PER_STEP * LAB_ONE);
	else if (core->fp_weight && (encoding & ~UMASK) == EVENT_FP_ARITH)
		lab_rate_of_fp(rate, core->fp_weight, encoding);
	else
		make_up(pmu, rate, encoding);
}
