/* SPDX-License-Identifier: GPL-2.0 */
/* Code whose number of instructions is known. See support.h. */

	.text
	.globl	known_loop, million_instructions, read_a_counter
known_loop:
	subs	x0, x0, #1
	b.ne	known_loop
	ret

million_instructions:
	ldr	x0, =499997
	nop
	bl	known_loop
	mov	x8, #93 /* exit, with the 0 that the loop left */
	svc	#0

read_a_counter:
	mrs	x0, pmccntr_el0
	ret

	.section .note.GNU-stack, "", %progbits
