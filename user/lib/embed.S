/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The data files, as they are. The index holds offsets, so that the loader has
 * nothing to relocate and touches no page of this.
 */

	.macro	embed name, path
	.subsection 0
	.4byte	1f - data_index, 2f - data_index, 3f - 2f
	.subsection 1
1:	.asciz	"\name"
	.subsection 2
2:	.incbin	"\path"
3:	.byte	0
	.endm

	.section .rodata
	.balign	4
	.globl	data_index
	.hidden	data_index
data_index:
#include "data_files.h"
	.subsection 0
	.4byte	0, 0, 0

	.section .note.GNU-stack, "", %progbits
