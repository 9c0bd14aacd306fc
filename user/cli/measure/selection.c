// SPDX-License-Identifier: LGPL-2.1-or-later
/* From -e, -d, -g, -M and --events to one list of events. */

#include <string.h>

#include "event_files.h"
#include "result/metric.h"
#include "selection.h"

#define DEFAULT_EVENTS                                            \
	"task-clock,context-switches,cpu-migrations,page-faults," \
	"cycles,instructions,branches,branch-misses"

static const char *const detailed_events[] = {
	"L1-dcache-loads,L1-dcache-load-misses,LLC-loads,LLC-load-misses",
	"L1-icache-loads,L1-icache-load-misses,dTLB-loads,dTLB-load-misses,iTLB-loads,iTLB-load-misses",
	"L1-dcache-prefetches,L1-dcache-prefetch-misses",
};

static const struct result_metric *find_metric(const struct result *result,
					       const char *name)
{
	size_t i;

	for (i = 0; i < result->nr_metrics; i++)
		if (!strcasecmp(result->metrics[i].name, name))
			return &result->metrics[i];
	return NULL;
}

/* Reports find a metric by its name. NULL if the result has this very one. */
static const char *unique_name(const struct result *result,
			       const struct metric_definition *definition)
{
	const char *name = pool_copy(result->pool, definition->name);
	const struct result_metric *other;
	unsigned int number = 1;

	while ((other = find_metric(result, name))) {
		if (other->text && definition->formula &&
		    !strcmp(other->text, definition->formula))
			return NULL;
		name = pool_printf(result->pool, "%s (%u)", definition->name,
				   ++number);
	}
	return name;
}

static void add_metric(struct result *result,
		       const struct metric_definition *definition)
{
	struct pool *pool = result->pool;
	char problem[FORMULA_PROBLEM_SIZE];
	struct result_metric metric = {
		.name = unique_name(result, definition),
		.unit = pool_copy(pool, definition->unit),
		.group = pool_copy(pool, definition->group),
		.fault = pool_copy(pool, definition->problem),
		.text = pool_copy(pool, definition->formula),
		.events =
			pool_array(pool, definition->nr_events, sizeof(size_t)),
		.low = definition->low,
		.high = definition->high,
	};

	if (!metric.name)
		return;
	if (metric.text) {
		metric.formula = formula_parse(metric.text, problem);
		if (!metric.formula)
			metric.fault = pool_copy(pool, problem);
		memcpy(metric.events, definition->events,
		       definition->nr_events * sizeof(size_t));
	}
	result->metrics[result->nr_metrics++] = metric;
}

static void add_metrics(struct selection *selection,
			const struct request *request, struct result *result)
{
	struct metric_request wanted = {
		request->groups.items,
		request->groups.count,
		request->metrics.items,
		request->metrics.count,
	};
	struct metric_set set;
	size_t i;

	metric_set_load(&set, NULL, &wanted);
	result->metrics = pool_array(result->pool, set.nr_metrics,
				     sizeof(*result->metrics));
	for (i = 0; i < set.nr_metrics; i++)
		add_metric(result, &set.metrics[i]);
	selection->events = pool_join(result->pool, selection->events, ",",
				      pool_copy(result->pool, set.event_list));
	selection->nr_for_metrics = set.nr_events;
	metric_set_free(&set);
}

struct selection selection_make(const struct request *request,
				struct result *result)
{
	bool has_metrics = request->groups.count || request->metrics.count;
	struct selection selection = { request->events };
	size_t i;

	for (i = 0; i < request->event_files.count; i++)
		event_files_load(request->event_files.items[i]);
	if (!selection.events && !has_metrics)
		selection.events = DEFAULT_EVENTS;
	for (i = 0; i < request->detail && i < ARRAY_SIZE(detailed_events); i++)
		selection.events = pool_join(result->pool, selection.events,
					     ",", detailed_events[i]);
	if (has_metrics)
		add_metrics(&selection, request, result);
	return selection;
}

void selection_bind(const struct selection *selection, struct result *result)
{
	size_t i, j, first = result->nr_events - selection->nr_for_metrics;

	for (i = first; i < result->nr_events; i++)
		result->events[i].for_metric = true;
	for (i = 0; i < result->nr_metrics; i++) {
		struct result_metric *metric = &result->metrics[i];

		for (j = 0;
		     metric->formula && j < formula_nr_names(metric->formula);
		     j++)
			metric->events[j] += first;
	}
}
