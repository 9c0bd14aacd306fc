// SPDX-License-Identifier: GPL-2.0
/* Decode as much of an A64 instruction as the tallies need. */
#include "qemu/osdep.h"
#include "cpu.h"
#include "exec/cpu_ldst.h"
#include "lab/tally.h"

/* A mask of zero ends a list. */
struct pattern {
	uint32_t mask, value;
	enum lab_fp_operation operation;
};

/* clang-format off */
static const struct pattern branches[] = {
	{ 0x7c000000, 0x14000000 },	/* b, bl */
	{ 0x7c000000, 0x34000000 },	/* cbz, tbz and their opposites */
	{ 0xff000000, 0x54000000 },	/* b.cond */
	{ 0xfe000000, 0xd6000000 },	/* br, blr, ret, eret */
	{}
};

static const struct pattern traps[] = {
	{ 0xffe0001c, 0xd4000000 },	/* svc, hvc, smc */
	{ 0xffffffff, 0xd503203f },	/* yield */
	{ 0xffffffdf, 0xd503205f },	/* wfe, wfi */
	{}
};

/* QEMU makes a compare-and-swap of these. */
static const struct pattern exclusive_stores[] = {
	{ 0x3fe00000, 0x08000000 },	/* stxr */
	{ 0xbfe00000, 0x88200000 },	/* stxp */
	{}
};

/* Bits 23:22 give the precision. */
static const struct pattern scalar_fp[] = {
	{ 0xff000000, 0x1f000000, LAB_FUSED },		/* fmadd and kin */
	{ 0xff207c00, 0x1e200800, LAB_MULTIPLY },	/* fmul, fnmul */
	{ 0xff20fc00, 0x1e201800, LAB_DIVIDE },		/* fdiv */
	{ 0xff3ffc00, 0x1e21c000, LAB_DIVIDE },		/* fsqrt */
	{ 0xff20ec00, 0x1e202800, LAB_ADD },		/* fadd, fsub */
	{ 0xff20cc00, 0x1e204800, LAB_ADD },		/* fmax, fmin */
	{}
};

/* Bit 22 gives the precision, and bit 28 makes a scalar of it. */
static const struct pattern vector_fp[] = {
	{ 0xbf20fc00, 0x0e20cc00, LAB_FUSED },		/* fmla, fmls */
	{ 0xaf80b400, 0x0f801000, LAB_FUSED },		/* ... by element */
	{ 0xbfa0fc00, 0x2e20dc00, LAB_MULTIPLY },	/* fmul */
	{ 0x8f80f400, 0x0f809000, LAB_MULTIPLY },	/* ... by element */
	{ 0xbfa0fc00, 0x2e20fc00, LAB_DIVIDE },		/* fdiv */
	{ 0xbfbffc00, 0x2ea1f800, LAB_DIVIDE },		/* fsqrt */
	{ 0x9f20fc00, 0x0e20d400, LAB_ADD },		/* fadd, fsub, faddp */
	{ 0xffbffc00, 0x7e30d800, LAB_ADD },		/* scalar faddp */
	{ 0x9f20fc00, 0x0e20c400, LAB_ADD },		/* fmaxnm, fminnm */
	{ 0x9f20fc00, 0x0e20f400, LAB_ADD },		/* fmax, fmin */
	{}
};
/* clang-format on */

static const struct pattern *match(const struct pattern *list, uint32_t code)
{
	for (; list->mask; list++)
		if ((code & list->mask) == list->value)
			return list;
	return NULL;
}

static bool is_fp(uint32_t code, struct lab_fp *fp)
{
	const struct pattern *found = match(scalar_fp, code);

	fp->precision = code & BIT(22) ? LAB_DOUBLE : LAB_SINGLE;
	fp->shape = LAB_SCALAR;
	if (found && code & BIT(23))
		fp->precision = LAB_HALF;
	if (!found && !(code & BIT(28)))
		fp->shape = code & BIT(30) ? LAB_128_BITS : LAB_64_BITS;
	if (!found)
		found = match(vector_fp, code);
	if (found)
		fp->operation = found->operation;
	return found;
}

void lab_arch_classify(CPUState *cpu, uint64_t pc, unsigned int length,
		       struct lab_instruction *instruction)
{
	uint32_t code;

	if (!is_a64(cpu->env_ptr) || length != sizeof(code))
		return;
	code = cpu_ldl_code(cpu->env_ptr, pc);
	instruction->branches = match(branches, code);
	instruction->traps = match(traps, code);
	instruction->is_fp = is_fp(code, &instruction->fp);
	if (match(exclusive_stores, code))
		instruction->loads = false;
}

/* With the flag clear, the exception comes in place of the instruction. */
bool lab_arch_is_single_step(CPUState *cpu, const char *helper)
{
	return ARM_CPU(cpu)->env.pstate & PSTATE_SS &&
	       !strcmp(helper, "exception_swstep");
}
