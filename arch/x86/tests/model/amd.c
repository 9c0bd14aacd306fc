// SPDX-License-Identifier: GPL-2.0
/* The core PMU of AMD's Zen, with and without PerfMonV2. */
#include "qemu/osdep.h"
#include "cpu.h"
#include "lab/x86/x86.h"

#define MSR_DEBUG_CONTROL 0x1d9
#define MSR_MPERF_READ_ONLY 0xc00000e7
#define MSR_IRPERF 0xc00000e9
#define MSR_STATUS 0xc0000300
#define MSR_GLOBAL_CONTROL 0xc0000301
#define MSR_STATUS_CLEAR 0xc0000302
#define MSR_STATUS_SET 0xc0000303
#define MSR_LEGACY_SELECT 0xc0010000
#define MSR_LEGACY_COUNTER 0xc0010004
#define MSR_HARDWARE_CONFIG 0xc0010015
#define MSR_SELECT 0xc0010200
#define LEGACY_COUNTERS 4

#define SELECT_EVENT 0xf000000ffULL
#define SELECT_UMASK 0xff00ULL
#define SELECT_SVM_ONLY (BIT_ULL(40) | BIT_ULL(41))
#define SELECT_VALID                                                  \
	((UINT32_MAX & ~(SELECT_PIN | SELECT_ANY_THREAD)) | SELECT_EVENT | \
	 SELECT_SVM_ONLY)
#define DEBUG_VALID 0x3f
#define HWCR_COUNT_INSTRUCTIONS BIT_ULL(30)

#define EVENT_FLOPS 0x003
#define EVENT_MERGE SELECT_EVENT
#define MERGED_HIGH_BITS 16

static bool has_v2(const struct x86_pmu *pmu)
{
	return pmu->model->version >= 2;
}

static void cpuid(struct x86_pmu *pmu, uint32_t leaf, uint32_t subleaf,
		  struct x86_cpuid *out)
{
	switch (leaf) {
	case 0x80000001:
		out->ecx |= CPUID_EXT3_PERFCORE;
		break;
	case 0x80000007:
		out->edx |= BIT(10); /* read-only APERF and MPERF */
		break;
	case 0x80000008:
		out->ebx |= BIT(1) | BIT(4); /* IRPERF and RDPRU */
		out->edx |= (X86_APERF - X86_MPERF) << 16;
		break;
	case 0x80000022:
		if (has_v2(pmu))
			*out = (struct x86_cpuid){ 1, pmu->core->general };
		break;
	}
}

/* Does the odd counter above this one serve as its upper bits? */
static bool is_merged(const struct x86_pmu *pmu, int index)
{
	uint64_t merge = EVENT_MERGE | SELECT_ENABLE;

	return index % 2 == 0 &&
	       (pmu->controls.select[index + 1] & merge) == merge;
}

static struct x86_register counter(struct x86_pmu *pmu, uint32_t index)
{
	struct x86_register reg;

	if (index >= pmu->core->general)
		return X86_ABSENT;
	reg = x86_counter(pmu, index, X86_TRUNCATE);
	if (is_merged(pmu, index))
		reg.reads |= pmu->lab.counter[index + 1].value
			     << pmu->model->width;
	return reg;
}

static struct x86_register select_register(struct x86_pmu *pmu, int index)
{
	return x86_control(&pmu->controls.select[index], SELECT_VALID,
			   X86_STORE);
}

static struct x86_register v2_msr(struct x86_pmu *pmu, uint32_t msr)
{
	struct x86_controls *controls = &pmu->controls;

	switch (msr) {
	case MSR_STATUS:
		return x86_constant(controls->status);
	case MSR_GLOBAL_CONTROL:
		return x86_control(&controls->global, pmu->lab.general,
				   X86_STORE);
	case MSR_STATUS_CLEAR: /* Linux writes all ones to it. */
		return x86_control(&controls->status, UINT64_MAX, X86_CLEAR_BITS);
	case MSR_STATUS_SET:
		return x86_control(&controls->status, pmu->lab.general, X86_SET_BITS);
	}
	return X86_ABSENT;
}

static struct x86_register find_msr(struct x86_pmu *pmu, uint32_t msr)
{
	uint32_t pair = (msr - MSR_SELECT) / 2;

	if (pair < pmu->core->general)
		return msr % 2 ? counter(pmu, pair) : select_register(pmu, pair);
	if (msr - MSR_LEGACY_SELECT < LEGACY_COUNTERS)
		return select_register(pmu, msr - MSR_LEGACY_SELECT);
	if (msr - MSR_LEGACY_COUNTER < LEGACY_COUNTERS)
		return counter(pmu, msr - MSR_LEGACY_COUNTER);
	if (msr >= MSR_MPERF_READ_ONLY && msr <= MSR_IRPERF)
		return x86_counter(pmu, X86_MPERF + msr - MSR_MPERF_READ_ONLY,
				   X86_READ_ONLY);
	if (msr == MSR_HARDWARE_CONFIG)
		return x86_control(&pmu->hardware_config, UINT64_MAX,
				   X86_STORE);
	if (msr == MSR_DEBUG_CONTROL)
		return x86_control(&pmu->controls.debug, DEBUG_VALID,
				   X86_STORE);
	return has_v2(pmu) ? v2_msr(pmu, msr) : X86_ABSENT;
}

/* The umask has a bit for each operation. */
unsigned int zen_fp_weight(struct lab_fp fp, uint64_t encoding)
{
	return extract64(encoding, 8 + fp.operation, 1) * lab_fp_flops(fp);
}

/* Its top three bits may name one type; with no operation, all count. */
unsigned int zen5_fp_weight(struct lab_fp fp, uint64_t encoding)
{
	unsigned int wanted = extract64(encoding, 13, 3);
	unsigned int type = 2 * fp.precision + (fp.shape != LAB_SCALAR);

	if (wanted && wanted != type)
		return 0;
	if (wanted && !extract64(encoding, 8, LAB_FP_OPERATIONS))
		return lab_fp_flops(fp);
	return zen_fp_weight(fp, encoding);
}

static void run(struct x86_pmu *pmu, int index)
{
	uint64_t select = pmu->controls.select[index];
	uint64_t encoding = x86_encoding(select);
	/* The guest never enables SVM, without which those bits stop it. */
	bool enabled = pmu->controls.global & BIT_ULL(index) &&
		       !(select & SELECT_SVM_ONLY) &&
		       (select & SELECT_EVENT) != EVENT_MERGE;
	struct lab_rate *rate = x86_run(pmu, index, select, enabled);

	if (!rate || lab_rate_look_up(rate, pmu->core->events, encoding))
		return;
	/* Without its pair, the FLOP event gives a meaningless number. */
	if ((encoding & ~SELECT_UMASK) == EVENT_FLOPS && is_merged(pmu, index))
		lab_rate_of_fp(rate, pmu->core->fp_weight, encoding);
	else
		lab_rate_make_up(rate, encoding, 0);
}

static void configure(struct x86_pmu *pmu)
{
	for (int index = 0; index < pmu->core->general; index++)
		run(pmu, index);
	if (pmu->hardware_config & HWCR_COUNT_INSTRUCTIONS)
		lab_rate_add(lab_counter_run(&pmu->lab, X86_IRPERF,
					     LAB_ALL_LEVELS, false),
			     LAB_INSTRUCTIONS, LAB_ONE);
	else
		lab_counter_run(&pmu->lab, X86_IRPERF, 0, false);
}

static void overflow(struct x86_pmu *pmu, int index, uint64_t times)
{
	if (is_merged(pmu, index)) {
		uint64_t *high = &pmu->lab.counter[index + 1].value;
		uint64_t sum = extract64(*high, 0, MERGED_HIGH_BITS) + times;

		*high = extract64(sum, 0, MERGED_HIGH_BITS);
		if (*high == sum)
			return;
	}
	x86_flag_overflow(pmu, index);
}

const struct x86_vendor x86_amd = {
	.last_leaf = 0x10,
	.last_extended_leaf = 0x80000022,
	.cycles = 0x76,
	.mispredictions = 0xc3,
	.unknown_family = 0x1f,
	.unknown_model = 0x01,
	.cpuid = cpuid,
	.msr = find_msr,
	.rdpmc = counter,
	.configure = configure,
	.overflow = overflow,
};
