// SPDX-License-Identifier: GPL-2.0

#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client.h"

static void *payload(const struct nlattr *attr)
{
	return (char *)attr + NLA_HDRLEN;
}

/* The attribute of @type that comes after @skip others like it. */
static struct nlattr *find(void *start, void *end, int type, unsigned int skip)
{
	struct nlattr *attr;

	for (attr = start; (void *)attr < end;
	     attr = (void *)attr + NLA_ALIGN(attr->nla_len))
		if ((attr->nla_type & NLA_TYPE_MASK) == type && !skip--)
			return attr;
	return NULL;
}

static struct nlattr *find_in_reply(struct client *client, int type,
				    unsigned int skip)
{
	return find(client->reply.bytes + NLMSG_HDRLEN + GENL_HDRLEN,
		    client->reply.bytes + client->reply.header.nlmsg_len, type,
		    skip);
}

void client_open(struct client *client)
{
	int on = 1;

	client->device = open("/dev/rawpmu", O_RDONLY);
	client->socket = socket(AF_NETLINK, SOCK_RAW, NETLINK_GENERIC);
	setsockopt(client->socket, SOL_NETLINK, NETLINK_EXT_ACK, &on,
		   sizeof(on));
	setsockopt(client->socket, SOL_NETLINK, NETLINK_CAP_ACK, &on,
		   sizeof(on));
	client->family = GENL_ID_CTRL;
	client_begin_bare(client, CTRL_CMD_GETFAMILY);
	client_put(client, CTRL_ATTR_FAMILY_NAME, RAWPMU_FAMILY_NAME,
		   sizeof(RAWPMU_FAMILY_NAME));
	if (client->device < 0 || client_send(client))
		err(1, "no module");
	client->family = *(uint16_t *)payload(
		find_in_reply(client, CTRL_ATTR_FAMILY_ID, 0));
}

void client_begin_bare(struct client *client, uint8_t command)
{
	client->request.header = (struct nlmsghdr){
		.nlmsg_len = NLMSG_HDRLEN + GENL_HDRLEN,
		.nlmsg_type = client->family,
		.nlmsg_flags = NLM_F_REQUEST | NLM_F_ACK,
	};
	*(struct genlmsghdr *)NLMSG_DATA(&client->request.header) =
		(struct genlmsghdr){ command, RAWPMU_FAMILY_VERSION };
}

void client_begin(struct client *client, uint8_t command)
{
	client_begin_bare(client, command);
	client_put_u32(client, RAWPMU_A_FD, client->device);
}

struct nlattr *client_put(struct client *client, int type, const void *data,
			  size_t size)
{
	struct nlattr *attr = (void *)(client->request.bytes +
				       client->request.header.nlmsg_len);

	*attr = (struct nlattr){ NLA_HDRLEN + size, type };
	memcpy(payload(attr), data, size);
	client->request.header.nlmsg_len += NLA_ALIGN(attr->nla_len);
	return attr;
}

void client_put_u32(struct client *client, int type, uint32_t value)
{
	client_put(client, type, &value, sizeof(value));
}

struct nlattr *client_nest(struct client *client, int type)
{
	return client_put(client, type | NLA_F_NESTED, "", 0);
}

void client_end_nest(struct client *client, struct nlattr *nest)
{
	nest->nla_len = client->request.bytes +
			client->request.header.nlmsg_len - (char *)nest;
}

void client_put_target(struct client *client, uint32_t kind, uint32_t pmu,
		       const struct counter_spec *counters, size_t count)
{
	struct nlattr *target = client_nest(client, RAWPMU_A_TARGET), *set;

	client_put_u32(client, RAWPMU_A_TARGET_KIND, kind);
	set = count ? client_nest(client, RAWPMU_A_TARGET_SET) : NULL;
	if (set)
		client_put_u32(client, RAWPMU_A_SET_PMU, pmu);
	for (; count--; counters++) {
		struct nlattr *nest = client_nest(client, RAWPMU_A_SET_COUNTER);

		client_put_u32(client, RAWPMU_A_COUNTER_INDEX, counters->index);
		client_put_u32(client, RAWPMU_A_COUNTER_MODES, counters->modes);
		client_put(client, RAWPMU_A_COUNTER_CONFIG, &counters->config,
			   8);
		client_put(client, RAWPMU_A_COUNTER_CONFIG1, &counters->config1,
			   8);
		client_end_nest(client, nest);
	}
	if (set)
		client_end_nest(client, set);
	client_end_nest(client, target);
}

int client_send(struct client *client)
{
	union {
		struct nlmsghdr header;
		char bytes[4096];
	} ack;
	struct nlmsgerr *result = NLMSG_DATA(&ack.header);
	struct nlattr *text;

	if (send(client->socket, &client->request,
		 client->request.header.nlmsg_len, 0) < 0 ||
	    recv(client->socket, &ack, sizeof(ack), MSG_PEEK) < 0)
		err(1, "netlink");
	if (ack.header.nlmsg_type != NLMSG_ERROR)
		recv(client->socket, &client->reply, sizeof(client->reply), 0);
	recv(client->socket, &ack, sizeof(ack), 0);
	text = find(result + 1, ack.bytes + ack.header.nlmsg_len,
		    NLMSGERR_ATTR_MSG, 0);
	snprintf(client->message, sizeof(client->message), "%s",
		 text ? (char *)payload(text) : "");
	return result->error;
}

int client_command(struct client *client, uint8_t command)
{
	client_begin(client, command);
	return client_send(client);
}

int client_configure(struct client *client, uint32_t pmu,
		     const struct counter_spec *counters, size_t count)
{
	client_begin(client, RAWPMU_CMD_CONFIGURE);
	client_put_target(client, RAWPMU_TARGET_KIND_THREADS, pmu, counters,
			  count);
	return client_send(client);
}

uint64_t client_pmu_u64(struct client *client, uint32_t pmu, int type)
{
	struct nlattr *nest;
	uint64_t value = 0;

	client_begin(client, RAWPMU_CMD_PMU_GET);
	client_put_target(client, RAWPMU_TARGET_KIND_THREADS, 0, NULL, 0);
	if (client_send(client))
		errx(1, "%s", client->message);
	nest = find_in_reply(client, RAWPMU_A_PMU, pmu);
	if (nest)
		memcpy(&value,
		       payload(find(payload(nest), (char *)nest + nest->nla_len,
				    type, 0)),
		       sizeof(value));
	return value;
}

const struct rawpmu_row *client_read(struct client *client)
{
	static uint64_t reading[4096];

	if (read(client->device, reading, sizeof(reading)) < 0)
		err(1, "read");
	return (void *)((struct rawpmu_reading *)reading + 1);
}
