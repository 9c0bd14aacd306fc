// SPDX-License-Identifier: GPL-2.0

#include <errno.h>

#include "events.h"
#include "unit.h"

static void names_aliases_and_modes(void **state)
{
	struct event *events;

	assert_int_equal(
		events_parse(" Instructions:u ,cpu-cycles,r1A:k,faults\r\n",
			     &events),
		4);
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

static void each_refusal_names_its_cause(void **state)
{
	static const char *const cases[][2] = {
		{ ":u", "unknown event" },
		{ "cycles:", "modifier" },
		{ "cycles:z", "modifier" },
		{ "cycles,,cs", "empty" },
		{ "", "empty" },
		{ "page-faults:u", "cannot be split" },
	};
	struct event *events;
	size_t i;

	for (i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
		assert_true(events_parse(cases[i][0], &events) < 0);
		assert_error_mentions(cases[i][1]);
	}
}

static void any_text_parses_or_is_refused(void **state)
{
	static const char *const pieces[] = { "cycles", "r",	"0x", "ff",
					      ":",	"u",	"k",  ",",
					      " ",	"\xff", "cs", "%s" };
	int round, accepted = 0;

	for (round = 0; round < 20000; round++) {
		unsigned int length = random_below(round % 50 ? 6 : 200);
		char text[2048] = "", *end = text;
		struct event *events;

		while (length--)
			end = stpcpy(end, pieces[random_below(12)]);
		if (events_parse(text, &events) > 0) {
			assert_non_null(strstr(text, events[0].name));
			free(events);
			accepted++;
		}
	}
	assert_in_range(accepted, 100, 15000);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(names_aliases_and_modes),
		cmocka_unit_test(each_refusal_names_its_cause),
		cmocka_unit_test(any_text_parses_or_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
