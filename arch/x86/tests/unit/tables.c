// SPDX-License-Identifier: GPL-2.0
/* The tables and the module's rules have separate sources; do they agree? */

#include <stdio.h>

#include "../../common/rules.h"
#include "arch.h"
#include "names.h"
#include "unit.h"

static const struct {
	const char *cpuid;
	const char *name;
	const char *model;
	uint64_t general;
} cores[] = {
	{ "GenuineIntel-6-2A-7", "cpu", "sandybridge", 0xf },
	{ "GenuineIntel-6-2D-7", "cpu", "sandybridge-server", 0xf },
	{ "GenuineIntel-6-3A-9", "cpu", "ivybridge", 0xf },
	{ "GenuineIntel-6-3E-4", "cpu", "haswell", 0xf },
	{ "GenuineIntel-6-3F-2", "cpu", "haswell", 0xf },
	{ "GenuineIntel-6-4F-1", "cpu", "haswell", 0xf },
	{ "GenuineIntel-6-55-4", "cpu", "skylake", 0xf },
	{ "GenuineIntel-6-55-7", "cpu", "skylake", 0xf },
	{ "GenuineIntel-6-6A-6", "cpu", "icelake", 0xff },
	{ "GenuineIntel-6-8F-8", "cpu", "goldencove", 0xff },
	{ "GenuineIntel-6-AD-1", "cpu", "redwoodcove", 0xff },
	{ "GenuineIntel-6-97-2", "cpu_core", "goldencove", 0xff },
	{ "GenuineIntel-6-97-2", "cpu_atom", "gracemont", 0x3f },
	{ "GenuineIntel-6-BD-1", "cpu_core", "lioncove", 0x3ff },
	{ "GenuineIntel-6-BD-1", "cpu_atom", "crestmont", 0xff },
	{ "GenuineIntel-6-57-1", "cpu", "knightslanding", 0x3 },
	{ "GenuineIntel-6-37-8", "cpu", "silvermont", 0x3 },
	{ "GenuineIntel-6-5C-9", "cpu", "goldmont", 0xf },
	{ "GenuineIntel-6-86-5", "cpu", "tremont", 0xf },
	{ "GenuineIntel-6-AF-3", "cpu", "crestmont", 0xff },
};

static bool fits(const struct intel_extra *extra, uint64_t config1)
{
	return !(config1 & ~(extra ? extra->valid : 0));
}

/* Linux too refuses some of the bits that Knights Landing's events name. */
static bool fits_neither(const struct pmu *pmu, uint64_t config1)
{
	const struct intel_extra *extras =
		intel_extras(intel_core_named(pmu->model));

	return !strcmp(pmu->model, "knightslanding") &&
	       !fits(extras, config1) && !fits(extras + 1, config1);
}

/* The module checks whichever way the planner chooses. */
static bool module_accepts(const struct pmu *pmu,
			   const struct encoding *encoding)
{
	const struct intel_core *core = intel_core_named(pmu->model);
	struct choice choices[CHOICES_MAX];
	size_t count = arch_choices(pmu, encoding, choices);

	while (count--)
		if (!fits(intel_extra_for(core, choices[count].config),
			  encoding->config1))
			return fits_neither(pmu, encoding->config1);
	return true;
}

/* A generic name may be missing, and one event exists only for sampling. */
static bool may_be_missing(const struct rawpmu_event_info *info)
{
	return !*info->pmu ||
	       !strcmp(info->name, "inst_retired.total_cycles_ps");
}

static size_t count_refused(struct pmu *pmu)
{
	struct encoding parts[EVENT_PARTS_MAX];
	size_t i, refused = 0;
	struct names names;

	assert_int_equal(names_collect(&names, &(struct pmu_list){ pmu, 1 }),
			 0);
	assert_true(names.count > 200);
	for (i = 0; i < names.count; i++) {
		const struct rawpmu_event_info *info = &names.info[i];
		struct event *event;
		int count;

		assert_int_equal(events_parse(info->name, &event), 1);
		count = event_encode(event, pmu, parts);
		free(event);
		if (count > 0 ? module_accepts(pmu, parts) :
				may_be_missing(info))
			continue;
		printf("# %s %s: %s\n", pmu->cpuid, pmu->name, info->name);
		refused++;
	}
	names_free(&names);
	return refused;
}

static void every_name_has_a_counter_and_valid_bits(void **state)
{
	size_t i, refused = 0;

	for (i = 0; i < sizeof(cores) / sizeof(*cores); i++)
		refused += count_refused(&(struct pmu){
			.name = cores[i].name,
			.design = "intel",
			.model = cores[i].model,
			.cpuid = cores[i].cpuid,
			.general = cores[i].general,
			.counters = cores[i].general | 0x7fULL << INTEL_FIXED,
			.config_mask = UINT64_MAX,
			.events = { UINT64_MAX },
		});
	assert_int_equal(refused, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_name_has_a_counter_and_valid_bits),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
