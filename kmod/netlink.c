// SPDX-License-Identifier: GPL-2.0
/* The commands of the netlink family. Each runs in its sender's system call. */

#include <linux/file.h>
#include <linux/module.h>

#include "access.h"
#include "device.h"
#include "generated/policy.h"
#include "hooks.h"
#include "main.h"
#include "netlink.h"
#include "pmu.h"
#include "reader.h"
#include "request.h"
#include "session.h"
#include "sharing.h"
#include "target.h"
#include "task.h"

/* Room for any PMU's description, less its list of CPUs. */
#define PMU_REPLY_SIZE 512

static struct genl_family family __ro_after_init = {
	.name = RAWPMU_FAMILY_NAME,
	.version = RAWPMU_FAMILY_VERSION,
	.module = THIS_MODULE,
	.ops = rawpmu_nl_ops,
	.n_ops = ARRAY_SIZE(rawpmu_nl_ops),
	.netnsok = true,
	.parallel_ops = true,
};

int rawpmu_refuse(struct rawpmu_refusal *why, int error, const char *format,
		  ...)
{
	va_list arguments;

	va_start(arguments, format);
	vscnprintf(why->text, sizeof(why->text), format, arguments);
	va_end(arguments);
	return error;
}

static struct sk_buff *begin_reply(struct rawpmu_request *request, size_t size)
{
	struct sk_buff *reply = genlmsg_new(size, GFP_KERNEL);

	if (reply)
		genlmsg_put_reply(reply, request->info, &family, 0,
				  request->info->genlhdr->cmd);
	return reply;
}

/* Consumes @reply. An @error is passed on, and nothing is sent. */
static int send_reply(struct rawpmu_request *request, struct sk_buff *reply,
		      int error)
{
	if (error) {
		nlmsg_free(reply);
		return error;
	}
	nlmsg_end(reply, nlmsg_hdr(reply));
	return genlmsg_reply(reply, request->info);
}

static int put_obstacle(struct sk_buff *reply)
{
	const char *text = rawpmu_pmus_obstacle();

	return *text ? nla_put_string(reply, RAWPMU_A_OBSTACLE, text) : 0;
}

static int info_get(struct rawpmu_request *request)
{
	struct sk_buff *reply = begin_reply(request, 2 * sizeof(request->why));
	u32 hooks = rawpmu_hooks_registered(), sessions = 0;
	struct list_head *session;
	int error;

	if (!reply)
		return -ENOMEM;
	mutex_lock(&rawpmu_lock);
	list_for_each(session, &rawpmu_sessions)
		sessions++;
	error = put_obstacle(reply);
	mutex_unlock(&rawpmu_lock);
	if (nla_put_u32(reply, RAWPMU_A_GRANTS, request->grants) ||
	    nla_put_u32(reply, RAWPMU_A_SESSIONS, sessions) ||
	    nla_put_u32(reply, RAWPMU_A_HOOKS, hooks))
		error = -EMSGSIZE;
	return send_reply(request, reply, error);
}

static size_t cpu_list_size(const struct rawpmu_pmu *pmu)
{
	return snprintf(NULL, 0, "%*pbl", cpumask_pr_args(&pmu->cpus)) + 1;
}

static int put_mask(struct sk_buff *reply, int type, u64 mask)
{
	return nla_put_u64_64bit(reply, type, mask, RAWPMU_A_PMU_PAD);
}

static int put_pmu(struct sk_buff *reply, const struct rawpmu_pmu *pmu,
		   u64 busy)
{
	struct nlattr *nest = nla_nest_start(reply, RAWPMU_A_PMU);
	struct nlattr *cpus;

	if (!nest || nla_put_u32(reply, RAWPMU_A_PMU_ID, pmu->id) ||
	    nla_put_string(reply, RAWPMU_A_PMU_NAME, pmu->name) ||
	    nla_put_string(reply, RAWPMU_A_PMU_DESIGN, pmu->design) ||
	    nla_put_string(reply, RAWPMU_A_PMU_MODEL, pmu->model ?: "") ||
	    nla_put_string(reply, RAWPMU_A_PMU_ERRATUM, pmu->erratum ?: "") ||
	    nla_put_string(reply, RAWPMU_A_PMU_CPUID, pmu->cpuid) ||
	    nla_put_u32(reply, RAWPMU_A_PMU_WIDTH, pmu->width) ||
	    put_mask(reply, RAWPMU_A_PMU_COUNTERS, pmu->counters) ||
	    put_mask(reply, RAWPMU_A_PMU_GENERAL, pmu->general) ||
	    put_mask(reply, RAWPMU_A_PMU_BUSY, busy) ||
	    put_mask(reply, RAWPMU_A_PMU_CONFIG_MASK, pmu->config_mask) ||
	    nla_put(reply, RAWPMU_A_PMU_EVENTS, sizeof(pmu->events),
		    pmu->events))
		return -EMSGSIZE;
	cpus = nla_reserve(reply, RAWPMU_A_PMU_CPUS, cpu_list_size(pmu));
	if (!cpus)
		return -EMSGSIZE;
	snprintf(nla_data(cpus), nla_len(cpus), "%*pbl",
		 cpumask_pr_args(&pmu->cpus));
	nla_nest_end(reply, nest);
	return 0;
}

/* Under rawpmu_lock. */
static int describe_pmus(struct rawpmu_request *request,
			 struct rawpmu_target *target)
{
	size_t size = 2 * sizeof(request->why);
	struct rawpmu_pmu *pmu;
	struct sk_buff *reply;
	int error;

	rawpmu_for_each_pmu(pmu)
		size += PMU_REPLY_SIZE + cpu_list_size(pmu);
	reply = begin_reply(request, size);
	if (!reply)
		return -ENOMEM;
	error = nla_put_u32(reply, RAWPMU_A_GRANTS, request->grants) ?:
			put_obstacle(reply);
	rawpmu_sharing_survey(target);
	rawpmu_for_each_pmu(pmu)
		error = error ?:
				put_pmu(reply, pmu,
					rawpmu_sharing_busy(target, pmu));
	return send_reply(request, reply, error);
}

static int pmu_get(struct rawpmu_request *request)
{
	struct rawpmu_session *draft = rawpmu_session_alloc(request->grants);
	int error;

	if (!draft)
		return -ENOMEM;
	error = rawpmu_request_decode(request, draft);
	if (!error && !list_is_singular(&draft->targets))
		error = rawpmu_refuse(&request->why, -EINVAL,
				      "ask about one target at a time");
	if (!error) {
		mutex_lock(&rawpmu_lock);
		error = describe_pmus(
			request, list_first_entry(&draft->targets,
						  struct rawpmu_target, node));
		mutex_unlock(&rawpmu_lock);
	}
	rawpmu_session_free(draft);
	return error;
}

static int configure(struct rawpmu_request *request)
{
	struct rawpmu_file *own = request->file->private_data;
	bool force = request->info->attrs[RAWPMU_A_FORCE];
	struct rawpmu_session *session;
	int error;

	if (force && !rawpmu_access_is_administrator(request->file))
		return rawpmu_refuse(
			&request->why, -EACCES,
			"no permission: ending another session needs CAP_PERFMON");
	session = rawpmu_session_alloc(request->grants);
	if (!session)
		return -ENOMEM;
	error = rawpmu_request_decode(request, session) ?:
			rawpmu_session_open(session, force, &request->why);
	if (error) {
		rawpmu_session_free(session);
		return error;
	}
	/* Pairs with rawpmu_file_session(). */
	smp_store_release(&own->session, session);
	return 0;
}

static int control(struct rawpmu_request *request)
{
	struct rawpmu_session *session = rawpmu_file_session(request->file);
	u8 command = request->info->genlhdr->cmd;
	int error = 0;

	if (!session)
		return rawpmu_refuse(&request->why, -EBADFD,
				     "the descriptor has no session");
	/* An owner who has lost a grant may still stop, and keep the counts. */
	if (command != RAWPMU_CMD_STOP || !uid_eq(session->uid, current_euid()))
		error = rawpmu_access_require(request->grants, session->needs,
					      "controlling this session",
					      &request->why);
	return error ?: rawpmu_session_control(session, command, &request->why);
}

/* Under rawpmu_lock_all(). */
static int join_locked(struct rawpmu_request *request,
		       const struct rawpmu_session *wanted)
{
	struct rawpmu_context *context = rawpmu_task_find(wanted);
	struct rawpmu_file *own = request->file->private_data;
	struct rawpmu_session *session;
	struct rawpmu_reader *reader;
	struct sk_buff *reply;
	int error;

	if (!context)
		return rawpmu_refuse(&request->why, -ENOENT,
				     "%s session is counting this thread",
				     wanted ? "no such" : "no");
	error = rawpmu_access_require(request->grants,
				      context->target->sensitive ?
					      RAWPMU_GRANT_SYSTEM :
					      RAWPMU_GRANT_SELF,
				      "joining this session", &request->why);
	if (error)
		return error;
	session = context->target->session;
	reply = begin_reply(request, nla_total_size(session->label_size));
	if (!reply)
		return -ENOMEM;
	reader = rawpmu_reader_get(context, request->grants);
	error = reader ? nla_put(reply, RAWPMU_A_LABEL, session->label_size,
				 session->label) :
			 -ENOMEM;
	error = send_reply(request, reply, error);
	if (!error) /* Pairs with file_reader(). */
		smp_store_release(&own->reader, reader);
	else if (reader)
		rawpmu_reader_put(reader);
	return error;
}

static int join(struct rawpmu_request *request)
{
	struct nlattr *attr = request->info->attrs[RAWPMU_A_SESSION_FD];
	struct file *file = attr ? rawpmu_file_get(nla_get_u32(attr)) : NULL;
	struct rawpmu_session *wanted = file ? rawpmu_file_session(file) : NULL;
	int error;

	if (attr && !wanted) {
		error = rawpmu_refuse(&request->why, -EBADF,
				      "session-fd is not a session");
	} else {
		rawpmu_lock_all();
		error = join_locked(request, wanted);
		rawpmu_unlock_all();
	}
	if (file)
		fput(file);
	return error;
}

/* For the commands that decide what a file is. */
static int on_fresh_file(struct rawpmu_request *request)
{
	struct rawpmu_file *own = request->file->private_data;
	int error;

	mutex_lock(&own->lock);
	if (own->session || own->reader)
		error = rawpmu_refuse(
			&request->why, -EEXIST,
			"the descriptor is in use; open /dev/rawpmu again");
	else if (request->info->genlhdr->cmd == RAWPMU_CMD_JOIN)
		error = join(request);
	else
		error = configure(request);
	mutex_unlock(&own->lock);
	return error;
}

static int run(struct rawpmu_request *request,
	       int (*handler)(struct rawpmu_request *request))
{
	struct nlattr *fd = request->info->attrs[RAWPMU_A_FD];
	int error = rawpmu_request_check_repeats(request);

	if (error)
		return error;
	if (!fd)
		return rawpmu_refuse(&request->why, -EINVAL,
				     "the request needs an fd");
	request->file = rawpmu_file_get(nla_get_u32(fd));
	if (!request->file)
		return rawpmu_refuse(&request->why, -EBADF,
				     "fd is not an open /dev/rawpmu");
	request->grants = rawpmu_access_grants(request->file);
	error = handler(request);
	fput(request->file);
	return error;
}

/*
 * Netlink sends its acknowledgement after we return, when our text is gone,
 * and its own buffer is too short. So we send it, and -EINTR tells it so.
 */
static int dispatch(struct sk_buff *skb, struct genl_info *info,
		    int (*handler)(struct rawpmu_request *request))
{
	struct rawpmu_request request = { .info = info };
	int error = run(&request, handler);

	if (!error || !*request.why.text)
		return error;
	info->extack->_msg = request.why.text;
	netlink_ack(skb, (struct nlmsghdr *)info->nlhdr, error, info->extack);
	info->extack->_msg = NULL;
	return -EINTR;
}

int rawpmu_nl_info_get_doit(struct sk_buff *skb, struct genl_info *info)
{
	return dispatch(skb, info, info_get);
}

int rawpmu_nl_pmu_get_doit(struct sk_buff *skb, struct genl_info *info)
{
	return dispatch(skb, info, pmu_get);
}

int rawpmu_nl_configure_doit(struct sk_buff *skb, struct genl_info *info)
{
	return dispatch(skb, info, on_fresh_file);
}

int rawpmu_nl_join_doit(struct sk_buff *skb, struct genl_info *info)
{
	return dispatch(skb, info, on_fresh_file);
}

int rawpmu_nl_start_doit(struct sk_buff *skb, struct genl_info *info)
{
	return dispatch(skb, info, control);
}

int rawpmu_nl_stop_doit(struct sk_buff *skb, struct genl_info *info)
{
	return dispatch(skb, info, control);
}

int rawpmu_nl_reset_doit(struct sk_buff *skb, struct genl_info *info)
{
	return dispatch(skb, info, control);
}

int rawpmu_netlink_init(void)
{
	return genl_register_family(&family);
}

void rawpmu_netlink_exit(void)
{
	genl_unregister_family(&family);
}
