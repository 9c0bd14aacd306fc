/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A set of metrics while it is being put together. */
#ifndef RAWPMU_LOADER_H
#define RAWPMU_LOADER_H

#include "metrics/expand.h"
#include "metrics/metrics.h"

/* Events that belong in one rotation set, as a metric's do. */
struct bundle {
	struct metric_event *events;
	size_t count;
	struct bundle *next;
};

struct loader {
	struct metric_set *set;
	struct pool *pool;
	const struct rawpmu_machine *machine;
	struct catalog *catalogs;
	struct bundle *listed; /* to count even if no metric uses them */
};

/* @place, such as "file:12", begins the message if there is a problem. */
void loader_add_metric(struct loader *loader, const struct catalog *catalog,
		       struct metric_definition metric,
		       struct expansion expansion, const char *place);
void loader_add_group(struct loader *loader, struct metric_group group);
struct bundle *loader_add_bundle(struct loader *loader, size_t room);

/* These return whether there is one of that name. */
bool load_builtin_group(struct loader *loader, const char *name);
bool load_builtin_metric(struct loader *loader, const char *name);
bool load_perf_metrics(struct loader *loader, const char *name);

void load_group_file(struct loader *loader, const char *path);

/* Fill in the set's events, and each metric's. */
void arrange_events(struct loader *loader);

/* Whether any of the group's own metrics can be computed. */
bool builtin_group_is_available(struct catalog *catalog,
				const struct row *group);

#endif
