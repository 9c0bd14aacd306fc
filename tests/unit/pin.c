// SPDX-License-Identifier: GPL-2.0

#include "measure/pin.h"
#include "unit.h"

/* Its sockets have CPUs 0,4,1,5 and 2,6,3,7; each core has its own cache. */
#define MACHINE "pack:2 [numa] l3:2 core:1 pu:2(indexes=0,4,1,5,2,6,3,7)"

static struct pool *pool;

static const char *cpus_of(const struct topology *topology,
			   const char *expression)
{
	struct pin pin = pin_parse(pool, topology, expression);

	return pin.fault ?: pin_list(pool, &pin);
}

static void expressions(void **state)
{
	static const char *const cases[][2] = {
		{ "3,0-1", "3,0,1" },
		{ "N", "0,1,2,3,4,5,6,7" },
		{ "L:0-2", "0,1,2" },
		{ "S1:0-2", "2,3,6" },
		{ "L:S0:3", "5" },
		{ "D1:0", "2" },
		{ "C3", "3,7" },
		{ "M1:1", "3" },
		{ "E:N:3", "0,4,1" },
		{ "E:N:4:1:2", "0,1,2,3" },
		{ "E:N:4:2:4", "0,4,2,6" },
		{ "S:scatter", "0,2,1,3,4,6,5,7" },
		{ "M:scatter:3", "0,2,1" },
		{ "S:balanced:4", "0,4,2,6" },
		{ "S:cbalanced:4", "0,1,2,3" },
		{ "S1:0@E:S0:2@7", "2,0,4,7" },
	};
	size_t i;

	for (i = 0; i < ARRAY_SIZE(cases); i++)
		assert_string_equal(cpus_of(topology_get(), cases[i][0]),
				    cases[i][1]);
}

static void faults_are_named(void **state)
{
	static const char *const cases[][2] = {
		{ "", "not a list" },
		{ "8", "no CPU 8" },
		{ "0@S0:0", "CPU 0 twice" },
		{ "S2:0", "no domain S2" },
		{ "S:0", "needs a number" },
		{ "X0:0", "'X0' is not a domain" },
		{ "S0:4", "only 4" },
		{ "E:N:0", "'0' is not a number" },
		{ "E:N:5:1:2", "index 8" },
		{ "E:N:2:1", "is not like" },
		{ "S0:scatter", "letter alone" },
		{ "S:balanced:9", "only 8" },
	};
	size_t i;

	for (i = 0; i < ARRAY_SIZE(cases); i++)
		assert_non_null(strstr(cpus_of(topology_get(), cases[i][0]),
				       cases[i][1]));
}

static void siblings_share_a_core(void **state)
{
	const struct place *a = &topology_find(topology_get(), 3)->place;
	const struct place *b = &topology_find(topology_get(), 7)->place;

	assert_int_equal(a->socket, 1);
	assert_int_equal(a->core, b->core);
	assert_int_not_equal(a->core,
			     topology_find(topology_get(), 2)->place.core);
}

static void any_text_gives_distinct_cpus_or_a_fault(void **state)
{
	static const char *const pieces[] = {
		"0",  "1", "3", "99999999999", ":",	   ":",
		":",  "@", ",", "-",	       "N",	   "S",
		"S1", "E", "L", "scatter",     "balanced", "\xff",
	};
	int round, nr_sound = 0;

	for (round = 0; round < 20000; round++) {
		unsigned int length = random_below(9), seen = 0;
		char text[128] = "", *end = text;
		struct pin pin;

		while (length--)
			end = stpcpy(end,
				     pieces[random_below(ARRAY_SIZE(pieces))]);
		pin = pin_parse(pool, topology_get(), text);
		if (pin.fault)
			continue;
		nr_sound++;
		for (length = 0; length < pin.nr_cpus; length++)
			seen |= 1U << pin.cpus[length];
		assert_in_range(seen, 1, 255);
		assert_int_equal(__builtin_popcount(seen), pin.nr_cpus);
	}
	assert_true(nr_sound > 100);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(expressions),
		cmocka_unit_test(faults_are_named),
		cmocka_unit_test(siblings_share_a_core),
		cmocka_unit_test(any_text_gives_distinct_cpus_or_a_fault),
	};

	pool = pool_new();
	setenv("HWLOC_SYNTHETIC", MACHINE, true);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
