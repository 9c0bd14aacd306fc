/* SPDX-License-Identifier: GPL-2.0 */
/* What the tests need to know of this architecture's events. */
#ifndef RAWPMU_KNOWN_EVENTS_H
#define RAWPMU_KNOWN_EVENTS_H

#define INSTRUCTIONS_EVENT 0x08
#define VENDOR_EVENTS "inst_retired:u,l1d_cache_refill"

/* Perf's user-mode reads are off by default, and asked for by each event. */
#define PERF_USER_ACCESS "/proc/sys/kernel/perf_user_access"
#define PERF_USER_READ_CONFIG1 0x2

/* Distinct events that any general counter can take. */
static inline unsigned int general_event(unsigned int n)
{
	return 0x40 + n;
}

/* System registers are cheap enough here for instructions to tell the cost. */
static inline void read_access_tally(double *accesses, double *counter_reads)
{
}

/* As libperf does it, for the index in perf's mapped page. */
#define PERF_READ_CASE(n)                                         \
	case n:                                                   \
		__asm__ __volatile__("mrs %0, pmevcntr" #n "_el0" \
				     : "=r"(value));              \
		break

static inline unsigned long perf_read_register(unsigned int index)
{
	unsigned long value;

	switch (index) {
		PERF_READ_CASE(0);
		PERF_READ_CASE(1);
		PERF_READ_CASE(2);
		PERF_READ_CASE(3);
		PERF_READ_CASE(4);
		PERF_READ_CASE(5);
	default:
		__asm__ __volatile__("mrs %0, pmccntr_el0" : "=r"(value));
	}
	return value;
}

#endif
