// SPDX-License-Identifier: GPL-2.0
/* Every malformed request gets an errno and a message, and changes nothing. */

#include <fcntl.h>

#include <kselftest_harness.h>

#include "client.h"
#include "known_events.h"
#include "support.h"

static struct client client;
static char found[4096];

static const struct counter_spec good = { 1, RAWPMU_MODE_USER,
					  INSTRUCTIONS_EVENT };

FIXTURE(protocol){};

FIXTURE_SETUP(protocol)
{
	pin(0);
	client_open(&client);
	strcpy(found, read_file(INSPECT "controls"));
}

FIXTURE_TEARDOWN(protocol)
{
}

#define EXPECT_REFUSED(result, error)                               \
	do {                                                        \
		EXPECT_EQ(result, -(error));                        \
		EXPECT_STRNE(client.message, "");                   \
		EXPECT_STREQ(read_file(INSPECT "controls"), found); \
	} while (0)

TEST_F(protocol, every_command_needs_one_good_fd)
{
	static const uint32_t wrong[] = { 0, 1000, INT32_MAX, UINT32_MAX };
	uint8_t command;
	size_t i;

	for (command = 1; command <= RAWPMU_CMD_MAX; command++) {
		client_begin_bare(&client, command);
		EXPECT_REFUSED(client_send(&client), EINVAL);
		client_put(&client, RAWPMU_A_FD, "", 1);
		EXPECT_REFUSED(client_send(&client), EINVAL);
		client_begin(&client, command);
		client_put_u32(&client, RAWPMU_A_FD, client.device);
		EXPECT_REFUSED(client_send(&client), EINVAL);
		client_begin(&client, command);
		client_put_u32(&client, RAWPMU_A_MAX + 1, 0);
		EXPECT_REFUSED(client_send(&client), EINVAL);
		for (i = 0; i < ARRAY_SIZE(wrong); i++) {
			client_begin_bare(&client, command);
			client_put_u32(&client, RAWPMU_A_FD, wrong[i]);
			EXPECT_REFUSED(client_send(&client), EBADF);
		}
	}
	EXPECT_EQ(client_command(&client, RAWPMU_CMD_MAX + 1), -EOPNOTSUPP);
}

TEST_F(protocol, commands_out_of_order)
{
	char byte;

	EXPECT_REFUSED(client_command(&client, RAWPMU_CMD_START), EBADFD);
	EXPECT_REFUSED(client_command(&client, RAWPMU_CMD_JOIN), ENOENT);
	EXPECT_REFUSED(client_command(&client, RAWPMU_CMD_CONFIGURE), EINVAL);
	EXPECT_EQ(read(client.device, &byte, 1), -1);
	EXPECT_EQ(mmap(NULL, 1, PROT_READ, MAP_SHARED, client.device, 0),
		  MAP_FAILED);
	EXPECT_EQ(module_info().nr_sessions, 0);

	ASSERT_EQ(client_configure(&client, 0, &good, 1), 0);
	EXPECT_EQ(client_configure(&client, 0, &good, 1), -EEXIST);
	EXPECT_EQ(client_command(&client, RAWPMU_CMD_JOIN), -EEXIST);
	EXPECT_EQ(client_command(&client, RAWPMU_CMD_START), 0);
	known_loop(1000);
	EXPECT_GT(client_read(&client)->value[0].count, 2000);
}

TEST_F(protocol, the_slot_is_read_only)
{
	struct rawpmu_slot *slot;

	open_own("instructions:u");
	client.device = open("/dev/rawpmu", O_RDWR);
	ASSERT_EQ(client_command(&client, RAWPMU_CMD_JOIN), 0);
	EXPECT_EQ(mmap(NULL, 1, PROT_WRITE, MAP_SHARED, client.device, 0),
		  MAP_FAILED);
	slot = mmap(NULL, 1, PROT_READ, MAP_SHARED, client.device, 0);
	ASSERT_NE(slot, MAP_FAILED);
	EXPECT_EQ(slot->version, RAWPMU_DATA_VERSION);
	EXPECT_EQ(mprotect(slot, 1, PROT_WRITE), -1);
}

TEST_F(protocol, no_bit_outside_the_masks)
{
	uint64_t mask = client_pmu_u64(&client, 0, RAWPMU_A_PMU_CONFIG_MASK);
	uint64_t exist = client_pmu_u64(&client, 0, RAWPMU_A_PMU_COUNTERS);
	struct counter_spec counter;
	unsigned int bit;

	for (bit = 0; bit < 64; bit++) {
		counter = good;
		counter.config |= UINT64_C(1) << bit;
		if (counter.config & ~mask)
			EXPECT_REFUSED(client_configure(&client, 0, &counter,
							1),
				       EINVAL);
		counter = good;
		counter.config1 = UINT64_C(1) << bit;
		EXPECT_REFUSED(client_configure(&client, 0, &counter, 1),
			       EINVAL);
		counter = good;
		counter.index = bit;
		if (!(exist >> bit & 1))
			EXPECT_REFUSED(client_configure(&client, 0, &counter,
							1),
				       ENXIO);
	}
}

TEST_F(protocol, bad_counters_and_sets)
{
	struct counter_spec counters[2] = { good, good };

	EXPECT_REFUSED(client_configure(&client, 0, counters, 2), EINVAL);
	EXPECT_REFUSED(client_configure(&client, UINT32_MAX, counters, 1),
		       ENODEV);
	counters[0].index = 64;
	EXPECT_REFUSED(client_configure(&client, 0, counters, 1), ERANGE);
	counters[1].modes = 0;
	EXPECT_REFUSED(client_configure(&client, 0, counters + 1, 1), EINVAL);
	counters[1].modes = 4;
	EXPECT_REFUSED(client_configure(&client, 0, counters + 1, 1), EINVAL);

	client_begin(&client, RAWPMU_CMD_CONFIGURE);
	client_put_target(&client, RAWPMU_TARGET_KIND_THREADS, 0, &good, 1);
	client_put_target(&client, RAWPMU_TARGET_KIND_CPUS, 0, &good, 1);
	EXPECT_REFUSED(client_send(&client), EINVAL);
}

static int configure_ids(uint32_t kind, const void *ids, size_t size)
{
	struct nlattr *target;

	client_begin(&client, RAWPMU_CMD_CONFIGURE);
	target = client_nest(&client, RAWPMU_A_TARGET);
	client_put_u32(&client, RAWPMU_A_TARGET_KIND, kind);
	client_put(&client, RAWPMU_A_TARGET_IDS, ids, size);
	client_end_nest(&client, target);
	return client_send(&client);
}

TEST_F(protocol, bad_targets)
{
	static uint32_t ids[RAWPMU_IDS_MAX + 1];
	const uint32_t cpus = RAWPMU_TARGET_KIND_CPUS, last = UINT32_MAX;

	EXPECT_REFUSED(configure_ids(cpus + 1, ids, 4), ERANGE);
	EXPECT_REFUSED(configure_ids(cpus, ids, 0), EINVAL);
	EXPECT_REFUSED(configure_ids(cpus, ids, 5), EINVAL);
	EXPECT_REFUSED(configure_ids(cpus, &last, 4), ENODEV);
	EXPECT_REFUSED(configure_ids(0, &last, 4), ESRCH);
	EXPECT_REFUSED(configure_ids(0, ids, 4), ESRCH);
	EXPECT_REFUSED(configure_ids(cpus, ids, sizeof(ids)), E2BIG);
	EXPECT_EQ(configure_ids(cpus, ids, sizeof(ids) - 4), 0);
}

static int configure_many(unsigned int nr_targets, size_t label_size)
{
	static const char label[RAWPMU_LABEL_MAX + 1];

	client_begin(&client, RAWPMU_CMD_CONFIGURE);
	client_put(&client, RAWPMU_A_LABEL, label, label_size);
	client_put_target(&client, RAWPMU_TARGET_KIND_THREADS, 0, &good, 1);
	while (--nr_targets)
		client_put_target(&client, RAWPMU_TARGET_KIND_CPUS, 0, NULL, 0);
	return client_send(&client);
}

TEST_F(protocol, several_targets_up_to_the_limits)
{
	struct rawpmu_thread *thread;
	const struct rawpmu_row *row;

	EXPECT_REFUSED(configure_many(RAWPMU_TARGET_MAX + 1, 0), E2BIG);
	EXPECT_REFUSED(configure_many(1, RAWPMU_LABEL_MAX + 1), E2BIG);
	ASSERT_EQ(configure_many(RAWPMU_TARGET_MAX, RAWPMU_LABEL_MAX), 0);
	ASSERT_EQ(client_command(&client, RAWPMU_CMD_START), 0);
	usleep(10000);
	row = client_read(&client);
	EXPECT_EQ(row->cpu, -1);
	row = (const void *)&row->value[row->nr_values];
	EXPECT_EQ(row->cpu, 0);
	EXPECT_GT(row->software[RAWPMU_SOFTWARE_TIME], 10000000);
	EXPECT_EQ(rawpmu_join(NULL, &thread), -EPROTO);
}

TEST_F(protocol, damaged_requests)
{
	const size_t first = NLMSG_HDRLEN + GENL_HDRLEN;
	unsigned short seed[3] = { 2, 0, 27 };
	int round, accepted = 0;

	for (round = 0; round < 3000; round++) {
		int damage = 1 + round % 3;

		client_begin(&client, RAWPMU_CMD_CONFIGURE);
		client_put_target(&client, round % 3, 0, &good, 1);
		while (damage--)
			client.request
				.bytes[first +
				       nrand48(seed) %
					       (client.request.header.nlmsg_len -
						first)] ^= 1
							   << nrand48(seed) % 8;
		if (client_send(&client)) {
			ASSERT_STRNE(client.message, "");
			continue;
		}
		accepted++;
		ASSERT_EQ(client_command(&client, RAWPMU_CMD_START), 0);
		client_read(&client);
		close(client.device);
		client.device = open("/dev/rawpmu", O_RDONLY);
	}
	EXPECT_GT(accepted, 0);
	EXPECT_EQ(module_info().nr_sessions, 0);
	EXPECT_STREQ(read_file(INSPECT "controls"), found);
}

TEST_HARNESS_MAIN
