// SPDX-License-Identifier: GPL-2.0
/* Start the module's parts in order, and stop them in reverse. */

#include <linux/cpu.h>
#include <linux/module.h>

#include "cpu.h"
#include "device.h"
#include "hooks.h"
#include "main.h"
#include "netlink.h"
#include "pmu.h"
#include "session.h"

DEFINE_MUTEX(rawpmu_lock);

static enum cpuhp_state hotplug_state;

void rawpmu_lock_all(void)
{
	cpus_read_lock();
	mutex_lock(&rawpmu_lock);
}

void rawpmu_unlock_all(void)
{
	mutex_unlock(&rawpmu_lock);
	cpus_read_unlock();
}

/* A dynamic state runs after perf's driver has reset the registers. */
static int cpu_came_online(unsigned int cpu)
{
	mutex_lock(&rawpmu_lock);
	rawpmu_pmus_online(cpu);
	smp_call_function_single(cpu, rawpmu_cpu_cover_lanes, NULL, true);
	rawpmu_sessions_online(cpu);
	mutex_unlock(&rawpmu_lock);
	return 0;
}

static int cpu_going_offline(unsigned int cpu)
{
	mutex_lock(&rawpmu_lock);
	rawpmu_pmus_offline(cpu);
	rawpmu_cpu_stop_polling(cpu);
	mutex_unlock(&rawpmu_lock);
	return 0;
}

static int __init rawpmu_init(void)
{
	int error;

	BUILD_BUG_ON_MSG(!IS_ENABLED(CONFIG_TRACEPOINTS),
			 "rawpmu needs CONFIG_TRACEPOINTS");
	/* The probes allocate and wake up, which would sleep there. */
	BUILD_BUG_ON_MSG(IS_ENABLED(CONFIG_PREEMPT_RT),
			 "rawpmu does not support CONFIG_PREEMPT_RT");
	error = rawpmu_hooks_init();
	if (error)
		return error;
	rawpmu_cpus_init();
	error = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "rawpmu:online",
				  cpu_came_online, cpu_going_offline);
	if (error < 0)
		goto free_pmus;
	hotplug_state = error;
	error = rawpmu_netlink_init();
	if (error)
		goto remove_state;
	error = rawpmu_device_init();
	if (error)
		goto exit_netlink;
	return 0;

exit_netlink:
	rawpmu_netlink_exit();
remove_state:
	cpuhp_remove_state(hotplug_state);
free_pmus:
	rawpmu_pmus_exit();
	return error;
}

/* Each open file holds the module, so no session is left by now. */
static void __exit rawpmu_exit(void)
{
	rawpmu_device_exit();
	rawpmu_netlink_exit();
	rawpmu_hooks_exit();
	cpuhp_remove_state(hotplug_state);
	rawpmu_pmus_exit();
}

module_init(rawpmu_init);
module_exit(rawpmu_exit);

MODULE_DESCRIPTION("Performance counters without perf_event");
MODULE_LICENSE("GPL");
