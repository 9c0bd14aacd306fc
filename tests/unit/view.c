// SPDX-License-Identifier: GPL-2.0
/* From rows to counts: no status is lost, and no estimate looks exact. */

#include <math.h>

#include "unit.h"
#include "view.h"

/* One event on two types of core. */
struct two_values {
	struct rawpmu_reading header;
	struct rawpmu_row row;
	struct rawpmu_value value[2];
	struct rawpmu_spread spread[2];
};

static struct rawpmu_count count_of(struct two_values reading, uint64_t time)
{
	struct column column = { .generic = UINT8_MAX,
				 .nr_values = 2,
				 .value = { 0, 1 },
				 .weight = { 1, 1 } };
	struct view view = { .columns = &column, .reading = &reading.header };

	reading.row.cpu = -1;
	reading.row.nr_values = 2;
	reading.row.nr_spreads = 2;
	reading.row.software[RAWPMU_SOFTWARE_TIME] = time;
	reading.row.software[RAWPMU_SOFTWARE_DURATION] = 1000;
	return view_count(&view, 0, 0, 1);
}

static void types_of_core_add_up(void **state)
{
	struct two_values reading = { .value = { { UINT64_MAX - 500, 60 },
						 { 500, 40 } } };

	assert_int_equal(count_of(reading, 100).value, UINT64_MAX);
	assert_int_equal(count_of(reading, 100).status, 0);
	assert_int_equal(count_of(reading, 200).status, RAWPMU_PARTIAL);
	assert_true(count_of(reading, 200).share == 0.5);
	reading.value[1].status = RAWPMU_DATA_DISTURBED;
	assert_int_equal(count_of(reading, 100).status, RAWPMU_DISTURBED);
}

static void sleep_is_zero_but_waiting_is_not(void **state)
{
	struct two_values reading = {};

	assert_int_equal(count_of(reading, 0).status, 0);
	reading.value[0].waited = 100;
	assert_true(count_of(reading, 100).status & RAWPMU_NOT_COUNTED);
}

static void turns_are_scaled_with_their_spread(void **state)
{
	struct two_values reading = { .value = { { 500, 50, 50 } } };
	struct rawpmu_count count = count_of(reading, 100);

	assert_int_equal(count.value, 1000);
	assert_int_equal(count.status, RAWPMU_SCALED);
	assert_true(count.share == 0.5 && isnan(count.error));

	/* Two turns of 25 ns: 250 and 250, and then 100 and 400. */
	reading.spread[0] =
		(struct rawpmu_spread){ 2, { 125000 }, { 12500 }, { 1250 } };
	assert_true(count_of(reading, 100).error == 0);
	reading.spread[0].cc[0] = 170000;
	assert_true(fabs(count_of(reading, 100).error - 300 * M_SQRT2) < 1e-9);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(types_of_core_add_up),
		cmocka_unit_test(sleep_is_zero_but_waiting_is_not),
		cmocka_unit_test(turns_are_scaled_with_their_spread),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
