// SPDX-License-Identifier: GPL-2.0
/* Migration and hotplug. Needs two CPUs or more. */

#include <kselftest_harness.h>

#include "support.h"

#define TURNS 1000000
#define ONLINE "/sys/devices/system/cpu/cpu1/online"

/* The same work, with or without real moves. */
static uint64_t count_moves(struct rawpmu_session *session, int other)
{
	int move;

	pin(0);
	must(rawpmu_reset(session));
	must(rawpmu_start(session));
	for (move = 0; move < 50; move++) {
		pin(other);
		known_loop(10000);
		pin(0);
		known_loop(10000);
	}
	must(rawpmu_stop(session));
	return first_count(session).value;
}

static void spin_on_cpu_1(void)
{
	pin(1);
	known_loop(TURNS);
}

TEST(migration_loses_nothing)
{
	pid_t neighbour = start_child(spin_on_cpu_1);
	struct rawpmu_session *session = open_own("instructions:u,migrations");
	struct rawpmu_thread *thread = join(session);
	uint64_t staying, values[2];

	count_moves(session, 0);
	staying = count_moves(session, 0);
	EXPECT_COUNT(count_moves(session, 1), staying);
	EXPECT_EQ(rawpmu_thread_read(thread, values), 0);
	EXPECT_COUNT(values[0], staying);
	EXPECT_EQ(values[1], 100);
	end_child(neighbour);
}

TEST(own_reads_follow_the_thread)
{
	struct rawpmu_session *session = open_own("instructions:u");
	struct rawpmu_thread *thread = join(session);
	uint64_t last = 0, value;
	int move;

	must(rawpmu_start(session));
	for (move = 0; move < 20; move++) {
		pin(move % 2);
		known_loop(TURNS);
		ASSERT_TRUE(can_read_registers());
		ASSERT_EQ(rawpmu_thread_read(thread, &value), 0);
		ASSERT_GT(value - last, 2 * TURNS);
		ASSERT_LT(value - last, 2 * TURNS + 5000);
		last = value;
	}
}

TEST(each_cpu_has_its_own_row)
{
	struct rawpmu_session *session =
		open_on("instructions:u,migrations", RAWPMU_CPUS, 0, -1);
	struct rawpmu_count(*counts)[2] =
		calloc(rawpmu_nr_cpus(session), sizeof(*counts));

	pin(0);
	must(rawpmu_start(session));
	known_loop(TURNS);
	pin(1);
	known_loop(3 * TURNS);
	must(rawpmu_stop(session));
	ASSERT_EQ(rawpmu_read_cpus(session, counts[0]), 0);
	EXPECT_EQ(counts[0][0].value / 10000, 2 * TURNS / 10000);
	EXPECT_EQ(counts[1][0].value / 10000, 6 * TURNS / 10000);
	EXPECT_GE(counts[1][1].value, 1);
	EXPECT_EQ(first_count(session).value / 10000, 8 * TURNS / 10000);
}

static void loop_on_cpu_1(void)
{
	pin(1);
	known_loop(TURNS);
	pin(0);
}

TEST(a_thread_is_exact_across_hotplug)
{
	struct rawpmu_session *session = open_own("instructions:u");
	struct rawpmu_count count;
	int cycle;

	pin(0);
	must(rawpmu_start(session));
	for (cycle = 0; cycle < 3; cycle++) {
		loop_on_cpu_1();
		write_file(ONLINE, "0");
		first_count(session);
		write_file(ONLINE, "1");
	}
	loop_on_cpu_1();
	count = first_count(session);
	EXPECT_EQ(count.status, 0);
	EXPECT_EQ(count.value / 100000, 8 * TURNS / 100000);
}

TEST(a_cpu_keeps_its_total_and_admits_its_absence)
{
	struct rawpmu_session *other,
		*session = open_on("instructions:u,cs", RAWPMU_CPUS, 0, 1);
	struct rawpmu_count count;

	pin(0);
	must(rawpmu_start(session));
	loop_on_cpu_1();
	write_file(ONLINE, "0");
	EXPECT_EQ(try_open("cs", RAWPMU_CPUS, 0, 1, &other), -ENODEV);
	EXPECT_NE(strstr(rawpmu_error(), "offline"), NULL);
	EXPECT_EQ(first_count(session).value / 10000, 2 * TURNS / 10000);
	write_file(ONLINE, "1");
	loop_on_cpu_1();
	write_file(ONLINE, "0");
	must(rawpmu_stop(session));
	count = first_count(session);
	rawpmu_close(session);
	write_file(ONLINE, "1");
	EXPECT_EQ(count.status, RAWPMU_PARTIAL);
	EXPECT_EQ(count.value / 10000, 4 * TURNS / 10000);
}

TEST(all_cpus_include_one_that_comes_later)
{
	struct rawpmu_session *session;

	pin(0);
	write_file(ONLINE, "0");
	session = open_on("instructions:u", RAWPMU_CPUS, 0, -1);
	must(rawpmu_start(session));
	write_file(ONLINE, "1");
	loop_on_cpu_1();
	EXPECT_EQ(first_count(session).status, 0);
	EXPECT_EQ(first_count(session).value / 10000, 2 * TURNS / 10000);
}

TEST_HARNESS_MAIN
