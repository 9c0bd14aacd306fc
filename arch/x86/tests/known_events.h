/* SPDX-License-Identifier: GPL-2.0 */
/* What the tests need to know of this architecture's events. */
#ifndef RAWPMU_KNOWN_EVENTS_H
#define RAWPMU_KNOWN_EVENTS_H

#include <cpuid.h>
#include <x86intrin.h>

#define INSTRUCTIONS_EVENT 0xc0
#define VENDOR_EVENTS                                                  \
	(__builtin_cpu_is("intel") ?                                   \
		 "inst_retired.any_p:u,br_inst_retired.all_branches" : \
		 "ex_ret_instr:u,ls_l1_d_tlb_miss.all")

/* Perf's user-mode reads are for those who map an event, as by default. */
#define PERF_USER_ACCESS "/sys/bus/event_source/devices/cpu*/rdpmc"
#define PERF_USER_READ_CONFIG1 0

#define LAB_TALLY_LEAF 0x4c414200
#define LAB_TALLY_SIGNATURE 0x4c414221

/* Distinct events that any general counter can take. */
static inline unsigned int general_event(unsigned int n)
{
	return (n + 1) << 8 | 0xc4;
}

/* Only the lab keeps these tallies. */
static inline double lab_tally(unsigned int kind)
{
	unsigned int low, signature, unused, high;

	__cpuid_count(LAB_TALLY_LEAF, kind, low, signature, unused, high);
	return signature == LAB_TALLY_SIGNATURE ? high * 0x1p32 + low : 0;
}

static inline void read_access_tally(double *accesses, double *counter_reads)
{
	*accesses = lab_tally(0) + lab_tally(1);
	*counter_reads = lab_tally(2);
}

static inline unsigned long perf_read_register(unsigned int index)
{
	return __rdpmc(index);
}

#endif
