// SPDX-License-Identifier: GPL-2.0
/* The arm64 side of tests/selftests/inspect.h. */

#include <linux/bitfield.h>

#include "../../../../tests/selftests/inspect.h"
#include "../../kmod/regs.h"

#define RIVAL_TYPE (0x24 | TYPE_EXCLUDE_EL1)

static unsigned int nr_general(void)
{
	return FIELD_GET(PMCR_COUNTERS, read_sysreg(pmcr_el0));
}

static u64 get_select(unsigned int n)
{
	return read_type(n);
}

static void set_select(unsigned int n, bool rival)
{
	write_type(n, rival ? RIVAL_TYPE : 0);
}

static bool is_rivals(u64 select)
{
	return select == RIVAL_TYPE;
}

static void stop_counters(void)
{
	write_sysreg(U32_MAX, pmcntenclr_el0);
}

static int show_other_controls(char *buffer)
{
	return sysfs_emit(
		buffer, "pmcr %llx enabled %llx irq %llx user %llx cycles %llx",
		read_sysreg(pmcr_el0), read_sysreg(pmcntenset_el0),
		read_sysreg(pmintenset_el1), read_sysreg(pmuserenr_el0),
		read_type(CYCLE_COUNTER));
}
