/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_METRIC_H
#define RAWPMU_METRIC_H

#include "figure.h"

/* A metric's whole definition is saved, so that it evaluates anywhere. */
struct result_metric {
	const char *name;
	const char *unit;
	const char *group; /* or "" */
	const char *fault; /* why it has no formula, or NULL */
	const char *text;
	struct formula *formula;
	size_t *events; /* for each of the formula's names, which event it is */
	double low, high; /* what is possible */
};

/* From @figures of the events, which were counted in @runs. */
struct figure metric_figure(const struct result *result,
			    const struct result_metric *metric,
			    const struct figure *figures,
			    const struct run *runs, size_t nr_runs);

struct json_object;
struct node;

void metrics_save(struct json_object *json, const struct result *result);
void metrics_load(struct result *result, const struct node *root);

#endif
