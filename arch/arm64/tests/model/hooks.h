/* SPDX-License-Identifier: GPL-2.0 */
/* What qemu.patch makes QEMU's Arm target call. */
#ifndef LAB_ARM64_HOOKS_H
#define LAB_ARM64_HOOKS_H

/* Before and after QEMU derives the system registers from the CPU's IDs. */
void lab_arm64_create(CPUState *cpu);
void lab_arm64_take_registers(CPUState *cpu);

/* False: the firmware call is QEMU's business. */
bool lab_arm64_psci(CPUState *cpu);

void lab_arm64_describe_idle(void *fdt);

#endif
