// SPDX-License-Identifier: GPL-2.0
/*
 * Keeping perf off a PMU that has no reservation call. A pinned, exclusive
 * event that counts nothing leaves later events unscheduled, which perf
 * reports. It would evict earlier ones silently, so those are looked for first.
 */

#include <linux/cred.h>
#include <linux/perf_event.h>
#include <linux/sched/signal.h>
#include <linux/sched/task.h>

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
	const struct pmu *pmu = READ_ONCE(event->pmu);

	return pmu && pmu->task_ctx_nr == perf_hw_context;
}

/* Under RCU. Disabled events count too: they are in no register yet. */
static bool has_hardware_events(struct perf_event_context *context,
				const struct perf_event *ours)
{
	struct perf_event *event;

	if (!context)
		return false;
	list_for_each_entry_rcu(event, &context->event_list, event_entry)
		if (event != ours && is_hardware(event))
			return true;
	return false;
}

int rawpmu_perf_check_tasks(struct rawpmu_refusal *why)
{
	struct task_struct *process, *thread;
	int error = 0;

	rcu_read_lock();
	for_each_process_thread(process, thread)
		if (!error &&
		    has_hardware_events(compat_perf_context(thread), NULL))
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
	struct cred *kernel = prepare_kernel_cred(&init_task);
	const struct cred *caller;
	struct perf_event *event;

	if (!kernel)
		return ERR_PTR(-ENOMEM);
	/* Perf would judge the caller, but the event is the module's own. */
	caller = override_creds(kernel);
	event = perf_event_create_kernel_counter(&attr, cpu, NULL, NULL, NULL);
	revert_creds(caller);
	put_cred(kernel);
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

/* Returns NULL if perf has no driver, and -EBUSY if it has events there. */
struct perf_event *rawpmu_placeholder_create(unsigned int cpu, u64 config)
{
	struct perf_event *event = create(cpu, config, true);
	bool alone;

	if (IS_ERR_OR_NULL(event))
		return event;
	/* An older event that was enabled later would be scheduled first. */
	rcu_read_lock();
	alone = !has_hardware_events(event->ctx, event);
	rcu_read_unlock();
	if (alone && READ_ONCE(event->state) == PERF_EVENT_STATE_ACTIVE)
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
