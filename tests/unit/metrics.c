// SPDX-License-Identifier: GPL-2.0
/* From a group's name to its numbers, given counts. */

#include <math.h>

#include "events.h"
#include "metrics/metrics.h"
#include "unit.h"

#define ZEN2 "AuthenticAMD-23-71-0"
#define ICELAKE "GenuineIntel-6-6A-6"
#define ALDERLAKE "GenuineIntel-6-97-2"

struct count {
	const char *event;
	double value;
};

/* A region of a real run, at a nominal 3,792,256,709 Hz. */
static const struct count region[] = {
	{ "duration_time", 510.6537e9 },
	{ "task-clock", 510e9 },
	{ "msr/tsc/", 510 * 3792256709.0 },
	{ "ACTUAL_CPU_CLOCK", 1845669000000 },
	{ "msr/aperf/", 1845669000000 },
	{ "MAX_CPU_CLOCK", 1936744000000 },
	{ "msr/mperf/", 1936744000000 },
	{ "RETIRED_INSTRUCTIONS:u", 3710376000000 },
	{ "instructions", 3710376000000 },
	{ "CPU_CLOCKS_UNHALTED:u", 1843598000000 },
	{ "cycles", 1843598000000 },
	{ "RETIRED_SSE_AVX_FLOPS_ALL:u", 482490400000 },
	{ "PAPI_FP_OPS", 482490400000 },
	{}
};

static struct metric_set load(const char *cpuid, const char *group,
			      const char *names)
{
	struct metric_request request = { &group, !!group, &names, !!names };
	struct rawpmu_machine *machine;
	struct metric_set set;

	assert_int_equal(rawpmu_machine_open_cpuid(cpuid, &machine), 0);
	metric_set_load(&set, machine, &request);
	rawpmu_machine_close(machine);
	return set;
}

static double count_of(const struct count *count, const char *event)
{
	for (; count->event && strcasecmp(count->event, event) != 0; count++)
		;
	assert_non_null(count->event);
	return count->value;
}

/* To one unit in the fourth decimal, as LIKWID prints them. */
static void expect(const struct metric_set *set, const struct count *counts,
		   const char *name, double wanted)
{
	const struct metric_definition *metric = set->metrics;
	struct formula_value inputs[FORMULA_NAMES_MAX] = {}, result;
	char problem[FORMULA_PROBLEM_SIZE];
	struct formula *formula;
	size_t i;

	while (strcmp(metric->name, name) != 0)
		assert_true(++metric < set->metrics + set->nr_metrics);
	formula = formula_parse(metric->formula, problem);
	for (i = 0; i < metric->nr_events; i++)
		inputs[i].value =
			count_of(counts, set->events[metric->events[i]].name);
	result = formula_evaluate(formula, inputs, metric->low, metric->high);
	formula_free(formula);
	assert_int_equal(result.status, 0);
	assert_true(fabs(result.value - wanted) < 1.5e-4);
}

static void a_group_file_gives_what_likwid_printed(void **state)
{
	struct metric_set set = load(ZEN2, "tests/unit/groups/FLOPS.txt", NULL);

	expect(&set, region, "Busy", 486.6941);
	expect(&set, region, "Frequency", 3613.9266);
	expect(&set, region, "Cycles per instruction", 0.4969);
	expect(&set, region, "Speed", 944.8485);
	assert_string_equal(set.metrics[3].unit, "MFLOP/s");
	assert_null(strstr(set.event_list, "MERGE"));
	metric_set_free(&set);
}

static void so_does_the_built_in_group(void **state)
{
	struct metric_set set = load(ZEN2, "flops_dp", "busy_time");

	expect(&set, region, "Runtime", 510.6537);
	expect(&set, region, "Runtime unhalted", 486.6941);
	expect(&set, region, "Clock", 3613.9266);
	expect(&set, region, "CPI", 0.4969);
	expect(&set, region, "FP of any precision", 944.8485);
	metric_set_free(&set);
}

static void a_perf_metric_takes_its_scale_and_other_metrics(void **state)
{
	static const struct count counts[] = {
		{ "topdown-retiring", 400 },	{ "topdown-bad-spec", 100 },
		{ "topdown-fe-bound", 200 },	{ "topdown-be-bound", 300 },
		{ "topdown.slots", 1000 },	{ "int_misc.uop_dropping", 50 },
		{ "int_misc.clears_count", 4 }, {}
	};
	struct metric_set set = load(ICELAKE, NULL, "topdownl1");

	assert_int_equal(set.nr_metrics, 4);
	expect(&set, counts, "tma_retiring", 40);
	expect(&set, counts, "tma_frontend_bound", 15);
	expect(&set, counts, "tma_backend_bound", 32);
	expect(&set, counts, "tma_bad_speculation", 13);
	assert_string_equal(set.metrics[0].unit, "%");
	metric_set_free(&set);
}

static void only_early_n2_cores_have_their_stalls_corrected(void **state)
{
	static const struct count counts[] = { { "cycles", 100 },
					       { "instructions", 150 },
					       { "duration_time", 1 },
					       { "stall_slot", 400 },
					       { "stall_slot_frontend", 200 },
					       { "stall_slot_backend", 200 },
					       { "op_retired", 3 },
					       { "op_spec", 4 },
					       {} };
	struct metric_set early = load("0x00000000410fd490", "TOPDOWN", NULL);
	struct metric_set fixed = load("0x00000000410fd493", "TOPDOWN", NULL);

	expect(&early, counts, "Retiring", 30);
	expect(&early, counts, "Bad speculation", 10);
	expect(&early, counts, "Front end", 20);
	expect(&early, counts, "Back end", 40);
	expect(&fixed, counts, "Retiring", 15);
	expect(&fixed, counts, "Front end", 40);
	metric_set_free(&early);
	metric_set_free(&fixed);
}

static void each_type_of_core_has_its_own_metric(void **state)
{
	static const struct count counts[] = { { "cpu_core/cycles/", 100 },
					       { "cpu_core/instructions/",
						 400 },
					       { "cpu_atom/cycles/", 100 },
					       { "cpu_atom/instructions/", 50 },
					       {} };
	struct metric_set set = load(ALDERLAKE, NULL, "ipc,runtime");

	assert_int_equal(set.nr_metrics, 3);
	expect(&set, counts, "IPC (cpu_core)", 4);
	expect(&set, counts, "IPC (cpu_atom)", 0.5);
	metric_set_free(&set);
}

static void a_metrics_events_share_a_pair_of_braces(void **state)
{
	struct metric_set set =
		load(ICELAKE, NULL, "L2,L3,BRANCH,CACHE,TOPDOWN,TLB");
	const struct metric_definition *metric;
	struct event *events;
	size_t i;

	assert_int_equal(events_parse(set.event_list, &events), set.nr_events);
	for (metric = set.metrics; metric < set.metrics + set.nr_metrics;
	     metric++) {
		const struct event *first = NULL;

		for (i = 0; i < metric->nr_events; i++) {
			const struct event *event = &events[metric->events[i]];

			if (!event_takes_modes(event))
				continue;
			assert_true(!first || (event->group &&
					       event->group == first->group));
			first = event;
		}
	}
	assert_true(set.nr_metrics > 20);
	free(events);
	metric_set_free(&set);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_group_file_gives_what_likwid_printed),
		cmocka_unit_test(so_does_the_built_in_group),
		cmocka_unit_test(
			a_perf_metric_takes_its_scale_and_other_metrics),
		cmocka_unit_test(
			only_early_n2_cores_have_their_stalls_corrected),
		cmocka_unit_test(each_type_of_core_has_its_own_metric),
		cmocka_unit_test(a_metrics_events_share_a_pair_of_braces),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
