/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Reading one's own counters. A counter's number is part of the instruction
 * that reads it, so each has a stub, and each stub jumps to the next entry's.
 * A selector is the counter's number plus one; 33 is a stopped count, and 0
 * ends the list. The module's poll keeps every difference within 32 bits, so
 * no mask is needed.
 */

#include "arch.h"

#define STUB_SHIFT 5

	.macro	function name
	.globl	\name
	.type	\name, %function
\name:
	.endm

	/* x4 is at the previous entry's total, and x5 at the next value. */
	.macro	stub register
	.p2align STUB_SHIFT
	mrs	x9, \register
	ldp	x10, x11, [x4, #ENTRY_SIZE]!
	ldr	x13, [x4, #ENTRY_SIZE - ENTRY_TOTAL]
	sub	w9, w9, w11
	add	x9, x9, x10
	str	x9, [x5], #8
	add	x13, x6, x13, lsl #STUB_SHIFT
	br	x13
	.endm

	.text
	.p2align 6
function rawpmu_thread_read
	.cfi_startproc
.Lrestart:
	ldp	x2, x3, [x0, #DIRECT_THREAD]
	mrs	x4, tpidr_el0
	cmp	x2, x4
	b.ne	.Lslow
	ldp	x2, x4, [x0, #DIRECT_RSEQ]
	str	x4, [x2]
.Lbegin:
	ldp	w7, w8, [x3, #SLOT_SEQUENCE]
	cbz	w8, .Lslow
	ldr	x13, [x3, #SLOT_ENTRIES + ENTRY_SELECTOR]
	sub	x4, x3, #ENTRY_SIZE - SLOT_ENTRIES - ENTRY_TOTAL
	mov	x5, x1
	adr	x6, .Lstubs
	add	x13, x6, x13, lsl #STUB_SHIFT
	/* The caller's earlier instructions must be in the counts. */
	isb
	br	x13

	.p2align STUB_SHIFT
.Lstubs:
	ldr	w8, [x3, #SLOT_SEQUENCE]
	cmp	w7, w8
	b.eq	.Lend
	b	.Lrestart
	.irp	n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
	stub	pmevcntr\n\()_el0
	.endr
	.irp	n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30
	stub	pmevcntr\n\()_el0
	.endr
	stub	pmccntr_el0
	ldr	x9, [x4, #ENTRY_SIZE]!
	ldr	x13, [x4, #ENTRY_SIZE - ENTRY_TOTAL]
	str	x9, [x5], #8
	add	x13, x6, x13, lsl #STUB_SHIFT
	br	x13
.Lend:
	mov	w0, #0
	ret
.Lslow:
	b	thread_read_slow

	/* The kernel restarts only at code that follows glibc's signature. */
	.inst	0xd428bc00
.Labort:
	b	.Lrestart
	.cfi_endproc
	.size	rawpmu_thread_read, . - rawpmu_thread_read

function arch_thread_pointer
	mrs	x0, tpidr_el0
	ret

	/* The slot says all else, so the entry is just the sequence's bounds. */
function arch_read_entry
	adrp	x0, .Lsequence
	add	x0, x0, :lo12:.Lsequence
	ret

	.section .data.rel.ro, "aw"
	.balign	32
.Lsequence:
	.long	0, 0
	.quad	.Lbegin, .Lend - .Lbegin, .Labort

	.section .note.GNU-stack, "", %progbits
