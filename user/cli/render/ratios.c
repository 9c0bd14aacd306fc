// SPDX-License-Identifier: LGPL-2.1-or-later
/* The ratios that go beside counts. */

#include "ratios.h"

static const struct ratio {
	const char *event;
	const char *per; /* NULL for wall time */
	double scale;
	int decimals;
	const char *unit;
} ratios[] = {
	{ "task-clock", NULL, 1, 3, "CPUs utilized" },
	{ "cycles", "task-clock", 1, 3, "GHz" },
	{ "instructions", "cycles", 1, 2, "insn per cycle" },
	{ "branch-misses", "branches", 100, 2, "% of all branches" },
	{ "cache-misses", "cache-references", 100, 2, "% of all cache refs" },
	{ "stalled-cycles-frontend", "cycles", 100, 2,
	  "% frontend cycles idle" },
	{ "stalled-cycles-backend", "cycles", 100, 2, "% backend cycles idle" },
	{ "L1-dcache-load-misses", "L1-dcache-loads", 100, 2,
	  "% of all L1-dcache accesses" },
	{ "L1-icache-load-misses", "L1-icache-loads", 100, 2,
	  "% of all L1-icache accesses" },
	{ "LLC-load-misses", "LLC-loads", 100, 2,
	  "% of all LL-cache accesses" },
	{ "dTLB-load-misses", "dTLB-loads", 100, 2,
	  "% of all dTLB cache accesses" },
	{ "iTLB-load-misses", "iTLB-loads", 100, 2,
	  "% of all iTLB cache accesses" },
};

/* A ratio of counts from different modes, or parts of a run, would mislead. */
static struct figure find_divisor(const struct result *result,
				  const struct figure *figures, size_t event,
				  const char *name)
{
	size_t i;

	for (i = 0; i < result->nr_events; i++) {
		bool whole = !((figures[i].status | figures[event].status) &
			       RAWPMU_PARTIAL);

		if (event_is(&result->events[i], name) &&
		    result->events[i].modes == result->events[event].modes &&
		    (whole || figures[i].time == figures[event].time))
			return figures[i];
	}
	return (struct figure){ .status = RAWPMU_NOT_COUNTED };
}

struct side_ratio side_ratio(struct pool *pool, const struct result *result,
			     const struct step *step, const struct row *row,
			     size_t event)
{
	const struct ratio *ratio;

	for (ratio = ratios; ratio < ratios + ARRAY_SIZE(ratios); ratio++) {
		struct figure per = {}, figure;

		if (!event_is(&result->events[event], ratio->event))
			continue;
		if (ratio->per)
			per = find_divisor(result, row->figures, event,
					   ratio->per);
		else
			per.value = mean_elapsed(step->runs, step->nr_runs,
						 result->events[event].pass);
		figure = figure_ratio(&row->figures[event], &per);
		if (*ratio->unit == '%' && figure.value > 1)
			figure.status |= FORMULA_OUT_OF_RANGE;
		if (status_has_value(figure.status))
			return (struct side_ratio){
				ratio->unit,
				pool_printf(pool, "%.*f", ratio->decimals,
					    ratio->scale *
						    (double)figure.value),
				figure.status,
			};
	}
	return (struct side_ratio){ "", "" };
}
