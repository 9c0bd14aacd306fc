/* SPDX-License-Identifier: GPL-2.0 */
/* The x86 part of tests/lab/checks/probe.c. */
#include <cpuid.h>
#include <fcntl.h>

#define TALLY_LEAF 0x4c414200

/* checks.sh says what is in a round. */
static void known_loop(uint64_t rounds, uint64_t *buffer)
{
	asm volatile("1: mov %0, %%rcx\n"
		     "and %2, %%rcx\n"
		     "mov (%1,%%rcx,8), %%rax\n"
		     "mov %%rax, (%1,%%rcx,8)\n"
		     "vfmadd231pd %%ymm0, %%ymm0, %%ymm0\n"
		     "mov $2, %%ecx\n"
		     "mov %1, %%rdi\n"
		     "rep stosb\n"
		     "dec %0\n"
		     "jnz 1b"
		     : "+&r"(rounds)
		     : "r"(buffer), "i"(BUFFER_WORDS - 1)
		     : "rax", "rcx", "rdi", "xmm0", "memory");
}

static uint64_t read_counter(uint32_t index)
{
	return __builtin_ia32_rdpmc(index);
}

static uint64_t read_tally(unsigned int kind)
{
	uint32_t low, signature, unused, high;

	__cpuid_count(TALLY_LEAF, kind, low, signature, unused, high);
	return (uint64_t)high << 32 | low;
}

/* An MSR of $CPU, or of the first; 0 and 1 stand for RDPRU's. */
static uint64_t access_register(uint64_t msr, const uint64_t *written)
{
	uint32_t low, high;
	uint64_t value = 0;
	char path[32];
	int fd;

	if (msr <= 1) {
		asm volatile("rdpru" : "=a"(low), "=d"(high) : "c"(msr) : "cc");
		return (uint64_t)high << 32 | low;
	}
	snprintf(path, sizeof(path), "/dev/cpu/%s/msr", getenv("CPU") ?: "0");
	fd = open(path, O_RDWR);
	if (fd < 0)
		err(2, "%s", path);
	if ((written ? pwrite(fd, written, sizeof(value), msr) :
		       pread(fd, &value, sizeof(value), msr)) < 0)
		errx(1, "fault");
	return value;
}
