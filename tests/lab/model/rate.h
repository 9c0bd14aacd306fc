/* SPDX-License-Identifier: GPL-2.0 */
/* How fast an event advances: a weighted sum of tallies. */
#ifndef LAB_RATE_H
#define LAB_RATE_H

#include "lab/tally.h"

#define LAB_FRACTION_BITS 24
#define LAB_ONE BIT_ULL(LAB_FRACTION_BITS)

/* Not 1, so that cycles cannot pass for instructions. */
#define LAB_CYCLES_PER_STEP 2

struct lab_rate {
	uint64_t tallies; /* a bit for each weight that is set */
	uint64_t weight[LAB_TALLIES];
	uint64_t most_per_step;
};

/* A really counted event. Rows with one encoding add up; weight 0 ends. */
struct lab_event {
	uint64_t encoding;
	enum lab_tally tally;
	unsigned int weight;
};

/* How many events an instruction of this kind is. */
typedef unsigned int lab_fp_weight(struct lab_fp fp, uint64_t encoding);

void lab_rate_add(struct lab_rate *rate, enum lab_tally tally, uint64_t weight);
bool lab_rate_look_up(struct lab_rate *rate, const struct lab_event *events,
		      uint64_t encoding);
void lab_rate_of_fp(struct lab_rate *rate, lab_fp_weight *weight,
		    uint64_t encoding);
void lab_rate_make_up(struct lab_rate *rate, uint64_t encoding, uint64_t extra);
bool lab_rate_is_cycles(const struct lab_rate *rate);

/* The events in these tallies, in units of 1 / LAB_ONE. */
uint64_t lab_rate_apply(const struct lab_rate *rate, const uint64_t *tallies);

/* The arithmetic operations in one instruction. */
unsigned int lab_fp_flops(struct lab_fp fp);

#endif
