/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The definitions that apply to one type of core. */
#ifndef RAWPMU_CATALOG_H
#define RAWPMU_CATALOG_H

#include <stdbool.h>

#include <rawpmu.h>

#include "pool.h"

#define ROW_FIELDS 5

/* A key, then fields with semicolons between. Missing ones are "". */
struct row {
	const char *key;
	const char *field[ROW_FIELDS];
	bool in_use; /* it is being expanded, so it cannot refer to itself */
};

/* The fields of each kind of row. A formula has one. */
enum { PERF_NAME, PERF_SCALE_UNIT, PERF_GROUPS, PERF_FORMULA, PERF_ABOUT };
enum { GROUP_SUMMARY, GROUP_OWN, GROUP_EXTRA, GROUP_ABOUT };
enum { METRIC_NAME, METRIC_UNIT, METRIC_RANGE, METRIC_ABOUT };

enum row_kind {
	ROWS_FORMULAS,
	ROWS_GROUPS, /* the keys are "group:NAME" and "metric:NAME" */
	ROWS_PERF,
	NR_ROW_KINDS
};

struct catalog {
	struct pool *pool;
	const struct rawpmu_machine *machine;
	size_t pmu_index;
	const char *pmu; /* to name in each event, or NULL if all are alike */
	struct row *rows[NR_ROW_KINDS]; /* loaded on first use */
	struct catalog *next;
};

/* One for each type of core, and at least one. */
struct catalog *catalogs_new(struct pool *pool,
			     const struct rawpmu_machine *machine);

/* A row with no key ends them. */
struct row *catalog_rows(struct catalog *catalog, enum row_kind kind);

/* The first row from @row on whose key is @prefix and @name, in any case. */
struct row *row_find(struct row *row, const char *prefix, const char *name);

/* Add or replace one of perf's metrics, for one PMU or for all. */
void catalog_define(const char *pmu, const char *const fields[ROW_FIELDS]);

/* Whether @list, with @separator between its words, has @word in any case. */
bool list_has(const char *list, char separator, const char *word);

#endif
