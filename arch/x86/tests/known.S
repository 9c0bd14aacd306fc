/* SPDX-License-Identifier: GPL-2.0 */
/* Code whose number of instructions is known. See support.h. */

	.text
	.globl	known_loop, million_instructions, read_a_counter
known_loop:
	dec	%rdi
	jnz	known_loop
	ret

million_instructions:
	mov	$499997, %edi
	nop
	call	known_loop
	mov	$60, %eax /* exit, with the 0 that the loop left */
	syscall

read_a_counter:
	/* Intel's fixed counter for cycles, or AMD's second highest. */
	push	%rbx
	xor	%eax, %eax
	cpuid
	cmp	$0x756e6547, %ebx
	pop	%rbx
	mov	$0x40000001, %ecx
	mov	$4, %eax
	cmovne	%eax, %ecx
	rdpmc
	ret

	.section .note.GNU-stack, "", @progbits
