// SPDX-License-Identifier: LGPL-2.1-or-later
/* How the figures of a sweep scale. */

#include <math.h>
#include <string.h>

#include "series.h"
#include "text.h"

#define TOLERANCE 0.1

static struct point make_point(struct pool *pool, const struct result *result,
			       const struct step *step)
{
	struct point point = {
		.step = step,
		.ending = step_ending(pool, result, step),
		.failed = step_failed(result, step),
		.figures = summarize_total(pool, result, step),
	};

	if (!text_to_number(step->values[0], &point.units) || point.units <= 0)
		point.units = NAN;
	return point;
}

static void extend(struct series *series)
{
	const struct point *point = &series->points[series->nr_points++];

	if (point->failed)
		return;
	if (series->first)
		series->last = point;
	else
		series->first = point;
}

struct sweep sweep_summarize(struct pool *pool, const struct result *result)
{
	struct point *points =
		pool_array(pool, result->nr_steps, sizeof(*points));
	struct sweep sweep = {
		.series = pool_array(pool, result->nr_steps,
				     sizeof(struct series)),
		.has_units = true,
	};
	struct series *series = NULL;
	size_t i;

	for (i = 0; i < result->nr_steps; i++) {
		const char *label =
			step_label(pool, result, &result->steps[i], 1);

		points[i] = make_point(pool, result, &result->steps[i]);
		sweep.has_units &= !isnan(points[i].units);
		if (!series || strcmp(series->label, label) != 0) {
			series = &sweep.series[sweep.nr_series++];
			*series = (struct series){ label, &points[i] };
		}
		extend(series);
	}
	for (i = 0; i < sweep.nr_series; i++)
		if (!sweep.series[i].last)
			sweep.series[i].first = NULL;
	return sweep;
}

struct figure series_per_unit(const struct series *series,
			      const struct point *point, size_t quantity)
{
	struct figure ratio = figure_ratio(&point->figures[quantity],
					   &series->first->figures[quantity]);
	double growth = point->units / series->first->units;

	ratio.value /= growth;
	ratio.error /= growth;
	return ratio;
}

const struct point *series_stops_scaling(const struct series *series,
					 size_t quantity)
{
	const struct point *point, *found = NULL;

	for (point = series->last; point > series->first; point--) {
		struct figure ratio = series_per_unit(series, point, quantity);

		if (point->failed || !status_has_value(ratio.status))
			continue;
		if (ratio.value - 1 <= fmax(TOLERANCE, 2 * ratio.error))
			break;
		found = point;
	}
	return found;
}
