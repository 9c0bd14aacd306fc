/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The x86 PMU registers. A hypervisor can make any of them fault, so no access
 * here can reach the kernel log: a failed read gives 0, and a failed write
 * shows when the register is next checked.
 */
#ifndef RAWPMU_X86_REGS_H
#define RAWPMU_X86_REGS_H

#include <linux/bits.h>
#include <linux/types.h>

#include <asm/asm.h>

#define SELECT_USER BIT_ULL(16)
#define SELECT_KERNEL BIT_ULL(17)
#define SELECT_EDGE BIT_ULL(18)
#define SELECT_ENABLE BIT_ULL(22)
#define SELECT_INVERT BIT_ULL(23)
#define SELECT_THRESHOLD GENMASK_ULL(31, 24)
#define SELECT_EVENT_BITS \
	(GENMASK_ULL(15, 0) | SELECT_EDGE | SELECT_INVERT | SELECT_THRESHOLD)

#define MPERF_MSR 0xe7
#define APERF_MSR 0xe8

#define INTEL_COUNT_MSR 0xc1
#define INTEL_SELECT_MSR 0x186
#define INTEL_OFFCORE_MSR 0x1a6
#define INTEL_FIXED_COUNT_MSR 0x309
#define INTEL_METRICS_MSR 0x329
#define INTEL_CAPABILITIES_MSR 0x345
#define INTEL_FIXED_CONTROL_MSR 0x38d
#define INTEL_GLOBAL_MSR 0x38f
#define INTEL_STATUS_CLEAR_MSR 0x390
#define INTEL_LOAD_LATENCY_MSR 0x3f6
#define INTEL_FRONT_END_MSR 0x3f7
#define INTEL_WIDE_COUNT_MSR 0x4c1
#define INTEL_V6_COUNT_MSR 0x1900
#define INTEL_V6_SELECT_MSR 0x1901
#define INTEL_V6_FIXED_COUNT_MSR 0x1980
#define INTEL_V6_STRIDE 4

#define INTEL_SELECT_EQUAL BIT_ULL(36)
#define INTEL_SELECT_UMASK2 GENMASK_ULL(47, 40)
#define INTEL_CAN_WRITE_WIDE BIT_ULL(13)
#define INTEL_HAS_METRICS BIT_ULL(15)

#define FIXED_KERNEL BIT(0)
#define FIXED_USER BIT(1)
#define FIXED_ANY_THREAD BIT(2)
#define FIXED_FIELD 0xfULL
#define FIXED_FIELD_BITS 4

#define RDPMC_METRICS BIT(29)
#define RDPMC_FIXED BIT(30)

#define AMD_STATUS_CLEAR_MSR 0xc0000302
#define AMD_GLOBAL_MSR 0xc0000301
#define AMD_SELECT_MSR 0xc0010200
#define AMD_COUNT_MSR 0xc0010201
#define AMD_STRIDE 2

#define RDPRU_MPERF 0
#define RDPRU_APERF 1

/* Evaluates to whether @instruction, which fills edx:eax, did not fault. */
#define GUARDED_READ(instruction, index, result)                 \
	({                                                       \
		unsigned long low = 0, high = 0;                 \
		int done = 0;                                    \
                                                                 \
		asm volatile("1: " instruction "\n\tinc %2\n"    \
			     "2:\n" _ASM_EXTABLE(1b, 2b)         \
			     : "+a"(low), "+d"(high), "+r"(done) \
			     : "c"(index));                      \
		*(result) = high << 32 | low;                    \
		done;                                            \
	})

static __always_inline u64 msr_get(u32 msr)
{
	u64 value;

	GUARDED_READ("rdmsr", msr, &value);
	return value;
}

static inline bool msr_exists(u32 msr)
{
	u64 value;

	return GUARDED_READ("rdmsr", msr, &value);
}

static __always_inline u64 pmc_get(u32 index)
{
	u64 value;

	GUARDED_READ("rdpmc", index, &value);
	return value;
}

static __always_inline u64 rdpru_get(u32 index)
{
	u64 value;

	GUARDED_READ(".byte 0x0f, 0x01, 0xfd", index, &value);
	return value;
}

static __always_inline void msr_put(u32 msr, u64 value)
{
	asm volatile("1: wrmsr\n2:\n" _ASM_EXTABLE(1b, 2b)
		     :
		     : "c"(msr), "a"((u32)value), "d"((u32)(value >> 32))
		     : "memory");
}

#endif
