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

/* @where is NULL if there is no telling whose events they are. */
int rawpmu_perf_refuse(struct rawpmu_refusal *why, const char *where, int id)
{
	char place[32] = "";

	if (where)
		snprintf(place, sizeof(place), " on %s %d", where, id);
	return rawpmu_refuse(
		why, -EBUSY,
		"perf_event is using the counters%s. If it is the NMI watchdog, free them with: sysctl kernel.nmi_watchdog=0; otherwise wait for their user to end",
		place);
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

static struct perf_event *
create_disabled(const struct rawpmu_placeholder *wanted, unsigned int cpu)
{
	struct perf_event_attr attr = {
		.type = wanted->type,
		.size = sizeof(attr),
		.config = wanted->config,
		.disabled = 1,
		.pinned = 1,
		.exclusive = 1,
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

/* An older event that was enabled later would be scheduled ahead of ours. */
static bool take_the_cpu(struct perf_event *event)
{
	bool alone;

	rcu_read_lock();
	alone = !has_hardware_events(event->ctx, event);
	rcu_read_unlock();
	if (alone)
		perf_event_enable(event);
	return READ_ONCE(event->state) == PERF_EVENT_STATE_ACTIVE;
}

/*
 * @harmless says that perf's driver would disturb no one by starting.
 * *@placeholder stays NULL if there is no such driver.
 */
int rawpmu_placeholder_place(const struct rawpmu_placeholder *wanted,
			     struct rawpmu_pmu *pmu, unsigned int cpu,
			     bool harmless, struct perf_event **placeholder,
			     struct rawpmu_refusal *why)
{
	struct perf_event *event = create_disabled(wanted, cpu);

	if (IS_ERR_OR_NULL(event))
		return PTR_ERR_OR_ZERO(event);
	if (!harmless || !take_the_cpu(event)) {
		perf_event_release_kernel(event);
		return rawpmu_perf_refuse(why, "CPU", cpu);
	}
	*placeholder = event;
	/* What perf can change between our checks must be read with a check. */
#ifdef compat_perf_disable_count
	pmu->user_readable &= ~BIT_ULL(wanted->counter);
#else
	pmu->user_readable = 0;
#endif
	return 0;
}

void rawpmu_placeholder_remove(struct perf_event **placeholder)
{
	if (*placeholder)
		perf_event_release_kernel(*placeholder);
	*placeholder = NULL;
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

int rawpmu_placeholder_place(const struct rawpmu_placeholder *wanted,
			     struct rawpmu_pmu *pmu, unsigned int cpu,
			     bool harmless, struct perf_event **placeholder,
			     struct rawpmu_refusal *why)
{
	return 0;
}

void rawpmu_placeholder_remove(struct perf_event **placeholder)
{
}

void rawpmu_placeholder_hold(struct perf_event *placeholder, bool hold)
{
}

#endif
