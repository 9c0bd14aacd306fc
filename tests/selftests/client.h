/* SPDX-License-Identifier: GPL-2.0 */
/* A netlink client that shares nothing with the library, and sends anything. */
#ifndef RAWPMU_CLIENT_H
#define RAWPMU_CLIENT_H

#include <stddef.h>
#include <stdint.h>

#include <linux/genetlink.h>

#include <uapi/rawpmu_data.h>
#include <uapi/rawpmu_netlink.h>

struct client {
	int socket;
	int device;
	int family;
	char message[256]; /* of the last refusal */
	union {
		struct nlmsghdr header;
		char bytes[80000];
	} request, reply;
};

struct counter_spec {
	uint32_t index;
	uint32_t modes;
	uint64_t config;
	uint64_t config1;
};

void client_open(struct client *client);

/* Start a request with no attributes, or with just the fd. */
void client_begin_bare(struct client *client, uint8_t command);
void client_begin(struct client *client, uint8_t command);

struct nlattr *client_put(struct client *client, int type, const void *data,
			  size_t size);
void client_put_u32(struct client *client, int type, uint32_t value);
struct nlattr *client_nest(struct client *client, int type);
void client_end_nest(struct client *client, struct nlattr *nest);

/* A whole target with one set, on the caller or on every CPU. */
void client_put_target(struct client *client, uint32_t kind, uint32_t pmu,
		       const struct counter_spec *counters, size_t count);

/* Returns 0 or a negative errno. */
int client_send(struct client *client);
int client_command(struct client *client, uint8_t command);
int client_configure(struct client *client, uint32_t pmu,
		     const struct counter_spec *counters, size_t count);

/* An attribute of a PMU's description. Returns 0 if there is no such PMU. */
uint64_t client_pmu_u64(struct client *client, uint32_t pmu, int type);

/* The first row of a reading. */
const struct rawpmu_row *client_read(struct client *client);

#endif
