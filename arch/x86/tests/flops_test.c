// SPDX-License-Identifier: GPL-2.0
/* A preset that is a weighted sum, by both ways of reading it. */

#include <kselftest_harness.h>

#include "support.h"

#define TURNS 100000
#define OPERATIONS (1 + 2 + 4)

static void compute(void)
{
	int i;

	for (i = 0; i < TURNS; i++)
		asm volatile("vmulsd %%xmm1, %%xmm1, %%xmm0\n\t"
			     "vmulpd %%xmm1, %%xmm1, %%xmm0\n\t"
			     "vmulpd %%ymm1, %%ymm1, %%ymm0"
			     :
			     :
			     : "xmm0");
}

TEST(each_width_has_its_weight)
{
	struct rawpmu_session *session = open_own("PAPI_DP_OPS:u");
	struct rawpmu_thread *thread = join(session);
	struct rawpmu_count count;
	uint64_t own;

	must(rawpmu_start(session));
	compute();
	must(rawpmu_stop(session));
	EXPECT_EQ(rawpmu_thread_read(thread, &own), 0);
	count = first_count(session);
	EXPECT_EQ(count.value, OPERATIONS * TURNS);
	EXPECT_EQ(count.status, 0);
	EXPECT_EQ(own, count.value);
}

TEST_HARNESS_MAIN
