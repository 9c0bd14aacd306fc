/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_COMPARE_H
#define RAWPMU_COMPARE_H

#include "summary.h"

enum verdict {
	VERDICT_SAME,
	VERDICT_NOISE, /* the change is within it */
	VERDICT_REAL, /* the change exceeds it */
	VERDICT_UNKNOWN, /* single runs do not show their noise */
	VERDICT_MISSING, /* a side has no value */
};

/* One quantity in two results. */
struct change {
	const char *step; /* its label, in a sweep */
	struct quantity quantity;
	const struct figure *before; /* NULL if that result lacks it */
	const struct figure *after;
	long double difference;
	double percent; /* of before; infinite if that is 0 */
	double noise; /* at 95% confidence, like difference; NaN if unknown */
	enum verdict verdict;
	bool fails; /* a threshold */
};

struct comparison {
	struct change *changes;
	size_t nr_changes;
};

/* Totals are compared. Steps are paired by their parameters' values. */
struct comparison compare_results(struct pool *pool,
				  const struct result *before,
				  const struct result *after);

/* Fill in what follows from change->before and change->after. */
void change_judge(struct change *change);

#endif
