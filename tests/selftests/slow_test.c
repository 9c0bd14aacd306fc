// SPDX-License-Identifier: GPL-2.0
/* Counts that take seconds of a guest's time to get wrong. */

#include <kselftest_harness.h>

#include "support.h"

TEST(past_32_bits_with_no_read_between)
{
	const uint64_t turns = (UINT64_C(1) << 31) + 50000000;
	struct rawpmu_session *session = open_own("instructions:u");
	struct rawpmu_thread *thread = join(session);
	uint64_t overhead, own;

	count_loop(session, 1);
	overhead = count_loop(session, 1) - 2;
	EXPECT_COUNT(count_loop(session, turns), overhead + 2 * turns);
	EXPECT_EQ(rawpmu_thread_read(thread, &own), 0);
	EXPECT_COUNT(own, overhead + 2 * turns);
}

TEST_HARNESS_MAIN
