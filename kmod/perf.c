// SPDX-License-Identifier: GPL-2.0
/*
 * Keeping perf off a PMU that has no reservation call. A pinned, exclusive
 * event that counts nothing leaves later events unscheduled, which perf
 * reports. It would evict earlier ones silently, so those are looked for first.
 */

#include <linux/perf_event.h>
#include <linux/sched/signal.h>

#include <backend.h>

#include "compat/compat.h"

int rawpmu_perf_refuse(struct rawpmu_refusal *why, const char *where, int id)
{
	return rawpmu_refuse(
		why, -EBUSY,
		"perf_event is using the counters (on %s %d); wait for that program, or if it is the NMI watchdog, run: sysctl kernel.nmi_watchdog=0",
		where, id);
}

#ifdef CONFIG_PERF_EVENTS

static bool is_hardware(const struct perf_event *event)
{
	return event->pmu->task_ctx_nr == perf_hw_context;
}

static bool has_hardware_events(struct task_struct *task)
{
	struct perf_event_context *context = compat_perf_context(task);
	struct perf_event *event;

	if (!context)
		return false;
	list_for_each_entry_rcu(event, &context->event_list, event_entry)
		if (is_hardware(event))
			return true;
	return false;
}

/* A sleeping task's events are in no register. */
int rawpmu_perf_check_tasks(struct rawpmu_refusal *why)
{
	struct task_struct *process, *thread;
	int error = 0;

	rcu_read_lock();
	for_each_process_thread(process, thread)
		if (!error && has_hardware_events(thread))
			error = rawpmu_perf_refuse(why, "process",
						   task_tgid_vnr(thread));
	rcu_read_unlock();
	return error;
}

static struct perf_event *create(unsigned int cpu, u64 config, bool active)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_RAW,
		.size = sizeof(attr),
		.config = config,
		.disabled = !active,
		.pinned = active,
		.exclusive = active,
		.exclude_user = 1,
		.exclude_kernel = 1,
		.exclude_hv = 1,
	};
	struct perf_event *event;

	event = perf_event_create_kernel_counter(&attr, cpu, NULL, NULL, NULL);
	if (IS_ERR(event))
		return PTR_ERR(event) == -ENOENT ? NULL : event;
	if (is_hardware(event))
		return event;
	perf_event_release_kernel(event);
	return NULL;
}

bool rawpmu_perf_drives(unsigned int cpu)
{
	struct perf_event *event = create(cpu, 0, false);

	if (!IS_ERR(event))
		rawpmu_placeholder_destroy(event);
	return event;
}

/* Returns NULL if perf has no driver, and -EBUSY if it would not yield. */
struct perf_event *rawpmu_placeholder_create(unsigned int cpu, u64 config)
{
	struct perf_event *event = create(cpu, config, true);

	if (IS_ERR_OR_NULL(event) ||
	    READ_ONCE(event->state) == PERF_EVENT_STATE_ACTIVE)
		return event;
	perf_event_release_kernel(event);
	return ERR_PTR(-EBUSY);
}

void rawpmu_placeholder_destroy(struct perf_event *placeholder)
{
	if (placeholder)
		perf_event_release_kernel(placeholder);
}

/*
 * Perf stops and restarts the whole PMU around any change to its events, even
 * unscheduled ones, unless it believes that a pause is already under way.
 * Call on the placeholder's CPU with interrupts off.
 */
void rawpmu_placeholder_hold(struct perf_event *placeholder, bool hold)
{
#ifdef compat_perf_disable_count
	if (placeholder)
		compat_perf_disable_count(placeholder->pmu) += hold ? 1 : -1;
#endif
}

#else

int rawpmu_perf_check_tasks(struct rawpmu_refusal *why)
{
	return 0;
}

bool rawpmu_perf_drives(unsigned int cpu)
{
	return false;
}

struct perf_event *rawpmu_placeholder_create(unsigned int cpu, u64 config)
{
	return NULL;
}

void rawpmu_placeholder_destroy(struct perf_event *placeholder)
{
}

void rawpmu_placeholder_hold(struct perf_event *placeholder, bool hold)
{
}

#endif

bool rawpmu_placeholder_can_hold(void)
{
#ifdef compat_perf_disable_count
	return true;
#else
	return false;
#endif
}
