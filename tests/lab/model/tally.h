/* SPDX-License-Identifier: GPL-2.0 */
/* What translated code really counts as it runs. */
#ifndef LAB_TALLY_H
#define LAB_TALLY_H

enum lab_level { LAB_KERNEL, LAB_USER, LAB_LEVELS };

enum lab_fp_operation { LAB_ADD, LAB_MULTIPLY, LAB_DIVIDE, LAB_FUSED };
enum lab_fp_precision { LAB_HALF, LAB_SINGLE, LAB_DOUBLE };
enum lab_fp_shape { LAB_SCALAR, LAB_64_BITS, LAB_128_BITS, LAB_256_BITS };

#define LAB_FP_OPERATIONS 4
#define LAB_FP_PRECISIONS 3
#define LAB_FP_SHAPES 4
#define LAB_FP_KINDS (LAB_FP_OPERATIONS * LAB_FP_PRECISIONS * LAB_FP_SHAPES)

struct lab_fp {
	enum lab_fp_operation operation;
	enum lab_fp_precision precision;
	enum lab_fp_shape shape;
};

enum lab_tally {
	/* An instruction, or one more round of one that repeats: 1 ns. */
	LAB_STEPS,
	LAB_BRANCHES,
	LAB_LOADS,
	LAB_STORES,
	LAB_PACKED_TALLIES,
	LAB_REPEATS = LAB_PACKED_TALLIES,
	LAB_INSTRUCTIONS,
	LAB_FIRST_FP,
	LAB_TALLIES = LAB_FIRST_FP + LAB_FP_KINDS
};

/*
 * The frequent tallies share a word, so that one addition serves them all.
 * No field can overflow: under icount, QEMU leaves translated code at least
 * once in 65,535 steps, and lab_admit() then empties the word.
 */
#define LAB_PACKED_BITS 16

/* What has run since the counters last caught up. vCPUs take turns. */
extern struct lab_executed {
	uint64_t packed[LAB_LEVELS];
	uint64_t each[LAB_LEVELS][LAB_TALLIES];
} lab_executed;

struct lab_instruction {
	bool loads, stores, branches;
	/* It ends by raising an exception, yet it retires. */
	bool traps;
	/* It retires at its first exit; the others lead back to it. */
	bool repeats;
	bool is_fp;
	struct lab_fp fp;
};

static inline enum lab_tally lab_fp_tally(struct lab_fp fp)
{
	int kind = fp.operation * LAB_FP_PRECISIONS + fp.precision;

	return LAB_FIRST_FP + kind * LAB_FP_SHAPES + fp.shape;
}

/* Each architecture provides these. Loads and stores arrive filled in. */
void lab_arch_classify(CPUState *cpu, uint64_t pc, unsigned int length,
		       struct lab_instruction *instruction);
bool lab_arch_is_single_step(CPUState *cpu, const char *helper);
enum lab_level lab_arch_level(CPUState *cpu);

#endif
