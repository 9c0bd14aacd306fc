/* SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later */
/*
 * Which x86 counter can take which event. The library plans by these rules and
 * the module checks by them. Events are in perf's raw encoding.
 */
#ifndef RAWPMU_X86_RULES_H
#define RAWPMU_X86_RULES_H

#include <linux/types.h>

/* Intel's counters and extra registers, as bits. General ones start at 0. */
#define INTEL_FIXED 32
#define INTEL_SLOTS (INTEL_FIXED + 3)
#define INTEL_METRICS 48
#define INTEL_EXTRA 56

enum intel_extra_register {
	INTEL_OFFCORE_0,
	INTEL_OFFCORE_1,
	INTEL_LOAD_LATENCY,
	INTEL_FRONT_END,
	INTEL_NR_EXTRA,
};

#define X86_EVENT_AND_UMASK 0xffffULL
#define INTEL_ANY_THREAD (1ULL << 21)

/* Event 0 is how perf names what no general counter can count. */
#define INTEL_FIXED_EVENT(n) (((n) + 1) << 8)
#define INTEL_METRIC_EVENT(n) ((0x80 + (n)) << 8)

/* An event that takes part of its meaning from another register. */
struct intel_extra {
	__u16 event; /* with its umask; 0 ends the list */
	enum intel_extra_register reg;
	__u64 valid;
};

struct intel_core;

/* A name that has no row gives the architectural rules. */
const struct intel_core *intel_core_named(const char *name);
const struct intel_extra *intel_extras(const struct intel_core *core);
const struct intel_extra *intel_extra_for(const struct intel_core *core,
					  __u64 config);

/* @absent has a bit for each architectural event that the CPU lacks. */
__u64 intel_counters_for(const struct intel_core *core, __u64 absent,
			 __u64 config);

#define AMD_EVENT 0xf000000ffULL
#define AMD_EVENT_FLOPS 0x003
#define AMD_EVENT_MERGE AMD_EVENT

/*
 * What an event occupies on a counter, or 0 if it cannot go there. FLOPs can
 * add more than 15 a cycle, which takes an even counter and the next.
 */
static inline __u64 amd_uses(__u64 config, unsigned int counter)
{
	if ((config & AMD_EVENT) != AMD_EVENT_FLOPS)
		return 1ULL << counter;
	return counter & 1 ? 0 : 3ULL << counter;
}

/* The counters of the "msr" PMU. Each one's event is its own number. */
enum x86_clock { X86_CLOCK_TSC, X86_CLOCK_APERF, X86_CLOCK_MPERF };

/* In a slot, a selector is rdpmc's index unless one of these is set. */
#define X86_SELECT_TSC (1ULL << 32)
#define X86_SELECT_RDPRU (1ULL << 33)

#endif
