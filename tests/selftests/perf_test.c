// SPDX-License-Identifier: GPL-2.0
/* In a clash with perf, whoever comes second visibly loses. */

#include <sys/ioctl.h>

#include <linux/perf_event.h>

#include <kselftest_harness.h>

#include "known_events.h"
#include "support.h"

#define TURNS 1000000

static void expect_refusal(struct __test_metadata *_metadata)
{
	struct rawpmu_session *session;

	EXPECT_EQ(try_open("cycles", RAWPMU_THREADS, 0, -1, &session), -EBUSY);
	EXPECT_NE(strstr(rawpmu_error(), "perf_event"), NULL);
	EXPECT_EQ(try_open("cycles", RAWPMU_CPUS, RAWPMU_FORCE, -1, &session),
		  -EBUSY);
}

static void expect_perf_counts(struct __test_metadata *_metadata, int perf)
{
	uint64_t before = perf_exact_count(perf);

	known_loop(TURNS);
	EXPECT_GT(perf_exact_count(perf), before + 2 * TURNS);
	EXPECT_LT(perf_exact_count(perf), before + 2 * TURNS + 5000);
}

TEST(perf_first_on_a_cpu)
{
	int perf = perf_open(-1, 0, false);

	ASSERT_GE(perf, 0);
	pin(0);
	expect_refusal(_metadata);
	EXPECT_GT(count_loop(open_own("task-clock"), TURNS), 0);
	expect_perf_counts(_metadata, perf);
	close(perf);
	EXPECT_GT(count_loop(open_own("instructions:u"), TURNS), 2 * TURNS);
}

TEST(perf_first_with_a_disabled_event)
{
	int perf = perf_open(-1, 0, true);

	ASSERT_EQ(ioctl(perf, PERF_EVENT_IOC_DISABLE, 0), 0);
	pin(0);
	expect_refusal(_metadata);
	ASSERT_EQ(ioctl(perf, PERF_EVENT_IOC_ENABLE, 0), 0);
	expect_perf_counts(_metadata, perf);
}

static void sleep_forever(void)
{
	pause();
}

TEST(perf_first_on_a_sleeping_task)
{
	pid_t sleeper = start_child(sleep_forever);

	usleep(10000);
	ASSERT_GE(perf_open(sleeper, -1, false), 0);
	expect_refusal(_metadata);
	end_child(sleeper);
}

/* Perf either refuses, or admits that the event did not run. */
static bool perf_loses(pid_t pid, int cpu, bool pinned)
{
	int perf = perf_open(pid, cpu, pinned);
	uint64_t count;

	known_loop(1000);
	if (perf < 0)
		return errno == EBUSY;
	count = perf_exact_count(perf);
	close(perf);
	return !count;
}

static pid_t reader;

static void open_and_close_events(void)
{
	if (!perf_loses(-1, 0, false) || !perf_loses(-1, 0, true) ||
	    !perf_loses(reader, -1, false) || !perf_loses(reader, -1, true))
		kill(reader, SIGUSR1);
	usleep(200);
}

TEST(perf_second_disturbs_no_reader)
{
	struct rawpmu_session *session = open_own("instructions:u,cycles");
	struct rawpmu_thread *thread = join(session);
	uint64_t before[2], after[2], end = now_ns() + 60000000;
	pid_t rival;

	pin(0);
	write_file(PERF_USER_ACCESS, "1");
	reader = getpid();
	rival = start_child(open_and_close_events);
	must(rawpmu_start(session));
	while (now_ns() < end) {
		ASSERT_EQ(rawpmu_thread_read(thread, before), 0);
		known_loop(2000);
		ASSERT_EQ(rawpmu_thread_read(thread, after), 0);
		ASSERT_GT(after[0] - before[0], 4000);
		ASSERT_LT(after[0] - before[0], 4500);
	}
	EXPECT_TRUE(perf_loses(0, -1, false));
	EXPECT_EQ(first_count(session).status, 0);
	end_child(rival);
}

TEST(perf_second_loses_on_every_cpu)
{
	int cpu;

	must(rawpmu_start(open_own("instructions:u")));
	for (cpu = 0; cpu < sysconf(_SC_NPROCESSORS_ONLN); cpu++) {
		pin(cpu);
		EXPECT_TRUE(perf_loses(-1, cpu, false));
	}
}

TEST(perf_works_again_at_once)
{
	struct rawpmu_session *session = open_own("instructions:u");

	pin(0);
	count_loop(session, TURNS);
	rawpmu_close(session);
	expect_perf_counts(_metadata, perf_open(0, -1, false));
}

TEST_HARNESS_MAIN
