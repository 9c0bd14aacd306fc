/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_SUMMARY_H
#define RAWPMU_SUMMARY_H

#include "figure.h"

/* What figures are of: each event, then each metric, then the elapsed time. */
struct quantity {
	enum { QUANTITY_EVENT, QUANTITY_METRIC, QUANTITY_ELAPSED } kind;
	const char *name;
	const char *unit;
	const struct result_event *event;
	bool is_repeat; /* of an earlier event; only a metric needs it */
	const char *fault; /* why a metric can have no value, or NULL */
};

size_t nr_quantities(const struct result *result);
struct quantity quantity_at(const struct result *result, size_t index);

struct row {
	struct place place;
	const char *label; /* perf's, such as S0-D0-C3; "" for the total */
	size_t nr_places;
	struct figure *figures; /* one for each quantity */
};

struct summary {
	struct row *rows;
	size_t nr_rows;
};

struct summary summarize(struct pool *pool, const struct result *result,
			 const struct step *step, enum grouping grouping);

/* The figures of everything in @step together. */
struct figure *summarize_total(struct pool *pool, const struct result *result,
			       const struct step *step);

struct json_object;
void figure_save(struct json_object *json, const struct quantity *quantity,
		 const struct figure *figure);

/* Whether the result was saved in enough detail. */
bool can_group(const struct result *result, enum grouping grouping);

/* Wall time is no one CPU's or thread's, so only the first row shows it. */
bool row_shows(const struct summary *summary, const struct row *row,
	       const struct quantity *quantity);

#endif
