// SPDX-License-Identifier: GPL-2.0

#include <errno.h>

#include "unit.h"

static void lists_and_ranges(void **state)
{
	static const int expected[] = { 0, 2, 3, 4, 2147483647 };
	int *ids;

	assert_int_equal(rawpmu_parse_ids(" 0, 2 - 4,2147483647\r\n", &ids), 5);
	assert_memory_equal(ids, expected, sizeof(expected));
	free(ids);
}

static void bad_lists_are_named(void **state)
{
	static const char *const lists[] = { "",    "1,",  ",1",	"-1",
					     "4-2", "1-",  "1 2",	"x",
					     "0x1", "1.5", "2147483648" };
	int *ids;
	size_t i;

	for (i = 0; i < sizeof(lists) / sizeof(*lists); i++) {
		assert_int_equal(rawpmu_parse_ids(lists[i], &ids), -EINVAL);
		assert_error_mentions(lists[i]);
	}
}

static void limit_is_checked_before_allocating(void **state)
{
	int *ids;

	assert_int_equal(rawpmu_parse_ids("0-2000000000", &ids), -E2BIG);
	assert_int_equal(rawpmu_parse_ids("0-8192", &ids), -E2BIG);
	assert_int_equal(rawpmu_parse_ids("1-8192", &ids), 8192);
	free(ids);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(lists_and_ranges),
		cmocka_unit_test(bad_lists_are_named),
		cmocka_unit_test(limit_is_checked_before_allocating),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
