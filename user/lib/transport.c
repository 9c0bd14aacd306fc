// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * The netlink protocol. The module answers inside our send, so nothing here
 * waits, and nothing asks for an acknowledgement: silence is success.
 */

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <netlink/genl/ctrl.h>
#include <netlink/genl/genl.h>

#include <uapi/rawpmu_netlink.h>

#include "transport.h"
#include "util.h"

#define DEVICE "/dev/rawpmu"

/* The longest request has a full label and a full list of ids. */
#define SOCKET_BUFFER_SIZE (128 * 1024)
#define FIXED_SIZE 128
#define SET_SIZE (32 + RAWPMU_SET_MAX * 48)

static int fail_netlink(int error)
{
	return fail(error == -NLE_NOMEM ? ENOMEM : EIO,
		    "cannot talk to the module: %s", nl_geterror(error));
}

static struct nl_msg *new_request(struct transport *transport, uint8_t command,
				  size_t size)
{
	struct nl_msg *request = nlmsg_alloc_size(FIXED_SIZE + size);

	if (request) {
		genlmsg_put(request, NL_AUTO_PORT, NL_AUTO_SEQ,
			    transport->family, 0, NLM_F_REQUEST, command,
			    RAWPMU_FAMILY_VERSION);
		nla_put_u32(request, RAWPMU_A_FD, transport->device);
	}
	return request;
}

static int connect_socket(struct transport *transport)
{
	static const int options[] = { NETLINK_EXT_ACK, NETLINK_CAP_ACK };
	struct nl_sock *socket = nl_socket_alloc();
	int error, on = 1;
	size_t i;

	if (!socket)
		return out_of_memory();
	transport->socket = socket;
	error = genl_connect(socket) ?:
			nl_socket_set_buffer_size(socket, SOCKET_BUFFER_SIZE,
						  SOCKET_BUFFER_SIZE);
	if (error)
		return fail_netlink(error);
	transport->family = genl_ctrl_resolve(socket, RAWPMU_FAMILY_NAME);
	if (transport->family < 0)
		return fail_netlink(transport->family);
	nl_socket_enable_msg_peek(socket);
	for (i = 0; i < ARRAY_SIZE(options); i++)
		if (setsockopt(nl_socket_get_fd(socket), SOL_NETLINK,
			       options[i], &on, sizeof(on)))
			return fail_errno("set up a netlink socket");
	transport->control = new_request(transport, RAWPMU_CMD_START, 0);
	return transport->control ? 0 : out_of_memory();
}

int transport_open(struct transport *transport)
{
	*transport = (struct transport){
		.device = open(DEVICE, O_RDONLY | O_CLOEXEC),
	};
	if (transport->device >= 0)
		return connect_socket(transport);
	if (errno == ENOENT || errno == ENODEV || errno == ENXIO)
		return fail(ENODEV,
			    "the rawpmu module is not loaded (no " DEVICE
			    "); as root, run: modprobe rawpmu");
	return fail_errno("open " DEVICE);
}

void transport_disconnect(struct transport *transport)
{
	nlmsg_free(transport->control);
	nl_socket_free(transport->socket);
	transport->control = NULL;
	transport->socket = NULL;
}

void transport_close(struct transport *transport)
{
	transport_disconnect(transport);
	if (transport->device >= 0)
		close(transport->device);
}

static int fail_refused(struct nlmsghdr *answer)
{
	struct nlmsgerr *refusal = nlmsg_data(answer);
	struct nlattr *text =
		nlmsg_find_attr(answer, sizeof(*refusal), NLMSGERR_ATTR_MSG);

	if (text)
		return fail(-refusal->error, "%s", nla_get_string(text));
	errno = -refusal->error;
	return fail_errno("use the module");
}

/* If *@reply is set on return, it is for free(). */
static int exchange(struct transport *transport, struct nl_msg *request,
		    struct nlmsghdr **reply)
{
	struct nlmsghdr *header = nlmsg_hdr(request), *answer;
	struct sockaddr_nl sender;
	unsigned char *bytes;
	int result;

	result = nl_sendto(transport->socket, header, header->nlmsg_len);
	if (result < 0)
		return fail_netlink(result);
	/* After a start, every instruction here is one that the user counts. */
	if (!reply && recv(nl_socket_get_fd(transport->socket), NULL, 0,
			   MSG_PEEK | MSG_DONTWAIT) < 0)
		return errno == EAGAIN ? 0 : fail_errno("hear from the module");
	result = nl_recv(transport->socket, &sender, &bytes, NULL);
	if (result <= 0)
		return fail_netlink(result);
	answer = (struct nlmsghdr *)bytes;
	if (reply && answer->nlmsg_type != NLMSG_ERROR) {
		*reply = answer;
		return 0;
	}
	result = fail_refused(answer);
	free(answer);
	return result;
}

/* Consumes @request, which may be the NULL of a failed allocation. */
static int call(struct transport *transport, struct nl_msg *request,
		struct nlmsghdr **reply)
{
	int error = request ? exchange(transport, request, reply) :
			      out_of_memory();

	nlmsg_free(request);
	return error;
}

static struct nlattr *find(struct nlmsghdr *reply, int type)
{
	return nlmsg_find_attr(reply, GENL_HDRLEN, type);
}

static uint32_t u32_of(const struct nlattr *attr)
{
	return attr ? nla_get_u32(attr) : 0;
}

static const char *string_of(const struct nlattr *attr)
{
	return attr ? nla_get_string(attr) : "";
}

int transport_control(struct transport *transport, uint8_t command)
{
	genlmsg_hdr(nlmsg_hdr(transport->control))->cmd = command;
	return exchange(transport, transport->control, NULL);
}

int transport_get_info(struct transport *transport,
		       struct rawpmu_module_info *info)
{
	struct nlmsghdr *reply = NULL;
	int error = call(transport,
			 new_request(transport, RAWPMU_CMD_INFO_GET, 0),
			 &reply);

	if (!error) {
		info->nr_sessions = u32_of(find(reply, RAWPMU_A_SESSIONS));
		info->nr_hooks = u32_of(find(reply, RAWPMU_A_HOOKS));
	}
	free(reply);
	return error;
}

static struct nlattr *begin_nest(struct nl_msg *request, int type)
{
	return nla_nest_start(request, type | NLA_F_NESTED);
}

static struct nlattr *begin_target(struct nl_msg *request,
				   const struct rawpmu_options *options)
{
	static const uint32_t kinds[] = {
		[RAWPMU_THREADS] = RAWPMU_TARGET_KIND_THREADS,
		[RAWPMU_PROCESSES] = RAWPMU_TARGET_KIND_PROCESSES,
		[RAWPMU_CPUS] = RAWPMU_TARGET_KIND_CPUS,
	};
	struct nlattr *target = begin_nest(request, RAWPMU_A_TARGET);

	nla_put_u32(request, RAWPMU_A_TARGET_KIND, kinds[options->scope]);
	if (options->nr_ids)
		nla_put(request, RAWPMU_A_TARGET_IDS,
			(int)(options->nr_ids * sizeof(*options->ids)),
			options->ids);
	return target;
}

static void parse_pmu(struct nlattr *nest, struct pmu *pmu)
{
	struct nlattr *attrs[RAWPMU_A_PMU_MAX + 1];

	nla_parse_nested(attrs, RAWPMU_A_PMU_MAX, nest, NULL);
	pmu->id = u32_of(attrs[RAWPMU_A_PMU_ID]);
	pmu->name = string_of(attrs[RAWPMU_A_PMU_NAME]);
	pmu->design = string_of(attrs[RAWPMU_A_PMU_DESIGN]);
	pmu->model = string_of(attrs[RAWPMU_A_PMU_MODEL]);
	pmu->erratum = string_of(attrs[RAWPMU_A_PMU_ERRATUM]);
	pmu->cpuid = string_of(attrs[RAWPMU_A_PMU_CPUID]);
	pmu->cpus = string_of(attrs[RAWPMU_A_PMU_CPUS]);
	pmu->width = u32_of(attrs[RAWPMU_A_PMU_WIDTH]);
	pmu->counters = nla_get_u64(attrs[RAWPMU_A_PMU_COUNTERS]);
	pmu->general = nla_get_u64(attrs[RAWPMU_A_PMU_GENERAL]);
	pmu->busy = nla_get_u64(attrs[RAWPMU_A_PMU_BUSY]);
	pmu->config_mask = nla_get_u64(attrs[RAWPMU_A_PMU_CONFIG_MASK]);
	nla_memcpy(pmu->events, attrs[RAWPMU_A_PMU_EVENTS],
		   sizeof(pmu->events));
}

static int parse_pmus(struct nlmsghdr *reply, struct pmu_list *pmus)
{
	struct nlattr *attr;
	size_t count = 0;
	int rest;

	pmus->reply = reply;
	pmus->grants = u32_of(find(reply, RAWPMU_A_GRANTS));
	pmus->obstacle = string_of(find(reply, RAWPMU_A_OBSTACLE));
	nlmsg_for_each_attr(attr, reply, GENL_HDRLEN, rest)
		count += nla_type(attr) == RAWPMU_A_PMU;
	pmus->pmu = calloc(count ?: 1, sizeof(*pmus->pmu));
	if (!pmus->pmu)
		return out_of_memory();
	nlmsg_for_each_attr(attr, reply, GENL_HDRLEN, rest)
		if (nla_type(attr) == RAWPMU_A_PMU)
			parse_pmu(attr, &pmus->pmu[pmus->count++]);
	return 0;
}

int transport_get_pmus(struct transport *transport,
		       const struct rawpmu_options *options,
		       struct pmu_list *pmus)
{
	struct nl_msg *request =
		new_request(transport, RAWPMU_CMD_PMU_GET,
			    options->nr_ids * sizeof(*options->ids));
	struct nlmsghdr *reply = NULL;

	*pmus = (struct pmu_list){};
	if (request)
		nla_nest_end(request, begin_target(request, options));
	return call(transport, request, &reply) ?: parse_pmus(reply, pmus);
}

void pmu_list_free(struct pmu_list *pmus)
{
	free(pmus->pmu);
	free(pmus->reply);
}

static void put_set(struct nl_msg *request, const struct set *set)
{
	struct nlattr *nest = begin_nest(request, RAWPMU_A_TARGET_SET);
	size_t i;

	nla_put_u32(request, RAWPMU_A_SET_PMU, set->pmu->id);
	if (set->rotates)
		nla_put_flag(request, RAWPMU_A_SET_ROTATES);
	for (i = 0; i < set->count; i++) {
		struct nlattr *counter =
			begin_nest(request, RAWPMU_A_SET_COUNTER);

		nla_put_u32(request, RAWPMU_A_COUNTER_INDEX,
			    set->placed[i].counter);
		nla_put_u32(request, RAWPMU_A_COUNTER_MODES,
			    set->encoding[i].modes);
		nla_put_u64(request, RAWPMU_A_COUNTER_CONFIG,
			    set->placed[i].config);
		nla_put_u64(request, RAWPMU_A_COUNTER_CONFIG1,
			    set->encoding[i].config1);
		nla_nest_end(request, counter);
	}
	nla_nest_end(request, nest);
}

static uint32_t target_flags(const struct rawpmu_options *options,
			     const struct layout *layout)
{
	return (options->flags & RAWPMU_INHERIT ? RAWPMU_TARGET_FLAG_INHERIT :
						  0) |
	       (options->flags & RAWPMU_ON_EXEC ? RAWPMU_TARGET_FLAG_ON_EXEC :
						  0) |
	       (layout->needs_task_statistics ? RAWPMU_TARGET_FLAG_SOFTWARE :
						0);
}

int transport_configure(struct transport *transport,
			const struct rawpmu_options *options,
			const struct layout *layout)
{
	size_t i, label_size = layout->nr_columns * sizeof(*layout->columns);
	struct nl_msg *request;
	struct nlattr *target;

	request = new_request(transport, RAWPMU_CMD_CONFIGURE,
			      label_size + layout->nr_sets * SET_SIZE +
				      options->nr_ids * sizeof(*options->ids));
	if (!request)
		return out_of_memory();
	target = begin_target(request, options);
	nla_put_u32(request, RAWPMU_A_TARGET_FLAGS,
		    target_flags(options, layout));
	for (i = 0; i < layout->nr_sets; i++)
		if (layout->schedule.sets[i].count)
			put_set(request, &layout->schedule.sets[i]);
	if (nla_nest_end(request, target)) {
		nlmsg_free(request);
		return fail(E2BIG, "too many events for so many ids");
	}
	nla_put(request, RAWPMU_A_LABEL, (int)label_size, layout->columns);
	if (options->flags & RAWPMU_FORCE)
		nla_put_flag(request, RAWPMU_A_FORCE);
	return call(transport, request, NULL);
}

int transport_join(struct transport *transport, int session_fd, void **label)
{
	struct nl_msg *request = new_request(transport, RAWPMU_CMD_JOIN, 0);
	struct nlmsghdr *reply = NULL;
	struct nlattr *attr;
	int result;

	if (request && session_fd >= 0)
		nla_put_u32(request, RAWPMU_A_SESSION_FD, session_fd);
	result = call(transport, request, &reply);
	if (!reply)
		return result;
	attr = find(reply, RAWPMU_A_LABEL);
	result = nla_len(attr);
	*label = memmove(reply, nla_data(attr), result);
	return result;
}
