/* SPDX-License-Identifier: GPL-2.0 */
/* The arm64 part of tests/lab/checks/probe.c. */

#define CYCLE_COUNTER 31

#define READ(name)                                          \
	({                                                  \
		uint64_t value;                             \
		asm volatile("mrs %0, " name : "=r"(value)); \
		value;                                      \
	})

/* checks.sh says what is in a round. */
static void known_loop(uint64_t rounds, uint64_t *buffer)
{
	asm volatile("1: and x9, %0, %2\n"
		     "ldr x10, [%1, x9, lsl 3]\n"
		     "str x10, [%1, x9, lsl 3]\n"
		     "fmla v0.2d, v1.2d, v1.2d\n"
		     "subs %0, %0, 1\n"
		     "b.ne 1b"
		     : "+&r"(rounds)
		     : "r"(buffer), "i"(BUFFER_WORDS - 1)
		     : "x9", "x10", "v0", "cc", "memory");
}

static uint64_t read_counter(uint32_t index)
{
	if (index == CYCLE_COUNTER)
		return READ("pmccntr_el0");
	asm volatile("msr pmselr_el0, %0; isb" : : "r"((uint64_t)index));
	return READ("pmxevcntr_el0");
}

static uint64_t read_tally(unsigned int kind)
{
	if (kind == 0)
		return READ("s3_3_c15_c15_0");
	return kind == 1 ? READ("s3_3_c15_c15_1") : READ("s3_3_c15_c15_2");
}

static uint64_t access_register(uint64_t number, const uint64_t *written)
{
	errx(2, "Linux has no device for system registers");
}
