// SPDX-License-Identifier: GPL-2.0
/* Our hooks into the kernel, registered only while sessions need them. */

#include <linux/cpu_pm.h>
#include <linux/tracepoint.h>
#include <linux/workqueue.h>
#include <trace/events/sched.h>
#include <trace/events/task.h>

#include "compat/compat.h"
#include "cpu.h"
#include "hooks.h"
#include "lane.h"
#include "task.h"

/*
 * Registering a probe just after one was removed waits for an RCU grace period,
 * which takes longer than a whole short run. So idle hooks stay for a while.
 */
#define LINGER (HZ / 2)

static void on_switch(void *data, bool preempt, struct task_struct *prev,
		      struct task_struct *next, unsigned int prev_state)
{
	rawpmu_lanes_switch(next, true);
}

static void on_fork(void *data, struct task_struct *child,
		    compat_clone_flags clone_flags)
{
	if (child->mm && !(clone_flags & CLONE_VM))
		rawpmu_arch_forked_mm(child->mm);
	rawpmu_task_fork(child, clone_flags & CLONE_THREAD);
}

static void on_exec(void *data, struct task_struct *task, pid_t old_pid,
		    struct linux_binprm *bprm)
{
	rawpmu_task_exec();
}

static void on_exit(void *data, COMPAT_EXIT_ARGS)
{
	rawpmu_task_exit();
}

static void on_migrate(void *data, struct task_struct *task, int to)
{
	if (task_cpu(task) != to)
		atomic_long_inc(&per_cpu(rawpmu_cpu, to).arrivals);
}

static int on_power_first(struct notifier_block *block, unsigned long action,
			  void *unused)
{
	if (action == CPU_PM_ENTER)
		rawpmu_cpu_power_down();
	else if (action == CPU_PM_ENTER_FAILED)
		rawpmu_cpu_power_up();
	return NOTIFY_OK;
}

static int on_power_last(struct notifier_block *block, unsigned long action,
			 void *unused)
{
	if (action == CPU_PM_EXIT)
		rawpmu_cpu_power_up();
	return NOTIFY_OK;
}

/* Perf's driver stops the PMU on the way down and resets it on the way up. */
static struct notifier_block power_first = {
	.notifier_call = on_power_first,
	.priority = INT_MAX,
};

static struct notifier_block power_last = {
	.notifier_call = on_power_last,
	.priority = INT_MIN,
};

/* The other CPUs go through hotplug; this is for the last one. */
static int on_suspend(COMPAT_SYSCORE_ARGS)
{
	rawpmu_cpu_power_down();
	return 0;
}

static void on_resume(COMPAT_SYSCORE_ARGS)
{
	rawpmu_cpu_power_up();
}

static struct syscore_ops suspend_ops = {
	.suspend = on_suspend,
	.resume = on_resume,
};

static COMPAT_DEFINE_SYSCORE(suspend_hook, suspend_ops);

static DEFINE_MUTEX(hooks_lock);

static struct hook {
	const char *name; /* of its tracepoint, if it is one */
	void *probe;
	struct tracepoint *tracepoint;
	unsigned int users; /* under hooks_lock, as is registered */
	bool registered;
} hooks[RAWPMU_HOOK_COUNT] = {
	[RAWPMU_HOOK_SWITCH] = { "sched_switch", on_switch },
	[RAWPMU_HOOK_FORK] = { "task_newtask", on_fork },
	[RAWPMU_HOOK_EXEC] = { "sched_process_exec", on_exec },
	[RAWPMU_HOOK_EXIT] = { "sched_process_exit", on_exit },
	[RAWPMU_HOOK_MIGRATE] = { "sched_migrate_task", on_migrate },
};

static int register_hook(struct hook *hook)
{
	if (hook->name)
		return tracepoint_probe_register(hook->tracepoint, hook->probe,
						 NULL);
	/* A CPU that saw the way down must also see the way up. */
	cpu_pm_register_notifier(&power_last);
	cpu_pm_register_notifier(&power_first);
	compat_register_syscore(suspend_hook);
	return 0;
}

static void unregister_hook(struct hook *hook)
{
	if (hook->name) {
		tracepoint_probe_unregister(hook->tracepoint, hook->probe,
					    NULL);
		return;
	}
	compat_unregister_syscore(suspend_hook);
	cpu_pm_unregister_notifier(&power_first);
	cpu_pm_unregister_notifier(&power_last);
}

static void remove_idle_hooks(struct work_struct *work)
{
	struct hook *hook;

	mutex_lock(&hooks_lock);
	for (hook = hooks; hook < hooks + RAWPMU_HOOK_COUNT; hook++) {
		if (hook->registered && !hook->users) {
			unregister_hook(hook);
			hook->registered = false;
		}
	}
	mutex_unlock(&hooks_lock);
}

static DECLARE_DELAYED_WORK(removal, remove_idle_hooks);

void rawpmu_hooks_put(unsigned long unwanted)
{
	unsigned int i;

	if (!unwanted)
		return;
	mutex_lock(&hooks_lock);
	for_each_set_bit(i, &unwanted, RAWPMU_HOOK_COUNT)
		hooks[i].users--;
	mutex_unlock(&hooks_lock);
	mod_delayed_work(system_long_wq, &removal, LINGER);
}

int rawpmu_hooks_get(unsigned long wanted)
{
	unsigned int i;
	int error = 0;

	mutex_lock(&hooks_lock);
	for_each_set_bit(i, &wanted, RAWPMU_HOOK_COUNT) {
		hooks[i].users++;
		if (!error && !hooks[i].registered) {
			error = register_hook(&hooks[i]);
			hooks[i].registered = !error;
		}
	}
	mutex_unlock(&hooks_lock);
	if (error)
		rawpmu_hooks_put(wanted);
	return error;
}

unsigned int rawpmu_hooks_registered(void)
{
	unsigned int i, count = 0;

	mutex_lock(&hooks_lock);
	for (i = 0; i < RAWPMU_HOOK_COUNT; i++)
		count += hooks[i].registered;
	mutex_unlock(&hooks_lock);
	return count;
}

static void match_tracepoint(struct tracepoint *tracepoint, void *unused)
{
	unsigned int i;

	for (i = 0; i < RAWPMU_HOOK_COUNT; i++)
		if (hooks[i].name && !strcmp(hooks[i].name, tracepoint->name))
			hooks[i].tracepoint = tracepoint;
}

int rawpmu_hooks_init(void)
{
	unsigned int i;

	check_trace_callback_type_sched_switch(on_switch);
	check_trace_callback_type_task_newtask(on_fork);
	check_trace_callback_type_sched_process_exec(on_exec);
	check_trace_callback_type_sched_process_exit(on_exit);
	check_trace_callback_type_sched_migrate_task(on_migrate);

	for_each_kernel_tracepoint(match_tracepoint, NULL);
	for (i = 0; i < RAWPMU_HOOK_COUNT; i++) {
		if (hooks[i].name && !hooks[i].tracepoint) {
			pr_err("no tracepoint %s\n", hooks[i].name);
			return -ENODEV;
		}
	}
	return 0;
}

void rawpmu_hooks_exit(void)
{
	cancel_delayed_work_sync(&removal);
	remove_idle_hooks(NULL);
	tracepoint_synchronize_unregister();
}
