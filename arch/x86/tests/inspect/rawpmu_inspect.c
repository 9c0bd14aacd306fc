// SPDX-License-Identifier: GPL-2.0
/* The x86 side of tests/selftests/inspect.h. */

#include <asm/processor.h>

#include "../../../../tests/selftests/inspect.h"
#include "../../kmod/regs.h"

#define MOST_GENERAL 10
#define RIVAL_SELECT (0xc0 | SELECT_USER | SELECT_INVERT | SELECT_ENABLE)

static bool is_intel(void)
{
	return boot_cpu_data.x86_vendor == X86_VENDOR_INTEL;
}

static u32 select_msr(unsigned int n)
{
	if (!is_intel())
		return AMD_SELECT_MSR + n * AMD_STRIDE;
	return n < 8 ? INTEL_SELECT_MSR + n :
		       INTEL_V6_SELECT_MSR + n * INTEL_V6_STRIDE;
}

static u32 global_msr(void)
{
	return is_intel() ? INTEL_GLOBAL_MSR : AMD_GLOBAL_MSR;
}

static unsigned int nr_general(void)
{
	unsigned int n = 0;

	if (!is_intel())
		return 6;
	while (n < MOST_GENERAL && msr_exists(select_msr(n)) &&
	       n < max(cpuid_eax(0xa) >> 8 & 0xff,
		       cpuid_edx(7) & BIT(15) ? 10U : 0U))
		n++;
	return n;
}

static u64 get_select(unsigned int n)
{
	return msr_get(select_msr(n));
}

static void set_select(unsigned int n, bool rival)
{
	msr_put(select_msr(n), rival ? RIVAL_SELECT : 0);
}

static bool is_rivals(u64 select)
{
	return select == RIVAL_SELECT;
}

static void stop_counters(void)
{
	unsigned int n;

	if (is_intel() || cpuid_eax(0x80000022) & 1) {
		msr_put(global_msr(), 0);
		return;
	}
	for (n = 0; n < nr_general(); n++)
		msr_put(select_msr(n), get_select(n) & ~SELECT_ENABLE);
}

static int show_other_controls(char *buffer)
{
	if (!is_intel())
		return sysfs_emit(buffer, "global %llx", msr_get(global_msr()));
	return sysfs_emit(buffer, "global %llx fixed %llx offcore %llx %llx",
			  msr_get(global_msr()),
			  msr_get(INTEL_FIXED_CONTROL_MSR),
			  msr_get(INTEL_OFFCORE_MSR),
			  msr_get(INTEL_OFFCORE_MSR + 1));
}
