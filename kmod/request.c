// SPDX-License-Identifier: GPL-2.0
/*
 * From a request's attributes to a session that is checked but not yet open.
 * Netlink's core has already held every attribute to its policy.
 */

#include <linux/nospec.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "access.h"
#include "generated/policy.h"
#include "main.h"
#include "request.h"
#include "session.h"
#include "target.h"

#define refuse(request, ...) rawpmu_refuse(&(request)->why, __VA_ARGS__)

#define for_each_of_type(attr, type, head, length, rest) \
	nla_for_each_attr(attr, head, length, rest)      \
		if (nla_type(attr) == (type))

#define for_each_nested_of_type(attr, type, nest, rest) \
	for_each_of_type(attr, type, nla_data(nest), nla_len(nest), rest)

/* Netlink would quietly take the last. Only @multiple may repeat. */
static int check_repeats(struct rawpmu_request *request,
			 const struct nlattr *head, int length, int multiple)
{
	const struct nlattr *attr;
	u32 seen = 0;
	int rest;

	nla_for_each_attr(attr, head, length, rest) {
		if (nla_type(attr) != multiple && seen & BIT(nla_type(attr)))
			return refuse(request, -EINVAL,
				      "attribute %d is repeated",
				      nla_type(attr));
		seen |= BIT(nla_type(attr));
	}
	return 0;
}

int rawpmu_request_check_repeats(struct rawpmu_request *request)
{
	struct genlmsghdr *header = request->info->genlhdr;

	return check_repeats(request, genlmsg_data(header), genlmsg_len(header),
			     RAWPMU_A_TARGET);
}

/* An empty nest is valid, and every number in it reads as absent. */
#define parse_nest(request, attrs, nest, policy, multiple) \
	(nla_parse_nested(attrs, ARRAY_SIZE(attrs) - 1, nest, policy,        \
			  (request)->info->extack) ?:                        \
		 check_repeats(request, nla_data(nest), nla_len(nest), multiple))

static u64 u64_or_zero(const struct nlattr *attr)
{
	return attr ? nla_get_u64(attr) : 0;
}

static int require(struct rawpmu_request *request, struct rawpmu_target *target,
		   u32 grant, const char *action)
{
	target->session->needs |= grant;
	return rawpmu_access_require(request->grants, grant, action,
				     &request->why);
}

static int check_counter(struct rawpmu_request *request,
			 struct rawpmu_target *target,
			 const struct rawpmu_pmu *pmu,
			 const struct rawpmu_counter *counter)
{
	if (!(pmu->counters & BIT_ULL(counter->index)))
		return refuse(request, -ENXIO, "%s has no counter %u",
			      pmu->name, counter->index);
	if (!counter->modes)
		return refuse(request, -EINVAL, "a counter needs a mode");
	if (counter->config & ~pmu->config_mask ||
	    counter->config1 & ~pmu->config1_mask)
		return refuse(request, -EINVAL,
			      "event %#llx sets bits that %s does not allow",
			      counter->config, pmu->name);
	/* What runs freely has no filter, and tells a thread only its time. */
	if (!pmu->ops->start)
		return 0;
	if (!(counter->modes & RAWPMU_MODE_KERNEL) &&
	    !(counter->config & pmu->config_system))
		return 0;
	target->sensitive = true;
	return require(request, target, RAWPMU_GRANT_SYSTEM,
		       counter->modes & RAWPMU_MODE_KERNEL ?
			       "counting kernel mode" :
			       "counting a core's other threads");
}

static int decode_counter(struct rawpmu_request *request,
			  struct rawpmu_target *target, struct rawpmu_set *set,
			  const struct nlattr *nest)
{
	struct nlattr *attrs[RAWPMU_A_COUNTER_MAX + 1];
	struct rawpmu_counter *counter;
	int error;

	error = parse_nest(request, attrs, nest, rawpmu_counter_nl_policy, 0);
	if (error)
		return error;
	if (!attrs[RAWPMU_A_COUNTER_INDEX] || !attrs[RAWPMU_A_COUNTER_MODES])
		return refuse(request, -EINVAL,
			      "a counter needs an index and modes");
	if (set->nr_counters == RAWPMU_SET_MAX)
		return refuse(request, -E2BIG, "a set takes %d counters",
			      RAWPMU_SET_MAX);
	counter = &set->counter[set->nr_counters++];
	counter->index =
		array_index_nospec(nla_get_u32(attrs[RAWPMU_A_COUNTER_INDEX]),
				   RAWPMU_COUNTER_BITS);
	counter->modes = nla_get_u32(attrs[RAWPMU_A_COUNTER_MODES]);
	counter->config = u64_or_zero(attrs[RAWPMU_A_COUNTER_CONFIG]);
	counter->config1 = u64_or_zero(attrs[RAWPMU_A_COUNTER_CONFIG1]);
	error = check_counter(request, target, set->pmu, counter) ?:
			set->pmu->ops->encode(set, counter, &request->why);
	if (error)
		return error;
	if (set->uses & counter->uses)
		return refuse(
			request, -EINVAL,
			"the event on counter %u needs a register that another has",
			counter->index);
	set->uses |= counter->uses;
	return 0;
}

static struct rawpmu_claim *claim_for(struct rawpmu_target *target,
				      struct rawpmu_pmu *pmu)
{
	struct rawpmu_claim *claim = rawpmu_target_claim(target, pmu);

	if (claim)
		return claim;
	claim = kzalloc(sizeof(*claim), GFP_KERNEL_ACCOUNT);
	if (claim) {
		claim->pmu = pmu;
		list_add_tail(&claim->node, &target->claims);
	}
	return claim;
}

/* Only sets that take turns may want the same counter. */
static int admit_set(struct rawpmu_request *request,
		     struct rawpmu_target *target, struct rawpmu_use *use)
{
	struct rawpmu_pmu *pmu = use->set.pmu;
	struct rawpmu_claim *claim = claim_for(target, pmu);
	struct rawpmu_target *other;

	if (!claim)
		return -ENOMEM;
	list_for_each_entry(other, &target->session->targets, node)
		if (other != target && rawpmu_target_claim(other, pmu))
			return refuse(request, -EINVAL, "%s has two targets",
				      pmu->name);
	if (use->set.uses & (use->rotates ? claim->resident : claim->counters))
		return refuse(
			request, -EINVAL,
			"two sets of %s that do not take turns share a counter",
			pmu->name);
	if (use->rotates && !pmu->ops->start)
		return refuse(request, -EINVAL,
			      "%s runs freely, and has no turns", pmu->name);
	request->nr_values += use->set.nr_counters;
	if (++request->nr_sets > RAWPMU_SETS_MAX ||
	    request->nr_values > RAWPMU_VALUES_MAX)
		return refuse(request, -E2BIG,
			      "a session takes %d sets and %d counters",
			      RAWPMU_SETS_MAX, RAWPMU_VALUES_MAX);
	claim->counters |= use->set.uses;
	if (!use->rotates)
		claim->resident |= use->set.uses;
	list_add_tail(&use->node, &target->uses);
	target->nr_values += use->set.nr_counters;
	target->rotates |= use->rotates;
	return 0;
}

static int decode_set(struct rawpmu_request *request,
		      struct rawpmu_target *target, const struct nlattr *nest)
{
	struct nlattr *attrs[RAWPMU_A_SET_MAX + 1];
	const struct nlattr *attr;
	struct rawpmu_use *use;
	struct rawpmu_pmu *pmu;
	int error, rest;

	error = parse_nest(request, attrs, nest, rawpmu_set_nl_policy,
			   RAWPMU_A_SET_COUNTER);
	if (error)
		return error;
	if (!attrs[RAWPMU_A_SET_PMU] || !attrs[RAWPMU_A_SET_COUNTER])
		return refuse(request, -EINVAL,
			      "a set needs a PMU and a counter");
	pmu = rawpmu_pmu_get(nla_get_u32(attrs[RAWPMU_A_SET_PMU]));
	if (!pmu)
		return refuse(request, -ENODEV, "there is no PMU %u",
			      nla_get_u32(attrs[RAWPMU_A_SET_PMU]));

	use = kzalloc(sizeof(*use), GFP_KERNEL_ACCOUNT);
	if (!use)
		return -ENOMEM;
	use->set.pmu = pmu;
	use->rotates = attrs[RAWPMU_A_SET_ROTATES];
	for_each_nested_of_type(attr, RAWPMU_A_SET_COUNTER, nest, rest)
		error = error ?:
				decode_counter(request, target, &use->set,
					       attr);
	error = error ?: admit_set(request, target, use);
	if (error)
		kfree(use);
	return error;
}

static int decode_cpus(struct rawpmu_request *request,
		       struct rawpmu_target *target, const u32 *ids,
		       unsigned int count)
{
	unsigned int i;
	int error;

	error = require(request, target, RAWPMU_GRANT_SYSTEM, "counting CPUs");
	if (error)
		return error;
	if (target->flags & ~RAWPMU_TARGET_FLAG_SOFTWARE)
		return refuse(request, -EINVAL, "CPUs neither fork nor exec");
	if (!count)
		cpumask_copy(&target->cpus, cpu_present_mask);
	for (i = 0; i < count; i++) {
		if (ids[i] >= nr_cpu_ids || !cpu_present(ids[i]))
			return refuse(
				request, -ENODEV,
				"there is no CPU %u; this machine has %*pbl",
				ids[i], cpumask_pr_args(cpu_present_mask));
		if (!cpu_online(ids[i]))
			return refuse(request, -ENODEV,
				      "CPU %u is offline; choose among %*pbl",
				      ids[i], cpumask_pr_args(cpu_online_mask));
		cpumask_set_cpu(ids[i], &target->cpus);
	}
	return 0;
}

static int add_task(struct rawpmu_request *request,
		    struct rawpmu_target *target, u32 id)
{
	struct pid *pid = find_get_pid(id);
	struct task_struct *task = get_pid_task(pid, PIDTYPE_PID);

	put_pid(pid);
	if (!task)
		return refuse(
			request, -ESRCH,
			"there is no process or thread %u; it may have exited",
			id);
	target->tasks[target->nr_tasks++] = task;
	if (same_thread_group(task, current))
		return 0;
	return require(request, target, RAWPMU_GRANT_SYSTEM,
		       "counting another process");
}

static int decode_tasks(struct rawpmu_request *request,
			struct rawpmu_target *target, const u32 *ids,
			unsigned int count)
{
	struct rawpmu_target *other;
	unsigned int i;
	int error;

	list_for_each_entry(other, &target->session->targets, node)
		if (other->tasks)
			return refuse(request, -EINVAL,
				      "only one target can follow threads");
	error = require(request, target, RAWPMU_GRANT_SELF, "counting");
	if (error)
		return error;
	target->tasks = kvcalloc(count ?: 1, sizeof(*target->tasks),
				 GFP_KERNEL_ACCOUNT);
	if (!target->tasks)
		return -ENOMEM;
	if (!count)
		target->tasks[target->nr_tasks++] = get_task_struct(current);
	for (i = 0; !error && i < count; i++)
		error = add_task(request, target, ids[i]);
	return error;
}

static int decode_ids(struct rawpmu_request *request,
		      struct rawpmu_target *target, const struct nlattr *attr)
{
	unsigned int count = attr ? nla_len(attr) / sizeof(u32) : 0;
	const u32 *ids = attr ? nla_data(attr) : NULL;

	if (attr && (!count || nla_len(attr) % sizeof(u32)))
		return refuse(request, -EINVAL,
			      "ids must be a list of 32-bit numbers");
	if (count > RAWPMU_IDS_MAX)
		return refuse(request, -E2BIG, "a target takes %d ids",
			      RAWPMU_IDS_MAX);
	if (rawpmu_target_is_cpus(target))
		return decode_cpus(request, target, ids, count);
	return decode_tasks(request, target, ids, count);
}

static int decode_target(struct rawpmu_request *request,
			 struct rawpmu_session *session,
			 const struct nlattr *nest)
{
	struct nlattr *attrs[RAWPMU_A_TARGET_MAX + 1];
	struct rawpmu_target *target;
	const struct nlattr *attr;
	int error, rest;

	error = parse_nest(request, attrs, nest, rawpmu_target_nl_policy,
			   RAWPMU_A_TARGET_SET);
	if (error)
		return error;
	if (!attrs[RAWPMU_A_TARGET_KIND])
		return refuse(request, -EINVAL, "a target needs a kind");
	target = rawpmu_target_alloc();
	if (!target)
		return -ENOMEM;
	list_add_tail(&target->node, &session->targets);
	target->session = session;
	target->kind = nla_get_u32(attrs[RAWPMU_A_TARGET_KIND]);
	if (attrs[RAWPMU_A_TARGET_FLAGS])
		target->flags = nla_get_u32(attrs[RAWPMU_A_TARGET_FLAGS]);
	error = decode_ids(request, target, attrs[RAWPMU_A_TARGET_IDS]);

	mutex_lock(&rawpmu_lock);
	for_each_nested_of_type(attr, RAWPMU_A_TARGET_SET, nest, rest)
		error = error ?: decode_set(request, target, attr);
	mutex_unlock(&rawpmu_lock);
	return error;
}

static int decode_label(struct rawpmu_request *request,
			struct rawpmu_session *session)
{
	const struct nlattr *attr;

	/* A command's table of attributes ends with the last that it takes. */
	if (request->info->genlhdr->cmd != RAWPMU_CMD_CONFIGURE)
		return 0;
	attr = request->info->attrs[RAWPMU_A_LABEL];
	if (!attr)
		return 0;
	if (nla_len(attr) > RAWPMU_LABEL_MAX)
		return refuse(request, -E2BIG, "a label takes %d bytes",
			      RAWPMU_LABEL_MAX);
	session->label_size = nla_len(attr);
	session->label = kvmalloc(session->label_size, GFP_KERNEL_ACCOUNT);
	if (!session->label)
		return -ENOMEM;
	memcpy(session->label, nla_data(attr), session->label_size);
	return 0;
}

int rawpmu_request_decode(struct rawpmu_request *request,
			  struct rawpmu_session *session)
{
	struct genlmsghdr *header = request->info->genlhdr;
	const struct nlattr *attr;
	unsigned int count = 0;
	int error, rest;

	for_each_of_type(attr, RAWPMU_A_TARGET, genlmsg_data(header),
			 genlmsg_len(header), rest) {
		if (++count > RAWPMU_TARGET_MAX)
			return refuse(request, -E2BIG,
				      "a session takes %d targets",
				      RAWPMU_TARGET_MAX);
		error = decode_target(request, session, attr);
		if (error)
			return error;
	}
	if (!count)
		return refuse(request, -EINVAL, "the request needs a target");
	return decode_label(request, session);
}
