// SPDX-License-Identifier: GPL-2.0
/* Counts that need seconds of a guest's time, or a distribution's kernel. */

#include <fcntl.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include <linux/userfaultfd.h>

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

static void *supply_pages(void *descriptor)
{
	struct uffdio_zeropage zeros = { .range.len = sysconf(_SC_PAGESIZE) };
	struct uffd_msg fault;

	while (read(*(int *)descriptor, &fault, sizeof(fault)) > 0) {
		zeros.range.start = fault.arg.pagefault.address &
				    -zeros.range.len;
		ioctl(*(int *)descriptor, UFFDIO_ZEROPAGE, &zeros);
	}
	return NULL;
}

/* The guest has no disk, but any fault that has to wait is major. */
TEST(major_faults)
{
	struct rawpmu_session *session = open_own("major-faults");
	long page = sysconf(_SC_PAGESIZE), i;
	volatile char *memory = mmap(NULL, 10 * page, PROT_READ,
				     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	struct uffdio_register range = { { (long)memory, 10 * page },
					 UFFDIO_REGISTER_MODE_MISSING };
	struct uffdio_api api = { UFFD_API };
	static int faults;
	pthread_t supplier;

	faults = syscall(SYS_userfaultfd, O_CLOEXEC);
	ASSERT_EQ(ioctl(faults, UFFDIO_API, &api), 0);
	ASSERT_EQ(ioctl(faults, UFFDIO_REGISTER, &range), 0);
	pthread_create(&supplier, NULL, supply_pages, &faults);
	must(rawpmu_start(session));
	for (i = 0; i < 10; i++)
		EXPECT_EQ(memory[i * page], 0);
	EXPECT_EQ(first_count(session).value, 10);
}

TEST_HARNESS_MAIN
