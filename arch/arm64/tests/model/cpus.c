// SPDX-License-Identifier: GPL-2.0
/* The arm64 CPUs and their events, as data. */
#include "qemu/osdep.h"
#include "lab/arm64/arm64.h"

#define ASE_SPEC 0x74
#define VFP_SPEC 0x75
#define FP_FIXED_OPS_SPEC 0x80c1

/* Common events are 0x00 to 0x3f and, with this bit, 0x4000 to 0x403f. */
#define EXTENDED 0x4000

/* clang-format off */
const struct arm64_model arm64_models[] = {
	{ "n1", "arm,neoverse-n1", 0x414fd0c1, PMU_V3_1, 6,
	  { 0x0000000f7fff0f3f, 0x0000000000f2ae7f } },
	{ "n2", "arm,neoverse-n2", 0x410fd493, PMU_V3_5, 6,
	  { 0x0f0f1a7f7fff0f3f, 0x00000077fef2ae7f } },
	/* Its list of common events is a guess. */
	{ "thunderx2", "cavium,thunder2", 0x431f0af1, PMU_V3_1, 6,
	  { 0x000000007bffffff, 0x000000000001e07f } },
	{}
};

/* QEMU does not speculate, so what is speculated is what retires. */
static const struct lab_event events[] = {
	{ 0x06, LAB_LOADS, 1 },				/* LD_RETIRED */
	{ 0x07, LAB_STORES, 1 },			/* ST_RETIRED */
	{ 0x08, LAB_INSTRUCTIONS, 1 },			/* INST_RETIRED */
	{ 0x0c, LAB_BRANCHES, 1 },			/* PC_WRITE_RETIRED */
	{ 0x11, LAB_STEPS, LAB_CYCLES_PER_STEP },	/* CPU_CYCLES */
	{ 0x21, LAB_BRANCHES, 1 },			/* BR_RETIRED */
	{ 0x70, LAB_LOADS, 1 },				/* LD_SPEC */
	{ 0x71, LAB_STORES, 1 },			/* ST_SPEC */
	{ 0x72, LAB_LOADS, 1 },				/* LDST_SPEC */
	{ 0x72, LAB_STORES, 1 },
	{}
};
/* clang-format on */

static unsigned int fp_weight(struct lab_fp fp, uint64_t event)
{
	if (event == FP_FIXED_OPS_SPEC)
		return lab_fp_flops(fp);
	return (event == VFP_SPEC) == (fp.shape == LAB_SCALAR);
}

static bool is_implemented(const struct arm64_model *model, uint64_t event)
{
	int bit = event % 32 + (event & EXTENDED ? 32 : 0);

	if ((event & ~EXTENDED) >= 64)
		return true;
	return extract64(model->common_events[event / 32 % 2], bit, 1);
}

void arm64_choose_rate(const struct arm64_model *model, struct lab_rate *rate,
		       uint64_t event)
{
	if (!is_implemented(model, event) ||
	    lab_rate_look_up(rate, events, event))
		return;
	if (event == ASE_SPEC || event == VFP_SPEC ||
	    (event == FP_FIXED_OPS_SPEC && model->version >= PMU_V3_5))
		lab_rate_of_fp(rate, fp_weight, event);
	else
		lab_rate_make_up(rate, event, 0);
}
