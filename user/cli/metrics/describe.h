/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What `rawpmu list` says of groups and metrics. */
#ifndef RAWPMU_DESCRIBE_H
#define RAWPMU_DESCRIBE_H

#include <stdio.h>

#include "metrics/metrics.h"

enum offer_kind {
	OFFER_GROUP,
	OFFER_METRIC,
	OFFER_PERF_METRIC,
	NR_OFFER_KINDS
};

/* Call @visit with the name and two notes of each that the machine can count. */
void offers_walk(const struct rawpmu_machine *machine, enum offer_kind kind,
		 void (*visit)(const char *const cells[], void *context),
		 void *context);

/* The explanations, events and formulas. */
void metric_set_describe(const struct metric_set *set, FILE *stream);

#endif
