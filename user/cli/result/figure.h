/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_FIGURE_H
#define RAWPMU_FIGURE_H

#include "result.h"

/* A count, metric or time: added up over places, and averaged over runs. */
struct figure {
	long double value; /* which holds any 64-bit count exactly */
	unsigned int status;
	uint64_t time;
	double share;
	double error; /* one standard error from scaling; NaN if unknown */
	double deviation; /* the sample's, between runs; NaN for one run */
	size_t nr_runs; /* how many gave a value */
};

/* The standard error of the mean: from the runs' spread, else from scaling. */
double figure_noise(const struct figure *figure);

/* Never rounded up to 100 for a value that was not counted throughout. */
double figure_percentage(const struct figure *figure);

/* @figure / @base with the flags of both. Its error is from their noise. */
struct figure figure_ratio(const struct figure *figure,
			   const struct figure *base);

#endif
