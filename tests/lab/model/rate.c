// SPDX-License-Identifier: GPL-2.0
#include "qemu/osdep.h"
#include "qemu/bitops.h"
#include "qemu/xxhash.h"
#include "lab/faults.h"
#include "lab/rate.h"

#define SLOWEST (LAB_ONE / 16)

QEMU_BUILD_BUG_ON(LAB_TALLIES > 64);

void lab_rate_add(struct lab_rate *rate, enum lab_tally tally, uint64_t weight)
{
	if (!weight)
		return;
	rate->tallies |= BIT_ULL(tally);
	rate->weight[tally] = weight;
	/* An instruction is of one floating-point kind at most. */
	if (tally >= LAB_FIRST_FP)
		rate->most_per_step = MAX(rate->most_per_step, weight);
	else
		rate->most_per_step += weight;
}

bool lab_rate_look_up(struct lab_rate *rate, const struct lab_event *events,
		      uint64_t encoding)
{
	for (; events->weight; events++)
		if (events->encoding == encoding)
			lab_rate_add(rate, events->tally,
				     events->weight * LAB_ONE);
	return rate->tallies;
}

void lab_rate_of_fp(struct lab_rate *rate, lab_fp_weight *weight,
		    uint64_t encoding)
{
	for (int kind = 0; kind < LAB_FP_KINDS; kind++) {
		struct lab_fp fp = {
			.operation = kind / LAB_FP_SHAPES / LAB_FP_PRECISIONS,
			.precision = kind / LAB_FP_SHAPES % LAB_FP_PRECISIONS,
			.shape = kind % LAB_FP_SHAPES,
		};

		lab_rate_add(rate, lab_fp_tally(fp),
			     weight(fp, encoding) * LAB_ONE);
	}
}

/* Between 1/16 and 1 for each step, and any changed bit changes it. */
void lab_rate_make_up(struct lab_rate *rate, uint64_t encoding, uint64_t extra)
{
	uint32_t hash = qemu_xxhash4(encoding, extra);
	uint64_t weight = SLOWEST + hash % (LAB_ONE - SLOWEST);

	lab_rate_add(rate, LAB_STEPS, weight * MAX(lab_faults.fast.value, 1));
}

bool lab_rate_is_cycles(const struct lab_rate *rate)
{
	return rate->tallies == BIT_ULL(LAB_STEPS) &&
	       rate->weight[LAB_STEPS] == LAB_CYCLES_PER_STEP * LAB_ONE;
}

uint64_t lab_rate_apply(const struct lab_rate *rate, const uint64_t *tallies)
{
	uint64_t sum = 0;

	for (uint64_t left = rate->tallies; left; left &= left - 1)
		sum += rate->weight[ctz64(left)] * tallies[ctz64(left)];
	return sum;
}

unsigned int lab_fp_flops(struct lab_fp fp)
{
	unsigned int lanes = 1;

	if (fp.shape != LAB_SCALAR)
		lanes = (32 << fp.shape) / (16 << fp.precision);
	return fp.operation == LAB_FUSED ? 2 * lanes : lanes;
}
