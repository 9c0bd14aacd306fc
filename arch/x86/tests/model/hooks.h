/* SPDX-License-Identifier: GPL-2.0 */
/* What qemu.patch makes QEMU's x86 target call. */
#ifndef LAB_X86_HOOKS_H
#define LAB_X86_HOOKS_H

void lab_x86_create(CPUState *cpu);
void lab_x86_halt(CPUState *cpu);

/* These take their operands from the guest's registers, and answer there. */
void lab_x86_cpuid(CPUState *cpu, uint32_t leaf, uint32_t subleaf);
void lab_x86_rdpmc(CPUState *cpu, uintptr_t host_pc);

/* False: the register is QEMU's business. */
bool lab_x86_rdmsr(CPUState *cpu, uintptr_t host_pc);
bool lab_x86_wrmsr(CPUState *cpu, uintptr_t host_pc);

#endif
