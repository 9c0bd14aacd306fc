// SPDX-License-Identifier: GPL-2.0
/* Suspend to RAM resets the PMU. Needs two CPUs, and a clock with an alarm. */

#include <kselftest_harness.h>

#include "support.h"

#define TURNS 1000000

static void loop_on_each_cpu(void)
{
	pin(1);
	known_loop(TURNS);
	pin(0);
	known_loop(TURNS);
}

static void count_across_suspend(struct __test_metadata *_metadata,
				 struct rawpmu_session *session)
{
	must(rawpmu_start(session));
	loop_on_each_cpu();
	write_file("/sys/power/mem_sleep", "deep");
	write_file("/sys/class/rtc/rtc0/wakealarm", "+3");
	write_file("/sys/power/state", "mem");
	known_loop(TURNS);
	loop_on_each_cpu();
	must(rawpmu_stop(session));
	EXPECT_EQ(first_count(session).status, 0);
}

TEST(a_joined_thread)
{
	struct rawpmu_session *session = open_own("instructions:u");
	struct rawpmu_thread *thread = join(session);
	uint64_t value;

	count_across_suspend(_metadata, session);
	EXPECT_EQ(rawpmu_thread_read(thread, &value), 0);
	EXPECT_EQ(value / 100000, 10 * TURNS / 100000);
}

TEST(the_cpu_that_goes_down_last)
{
	struct rawpmu_session *session =
		open_on("instructions:u", RAWPMU_CPUS, 0, 0);

	count_across_suspend(_metadata, session);
	EXPECT_EQ(first_count(session).value / 100000, 6 * TURNS / 100000);
}

TEST_HARNESS_MAIN
