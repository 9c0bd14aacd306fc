// SPDX-License-Identifier: GPL-2.0
/* A thread that moves between types of core. CPU 0 is big, and 1 small. */

#include <kselftest_harness.h>

#include "support.h"

#define TURNS 1000000

static void work_on_both(struct rawpmu_session *session)
{
	pin(0);
	must(rawpmu_start(session));
	known_loop(2 * TURNS);
	pin(1);
	known_loop(TURNS);
	must(rawpmu_stop(session));
}

TEST(an_event_of_both_types_adds_up)
{
	struct rawpmu_session *session = open_own("instructions:u");
	struct rawpmu_thread *thread = join(session);
	uint64_t own;

	work_on_both(session);
	EXPECT_EQ(first_count(session).status, 0);
	EXPECT_EQ(first_count(session).value / 10000, 6 * TURNS / 10000);
	EXPECT_EQ(rawpmu_thread_read(thread, &own), 0);
	EXPECT_EQ(own, first_count(session).value);
}

TEST(an_event_of_one_type_is_partial)
{
	struct rawpmu_session *session = open_own("slots:u");
	struct rawpmu_thread *thread = join(session);
	struct rawpmu_count count;
	uint64_t own;

	work_on_both(session);
	count = first_count(session);
	EXPECT_EQ(count.status, RAWPMU_PARTIAL);
	EXPECT_TRUE(count.share > 0.3 && count.share < 0.9);
	EXPECT_EQ(rawpmu_thread_read(thread, &own), RAWPMU_PARTIAL);
}

TEST_HARNESS_MAIN
