// SPDX-License-Identifier: GPL-2.0
/* What only Intel and AMD have, with perf's own driver as the judge. */

#include <math.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <linux/perf_event.h>

#include <kselftest_harness.h>

#include "../common/rules.h"
#include "client.h"
#include "known_events.h"
#include "support.h"

#define TURNS 1000000
#define EDGE (1 << 18)
#define INVERT (1 << 23)
#define THRESHOLD(n) ((n) << 24)

static struct client client;

static bool is_intel(void)
{
	return __builtin_cpu_is("intel");
}

static uint64_t counters(void)
{
	client_open(&client);
	return client_pmu_u64(&client, 0, RAWPMU_A_PMU_COUNTERS);
}

/* Each tool's own instructions cancel out in a difference of two loops. */
static uint64_t per_loop(uint64_t (*read_count)(int), int fd)
{
	uint64_t count[3];
	int i;

	for (i = 0; i < 3; i++) {
		known_loop(1 + i * TURNS);
		count[i] = read_count(fd);
	}
	return (count[2] - count[1]) - (count[1] - count[0]);
}

static uint64_t last_value(int unused)
{
	const struct rawpmu_row *row = client_read(&client);

	return row->value[0].status ? 0 : row->value[0].count;
}

static uint64_t by_module(unsigned int index, uint64_t config, uint64_t config1)
{
	struct counter_spec spec = { index, RAWPMU_MODE_USER, config, config1 };
	uint64_t count = 0;

	client_open(&client);
	if (!client_configure(&client, 0, &spec, 1) &&
	    !client_command(&client, RAWPMU_CMD_START))
		count = per_loop(last_value, 0);
	close(client.device);
	return count;
}

static uint64_t by_perf(uint64_t config, uint64_t config1)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_RAW,
		.size = sizeof(attr),
		.config = config,
		.config1 = config1,
		.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
			       PERF_FORMAT_TOTAL_TIME_RUNNING,
		.exclude_kernel = 1,
	};
	int fd = syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);
	uint64_t count = per_loop(perf_exact_count, fd);

	close(fd);
	return count;
}

/* A synthetic rate leaves a fraction behind at each read. */
#define EXPECT_AS_PERF(index, config, config1)                             \
	do {                                                               \
		int64_t theirs = by_perf(config, config1);                 \
		int64_t ours = by_module(index, config, config1);          \
                                                                           \
		EXPECT_GT(theirs, 0);                                      \
		EXPECT_LE(llabs(ours - theirs), 4)                         \
		TH_LOG("%#lx: ours %ld, perf's %ld", (long)(config), ours, \
		       theirs);                                            \
	} while (0)

TEST(every_field_of_the_select)
{
	static const uint64_t configs[] = {
		0x00c0,
		0x4f2e,
		0x412e,
		0x0151 | EDGE | THRESHOLD(1),
		0x0151 | THRESHOLD(2),
		0x0151 | INVERT | THRESHOLD(2),
	};
	size_t i;

	pin(0);
	for (i = 0; i < ARRAY_SIZE(configs); i++)
		EXPECT_AS_PERF(1, configs[i], 0);
}

static void intel_fixed_and_extra(struct __test_metadata *_metadata)
{
	bool golden_cove = counters() >> (INTEL_METRICS + 4) & 1;
	uint64_t offcore = golden_cove ? 0x012a : 0x01b7;
	struct counter_spec reserved = { 0, RAWPMU_MODE_USER, offcore,
					 1ULL << 50 };

	EXPECT_AS_PERF(INTEL_FIXED, 0x00c0, 0);
	EXPECT_AS_PERF(INTEL_FIXED + 1, 0x003c, 0);
	EXPECT_AS_PERF(INTEL_FIXED + 2, 0x0300, 0);
	EXPECT_AS_PERF(0, offcore, 0x10001);
	EXPECT_AS_PERF(0, offcore, 0x10002);
	EXPECT_NE(by_module(0, offcore, 0x10001),
		  by_module(0, offcore, 0x10002));
	EXPECT_EQ(by_module(INTEL_FIXED, 0x00c4, 0), 0);
	client_open(&client);
	EXPECT_EQ(client_configure(&client, 0, &reserved, 1), -EINVAL);
}

static void add_doubles(uint64_t turns)
{
	__asm__ __volatile__("1: addpd %%xmm1, %%xmm0; dec %0; jnz 1b"
			     : "+r"(turns)
			     :
			     : "xmm0");
}

static void amd_wide_codes_and_pairs(struct __test_metadata *_metadata)
{
	struct rawpmu_session *session;

	EXPECT_AS_PERF(5, 0x10000038e, 0);
	EXPECT_NE(by_module(5, 0x10000038e, 0), by_module(5, 0x038e, 0));
	EXPECT_EQ(by_module(1, 0x0f03, 0), 0);

	session = open_on("r0f03:u,instructions:u,r0103:u,cycles:u",
			  RAWPMU_THREADS, 0, -1);
	must(rawpmu_start(session));
	add_doubles(TURNS);
	usleep(1000);
	add_doubles(TURNS);
	EXPECT_EQ(first_count(session).value, 4 * TURNS);
	EXPECT_EQ(first_count(session).status, 0);
}

TEST(the_vendors_own_features)
{
	pin(0);
	if (is_intel())
		intel_fixed_and_extra(_metadata);
	else
		amd_wide_codes_and_pairs(_metadata);
}

TEST(top_down_divides_the_slots_or_is_unsupported)
{
	bool capable = counters() >> INTEL_METRICS & 1;
	struct rawpmu_session *session;
	struct rawpmu_count counts[5];
	uint64_t sum = 0, slots;
	int i;

	pin(0);
	slots = capable ? by_perf(0x0400, 0) : 0;
	session = open_own(
		"topdown-retiring:u,topdown-bad-spec:u,topdown-fe-bound:u,topdown-be-bound:u,slots:u");
	must(rawpmu_start(session));
	for (i = 0; i < 10; i++) {
		known_loop(TURNS);
		usleep(100);
		first_count(session);
	}
	ASSERT_EQ(rawpmu_read(session, counts),
		  capable ? 0 : RAWPMU_NOT_SUPPORTED);
	for (i = 0; i < 4; i++)
		sum += counts[i].value;
	EXPECT_LE(llabs((int64_t)(sum - counts[4].value)),
		  counts[4].value / 100);
	EXPECT_LE(llabs((int64_t)(counts[4].value - 10 * slots)), slots / 10);
}

TEST(clocks_follow_the_thread)
{
	struct rawpmu_session *session = open_own("tsc,aperf,mperf,task-clock");
	struct rawpmu_count counts[4];
	uint64_t began = __rdtsc(), began_ns = now_ns();
	double ticks_per_ns, ran;
	int i;

	must(rawpmu_start(session));
	known_loop(TURNS);
	usleep(50000);
	ASSERT_EQ(rawpmu_read(session, counts), 0);
	ticks_per_ns = (double)(__rdtsc() - began) / (now_ns() - began_ns);
	ran = counts[3].value * ticks_per_ns;
	EXPECT_TRUE(fabs(counts[0].value - ran) < ran / 20);
	for (i = 1; i < 3; i++) {
		EXPECT_TRUE(counts[i].value > ran / 4);
		EXPECT_TRUE(counts[i].value < ran * 4);
	}
	session = open_on("msr/tsc/", RAWPMU_CPUS, 0, 0);
	must(rawpmu_start(session));
	usleep(50000);
	EXPECT_TRUE(first_count(session).value > 49e6 * ticks_per_ns);
}

TEST(clocks_need_a_system_call_only_without_rdpru)
{
	struct rawpmu_session *session =
		open_own("instructions:k,tsc,aperf,mperf");
	struct rawpmu_thread *thread = join(session);
	uint64_t before[4], after[4], in_kernel = UINT64_MAX;
	struct rawpmu_count counts[4];
	int i;

	must(rawpmu_start(session));
	for (i = 0; i < 5; i++) {
		must(rawpmu_thread_read(thread, before));
		must(rawpmu_thread_read(thread, after));
		if (after[0] - before[0] < in_kernel)
			in_kernel = after[0] - before[0];
	}
	EXPECT_EQ(in_kernel == 0, !is_intel());
	must(rawpmu_thread_read_counts(thread, counts));
	for (i = 1; i < 4; i++) {
		EXPECT_GT(after[i], before[i]);
		EXPECT_LT(counts[i].value - after[i], 1000000);
	}
}

TEST(right_counts_where_rdpmc_is_forbidden)
{
	struct rawpmu_session *session;
	struct rawpmu_thread *thread;
	uint64_t value;

	write_file(PERF_USER_ACCESS, "0");
	session = open_own("instructions:u");
	thread = join(session);
	EXPECT_FALSE(can_read_registers());
	count_loop(session, TURNS);
	EXPECT_EQ(rawpmu_thread_read(thread, &value), 0);
	EXPECT_EQ(value, first_count(session).value);
	write_file(PERF_USER_ACCESS, "1");
}

/* The kernel zeroes what perf has used, when it next allows rdpmc. */
TEST(joining_after_perf_wipes_nothing)
{
	struct rawpmu_session *session;
	struct rawpmu_count count;
	int perf[6], i;

	pin(0);
	for (i = 0; i < 6; i++)
		perf[i] = perf_open(0, -1, false);
	known_loop(TURNS);
	for (i = 0; i < 6; i++)
		close(perf[i]);
	session = open_on("instructions:u", RAWPMU_THREADS, RAWPMU_INHERIT, -1);
	must(rawpmu_start(session));
	known_loop(TURNS);
	join(session);
	usleep(1000);
	count = first_count(session);
	EXPECT_EQ(count.status, 0);
	EXPECT_EQ(count.value / 100000, 2 * TURNS / 100000);
}

TEST(clocks_alone_open_no_counter_to_a_user)
{
	struct rawpmu_session *counting;
	struct rawpmu_thread *thread;
	uint64_t value;

	write_file(PARAMETERS "grant_self", "uid:65534");
	ASSERT_EQ(seteuid(NOBODY), 0);
	prctl(PR_SET_DUMPABLE, 1);
	thread = join(open_own("tsc"));
	EXPECT_FALSE(can_read_registers());
	counting = open_own("cycles");
	EXPECT_TRUE(can_read_registers());
	rawpmu_close(counting);
	EXPECT_FALSE(can_read_registers());
	EXPECT_EQ(rawpmu_thread_read(thread, &value), 0);
	ASSERT_EQ(seteuid(0), 0);
	write_file(PARAMETERS "grant_self", "\n");
}

TEST(the_watchdog_is_named_and_left_running)
{
	struct rawpmu_session *session;

	write_file("/proc/sys/kernel/nmi_watchdog", "1");
	EXPECT_EQ(try_open("cycles", RAWPMU_THREADS, 0, -1, &session), -EBUSY);
	EXPECT_NE(strstr(rawpmu_error(), "sysctl kernel.nmi_watchdog=0"), NULL);
	EXPECT_EQ(system("rawpmu doctor | grep -q 'PROBLEM.*nmi_watchdog=0'"),
		  0);
	EXPECT_GT(count_loop(open_own("tsc"), TURNS), 0);
	EXPECT_STREQ(read_file("/proc/sys/kernel/nmi_watchdog"), "1\n");
	write_file("/proc/sys/kernel/nmi_watchdog", "0");
	EXPECT_GT(count_loop(open_own("cycles"), TURNS), 0);
}

TEST_HARNESS_MAIN
