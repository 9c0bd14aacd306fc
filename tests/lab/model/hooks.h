/* SPDX-License-Identifier: GPL-2.0 */
/* What qemu.patch makes QEMU call, on every architecture. */
#ifndef LAB_HOOKS_H
#define LAB_HOOKS_H

struct DisasContextBase;

/* A block was translated: make it tally what it executes. */
void lab_instrument(CPUState *cpu, const struct DisasContextBase *block);

/* A block is about to run. False: look it up again, shorter. */
bool lab_admit(CPUState *cpu, const TranslationBlock *block);

/* The instructions that a vCPU may run before the next one has its turn. */
int64_t lab_turn_length(int64_t until_timer);
bool lab_turn_must_wait(void);

#endif
