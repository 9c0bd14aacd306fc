/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Rewriting a formula until nothing is left in it but events and numbers. */
#ifndef RAWPMU_EXPAND_H
#define RAWPMU_EXPAND_H

#include "metrics/catalog.h"

/* What a name may mean. */
enum dialect {
	DIALECT_OWN, /* a row of the formulas, or an event */
	DIALECT_PERF, /* another metric, a "perf:" row, or an event */
	DIALECT_LIKWID, /* a binding, or a "likwid:" row */
};

/* A counter of a group file. One with no name ends them. */
struct binding {
	const char *name;
	const char *formula; /* in our own dialect */
	const char *problem; /* why it has no formula */
};

/* One of the two is NULL. */
struct expansion {
	const char *formula;
	const char *problem;
};

struct expansion expand(struct catalog *catalog, enum dialect dialect,
			const char *text, const struct binding *bindings);

/* @name as an event of the catalog's PMU; perf's @ becomes a slash. */
const char *event_text(const struct catalog *catalog, const char *name);

#endif
