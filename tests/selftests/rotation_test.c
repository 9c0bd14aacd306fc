// SPDX-License-Identifier: GPL-2.0
/* More events than counters: estimates that say what they are. */

#include <math.h>

#include <kselftest_harness.h>

#include "support.h"

#define MILLISECOND 500000 /* turns of the known loop, in the lab */

static char list[2048];
static struct rawpmu_count counts[RAWPMU_EVENTS_MAX];

/* @first, then enough events to fill the general counters twice over. */
static const char *crowded(const char *first)
{
	snprintf(list, sizeof(list), "%s,%s", first,
		 general_events(2 * nr_general_counters()));
	return list;
}

static void steady(void)
{
	known_loop(120 * MILLISECOND);
}

static void in_short_bursts(void)
{
	int burst;

	for (burst = 0; burst < 120; burst++) {
		known_loop(MILLISECOND);
		usleep(9000);
	}
}

/* In turn, many branches for each instruction and few. */
static void in_phases(void)
{
	volatile uint64_t sink = 1;
	int phase, i;

	for (phase = 0; phase < 3; phase++) {
		known_loop(20 * MILLISECOND);
		for (i = 0; i < 2 * MILLISECOND; i++)
			sink = (sink * 3 + sink * 5 + sink * 7 + sink * 11) ^
			       sink;
	}
}

static struct rawpmu_count measure(const char *events, enum rawpmu_scope scope,
				   void (*load)(void))
{
	struct rawpmu_session *session =
		open_on(events, scope, 0, scope ? 0 : -1);

	pin(0);
	must(rawpmu_start(session));
	load();
	must(rawpmu_stop(session));
	must(rawpmu_read(session, counts));
	rawpmu_close(session);
	return counts[0];
}

static void expect_within_1_percent(struct __test_metadata *_metadata,
				    enum rawpmu_scope scope, void (*load)(void))
{
	double exact = measure("branches:u", scope, load).value;
	struct rawpmu_count scaled =
		measure(crowded("branches:u"), scope, load);

	EXPECT_EQ(scaled.status, RAWPMU_SCALED);
	EXPECT_TRUE(scaled.share > 0.25 && scaled.share < 0.42);
	EXPECT_TRUE(fabs(scaled.value - exact) < exact / 100);
	EXPECT_TRUE(scaled.error < exact / 100);
}

TEST(a_steady_thread)
{
	expect_within_1_percent(_metadata, RAWPMU_THREADS, steady);
}

TEST(a_steady_cpu)
{
	expect_within_1_percent(_metadata, RAWPMU_CPUS, steady);
}

TEST(a_thread_that_mostly_sleeps)
{
	expect_within_1_percent(_metadata, RAWPMU_THREADS, in_short_bursts);
}

TEST(phases_show_in_the_error)
{
	double exact = measure("branches:u", RAWPMU_THREADS, in_phases).value;
	struct rawpmu_count scaled =
		measure(crowded("branches:u"), RAWPMU_THREADS, in_phases);

	EXPECT_TRUE(scaled.error > exact * 0.05);
	EXPECT_TRUE(fabs(scaled.value - exact) < 3 * scaled.error);
}

static void briefly(void)
{
	known_loop(1000);
}

TEST(an_event_that_never_ran_is_not_counted)
{
	EXPECT_EQ(
		measure(crowded("branches:u"), RAWPMU_THREADS, briefly).status,
		0);
	EXPECT_TRUE(counts[2 * nr_general_counters()].status &
		    RAWPMU_NOT_COUNTED);
}

TEST(a_group_shares_its_turns)
{
	unsigned int last = 2 * nr_general_counters();

	snprintf(list, sizeof(list), "%s,{branches:u,branch-misses:u}",
		 general_events(last - 1));
	measure(list, RAWPMU_THREADS, steady);
	EXPECT_EQ(counts[last].status, RAWPMU_SCALED);
	EXPECT_EQ(counts[last].time, counts[last - 1].time);
}

TEST(a_joined_thread_is_told)
{
	struct rawpmu_session *session = open_own(crowded("branches:u"));
	struct rawpmu_thread *thread = join(session);
	uint64_t values[RAWPMU_EVENTS_MAX];

	must(rawpmu_start(session));
	steady();
	must(rawpmu_stop(session));
	EXPECT_EQ(rawpmu_thread_read(thread, values), RAWPMU_SCALED);
	EXPECT_EQ(values[0], first_count(session).value);
}

TEST(passes_count_each_event_exactly_once)
{
	struct rawpmu_options options = { sizeof(options) };
	const struct rawpmu_placement *placement;
	struct rawpmu_session *session;
	struct rawpmu_plan *plan;
	size_t i;

	must(rawpmu_plan_open(crowded("cs,branches:u"), NULL, &plan));
	ASSERT_EQ(rawpmu_plan_nr_sets(plan), 3);
	for (options.pass = 1; options.pass <= 3; options.pass++) {
		must(rawpmu_open(list, &options, &session));
		must(rawpmu_start(session));
		known_loop(10 * MILLISECOND);
		must(rawpmu_read(session, counts));
		rawpmu_close(session);
		for (i = 0; (placement = rawpmu_plan_placement(plan, i)); i++)
			EXPECT_EQ(counts[placement->event].status,
				  !placement->set || placement->set ==
							     options.pass ?
					  0 :
					  RAWPMU_NOT_COUNTED);
	}
	EXPECT_EQ(rawpmu_open(list, &options, &session), -ERANGE);
}

TEST(the_most_events_there_can_be)
{
	static char many[RAWPMU_EVENTS_MAX * 16];
	char *end = many;
	int i;

	for (i = 0; i < RAWPMU_EVENTS_MAX; i++)
		end += sprintf(end, "%sr%x:u", i ? "," : "",
			       0x5000 + (i << 8 & 0xf00) + 0xc4 + i / 16);
	measure(many, RAWPMU_THREADS, steady);
	EXPECT_EQ(counts[0].status, RAWPMU_SCALED);
}

TEST_HARNESS_MAIN
