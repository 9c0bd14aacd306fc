/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Reading one's own counters. The usual case, a few that rdpmc reads, enters
 * unrolled code at the last of them. A loop serves the rest.
 */

#include <cet.h>

#include "arch.h"

#define UNROLLED 12
#define SELECT_TSC_BIT 0 /* of the selector's upper half */
#define SELECT_RDPRU_BIT 1
#define SLOT_SIZE 0

	.macro	function name
	.globl	\name
	.type	\name, @function
\name:
	_CET_ENDBR
	.endm

	/* The register's value is in edx:eax. */
	.macro	store entry, base, value
	shl	$32, %rdx
	or	%rdx, %rax
	sub	\entry + ENTRY_BASE(\base), %rax
	and	\entry + ENTRY_MASK(\base), %rax
	add	\entry + ENTRY_TOTAL(\base), %rax
	mov	%rax, \value
	.endm

	.text
	.p2align 6
function rawpmu_thread_read
	.cfi_startproc
.Lrestart:
	mov	%fs:0, %rax
	cmp	%rax, DIRECT_THREAD(%rdi)
	jne	.Lslow
	mov	DIRECT_SLOT(%rdi), %r8
	mov	DIRECT_RSEQ(%rdi), %rcx
	lea	.Lsequence(%rip), %rax
	mov	%rax, (%rcx)
.Lbegin:
	/* One load gives the sequence and, above it, the direct flag. */
	mov	SLOT_SEQUENCE(%r8), %r9
	bt	$32, %r9
	jnc	.Lslow
	/* The caller's earlier instructions must be in the counts. */
	lfence
	notrack jmp *DIRECT_ENTRY(%rdi)

	.globl	x86_read_anything
	.hidden	x86_read_anything
x86_read_anything:
	mov	SLOT_SIZE(%r8), %r10d
	add	%r8, %r10
.Lnext:
	sub	$ENTRY_SIZE, %r10
	mov	ENTRY_SELECTOR(%r10), %ecx
	testb	$1 << SELECT_TSC_BIT, ENTRY_SELECTOR + 4(%r10)
	jnz	.Ltsc
	testb	$1 << SELECT_RDPRU_BIT, ENTRY_SELECTOR + 4(%r10)
	jnz	.Lrdpru
	rdpmc
	jmp	.Lstore
.Ltsc:
	rdtsc
	jmp	.Lstore
.Lrdpru:
	.byte	0x0f, 0x01, 0xfd
.Lstore:
	lea	-SLOT_ENTRIES(%r10), %r11
	sub	%r8, %r11
	shr	$2, %r11
	store	0, %r10, "(%rsi, %r11)"
	test	%r11, %r11
	jnz	.Lnext
	jmp	.Lread0

	.irp	n, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1
.Lread\n:
	mov	SLOT_ENTRIES + (\n - 1) * ENTRY_SIZE + ENTRY_SELECTOR(%r8), %ecx
	rdpmc
	store	(SLOT_ENTRIES+(\n-1)*ENTRY_SIZE), %r8, (\n-1)*8(%rsi)
	.endr
.Lread0:
	cmp	SLOT_SEQUENCE(%r8), %r9
	jne	.Lrestart
.Lend:
	xor	%eax, %eax
	ret
.Lslow:
	jmp	thread_read_slow@PLT

	/* The kernel restarts only at code that follows glibc's signature. */
	.byte	0x0f, 0xb9, 0x3d
	.long	0x53053053
.Labort:
	jmp	.Lrestart
	.cfi_endproc
	.size	rawpmu_thread_read, . - rawpmu_thread_read

function arch_thread_pointer
	mov	%fs:0, %rax
	ret

	.section .data.rel.ro, "aw"
	.balign	32
.Lsequence:
	.long	0, 0
	.quad	.Lbegin, .Lend - .Lbegin, .Labort

	.globl	x86_read_counters, x86_read_counters_max
x86_read_counters:
	.quad	0
	.irp	n, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
	.quad	.Lread\n
	.endr
x86_read_counters_max:
	.quad	UNROLLED

	.section .note.GNU-stack, "", @progbits
