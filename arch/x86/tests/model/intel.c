// SPDX-License-Identifier: GPL-2.0
/* Intel's architectural performance monitoring, versions 3 to 6. */
#include "qemu/osdep.h"
#include "lab/x86/x86.h"

#define MSR_COUNTER 0xc1
#define MSR_SELECT 0x186
#define MSR_DEBUG_CONTROL 0x1d9
#define MSR_FIXED_COUNTER 0x309
#define MSR_METRICS 0x329
#define MSR_CAPABILITIES 0x345
#define MSR_FIXED_CONTROL 0x38d
#define MSR_STATUS 0x38e
#define MSR_GLOBAL_CONTROL 0x38f
#define MSR_STATUS_CLEAR 0x390
#define MSR_STATUS_SET 0x391
#define MSR_IN_USE 0x392
#define MSR_FULL_COUNTER 0x4c1
#define MSR_V6_GENERAL 0x1900
#define MSR_V6_FIXED 0x1980
#define V6_STRIDE 4

/* Further general counters have only their version 6 addresses. */
#define LEGACY_GENERAL 8

#define RDPMC_FIXED BIT(30)
#define RDPMC_METRICS BIT(29)

#define SELECT_V6_BITS (BIT_ULL(36) | MAKE_64BIT_MASK(40, 8))
#define STATUS_FROZEN BIT_ULL(59)
#define STATUS_CHANGED BIT_ULL(63)
#define STATUS_V3_FLAGS MAKE_64BIT_MASK(61, 3)
#define STATUS_V4_FLAGS (BIT_ULL(55) | MAKE_64BIT_MASK(58, 6))
#define IN_USE_INTERRUPT BIT_ULL(63)
#define DEBUG_FREEZE BIT_ULL(12)
#define DEBUG_VALID 0xffc3
#define CAPABLE_FULL_WIDTH BIT_ULL(13)
#define CAPABLE_METRICS BIT_ULL(15)

#define EVENT_FP_ARITH 0xc7

static const uint16_t fixed_events[] = { 0x00c0, 0x003c, 0x0300, 0x0400,
					 0x0073, 0x019c, 0x02c2 };

static bool has_fixed(const struct x86_pmu *pmu, uint32_t number)
{
	return number < ARRAY_SIZE(fixed_events) &&
	       pmu->core->fixed_mask & BIT(number);
}

static uint64_t enable_bits(const struct x86_pmu *pmu)
{
	return pmu->lab.general |
	       (uint64_t)pmu->core->fixed_mask << X86_FIRST_FIXED |
	       (pmu->core->metrics ? INTEL_METRICS_BIT : 0);
}

static uint64_t status_bits(const struct x86_pmu *pmu)
{
	return enable_bits(pmu) |
	       (pmu->model->version >= 4 ? STATUS_V4_FLAGS : STATUS_V3_FLAGS);
}

static uint64_t fixed_control_bits(const struct x86_pmu *pmu)
{
	uint64_t bits = 0;

	for (int number = 0; number < ARRAY_SIZE(fixed_events); number++)
		if (has_fixed(pmu, number))
			bits |= 0xfULL << (4 * number);
	return bits;
}

/* What a general counter's select would be, to count as this one does. */
static uint64_t fixed_select(const struct x86_pmu *pmu, int number)
{
	unsigned int control = extract64(pmu->controls.fixed, 4 * number, 4);

	return fixed_events[number] | SELECT_ENABLE |
	       (control & BIT(0) ? SELECT_KERNEL : 0) |
	       (control & BIT(1) ? SELECT_USER : 0) |
	       (control & BIT(2) ? SELECT_ANY_THREAD : 0) |
	       (control & BIT(3) ? SELECT_INTERRUPT : 0);
}

static uint64_t in_use(const struct x86_pmu *pmu)
{
	uint64_t bits = 0, selects = 0;

	for (int index = 0; index < pmu->core->general; index++) {
		selects |= pmu->controls.select[index];
		if (pmu->controls.select[index] & 0xff)
			bits |= BIT_ULL(index);
	}
	for (int number = 0; number < ARRAY_SIZE(fixed_events); number++) {
		selects |= fixed_select(pmu, number);
		if (fixed_select(pmu, number) & (SELECT_USER | SELECT_KERNEL))
			bits |= BIT_ULL(X86_FIRST_FIXED + number);
	}
	return bits | (selects & SELECT_INTERRUPT ? IN_USE_INTERRUPT : 0);
}

static struct x86_register select_register(struct x86_pmu *pmu, int index)
{
	uint64_t v6_bits = pmu->model->version >= 6 ? SELECT_V6_BITS : 0;

	return x86_control(&pmu->controls.select[index], UINT32_MAX | v6_bits,
			   X86_STORE);
}

static struct x86_register fixed_counter(struct x86_pmu *pmu, uint32_t number)
{
	if (!has_fixed(pmu, number))
		return X86_ABSENT;
	return x86_counter(pmu, X86_FIRST_FIXED + number, X86_STORE);
}

static struct x86_register v6_alias(struct x86_pmu *pmu, uint32_t msr)
{
	uint32_t index = (msr - MSR_V6_GENERAL) / V6_STRIDE;

	if (index < pmu->core->general && msr % V6_STRIDE == 1)
		return select_register(pmu, index);
	if (msr % V6_STRIDE)
		return X86_ABSENT;
	if (index < pmu->core->general)
		return x86_counter(pmu, index, X86_STORE);
	return fixed_counter(pmu, (msr - MSR_V6_FIXED) / V6_STRIDE);
}

/* The first row for an MSR holds its value. -1: there is no such MSR. */
static int extra_slot(const struct x86_pmu *pmu, uint32_t msr)
{
	for (int slot = 0; pmu->core->extras[slot].msr; slot++)
		if (pmu->core->extras[slot].msr == msr)
			return slot;
	return -1;
}

static struct x86_register counter_msr(struct x86_pmu *pmu, uint32_t msr)
{
	unsigned int legacy = MIN(pmu->core->general, LEGACY_GENERAL);
	int slot = extra_slot(pmu, msr);

	if (slot >= 0)
		return x86_control(&pmu->controls.extra[slot],
				   pmu->core->extras[slot].valid, X86_STORE);
	if (msr - MSR_SELECT < legacy)
		return select_register(pmu, msr - MSR_SELECT);
	if (msr - MSR_COUNTER < legacy)
		return x86_counter(pmu, msr - MSR_COUNTER, X86_SIGN_EXTEND);
	if (msr - MSR_FULL_COUNTER < legacy && !lab_faults.no_full_width.on)
		return x86_counter(pmu, msr - MSR_FULL_COUNTER, X86_STORE);
	if (msr >= MSR_V6_GENERAL && pmu->model->version >= 6)
		return v6_alias(pmu, msr);
	return fixed_counter(pmu, msr - MSR_FIXED_COUNTER);
}

static uint64_t capabilities(const struct x86_pmu *pmu)
{
	return (lab_faults.no_full_width.on ? 0 : CAPABLE_FULL_WIDTH) |
	       (pmu->core->metrics ? CAPABLE_METRICS : 0);
}

static struct x86_register find_msr(struct x86_pmu *pmu, uint32_t msr)
{
	struct x86_controls *controls = &pmu->controls;
	bool has_v4 = pmu->model->version >= 4;

	intel_update_metrics(pmu);
	switch (msr) {
	case MSR_DEBUG_CONTROL:
		return x86_control(&controls->debug, DEBUG_VALID, X86_STORE);
	case MSR_METRICS:
		return intel_metrics(pmu);
	case MSR_CAPABILITIES:
		return x86_constant(capabilities(pmu));
	case MSR_FIXED_CONTROL:
		return x86_control(&controls->fixed, fixed_control_bits(pmu),
				   X86_STORE);
	case MSR_STATUS:
		return x86_constant(controls->status);
	case MSR_GLOBAL_CONTROL:
		return x86_control(&controls->global, enable_bits(pmu),
				   X86_STORE);
	case MSR_STATUS_CLEAR:
		return x86_control(&controls->status, status_bits(pmu),
				   X86_CLEAR_BITS);
	case MSR_STATUS_SET:
		if (!has_v4)
			return X86_ABSENT;
		return x86_control(&controls->status,
				   status_bits(pmu) & ~STATUS_CHANGED,
				   X86_SET_BITS);
	case MSR_IN_USE:
		return has_v4 ? x86_constant(in_use(pmu)) : X86_ABSENT;
	}
	return counter_msr(pmu, msr);
}

static struct x86_register rdpmc(struct x86_pmu *pmu, uint32_t index)
{
	if (index < pmu->core->general)
		return x86_counter(pmu, index, X86_READ_ONLY);
	if (index == RDPMC_METRICS)
		return intel_metrics(pmu);
	return fixed_counter(pmu, index - RDPMC_FIXED);
}

/* The umask has a bit for each width and precision. A fused one is two. */
unsigned int intel_fp_weight(struct lab_fp fp, uint64_t encoding)
{
	int width = fp.shape == LAB_SCALAR ? 0 : fp.shape - LAB_64_BITS;

	if (!extract64(encoding, 8 + 2 * width + (fp.precision != LAB_DOUBLE),
		       1))
		return 0;
	return fp.operation == LAB_FUSED ? 2 : 1;
}

static void choose_rate(struct x86_pmu *pmu, struct lab_rate *rate,
			uint64_t encoding)
{
	const struct x86_core *core = pmu->core;
	uint64_t extra = 0;

	if (lab_rate_look_up(rate, core->events, encoding))
		return;
	if (core->fp_weight && (encoding & ~0xff00) == EVENT_FP_ARITH) {
		lab_rate_of_fp(rate, core->fp_weight, encoding);
		return;
	}
	for (const struct x86_extra *row = core->extras; row->msr; row++) {
		if (row->event != (uint16_t)encoding)
			continue;
		extra = pmu->controls.extra[extra_slot(pmu, row->msr)];
		/* Software may take either offcore register for one event. */
		if (row == &core->extras[1])
			encoding = deposit64(encoding, 0, 16, row[-1].event);
		break;
	}
	lab_rate_make_up(rate, encoding, extra);
}

static void run(struct x86_pmu *pmu, int index, uint64_t select)
{
	bool enabled = pmu->controls.global & BIT_ULL(index) &&
		       !(pmu->controls.status & STATUS_FROZEN);
	struct lab_rate *rate;

	if (pmu->model->version >= 5)
		select &= ~SELECT_ANY_THREAD;
	rate = x86_run(pmu, index, select, enabled);
	if (rate)
		choose_rate(pmu, rate, x86_encoding(select));
}

static void configure(struct x86_pmu *pmu)
{
	for (int index = 0; index < pmu->core->general; index++)
		run(pmu, index, pmu->controls.select[index]);
	for (int number = 0; number < ARRAY_SIZE(fixed_events); number++)
		run(pmu, X86_FIRST_FIXED + number, fixed_select(pmu, number));
}

static void freeze(struct x86_pmu *pmu)
{
	if (!(pmu->controls.debug & DEBUG_FREEZE))
		return;
	if (pmu->model->version >= 4)
		pmu->controls.status |= STATUS_FROZEN;
	else
		pmu->controls.global = 0;
	configure(pmu);
}

static void overflow(struct x86_pmu *pmu, int index, uint64_t times)
{
	x86_flag_overflow(pmu, index);
}

const struct x86_vendor x86_intel = {
	.last_leaf = 0x23,
	.last_extended_leaf = 0x80000008,
	.cycles = 0x3c,
	.mispredictions = 0xc5,
	.unknown_family = 6,
	.unknown_model = 0xfa,
	.masks_lvt = true,
	.cpuid = intel_cpuid,
	.msr = find_msr,
	.rdpmc = rdpmc,
	.configure = configure,
	.overflow = overflow,
	.interrupt = freeze,
};
