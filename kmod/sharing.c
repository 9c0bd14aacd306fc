// SPDX-License-Identifier: GPL-2.0
/* Which counters one target denies to another. */

#include "session.h"
#include "sharing.h"
#include "target.h"
#include "task.h"

static u64 counters_used(const struct rawpmu_target *target,
			 const struct rawpmu_pmu *pmu)
{
	const struct rawpmu_claim *claim = rawpmu_target_claim(target, pmu);

	return claim ? claim->counters : 0;
}

/* Whether two targets could not be on one CPU at the same time. */
bool rawpmu_sharing_collides(const struct rawpmu_target *one,
			     const struct rawpmu_target *other)
{
	const struct rawpmu_claim *claim;

	list_for_each_entry(claim, &one->claims, node)
		if (claim->counters & counters_used(other, claim->pmu))
			return true;
	return false;
}

void rawpmu_sharing_survey(struct rawpmu_target *target)
{
	struct rawpmu_session *session;
	struct rawpmu_target *other;

	rawpmu_for_each_live_target(session, other)
		other->overlaps =
			rawpmu_target_is_cpus(target) &&
			rawpmu_target_is_cpus(other) &&
			cpumask_intersects(&target->cpus, &other->cpus);
	rawpmu_tasks_mark_overlaps(target);
}

static u64 denied(const struct rawpmu_target *target,
		  const struct rawpmu_target *other,
		  const struct rawpmu_pmu *pmu)
{
	u64 used = counters_used(other, pmu);

	/* Threads and whole CPUs never share a PMU. */
	if (rawpmu_target_is_cpus(target) != rawpmu_target_is_cpus(other))
		return used ? U64_MAX : 0;
	return other->overlaps ? used : 0;
}

u64 rawpmu_sharing_busy(const struct rawpmu_target *target,
			const struct rawpmu_pmu *pmu)
{
	u64 busy = atomic64_read(&pmu->foreign);
	struct rawpmu_session *session;
	struct rawpmu_target *other;

	rawpmu_for_each_live_target(session, other)
		busy |= denied(target, other, pmu);
	return busy;
}

struct rawpmu_session *rawpmu_sharing_holder(const struct rawpmu_target *target)
{
	struct rawpmu_session *session;
	const struct rawpmu_claim *claim;
	struct rawpmu_target *other;

	rawpmu_for_each_live_target(session, other)
		list_for_each_entry(claim, &target->claims, node)
			if (claim->counters & denied(target, other, claim->pmu))
				return session;
	return NULL;
}

/* Whether perf could be using some PMU's counters, or firmware is. */
bool rawpmu_sharing_has_outsiders(void)
{
	struct rawpmu_session *session;
	struct rawpmu_target *target;
	struct rawpmu_pmu *pmu;

	rawpmu_for_each_pmu(pmu) {
		bool ours = !pmu->ops->start;

		rawpmu_for_each_live_target(session, target)
			ours |= counters_used(target, pmu) != 0;
		if (!ours || atomic64_read(&pmu->foreign))
			return true;
	}
	return false;
}
