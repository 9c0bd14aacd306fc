/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A module for tests: it shows the PMU's registers, and writes them as a rival
 * tool would. Each parameter acts on the CPU of the task that uses it. An
 * architecture includes this and defines the functions declared here.
 */
#ifndef RAWPMU_INSPECT_H
#define RAWPMU_INSPECT_H

#include <linux/module.h>
#include <linux/sysfs.h>

static unsigned int nr_general(void);
static u64 get_select(unsigned int n);
static void set_select(unsigned int n, bool rival);
static bool is_rivals(u64 select);
static void stop_counters(void);
static int show_other_controls(char *buffer);

static int get_controls(char *buffer, const struct kernel_param *param)
{
	int length = show_other_controls(buffer);
	unsigned int n;

	for (n = 0; n < nr_general(); n++)
		length += sysfs_emit_at(buffer, length, " %llx", get_select(n));
	return length + sysfs_emit_at(buffer, length, "\n");
}

/* How many general counters hold the rival's event. */
static int get_rival(char *buffer, const struct kernel_param *param)
{
	unsigned int n, count = 0;

	for (n = 0; n < nr_general(); n++)
		count += is_rivals(get_select(n));
	return sysfs_emit(buffer, "%u\n", count);
}

static int set_rival(const char *action, const struct kernel_param *param)
{
	unsigned int n;

	if (sysfs_streq(action, "stop")) {
		stop_counters();
		return 0;
	}
	if (!sysfs_streq(action, "select") && !sysfs_streq(action, "leave"))
		return -EINVAL;
	for (n = 0; n < nr_general(); n++)
		set_select(n, sysfs_streq(action, "select"));
	return 0;
}

static const struct kernel_param_ops controls_ops = { .get = get_controls };
static const struct kernel_param_ops rival_ops = { .get = get_rival,
						   .set = set_rival };

module_param_cb(controls, &controls_ops, NULL, 0400);
module_param_cb(rival, &rival_ops, NULL, 0600);

MODULE_DESCRIPTION("PMU register access for rawpmu's tests");
MODULE_LICENSE("GPL");

#endif
