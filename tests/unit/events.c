// SPDX-License-Identifier: GPL-2.0
/* The syntax of a list of events, which is the same for every CPU. */

#include <errno.h>
#include <stdio.h>

#include "events.h"
#include "unit.h"

static struct event *parsed(const char *list, int count)
{
	struct event *events;

	assert_int_equal(events_parse(list, &events), count);
	return events;
}

static void names_aliases_and_modes(void **state)
{
	struct event *events =
		parsed(" Instructions:u ,cpu-cycles,r1A:k,faults\r\n", 4);

	assert_string_equal(events[0].name, "Instructions:u");
	assert_string_equal(events[0].generic->name, "instructions");
	assert_int_equal(events[0].modes, RAWPMU_USER);
	assert_string_equal(events[1].generic->name, "cycles");
	assert_int_equal(events[1].modes, 0);
	assert_null(events[2].generic);
	assert_string_equal(events[2].symbol, "r1a");
	assert_int_equal(events[2].modes, RAWPMU_KERNEL);
	assert_true(event_software(&events[3]));
	free(events);
}

static void other_spellings_of_generic_names(void **state)
{
	static const char *const cases[][2] = {
		{ "l1d-read-miss", "L1-dcache-load-misses" },
		{ "L1-dcache-misses", "L1-dcache-load-misses" },
		{ "L1-icache-loads-misses", "L1-icache-load-misses" },
		{ "Data-TLB-write", "dTLB-stores" },
		{ "LLC-speculative-load-miss", "LLC-prefetch-misses" },
		{ "branch-misses", "branch-misses" },
		{ "cpu/branch-instructions/", "branches" },
		{ "cycles/period=1000/u", "cycles" },
		{ "cycles//u", "cycles" },
		{ "papi_tot_cyc", "PAPI_TOT_CYC" },
	};
	size_t i;

	for (i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
		struct event *event = parsed(cases[i][0], 1);

		assert_non_null(event->generic);
		assert_string_equal(event->generic->name, cases[i][1]);
		free(event);
	}
}

static void commas_between_slashes_separate_terms(void **state)
{
	struct event *events = parsed(
		"cpu/event=0x3C, edge/k,cpu/a.b,name='x,y/z'/:u,cpu/c,name=Mine/",
		3);

	assert_string_equal(events[0].pmu, "cpu");
	assert_string_equal(events[0].terms, "event=0x3c,edge");
	assert_int_equal(events[0].modes, RAWPMU_KERNEL);
	assert_string_equal(events[1].name, "x,y/z");
	assert_int_equal(events[1].modes, RAWPMU_USER);
	assert_string_equal(events[2].name, "Mine");
	free(events);
}

static void braces_share_a_number_and_modifiers(void **state)
{
	struct event *events =
		parsed("cs,{cycles,cpu/event=1,inv/}:uW, { r1 , r2:k } ,r3", 6);

	assert_int_equal(events[0].group, 0);
	assert_int_not_equal(events[1].group, 0);
	assert_int_equal(events[2].group, events[1].group);
	assert_int_not_equal(events[3].group, events[1].group);
	assert_int_equal(events[4].group, events[3].group);
	assert_int_equal(events[5].group, 0);
	assert_string_equal(events[1].name, "cycles:u");
	assert_int_equal(events[2].modes, RAWPMU_USER);
	assert_true(events[2].is_weak);
	assert_false(events[3].is_weak);
	assert_int_equal(events[3].modes, 0);
	free(events);
}

static void a_counter_means_user_mode_unless_kernel_is_added(void **state)
{
	struct event *events =
		parsed("A_B:PMC2,A_B:PMC3:EDGEDETECT:KERNEL,cycles:ppp", 3);

	assert_int_equal(events[0].counters, 4);
	assert_int_equal(events[0].modes, RAWPMU_USER);
	assert_string_equal(events[1].terms, "edgedetect");
	assert_int_equal(events[1].modes, RAWPMU_USER | RAWPMU_KERNEL);
	assert_int_equal(events[2].modes, 0);
	free(events);
}

static void each_refusal_names_its_cause(void **state)
{
	static const char *const cases[][2] = {
		{ ":u", "unknown event" },
		{ "cycles:", "modifier" },
		{ "cycles:z", "modifier 'z'" },
		{ "cycles:G", "modifier G" },
		{ "cycles:h", "modifier h" },
		{ "cycles,,cs", "empty" },
		{ "cycles,", "empty" },
		{ "", "empty" },
		{ "{}", "empty" },
		{ "page-faults:u", "cannot be split" },
		{ "faults:PMC0", "uses no counter" },
		{ "{cycles,r1", "'r1' lacks its }" },
		{ "{a,{b}}", "do not nest" },
		{ "a}", "misplaced brace" },
		{ "{a}:x", "':x' after a group" },
		{ "cpu/event=1", "PMU/TERM" },
		{ "cpu/event=1,,inv/", "empty term" },
		{ "cpu/name=x/", "names no event" },
		{ "CAS:MBOX0C1", "the MBOX unit" },
		{ "A:PMC64", "no counter PMC64" },
		{ "A:PMC0:THRESHOLD=10", "hexadecimal" },
	};
	struct event *events;
	size_t i;

	for (i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
		assert_true(events_parse(cases[i][0], &events) < 0);
		assert_error_mentions(cases[i][1]);
	}
}

static void limits_are_exact(void **state)
{
	char list[3 * RAWPMU_EVENTS_MAX + 3], *end = stpcpy(list, "cs");
	struct event *events;
	int i;

	for (i = 1; i < RAWPMU_EVENTS_MAX; i++)
		end = stpcpy(end, ",cs");
	free(parsed(list, RAWPMU_EVENTS_MAX));
	stpcpy(end, ",cs");
	assert_int_equal(events_parse(list, &events), -E2BIG);

	snprintf(list, sizeof(list), "%0*d", RAWPMU_NAME_MAX, 0);
	free(parsed(list, 1));
	snprintf(list, sizeof(list), "%0*d", RAWPMU_NAME_MAX + 1, 0);
	assert_int_equal(events_parse(list, &events), -ENAMETOOLONG);
}

static void any_text_encodes_or_is_refused(void **state)
{
	static const char *const pieces[] = {
		"cycles", "r",	 "0x",	  "ff", ":",	 "u",	  "k",	 "W",
		",",	  " ",	 "\xff",  "cs", "%s",	 "{",	  "}",	 "/",
		"cpu/",	  "=",	 "event", "1",	"name=", "'",	  "PMC", "_",
		"-",	  "l1d", ".",	  "\n", "!base", "cpu/r1"
	};
	struct rawpmu_machine *machine;
	int round, accepted = 0;

	assert_int_equal(
		rawpmu_machine_open_cpuid("0x0000000000000000", &machine), 0);
	for (round = 0; round < 20000; round++) {
		unsigned int length = random_below(round % 50 ? 8 : 200);
		char text[2048] = "", *end = text;
		struct rawpmu_encoding *encodings;

		while (length--)
			end = stpcpy(end,
				     pieces[random_below(sizeof(pieces) /
							 sizeof(*pieces))]);
		if (rawpmu_machine_has(machine, text) || round % 16 == 0) {
			int count = rawpmu_machine_encode(machine, text,
							  &encodings);

			assert_true(count > 0 ||
				    !rawpmu_machine_has(machine, text));
			accepted += count > 0;
			free(encodings);
		}
	}
	assert_in_range(accepted, 100, 2000);
	rawpmu_machine_close(machine);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(names_aliases_and_modes),
		cmocka_unit_test(other_spellings_of_generic_names),
		cmocka_unit_test(commas_between_slashes_separate_terms),
		cmocka_unit_test(braces_share_a_number_and_modifiers),
		cmocka_unit_test(
			a_counter_means_user_mode_unless_kernel_is_added),
		cmocka_unit_test(each_refusal_names_its_cause),
		cmocka_unit_test(limits_are_exact),
		cmocka_unit_test(any_text_encodes_or_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
