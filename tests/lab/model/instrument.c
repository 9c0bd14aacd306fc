// SPDX-License-Identifier: GPL-2.0
/*
 * Add the tallies to a block of translated code.
 *
 * An instruction counts once it is past the point where it could fault. So
 * what earlier instructions owe is added before anything that can fault or
 * read a counter, and the rest at the block's exits. Nothing is ever undone,
 * and a run of plain arithmetic costs one addition.
 */
#include "qemu/osdep.h"
#include "cpu.h"
#include "tcg/tcg-op.h"
#include "tcg/tcg-internal.h"
#include "exec/translator.h"
#include "lab/hooks.h"
#include "lab/tally.h"

struct pass {
	CPUState *cpu;
	const DisasContextBase *block;
	enum lab_level level;
	TCGv_i64 sum;
	/* Packed tallies of finished instructions, not added yet. */
	uint64_t owed;
};

static void add_before(struct pass *pass, TCGOp *place, uint64_t *tally,
		       uint64_t amount)
{
	TCGv_ptr base = tcg_constant_ptr(&lab_executed);
	ptrdiff_t offset = (char *)tally - (char *)&lab_executed;
	TCGOp *last = tcg_last_op(), *op;

	if (!amount)
		return;
	tcg_gen_ld_i64(pass->sum, base, offset);
	tcg_gen_addi_i64(pass->sum, pass->sum, amount);
	tcg_gen_st_i64(pass->sum, base, offset);
	while ((op = QTAILQ_NEXT(last, link))) {
		QTAILQ_REMOVE(&tcg_ctx->ops, op, link);
		QTAILQ_INSERT_BEFORE(place, op, link);
	}
}

static void add_packed(struct pass *pass, TCGOp *place, uint64_t amount)
{
	add_before(pass, place, &lab_executed.packed[pass->level], amount);
}

static void add_one(struct pass *pass, TCGOp *place, enum lab_tally tally)
{
	add_before(pass, place, &lab_executed.each[pass->level][tally], 1);
}

static uint64_t field(enum lab_tally tally, bool counts)
{
	return (uint64_t)counts << (tally * LAB_PACKED_BITS);
}

static uint64_t packed(const struct lab_instruction *instruction)
{
	return field(LAB_STEPS, true) |
	       field(LAB_BRANCHES, instruction->branches) |
	       field(LAB_LOADS, instruction->loads) |
	       field(LAB_STORES, instruction->stores);
}

static bool is_load(TCGOp *op)
{
	return op->opc == INDEX_op_qemu_ld_i32 ||
	       op->opc == INDEX_op_qemu_ld_i64;
}

static bool is_store(TCGOp *op)
{
	return op->opc == INDEX_op_qemu_st_i32 ||
	       op->opc == INDEX_op_qemu_st8_i32 ||
	       op->opc == INDEX_op_qemu_st_i64;
}

/* Does a finished instruction leave the block here? */
static bool is_exit(struct pass *pass, TCGOp *op)
{
	const char *helper;

	if (op->opc == INDEX_op_goto_tb)
		return true;
	/* With an argument, it is the tail of a goto_tb. */
	if (op->opc == INDEX_op_exit_tb)
		return !op->args[0];
	if (op->opc != INDEX_op_call)
		return false;
	helper = tcg_call_info(op)->name;
	return !strcmp(helper, "lookup_tb_ptr") ||
	       lab_arch_is_single_step(pass->cpu, helper);
}

static bool may_fault(struct pass *pass, TCGOp *op)
{
	if (op->opc == INDEX_op_call)
		return !is_exit(pass, op) &&
		       !(tcg_call_flags(op) & TCG_CALL_NO_SIDE_EFFECTS);
	return is_load(op) || is_store(op);
}

#define for_each_op(op, first, end) \
	for (op = first; op != end; op = QTAILQ_NEXT(op, link))

/* The start of the first instruction at or after op; NULL if none is. */
static TCGOp *find_start(TCGOp *op)
{
	while (op && op->opc != INDEX_op_insn_start)
		op = QTAILQ_NEXT(op, link);
	return op;
}

static uint64_t address(struct pass *pass, TCGOp *start)
{
	if (!start)
		return pass->block->pc_next;
	return (pass->block->pc_first & TARGET_PAGE_MASK) |
	       (tcg_get_insn_start_param(start, 0) & ~TARGET_PAGE_MASK);
}

static void retire(struct pass *pass, TCGOp *place,
		   const struct lab_instruction *instruction)
{
	add_packed(pass, place, pass->owed + packed(instruction));
	if (instruction->is_fp)
		add_one(pass, place, lab_fp_tally(instruction->fp));
}

static void tally_exits(struct pass *pass, TCGOp *first, TCGOp *end,
			const struct lab_instruction *instruction)
{
	bool is_first = true;
	TCGOp *op;

	for_each_op(op, first, end) {
		if (!is_exit(pass, op))
			continue;
		if (is_first || !instruction->repeats) {
			retire(pass, op, instruction);
		} else {
			add_packed(pass, op,
				   pass->owed + field(LAB_STEPS, true));
			add_one(pass, op, LAB_REPEATS);
		}
		is_first = false;
	}
}

static void tally_instruction(struct pass *pass, TCGOp *start, TCGOp *end)
{
	TCGOp *first = QTAILQ_NEXT(start, link), *op;
	struct lab_instruction instruction = {};
	uint64_t pc = address(pass, start);
	bool faults = false;

	for_each_op(op, first, end) {
		instruction.loads |= is_load(op);
		instruction.stores |= is_store(op);
		faults |= may_fault(pass, op);
	}
	lab_arch_classify(pass->cpu, pc, address(pass, end) - pc, &instruction);
	if (instruction.traps) {
		retire(pass, start, &instruction);
		pass->owed = 0;
		return;
	}
	if (faults) {
		add_packed(pass, start, pass->owed);
		pass->owed = 0;
	}
	tally_exits(pass, first, end, &instruction);
	pass->owed += packed(&instruction);
	if (end && instruction.is_fp)
		add_one(pass, end, lab_fp_tally(instruction.fp));
}

void lab_instrument(CPUState *cpu, const DisasContextBase *block)
{
	struct pass pass = { cpu, block, lab_arch_level(cpu) };
	TCGOp *start = find_start(QTAILQ_FIRST(&tcg_ctx->ops));

	/* A temporary that is free by now may be in use where we insert. */
	memset(tcg_ctx->free_temps, 0, sizeof(tcg_ctx->free_temps));
	pass.sum = tcg_temp_new_i64();
	while (start) {
		TCGOp *end = find_start(QTAILQ_NEXT(start, link));

		tally_instruction(&pass, start, end);
		start = end;
	}
	tcg_temp_free_i64(pass.sum);
}
