// SPDX-License-Identifier: GPL-2.0
/* The planner, on a made-up PMU whose events are their own constraints. */

#include "arch.h"
#include "schedule.h"
#include "unit.h"

#define NR_COUNTERS 6
#define ANYWHERE 0x3f
#define PAIR 0x100 /* takes the next counter too */
#define EXTRA 0x200 /* takes one of two extra registers */
#define SERIAL(n) ((uint64_t)(n) << 16)

static struct pmu pmu = { .name = "toy",
			  .erratum = "",
			  .general = ANYWHERE,
			  .counters = ANYWHERE };

size_t arch_choices(const struct pmu *unused, const struct encoding *encoding,
		    struct choice choices[CHOICES_MAX])
{
	uint64_t config = encoding->config;
	unsigned int counter, extra;
	size_t count = 0;

	for (counter = 0; counter < NR_COUNTERS; counter++) {
		uint64_t uses = (config & PAIR ? 3 : 1) << counter;

		if (!(config >> counter & 1) || (config & PAIR && counter % 2))
			continue;
		for (extra = 0; extra < (config & EXTRA ? 2 : 1); extra++)
			choices[count++] = (struct choice){
				counter, config,
				uses | (config & EXTRA ? 0x1000 << extra : 0)
			};
	}
	return count;
}

bool arch_prerequisite(const struct pmu *unused,
		       const struct encoding *encoding, struct encoding *first)
{
	return false;
}

static bool fits_somehow(const struct set *set, size_t event, uint64_t busy)
{
	struct choice choices[CHOICES_MAX];
	size_t count;

	if (event == set->count)
		return true;
	count = arch_choices(&pmu, &set->encoding[event], choices);
	while (count--)
		if (!(choices[count].uses & busy) &&
		    fits_somehow(set, event + 1, busy | choices[count].uses))
			return true;
	return false;
}

static void assert_sound(const struct set *set, uint64_t busy)
{
	size_t i;

	for (i = 0; i < set->count; i++) {
		assert_true(set->encoding[i].config >> set->placed[i].counter &
			    1);
		assert_false(set->placed[i].uses & busy);
		busy |= set->placed[i].uses;
	}
}

static void a_placement_is_found_whenever_one_exists(void **state)
{
	int round, found = 0;

	for (round = 0; round < 20000; round++) {
		uint64_t busy =
			random_below(4) ? 0 : 1 << random_below(NR_COUNTERS);
		unsigned int count = 1 + random_below(NR_COUNTERS);
		struct set set = { &pmu };

		while (count--)
			set_add(&set, &(struct encoding){
					      SERIAL(count) |
					      (1 + random_below(ANYWHERE)) |
					      (random_below(6) ? 0 : PAIR) |
					      (random_below(5) ? 0 : EXTRA) });
		assert_int_equal(set_place(&set, busy),
				 fits_somehow(&set, 0, busy));
		if (fits_somehow(&set, 0, busy)) {
			assert_sound(&set, busy);
			found++;
		}
	}
	assert_in_range(found, 5000, 15000);
}

static void identical_encodings_are_counted_once(void **state)
{
	struct encoding anywhere = { ANYWHERE },
			third = { ANYWHERE, .counters = 4 };
	struct encoding other_mode = { ANYWHERE, .modes = 1 };
	struct set set = { &pmu };

	assert_int_equal(set_add(&set, &anywhere), 0);
	assert_int_equal(set_add(&set, &third), 0);
	assert_int_equal(set_add(&set, &other_mode), 1);
	assert_int_equal(set_find(&set, &anywhere), 0);
	assert_true(set_place(&set, 0));
	assert_int_equal(set.placed[0].counter, 2);
}

static int solve(struct schedule *schedule, const struct event *events,
		 size_t count, uint64_t counters, unsigned int flags)
{
	static struct pmu_list pmus = { &pmu, 1 };
	size_t i;

	assert_int_equal(schedule_init(schedule, events, count, &pmus), 0);
	for (i = 0; i < count; i++)
		*schedule_need(schedule, i, 0) =
			(struct need){ 1, { { SERIAL(i) | counters } } };
	return schedule_solve(schedule, flags);
}

static void a_taken_counter_costs_a_turn_or_a_refusal(void **state)
{
	struct event events[4] = {};
	struct schedule schedule;

	pmu.busy = 1;
	assert_int_equal(solve(&schedule, events, 4, 0xf, 0), 0);
	assert_int_equal(schedule.nr_turns, 2);
	assert_sound(schedule_set(&schedule, 1, 0), pmu.busy);
	schedule_free(&schedule);
	/* The module is left to name the counter's holder. */
	assert_int_equal(solve(&schedule, events, 4, 0xf, RAWPMU_EXACT), 0);
	assert_false(schedule.avoids_busy);
	schedule_free(&schedule);
	pmu.busy = 0;
}

static void groups_stay_whole_unless_weak(void **state)
{
	struct event events[12] = {};
	struct schedule schedule;
	size_t i;

	for (i = 4; i < 8; i++)
		events[i].group = 1;
	assert_int_equal(solve(&schedule, events, 12, ANYWHERE, 0), 0);
	assert_int_equal(schedule.nr_turns, 2);
	assert_int_equal(schedule.turn_of[4], schedule.turn_of[7]);
	schedule_free(&schedule);

	assert_true(solve(&schedule, events, 12, 0x7, 0) < 0);
	assert_error_mentions(":W");
	schedule_free(&schedule);
	events[4].is_weak = true;
	assert_int_equal(solve(&schedule, events, 12, 0x7, 0), 0);
	assert_int_equal(schedule.nr_turns, 4);
	schedule_free(&schedule);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_placement_is_found_whenever_one_exists),
		cmocka_unit_test(identical_encodings_are_counted_once),
		cmocka_unit_test(a_taken_counter_costs_a_turn_or_a_refusal),
		cmocka_unit_test(groups_stay_whole_unless_weak),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
