// SPDX-License-Identifier: GPL-2.0
/*
 * For tests: show the PMU's registers, and write them as a rival tool would.
 * Each parameter acts on the CPU of the task that uses it.
 */

#include <linux/bitfield.h>
#include <linux/module.h>
#include <linux/sysfs.h>

#include "../../kmod/regs.h"

#define RIVAL_TYPE (0x24 | TYPE_EXCLUDE_EL1)

static unsigned int nr_general(void)
{
	return FIELD_GET(PMCR_COUNTERS, read_sysreg(pmcr_el0));
}

static int get_controls(char *buffer, const struct kernel_param *param)
{
	unsigned int n;
	int length;

	length = sysfs_emit(buffer, "pmcr %llx enabled %llx interrupts %llx",
			    read_sysreg(pmcr_el0), read_sysreg(pmcntenset_el0),
			    read_sysreg(pmintenset_el1));
	length += sysfs_emit_at(buffer, length, " user %llx cycles %llx",
				read_sysreg(pmuserenr_el0),
				read_type(CYCLE_COUNTER));
	for (n = 0; n < nr_general(); n++)
		length += sysfs_emit_at(buffer, length, " %llx", read_type(n));
	return length + sysfs_emit_at(buffer, length, "\n");
}

/* How many general counters hold the rival's event. */
static int get_rival(char *buffer, const struct kernel_param *param)
{
	unsigned int n, count = 0;

	for (n = 0; n < nr_general(); n++)
		count += read_type(n) == RIVAL_TYPE;
	return sysfs_emit(buffer, "%u\n", count);
}

static int set_rival(const char *action, const struct kernel_param *param)
{
	unsigned int n;

	if (sysfs_streq(action, "stop")) {
		write_sysreg(U32_MAX, pmcntenclr_el0);
		return 0;
	}
	if (!sysfs_streq(action, "select") && !sysfs_streq(action, "leave"))
		return -EINVAL;
	for (n = 0; n < nr_general(); n++)
		write_type(n, sysfs_streq(action, "select") ? RIVAL_TYPE : 0);
	return 0;
}

static const struct kernel_param_ops controls_ops = { .get = get_controls };
static const struct kernel_param_ops rival_ops = { .get = get_rival,
						   .set = set_rival };

module_param_cb(controls, &controls_ops, NULL, 0400);
module_param_cb(rival, &rival_ops, NULL, 0600);

MODULE_DESCRIPTION("PMU register access for rawpmu's tests");
MODULE_LICENSE("GPL");
