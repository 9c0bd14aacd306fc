// SPDX-License-Identifier: LGPL-2.1-or-later
/* Where an x86 event can be counted, and how user mode reads it there. */

#include <string.h>

#include "../common/rules.h"
#include "arch.h"
#include "util.h"

/* In read.S. */
extern const void *const x86_read_counters[];
extern const size_t x86_read_counters_max;
extern const char x86_read_anything[];

static bool is_offcore(const struct intel_extra *extra)
{
	return extra->reg == INTEL_OFFCORE_0 || extra->reg == INTEL_OFFCORE_1;
}

static size_t add_intel(const struct pmu *pmu, uint64_t config, uint64_t extra,
			struct choice *choices, size_t count)
{
	uint64_t counters = pmu->counters &
			    intel_counters_for(intel_core_named(pmu->model),
					       ~pmu->events[0], config);

	for (; counters && count < CHOICES_MAX; counters &= counters - 1) {
		unsigned int counter = __builtin_ctzll(counters);

		choices[count++] = (struct choice){ counter, config,
						    BIT(counter) | extra };
	}
	return count;
}

/* Either offcore register will do, if the event code changes to match. */
static size_t intel_choices(const struct pmu *pmu,
			    const struct encoding *encoding,
			    struct choice *choices)
{
	const struct intel_core *core = intel_core_named(pmu->model);
	const struct intel_extra *own = intel_extra_for(core, encoding->config);
	uint64_t flags = encoding->config & ~X86_EVENT_AND_UMASK;
	const struct intel_extra *extra;
	size_t count = 0;

	if (!own)
		return add_intel(pmu, encoding->config, 0, choices, 0);
	for (extra = intel_extras(core); extra->event; extra++)
		if (extra != own && is_offcore(own) && is_offcore(extra) &&
		    !(encoding->config1 & ~extra->valid))
			count = add_intel(pmu, flags | extra->event,
					  BIT(INTEL_EXTRA + extra->reg),
					  choices, count);
	if (count && encoding->config1 & ~own->valid)
		return count;
	return add_intel(pmu, encoding->config, BIT(INTEL_EXTRA + own->reg),
			 choices, count);
}

static size_t amd_choices(const struct pmu *pmu, uint64_t config,
			  struct choice *choices)
{
	unsigned int counter;
	size_t count = 0;

	for (counter = 0; pmu->general >> counter; counter++) {
		uint64_t uses = amd_uses(config, counter);

		if (uses && !(uses & ~pmu->general))
			choices[count++] =
				(struct choice){ counter, config, uses };
	}
	return count;
}

size_t arch_choices(const struct pmu *pmu, const struct encoding *encoding,
		    struct choice choices[CHOICES_MAX])
{
	uint64_t config = encoding->config;

	if (!strcmp(pmu->design, "intel"))
		return intel_choices(pmu, encoding, choices);
	if (!strcmp(pmu->design, "amd"))
		return amd_choices(pmu, config, choices);
	if (config > X86_CLOCK_MPERF || !(pmu->counters & BIT(config)))
		return 0;
	choices[0] = (struct choice){ config, config, BIT(config) };
	return 1;
}

/* A top-down metric is a fraction of the slots, so those must be counted. */
bool arch_prerequisite(const struct pmu *pmu, const struct encoding *encoding,
		       struct encoding *first)
{
	*first = (struct encoding){ .config = INTEL_FIXED_EVENT(3),
				    .modes = encoding->modes };
	return !strcmp(pmu->design, "intel") && !(encoding->config & 0xff) &&
	       encoding->config >= INTEL_METRIC_EVENT(0) &&
	       encoding->config <= INTEL_METRIC_EVENT(7);
}

/* A clock's selector says so even while it is stopped. */
const void *arch_read_entry(const struct rawpmu_slot *slot, size_t nr_values)
{
	size_t i;

	for (i = 0; i < nr_values; i++)
		if (slot->entry[i].selector &
		    (X86_SELECT_TSC | X86_SELECT_RDPRU))
			return x86_read_anything;
	return nr_values <= x86_read_counters_max ?
		       x86_read_counters[nr_values] :
		       x86_read_anything;
}
