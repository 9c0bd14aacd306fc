// SPDX-License-Identifier: GPL-2.0 OR LGPL-2.1-or-later
/* Intel's core designs: their extra registers and their constraints. */

#ifdef __KERNEL__
#include <linux/string.h>
#else
#include <string.h>
#endif

#include "rules.h"

#define ANY_GENERAL 0xffffffffULL

/* The first that matches is the one. A mask of 0 ends the list. */
struct constraint {
	__u8 first, last; /* event codes */
	__u8 umask, umask_mask;
	__u32 counters;
};

struct intel_core {
	const char *name;
	const struct constraint *constraints;
	const struct intel_extra *extras;
};

/* clang-format off */
#define CODES(first, last, counters) { first, last, 0, 0, counters }
#define CODE(code, counters) CODES(code, code, counters)
#define EVENT(code, umask, counters) { code, code, umask, 0xff, counters }
#define LIST(type, ...) ((const struct type[]){ __VA_ARGS__, {} })

#define OFFCORE(event0, valid0, event1, valid1) \
	{ event0, INTEL_OFFCORE_0, valid0 }, { event1, INTEL_OFFCORE_1, valid1 }
#define OFFCORE_B7_BB(valid) OFFCORE(0x01b7, valid, 0x01bb, valid)
#define OFFCORE_2A_2B(valid) OFFCORE(0x012a, valid, 0x012b, valid)
#define OFFCORE_ATOM(valid0, valid1) OFFCORE(0x01b7, valid0, 0x02b7, valid1)
#define LATENCY(event) { event, INTEL_LOAD_LATENCY, 0xffff }
#define FRONT_END(event, valid) { event, INTEL_FRONT_END, valid }

static const struct constraint unconstrained[] = { {} };
static const struct intel_extra no_extras[] = { {} };

static const struct constraint sandybridge[] = {
	CODE(0x48, 0x4), EVENT(0xa3, 0x02, 0x4), EVENT(0xa3, 0x06, 0x4),
	CODE(0xa3, 0xf), EVENT(0xc0, 0x01, 0x2), CODE(0xcd, 0x8),
	CODES(0xd0, 0xd3, 0xf), {}
};

/* Ivy Bridge to Broadwell differ only in what each could also allow. */
static const struct constraint haswell[] = {
	EVENT(0x48, 0x01, 0x4), EVENT(0x79, 0x02, 0xf), EVENT(0x9c, 0x01, 0xf),
	{ 0xa3, 0xa3, 0x08, 0x08, 0x4 }, CODE(0xa3, 0xf),
	EVENT(0xc0, 0x01, 0x2), CODE(0xcd, 0x8), CODES(0xd0, 0xd3, 0xf), {}
};

static const struct constraint skylake[] = {
	EVENT(0xc0, 0x01, 0x2), CODE(0xc6, 0xf), CODE(0xcd, 0xf),
	CODES(0xd0, 0xd2, 0xf), {}
};

static const struct constraint icelake[] = {
	CODES(0x03, 0x0a, 0xf), CODES(0x1f, 0x28, 0xf), CODE(0x32, 0xf),
	CODES(0x48, 0x56, 0xf), CODES(0x60, 0x8b, 0xf), EVENT(0xa3, 0x04, 0xff),
	EVENT(0xa3, 0x10, 0xff), EVENT(0xa3, 0x14, 0xff), CODE(0xa3, 0xf),
	CODES(0xa8, 0xb0, 0xf), CODES(0xb7, 0xbd, 0xf), CODES(0xd0, 0xe6, 0xf),
	CODES(0xef, 0xf4, 0xf), {}
};

static const struct constraint goldencove[] = {
	CODES(0x01, 0x2d, 0xf), CODES(0x2f, 0x3b, 0xf), CODES(0x3d, 0x8f, 0xf),
	EVENT(0xa3, 0x01, 0xf), EVENT(0xa3, 0x02, 0xf), EVENT(0xa3, 0x05, 0xf),
	EVENT(0xa3, 0x06, 0xf), EVENT(0xa3, 0x08, 0xf), EVENT(0xa3, 0x0c, 0xf),
	EVENT(0xa4, 0x04, 0x1), EVENT(0xa4, 0x08, 0x1), EVENT(0xcd, 0x01, 0xfe),
	EVENT(0xcd, 0x02, 0x1), CODE(0xce, 0x1), CODES(0xd0, 0xdf, 0xf), {}
};

static const struct constraint lioncove[] = {
	CODE(0x20, 0xf), EVENT(0x48, 0x01, 0x4), EVENT(0x75, 0x01, 0x4),
	EVENT(0xa3, 0x08, 0x4), EVENT(0xa3, 0x0c, 0x4), EVENT(0xa4, 0x04, 0x1),
	EVENT(0xa4, 0x08, 0x1), EVENT(0xa4, 0x10, 0x8), EVENT(0xb1, 0x01, 0x8),
	EVENT(0xcd, 0x01, 0x3fc), EVENT(0xcd, 0x02, 0x3),
	EVENT(0xd0, 0x87, 0x3ff), CODES(0xd0, 0xdf, 0xf), {}
};

static const struct intel_core cores[] = {
	{ "sandybridge", sandybridge,
	  LIST(intel_extra, OFFCORE_B7_BB(0x3f807f8fff), LATENCY(0x01cd)) },
	{ "sandybridge-server", sandybridge,
	  LIST(intel_extra, OFFCORE_B7_BB(0x3fffff8fff), LATENCY(0x01cd)) },
	{ "ivybridge", haswell,
	  LIST(intel_extra, OFFCORE_B7_BB(0x3f807f8fff), LATENCY(0x01cd)) },
	{ "haswell", haswell,
	  LIST(intel_extra, OFFCORE_B7_BB(0x3fffff8fff), LATENCY(0x01cd)) },
	{ "skylake", skylake,
	  LIST(intel_extra, OFFCORE_B7_BB(0x3fffff8fff), LATENCY(0x01cd),
	       FRONT_END(0x01c6, 0x7fff17)) },
	{ "icelake", icelake,
	  LIST(intel_extra, OFFCORE_B7_BB(0x3fffffbfff), LATENCY(0x01cd),
	       FRONT_END(0x01c6, 0x7fff17)) },
	{ "goldencove", goldencove,
	  LIST(intel_extra, OFFCORE_2A_2B(0x3fffffffff), LATENCY(0x01cd),
	       FRONT_END(0x01c6, 0x7fff1f), FRONT_END(0x40ad, 0x7),
	       FRONT_END(0x04c2, 0x8)) },
	{ "redwoodcove", goldencove,
	  LIST(intel_extra, OFFCORE_2A_2B(0x3fffffffff), LATENCY(0x01cd),
	       FRONT_END(0x02c6, 0x9), FRONT_END(0x03c6, 0x7fff1f),
	       FRONT_END(0x40ad, 0x7), FRONT_END(0x04c2, 0x8)) },
	{ "lioncove", lioncove,
	  LIST(intel_extra, OFFCORE_2A_2B(0xfffffffffff), LATENCY(0x01cd),
	       FRONT_END(0x02c6, 0x9), FRONT_END(0x03c6, 0x7fff1f),
	       FRONT_END(0x40ad, 0xf), FRONT_END(0x04c2, 0x8)) },
	{ "knightslanding", unconstrained,
	  LIST(intel_extra, OFFCORE_ATOM(0x799ffbb6e7, 0x399ffbffe7)) },
	{ "silvermont", unconstrained,
	  LIST(intel_extra, OFFCORE_ATOM(0x768005ffff, 0x368005ffff)) },
	{ "goldmont", unconstrained,
	  LIST(intel_extra, OFFCORE_ATOM(0x760005ffbf, 0x360005ffbf)) },
	{ "tremont", unconstrained,
	  LIST(intel_extra, OFFCORE_ATOM(0x800ff0ffffff9fff, 0xff0ffffff9fff)) },
	{ "gracemont", unconstrained,
	  LIST(intel_extra, OFFCORE_ATOM(0x8003f03fffffffff, 0x3f03fffffffff),
	       LATENCY(0x05d0)) },
	{ "crestmont", unconstrained,
	  LIST(intel_extra, OFFCORE_ATOM(0x800ff3ffffffffff, 0xff3ffffffffff),
	       LATENCY(0x05d0)) },
	/* Every design so far has let the first four take the most. */
	{ "", LIST(constraint, CODE(0x2e, ANY_GENERAL), CODE(0x3c, ANY_GENERAL),
		   CODE(0xc0, ANY_GENERAL), CODES(0xc4, 0xc5, ANY_GENERAL),
		   CODES(0x01, 0xff, 0xf)), no_extras },
};
/* clang-format on */

/* In the order of their bits in CPUID leaf 0xa. */
static const __u16 architectural[] = { 0x003c, 0x00c0, 0x013c, 0x4f2e,
				       0x412e, 0x00c4, 0x00c5 };

const struct intel_core *intel_core_named(const char *name)
{
	const struct intel_core *core = cores;

	while (*core->name && strcmp(core->name, name) != 0)
		core++;
	return core;
}

const struct intel_extra *intel_extras(const struct intel_core *core)
{
	return core->extras;
}

const struct intel_extra *intel_extra_for(const struct intel_core *core,
					  __u64 config)
{
	const struct intel_extra *extra;

	for (extra = core->extras; extra->event; extra++)
		if (extra->event == (config & X86_EVENT_AND_UMASK))
			return extra;
	return NULL;
}

/* These have no edge, threshold or inversion, so the match is exact. */
static __u64 fixed_counters_for(__u64 config)
{
	__u64 plain = config & ~INTEL_ANY_THREAD;
	unsigned int n;

	if (plain == 0x00c0 || plain == 0x003c)
		return 1ULL << (INTEL_FIXED + (plain == 0x003c));
	for (n = 0; n < INTEL_METRICS - INTEL_FIXED; n++)
		if (plain == INTEL_FIXED_EVENT(n))
			return 1ULL << (INTEL_FIXED + n);
	for (n = 0; n < INTEL_EXTRA - INTEL_METRICS; n++)
		if (config == INTEL_METRIC_EVENT(n))
			return 1ULL << (INTEL_METRICS + n);
	return 0;
}

static __u64 general_counters_for(const struct intel_core *core, __u64 absent,
				  __u64 config)
{
	__u8 code = config, umask = config >> 8;
	const struct constraint *rule;
	unsigned int n;

	for (n = 0; n < sizeof(architectural) / sizeof(*architectural); n++)
		if (absent >> n & 1 &&
		    architectural[n] == (config & X86_EVENT_AND_UMASK))
			return 0;
	for (rule = core->constraints; rule->counters; rule++)
		if (code >= rule->first && code <= rule->last &&
		    (umask & rule->umask_mask) == rule->umask)
			return rule->counters;
	return code ? ANY_GENERAL : 0;
}

__u64 intel_counters_for(const struct intel_core *core, __u64 absent,
			 __u64 config)
{
	return fixed_counters_for(config) |
	       general_counters_for(core, absent, config);
}
