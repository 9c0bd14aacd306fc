/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_SERIES_H
#define RAWPMU_SERIES_H

#include "summary.h"

/* Adjacent steps of a sweep that differ only in the first parameter. */
struct series {
	const char *label; /* the other parameters, such as "size=big", or "" */
	struct point {
		const struct step *step;
		const char *ending; /* see step_ending() */
		bool failed;
		double units; /* the first parameter; NaN unless positive */
		struct figure *figures;
	} * points;
	size_t nr_points;
	/* Of the points whose program ended well; NULL unless there are two. */
	const struct point *first;
	const struct point *last;
};

struct sweep {
	struct series *series;
	size_t nr_series;
	bool has_units; /* every point has */
};

struct sweep sweep_summarize(struct pool *pool, const struct result *result);

/* A figure for each unit, over that of the first point: 1 is in proportion. */
struct figure series_per_unit(const struct series *series,
			      const struct point *point, size_t quantity);

/*
 * The point from which on the figure per unit stays more than a tenth, and
 * more than twice its noise, above the first point's. NULL if there is none.
 */
const struct point *series_stops_scaling(const struct series *series,
					 size_t quantity);

#endif
