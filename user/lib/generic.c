// SPDX-License-Identifier: LGPL-2.1-or-later
/* The names that do not depend on the CPU. The "names" files encode them. */

#include <string.h>

#include <uapi/rawpmu_data.h>

#include "events.h"
#include "util.h"

#define SOFTWARE(name) BIT(RAWPMU_SOFTWARE_##name)

/* clang-format off */
#define KEPT(name, alias, text, bits) \
	{ name, alias, text, RAWPMU_KIND_SOFTWARE, bits }
#define PRESET(name, text) { "PAPI_" name, "", text, RAWPMU_KIND_PRESET }
#define ACCESS(name, text) { name, "", text, RAWPMU_KIND_CACHE }
#define CACHE(name, text) \
	ACCESS(name "-loads", "Reads of " text), \
	ACCESS(name "-load-misses", "Reads that missed " text), \
	ACCESS(name "-stores", "Writes to " text), \
	ACCESS(name "-store-misses", "Writes that missed " text), \
	ACCESS(name "-prefetches", "Prefetches into " text), \
	ACCESS(name "-prefetch-misses", "Prefetches that missed " text)

static const struct generic_event generic_events[] = {
	{ "cycles", "cpu-cycles", "Core clock cycles" },
	{ "instructions", "", "Instructions retired" },
	{ "branches", "branch-instructions", "Branches retired" },
	{ "branch-misses", "", "Branches mispredicted" },
	{ "cache-references", "",
	  "Cache accesses; the level depends on the CPU" },
	{ "cache-misses", "", "Misses among those accesses" },
	{ "bus-cycles", "", "Bus clock cycles" },
	{ "ref-cycles", "", "Cycles at the nominal frequency" },
	{ "stalled-cycles-frontend", "idle-cycles-frontend",
	  "Cycles with no instruction to issue" },
	{ "stalled-cycles-backend", "idle-cycles-backend",
	  "Cycles in which execution could accept none" },

	KEPT("task-clock", "cpu-clock", "Time on a CPU", SOFTWARE(TIME)),
	KEPT("duration_time", "", "Wall time", SOFTWARE(DURATION)),
	KEPT("page-faults", "faults", "Minor and major faults",
	     SOFTWARE(MINOR_FAULTS) | SOFTWARE(MAJOR_FAULTS)),
	KEPT("minor-faults", "", "Page faults served from memory",
	     SOFTWARE(MINOR_FAULTS)),
	KEPT("major-faults", "", "Page faults that waited for storage",
	     SOFTWARE(MAJOR_FAULTS)),
	KEPT("context-switches", "cs", "Times that a task left its CPU",
	     SOFTWARE(SWITCHES)),
	KEPT("cpu-migrations", "migrations", "Moves to another CPU",
	     SOFTWARE(MIGRATIONS)),

	CACHE("L1-dcache", "the first data cache"),
	CACHE("L1-icache", "the first instruction cache"),
	CACHE("LLC", "the last cache"),
	CACHE("dTLB", "the data TLB"),
	CACHE("iTLB", "the instruction TLB"),
	CACHE("branch", "the branch predictor"),
	CACHE("node", "the local memory"),

	PRESET("TOT_CYC", "Core clock cycles"),
	PRESET("REF_CYC", "Cycles at the nominal frequency"),
	PRESET("TOT_INS", "Instructions retired"),
	PRESET("LD_INS", "Loads"),
	PRESET("SR_INS", "Stores"),
	PRESET("LST_INS", "Loads and stores"),
	PRESET("BR_INS", "Branches"),
	PRESET("BR_CN", "Conditional branches"),
	PRESET("BR_TKN", "Branches taken"),
	PRESET("BR_MSP", "Branches mispredicted"),
	PRESET("L1_DCA", "Accesses to the first data cache"),
	PRESET("L1_DCM", "Misses in the first data cache"),
	PRESET("L1_ICM", "Misses in the first instruction cache"),
	PRESET("L1_TCM", "Misses in both first-level caches"),
	PRESET("L2_TCA", "Accesses to the second-level cache"),
	PRESET("L2_TCM", "Misses in the second-level cache"),
	PRESET("L3_TCA", "Accesses to the third-level cache"),
	PRESET("L3_TCM", "Misses in the third-level cache"),
	PRESET("TLB_DM", "Page walks for data"),
	PRESET("TLB_IM", "Page walks for instructions"),
	PRESET("RES_STL", "Cycles stalled for want of a resource"),
	PRESET("FP_OPS", "Floating-point operations of any precision"),
	PRESET("SP_OPS", "Single-precision operations, or all if it cannot tell"),
	PRESET("DP_OPS", "Double-precision operations, or all if it cannot tell"),

/* Every architecture's data/generic.h, so that any host knows them all. */
#include "arch_events.h"
};

/* Perf's other words for the parts of a cache event. The first is ours. */
static const char *const cache_words[] = {
	"l1-dcache l1-data l1-d l1d", "l1-icache l1-instruction l1-i l1i",
	"llc l2", "dtlb d-tlb data-tlb", "itlb i-tlb instruction-tlb",
	"branch bpu btb bpc", "node", NULL
};
static const char *const operation_words[] = {
	"load loads read", "store stores write",
	"prefetch prefetches speculative-read speculative-load", NULL
};
static const char *const result_words[] = {
	"refs reference ops access", "misses miss", NULL
};
/* clang-format on */

_Static_assert(ARRAY_SIZE(generic_events) < UINT8_MAX, "a column's index");

const struct generic_event *generic_event(size_t index)
{
	return index < ARRAY_SIZE(generic_events) ? &generic_events[index] :
						    NULL;
}

size_t generic_event_index(const struct generic_event *generic)
{
	return generic ? (size_t)(generic - generic_events) :
			 ARRAY_SIZE(generic_events);
}

bool generic_event_is_time(const struct generic_event *generic)
{
	return generic &&
	       generic->software & (SOFTWARE(TIME) | SOFTWARE(DURATION));
}

static const struct generic_event *spelt_exactly(const char *name)
{
	size_t i;

	for (i = 0; *name && i < ARRAY_SIZE(generic_events); i++)
		if (same_name(generic_events[i].name, name) ||
		    same_name(generic_events[i].alias, name))
			return &generic_events[i];
	return NULL;
}

/* Take one of the words off the front of *@text. Returns its row, or -1. */
static int take_word(const char **text, const char *const rows[])
{
	const char *word;
	size_t length;
	int row;

	for (row = 0; rows[row]; row++) {
		for (word = rows[row]; *word; word += length + !!word[length]) {
			length = strchrnul(word, ' ') - word;
			if (strncmp(*text, word, length) != 0 ||
			    ((*text)[length] && (*text)[length] != '-'))
				continue;
			*text += length + !!(*text)[length];
			return row;
		}
	}
	return -1;
}

static const struct generic_event *cache_event(const char *name)
{
	int cache = take_word(&name, cache_words), operation, result;

	if (cache < 0)
		return NULL;
	operation = take_word(&name, operation_words);
	result = take_word(&name, result_words);
	if (*name)
		return NULL;
	/* Perf's defaults are reads, and accesses. */
	return spelt_exactly("l1-dcache-loads") + 6 * cache +
	       (operation > 0 ? 2 * operation : 0) + (result > 0);
}

/* @name is in lower case. */
const struct generic_event *generic_event_named(const char *name)
{
	return spelt_exactly(name) ?: cache_event(name);
}
