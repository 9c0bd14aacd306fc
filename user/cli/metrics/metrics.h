/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * -g GROUP and -M NAME: what to count, and what to make of it.
 *
 * Open a session on event_list, after any events of the user's. For a metric,
 * the input called formula_name(formula, i) is the count of events[i], exactly
 * as the library gives it: times are in nanoseconds. Add counts up over CPUs or
 * threads before evaluating, except duration_time, which is wall time. To save
 * a metric, keep its name, unit, formula, low, high and events.
 *
 * Call event_files_load() for each --events first.
 */
#ifndef RAWPMU_METRICS_H
#define RAWPMU_METRICS_H

#include <stdbool.h>

#include <rawpmu.h>

#include "metrics/formula.h"

#define METRICS_MAX 1000

struct metric_event {
	const char *name; /* as it stands in event_list */
	const char *counter; /* such as "PMC0" from a group file, or "" */
	bool is_repeat; /* listed earlier too, for another metric */
};

struct metric_definition {
	const char *group; /* "" if it was asked for by name */
	const char *name;
	const char *unit; /* or "" */
	const char *explanation; /* or "" */
	/* Why it cannot be computed, or NULL. If set, formula is NULL. */
	const char *problem;
	const char *formula;
	double low, high; /* what is possible; they may be infinite */
	size_t *events; /* for each of the formula's names, an index in the set */
	size_t nr_events;
};

struct metric_group {
	const char *name;
	const char *summary;
	const char *explanation;
};

struct metric_set {
	const char *event_list; /* with braces; "" for an empty request */
	struct metric_event *events; /* one for each in the list, in its order */
	size_t nr_events;
	struct metric_definition *metrics;
	size_t nr_metrics;
	struct metric_group *groups;
	size_t nr_groups;
	struct pool *pool;
};

struct metric_request {
	const char *const
		*groups; /* each -g: a name, a file or LIKWID's events */
	size_t nr_groups;
	const char *const *names; /* each -M: perf's names, with commas between */
	size_t nr_names;
};

/*
 * With no @machine it is for this one. Each defect that costs only an event or
 * a metric is reported on standard error, here. It exits if a name is unknown,
 * or if nothing is left to count.
 */
void metric_set_load(struct metric_set *set,
		     const struct rawpmu_machine *machine,
		     const struct metric_request *request);
void metric_set_free(struct metric_set *set);

#endif
