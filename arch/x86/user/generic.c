// SPDX-License-Identifier: LGPL-2.1-or-later
/* What the generic event names mean on Intel and AMD. */

#include <fnmatch.h>
#include <string.h>

#include "../common/rules.h"
#include "arch.h"
#include "events.h"
#include "util.h"

const struct generic_event arch_events[] = {
	{ "msr/tsc/", "tsc", "Time-stamp counter", .all_modes = true },
	{ "msr/aperf/", "aperf", "Cycles at the actual frequency",
	  .all_modes = true },
	{ "msr/mperf/", "mperf", "Cycles at the nominal frequency, when awake",
	  .all_modes = true },
	{ "slots", "", "Issue slots, which the top-down events divide up" },
	{ "topdown-retiring", "", "Slots that did useful work" },
	{ "topdown-bad-spec", "", "Slots lost to wrong speculation" },
	{ "topdown-fe-bound", "", "Slots that the front end left empty" },
	{ "topdown-be-bound", "", "Slots that the back end could not accept" },
	{ "topdown-heavy-ops", "", "Retiring slots of complex instructions" },
	{ "topdown-br-mispredict", "", "Slots lost to mispredicted branches" },
	{ "topdown-fetch-lat", "", "Front-end slots lost to latency" },
	{ "topdown-mem-bound", "", "Back-end slots lost to memory" },
	{}
};

static const struct {
	const char *name;
	const char *design;
	uint64_t config;
	const char *models; /* a pattern; all if NULL */
} encodings[] = {
	{ "cycles", "intel", 0x003c },
	{ "instructions", "intel", 0x00c0 },
	{ "branches", "intel", 0x00c4 },
	{ "branch-misses", "intel", 0x00c5 },
	{ "cache-references", "intel", 0x4f2e },
	{ "cache-misses", "intel", 0x412e },
	{ "bus-cycles", "intel", 0x013c },
	{ "ref-cycles", "intel", INTEL_FIXED_EVENT(2) },
	{ "slots", "intel", INTEL_FIXED_EVENT(3) },
	{ "topdown-retiring", "intel", INTEL_METRIC_EVENT(0) },
	{ "topdown-bad-spec", "intel", INTEL_METRIC_EVENT(1) },
	{ "topdown-fe-bound", "intel", INTEL_METRIC_EVENT(2) },
	{ "topdown-be-bound", "intel", INTEL_METRIC_EVENT(3) },
	{ "topdown-heavy-ops", "intel", INTEL_METRIC_EVENT(4) },
	{ "topdown-br-mispredict", "intel", INTEL_METRIC_EVENT(5) },
	{ "topdown-fetch-lat", "intel", INTEL_METRIC_EVENT(6) },
	{ "topdown-mem-bound", "intel", INTEL_METRIC_EVENT(7) },

	{ "cycles", "amd", 0x0076 },
	{ "instructions", "amd", 0x00c0 },
	{ "branches", "amd", 0x00c2 },
	{ "branch-misses", "amd", 0x00c3 },
	{ "cache-references", "amd", 0xff60, "zen*" },
	{ "cache-misses", "amd", 0x0964, "zen*" },
	{ "stalled-cycles-frontend", "amd", 0x0287, "zen1" },
	{ "stalled-cycles-backend", "amd", 0x0187, "zen1" },
	{ "stalled-cycles-frontend", "amd", 0x00a9, "zen[2-5]" },
	{ "ref-cycles", "amd", 0x100000120, "zen[45]" },

	{ "msr/tsc/", "msr", X86_CLOCK_TSC },
	{ "msr/aperf/", "msr", X86_CLOCK_APERF },
	{ "msr/mperf/", "msr", X86_CLOCK_MPERF },
};

bool arch_encode(const struct pmu *pmu, const char *name,
		 struct encoding *encoding)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(encodings); i++) {
		if (!strcmp(encodings[i].name, name) &&
		    !strcmp(encodings[i].design, pmu->design) &&
		    !fnmatch(encodings[i].models ?: "*", pmu->model, 0)) {
			encoding->config = encodings[i].config;
			return true;
		}
	}
	return false;
}
