// SPDX-License-Identifier: GPL-2.0
/* Threads that read their own counts. */

#include <pthread.h>
#include <sys/time.h>

#include <kselftest_harness.h>

#include "support.h"

#define TURNS 100000

/* A restart of the read adds instructions, so take the least of a few. */
static uint64_t read_around(struct rawpmu_thread *thread, size_t event,
			    uint64_t turns)
{
	uint64_t before[8], after[8], least = UINT64_MAX;
	int run;

	for (run = 0; run < 5; run++) {
		must(rawpmu_thread_read(thread, before));
		known_loop(turns);
		must(rawpmu_thread_read(thread, after));
		if (after[event] - before[event] < least)
			least = after[event] - before[event];
	}
	return least;
}

static uint64_t loop_length(struct rawpmu_thread *thread, size_t event)
{
	return read_around(thread, event, TURNS + 1) -
	       read_around(thread, event, 1);
}

TEST(exact_and_with_no_system_call)
{
	struct rawpmu_session *session =
		open_own("instructions:k,cycles,instructions:u");
	struct rawpmu_thread *thread = join(session);
	uint64_t values[3] = { 1, 1, 1 };

	EXPECT_EQ(rawpmu_thread_read(thread, values), 0);
	EXPECT_EQ(values[0] | values[1] | values[2], 0);
	must(rawpmu_start(session));
	EXPECT_EQ(loop_length(thread, 2), 2 * TURNS);
	EXPECT_EQ(read_around(thread, 0, 1), 0);
	must(rawpmu_stop(session));
	EXPECT_EQ(read_around(thread, 2, TURNS), 0);
	must(rawpmu_thread_read(thread, values));
	EXPECT_EQ(values[0], first_count(session).value);
	must(rawpmu_reset(session));
	must(rawpmu_thread_read(thread, values));
	EXPECT_EQ(values[0] | values[1] | values[2], 0);
}

TEST(events_that_share_a_counter)
{
	struct rawpmu_session *session =
		open_own("instructions:u,instructions:k,instructions:u");
	struct rawpmu_thread *thread = join(session);

	must(rawpmu_start(session));
	EXPECT_EQ(loop_length(thread, 2), 2 * TURNS);
	EXPECT_EQ(read_around(thread, 1, 1), 0);
}

TEST(software_events_too)
{
	struct rawpmu_session *session = open_own("cs,instructions:u");
	struct rawpmu_thread *thread = join(session);
	struct rawpmu_count counts[2];

	must(rawpmu_start(session));
	EXPECT_EQ(loop_length(thread, 1), 2 * TURNS);
	usleep(1000);
	EXPECT_EQ(rawpmu_thread_read_counts(thread, counts), 0);
	EXPECT_GE(counts[0].value, 1);
}

static void *count_own_loop(void *result)
{
	struct rawpmu_thread *thread = join(NULL);
	uint64_t turns = *(uint64_t *)result;

	known_loop(turns);
	must(rawpmu_thread_read(thread, result));
	*(uint64_t *)result -= 2 * turns;
	rawpmu_leave(thread);
	return NULL;
}

TEST(threads_on_one_cpu_stay_apart)
{
	struct rawpmu_session *session =
		open_on("instructions:u", RAWPMU_THREADS, RAWPMU_INHERIT, -1);
	uint64_t excess[4] = { 5000000, 10000000, 15000000, 20000000 };
	pthread_t threads[4];
	int i;

	pin(0);
	must(rawpmu_start(session));
	for (i = 0; i < 4; i++)
		pthread_create(&threads[i], NULL, count_own_loop, &excess[i]);
	for (i = 0; i < 4; i++) {
		pthread_join(threads[i], NULL);
		EXPECT_LT(excess[i], 20000);
	}
	EXPECT_GT(first_count(session).value, 100000000);
}

static void *read_anothers(void *thread)
{
	uint64_t value;

	return (void *)(long)rawpmu_thread_read(thread, &value);
}

TEST(a_handle_serves_only_its_thread)
{
	struct rawpmu_session *session =
		open_on("instructions:u", RAWPMU_THREADS, RAWPMU_INHERIT, -1);
	struct rawpmu_thread *thread = join(session);
	pthread_t other;
	uint64_t value;
	void *result;
	pid_t child;

	must(rawpmu_start(session));
	pthread_create(&other, NULL, read_anothers, thread);
	pthread_join(other, &result);
	EXPECT_EQ((long)result, -EPERM);

	known_loop(10 * TURNS);
	child = fork();
	if (!child) {
		if (rawpmu_thread_read(thread, &value) != -EPERM)
			_exit(1);
		if (can_read_registers())
			_exit(2);
		rawpmu_leave(thread);
		thread = join(NULL);
		_exit(rawpmu_thread_read(thread, &value) || value > TURNS ||
		      loop_length(thread, 0) != 2 * TURNS);
	}
	EXPECT_EQ(wait_for(child), 0);
	EXPECT_EQ(loop_length(thread, 0), 2 * TURNS);
}

TEST(registers_open_only_while_joined)
{
	struct rawpmu_session *session = open_own("instructions:u");
	struct rawpmu_thread *thread, *again;

	must(rawpmu_start(session));
	EXPECT_FALSE(can_read_registers());
	thread = join(session);
	again = join(session);
	rawpmu_leave(thread);
	usleep(1000);
	EXPECT_TRUE(can_read_registers());
	rawpmu_leave(again);
	EXPECT_FALSE(can_read_registers());

	thread = join(session);
	rawpmu_close(session);
	EXPECT_FALSE(can_read_registers());
	EXPECT_EQ((long)read_anothers(thread), RAWPMU_PARTIAL);
	EXPECT_EQ(rawpmu_join(NULL, &thread), -ENOENT);
}

/* What this program does when a test runs it. */
static int join_after_exec(void)
{
	struct rawpmu_thread *thread;

	if (can_read_registers())
		return 1;
	thread = join(NULL);
	return rawpmu_thread_nr_events(thread) != 2 ||
	       strcmp(rawpmu_thread_event(thread, 1)->name, "instructions:u") ||
	       loop_length(thread, 1) != 2 * TURNS;
}

TEST(joining_needs_nothing_inherited)
{
	struct rawpmu_session *session = open_on(
		"cycles,instructions:u", RAWPMU_THREADS, RAWPMU_INHERIT, -1);
	pid_t child;

	must(rawpmu_start(session));
	child = fork();
	if (!child) {
		join(NULL);
		execle("/proc/self/exe", "join", NULL, NULL);
		_exit(127);
	}
	EXPECT_EQ(wait_for(child), 0);
}

static struct rawpmu_thread *interrupted;
static volatile int signals;

static void read_in_handler(int number)
{
	uint64_t value;

	signals += !rawpmu_thread_read(interrupted, &value);
}

TEST(counts_never_fall_under_signals)
{
	struct itimerval often = { { 0, 997 }, { 0, 997 } };
	struct rawpmu_session *session = open_own("instructions:u");
	uint64_t last = 0, value;

	interrupted = join(session);
	must(rawpmu_start(session));
	must(rawpmu_thread_read(interrupted, &last));
	signal(SIGALRM, read_in_handler);
	setitimer(ITIMER_REAL, &often, NULL);
	/* Long enough for the module's poll to come too. */
	while (signals < 120) {
		known_loop(200);
		if (rawpmu_thread_read(interrupted, &value) || value <= last ||
		    value - last > 100000)
			break;
		last = value;
	}
	signal(SIGALRM, SIG_IGN);
	EXPECT_GE(signals, 120);
}

int main(int argc, char **argv)
{
	if (!strcmp(argv[0], "join"))
		return join_after_exec();
	return test_harness_run(argc, argv);
}
