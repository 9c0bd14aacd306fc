// SPDX-License-Identifier: GPL-2.0
/* Sessions beside each other, inside each other, and against each other. */

#include <poll.h>
#include <sched.h>

#include <kselftest_harness.h>

#include "support.h"

#define TURNS 5000000

static int count_exactly(const char *events)
{
	struct rawpmu_session *session = open_own(events);
	uint64_t overhead, exact;

	count_loop(session, 1);
	overhead = count_loop(session, 1) - 2;
	exact = overhead + 2 * TURNS;
	return if_close(count_loop(session, TURNS), exact) != exact;
}

TEST(side_by_side_on_the_same_counters)
{
	pid_t children[6];
	int i;

	pin(0);
	for (i = 0; i < 6; i++) {
		children[i] = fork();
		if (!children[i])
			_exit(count_exactly(
				i % 2 ? "instructions:u,cycles" :
					"instructions:u,instructions:k"));
	}
	for (i = 0; i < 6; i++)
		EXPECT_EQ(wait_for(children[i]), 0);
}

TEST(nested_without_a_gap_in_the_outer)
{
	struct rawpmu_session *outer = open_own("instructions:u"), *inner;
	struct rawpmu_count count;

	must(rawpmu_start(outer));
	inner = open_own("instructions:u");
	EXPECT_GT(count_loop(inner, TURNS), 2 * TURNS);
	rawpmu_close(inner);
	known_loop(TURNS);
	count = first_count(outer);
	EXPECT_EQ(count.status, 0);
	EXPECT_GT(count.value, 4 * TURNS);
	EXPECT_LT(count.value, 4 * TURNS + 500000);
}

TEST(nesting_needs_free_counters)
{
	const char *all = general_events(nr_general_counters());
	struct rawpmu_session *inner;
	int depth = 1;

	open_own(all);
	EXPECT_EQ(try_open(all, RAWPMU_THREADS, 0, -1, &inner), -EBUSY);
	while (!try_open("cs", RAWPMU_THREADS, 0, -1, &inner))
		depth++;
	EXPECT_EQ(depth, 8);
	EXPECT_NE(strstr(rawpmu_error(), "8 sessions"), NULL);
}

TEST(threads_and_cpus_exclude_each_other)
{
	struct rawpmu_session *first = open_own("instructions:u"), *second;
	char holder[64];

	sprintf(holder, "process %d (sharing_test", getpid());
	EXPECT_EQ(try_open("cycles", RAWPMU_CPUS, 0, -1, &second), -EBUSY);
	EXPECT_NE(strstr(rawpmu_error(), holder), NULL);
	rawpmu_close(open_on("cs", RAWPMU_CPUS, 0, -1));
	rawpmu_close(first);

	open_on("cycles", RAWPMU_CPUS, 0, -1);
	EXPECT_EQ(try_open("instructions", RAWPMU_THREADS, 0, -1, &second),
		  -EBUSY);
	EXPECT_GT(count_loop(open_on("instructions:u", RAWPMU_CPUS, 0, -1),
			     TURNS),
		  2 * TURNS);
}

TEST(force_freezes_the_holder_as_partial)
{
	struct rawpmu_session *holder = open_own("instructions:u"), *forcer;
	struct pollfd end = { rawpmu_fd(holder) };
	struct rawpmu_count count;

	must(rawpmu_start(holder));
	known_loop(TURNS);
	forcer = open_on("instructions:u", RAWPMU_CPUS, RAWPMU_FORCE, -1);
	EXPECT_GT(count_loop(forcer, 9 * TURNS), 18 * TURNS);
	count = first_count(holder);
	EXPECT_EQ(count.status, RAWPMU_PARTIAL);
	EXPECT_GT(count.value, 2 * TURNS);
	EXPECT_LT(count.value, 2 * TURNS + 500000);
	EXPECT_TRUE(count.share > 0 && count.share < 0.5);
	EXPECT_EQ(poll(&end, 1, 0), 1);
	EXPECT_EQ(rawpmu_start(holder), -ECANCELED);
	EXPECT_EQ(rawpmu_stop(holder), 0);
}

static int read_until_forced(int ready)
{
	struct rawpmu_session *session = open_own("instructions:u,cycles");
	struct rawpmu_thread *thread = join(session);
	uint64_t last = 0, values[2];
	int status;

	must(rawpmu_start(session));
	close(ready);
	while (!(status = rawpmu_thread_read(thread, values)) &&
	       values[0] > last)
		last = values[0];
	/* On another CPU, the force may still be under way. */
	usleep(20000);
	return status != RAWPMU_PARTIAL || values[0] < last ||
	       can_read_registers();
}

/* Nearly every interrupt finds the victim in the middle of a read. */
TEST(a_reading_thread_survives_force)
{
	int round, ready[2];
	pid_t victim;
	char byte;

	for (round = 0; round < 10; round++) {
		ASSERT_EQ(pipe(ready), 0);
		victim = fork();
		if (!victim)
			_exit(read_until_forced(ready[1]));
		close(ready[1]);
		ASSERT_EQ(read(ready[0], &byte, 1), 0);
		usleep(100 + 37 * round);
		rawpmu_close(open_on("cycles", RAWPMU_CPUS, RAWPMU_FORCE, -1));
		ASSERT_EQ(wait_for(victim), 0);
	}
}

TEST(a_rewritten_event_is_disturbed_and_left_alone)
{
	struct rawpmu_session *session;
	struct rawpmu_thread *thread;
	int rivals;
	uint64_t value;

	pin(0);
	session = open_own(general_events(2));
	thread = join(session);
	must(rawpmu_start(session));
	write_file(INSPECT "rival", "select");
	rivals = atoi(read_file(INSPECT "rival"));
	/* With no call to the module, its poll must notice. */
	usleep(120000);
	EXPECT_EQ(rawpmu_thread_read(thread, &value), RAWPMU_DISTURBED);
	EXPECT_EQ(first_count(session).status, RAWPMU_DISTURBED);
	rawpmu_close(session);
	/* Perf itself may rewrite one, as it lets go of the placeholder. */
	EXPECT_GE(atoi(read_file(INSPECT "rival")), rivals - 1);
	write_file(INSPECT "rival", "leave");
	EXPECT_EQ(count_exactly("instructions:u"), 0);
}

TEST(a_stopped_counter_is_disturbed)
{
	struct rawpmu_session *session;

	pin(0);
	session = open_own("instructions:u");
	must(rawpmu_start(session));
	write_file(INSPECT "rival", "stop");
	/* A switch out and in would start it again, hiding the gap. */
	usleep(100);
	EXPECT_EQ(first_count(session).status, RAWPMU_DISTURBED);
	rawpmu_close(session);
	EXPECT_EQ(count_exactly("instructions:u"), 0);
}

TEST_HARNESS_MAIN
