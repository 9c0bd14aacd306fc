// SPDX-License-Identifier: LGPL-2.1-or-later
/* What changed between two results, and whether it is more than noise. */

#include <math.h>
#include <string.h>

#include "compare.h"

#define NORMAL_95 1.959964

/* A step's totals, or none. */
struct side {
	const struct result *result;
	const struct figure *figures;
};

/* Student's t for 95% on both sides; beyond the table, Fisher's expansion. */
static double critical_t(double freedom)
{
	static const double few[] = { 12.7062, 4.3027, 3.1824, 2.7764 };
	/* Rounding down errs towards calling a change noise. */
	double n = fmax(floor(freedom + 1e-9), 1), z = NORMAL_95, z2 = z * z;

	if (n <= 4)
		return few[(size_t)n - 1];
	return z * (1 + (z2 + 1) / (4 * n) +
		    ((5 * z2 + 16) * z2 + 3) / (96 * n * n) +
		    (((3 * z2 + 19) * z2 + 17) * z2 - 15) / (384 * n * n * n));
}

/* Welch's test. A single run is taken to vary as the other side's runs do. */
static double noise_between(const struct figure *a, const struct figure *b)
{
	double runs_a = (double)a->nr_runs, runs_b = (double)b->nr_runs;
	double square_a = pow(figure_noise(a), 2);
	double square_b = pow(figure_noise(b), 2), sum = square_a + square_b;

	if (runs_a < 2 && runs_b < 2)
		return NAN;
	if (runs_a < 2)
		return noise_between(b, a);
	if (runs_b < 2)
		return critical_t(runs_a - 1) *
		       sqrt(square_a + fmax(square_b, pow(a->deviation, 2)));
	if (sum == 0)
		return 0;
	return sqrt(sum) * critical_t(sum * sum /
				      (square_a * square_a / (runs_a - 1) +
				       square_b * square_b / (runs_b - 1)));
}

/* Part of a run against the whole of another would be no change at all. */
static bool is_comparable(const struct figure *figure)
{
	return figure && status_has_value(figure->status) &&
	       !(figure->status & RAWPMU_PARTIAL);
}

void change_judge(struct change *change)
{
	const struct figure *a = change->before, *b = change->after;
	double size, from_scaling;

	change->percent = change->noise = NAN;
	change->difference = NAN;
	change->verdict = VERDICT_MISSING;
	if (!is_comparable(a) || !is_comparable(b))
		return;
	change->difference = b->value - a->value;
	size = fabs((double)change->difference);
	change->percent = size > 0 ? 100 * (double)change->difference /
					     fabs((double)a->value) :
				     0;
	change->noise = noise_between(a, b);
	from_scaling = NORMAL_95 * hypot(a->error, b->error);
	if (isnan(change->noise) && from_scaling > 0 && size <= from_scaling)
		change->noise = from_scaling;
	if (size == 0)
		change->verdict = VERDICT_SAME;
	else if (isnan(change->noise))
		change->verdict = VERDICT_UNKNOWN;
	else
		change->verdict = size > change->noise ? VERDICT_REAL :
							 VERDICT_NOISE;
}

/* One name may be two events: with and without the right to count the kernel. */
static bool same_quantity(const struct quantity *a, const struct quantity *b)
{
	if (a->kind != b->kind || a->is_repeat || b->is_repeat ||
	    strcmp(a->unit, b->unit) != 0)
		return false;
	if (a->event && a->event->modes != b->event->modes)
		return false;
	return !strcasecmp(a->name, b->name) ||
	       (a->event && *a->event->generic &&
		event_is(a->event, b->event->generic));
}

static const struct figure *find_figure(struct side side,
					const struct quantity *wanted)
{
	size_t i;

	for (i = 0; side.figures && i < nr_quantities(side.result); i++) {
		struct quantity quantity = quantity_at(side.result, i);

		if (same_quantity(&quantity, wanted))
			return &side.figures[i];
	}
	return NULL;
}

static void add_change(struct comparison *comparison, struct change change)
{
	change_judge(&change);
	comparison->changes[comparison->nr_changes++] = change;
}

static void compare_sides(struct comparison *comparison, const char *label,
			  struct side before, struct side after)
{
	size_t i;

	for (i = 0; before.figures && i < nr_quantities(before.result); i++) {
		struct quantity quantity = quantity_at(before.result, i);

		if (!quantity.is_repeat)
			add_change(comparison,
				   (struct change){
					   label, quantity, &before.figures[i],
					   find_figure(after, &quantity) });
	}
	for (i = 0; after.figures && i < nr_quantities(after.result); i++) {
		struct quantity quantity = quantity_at(after.result, i);

		if (!quantity.is_repeat && !find_figure(before, &quantity))
			add_change(comparison,
				   (struct change){ label, quantity, NULL,
						    &after.figures[i] });
	}
}

static const char **list_labels(struct pool *pool, const struct result *result)
{
	const char **labels =
		pool_array(pool, result->nr_steps, sizeof(*labels));
	size_t i;

	for (i = 0; i < result->nr_steps; i++)
		labels[i] = step_label(pool, result, &result->steps[i], 0);
	return labels;
}

static struct side side_at(struct pool *pool, const struct result *result,
			   size_t step)
{
	if (step >= result->nr_steps)
		return (struct side){ result };
	return (struct side){ result, summarize_total(pool, result,
						      &result->steps[step]) };
}

struct comparison compare_results(struct pool *pool,
				  const struct result *before,
				  const struct result *after)
{
	const char **firsts = list_labels(pool, before);
	const char **seconds = list_labels(pool, after);
	bool *paired = pool_array(pool, after->nr_steps + 1, sizeof(*paired));
	struct comparison comparison = { pool_array(
		pool,
		before->nr_steps * nr_quantities(before) +
			after->nr_steps * nr_quantities(after),
		sizeof(struct change)) };
	size_t i, j;

	for (i = 0; i < before->nr_steps; i++) {
		for (j = 0; j < after->nr_steps; j++)
			if (!paired[j] && !strcmp(firsts[i], seconds[j]))
				break;
		paired[j] = true;
		compare_sides(&comparison, firsts[i], side_at(pool, before, i),
			      side_at(pool, after, j));
	}
	for (j = 0; j < after->nr_steps; j++)
		if (!paired[j])
			compare_sides(&comparison, seconds[j],
				      (struct side){ before },
				      side_at(pool, after, j));
	return comparison;
}
