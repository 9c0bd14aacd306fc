// SPDX-License-Identifier: LGPL-2.1-or-later
/* From -g and -M to the groups and metrics that they name. */

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "metrics/loader.h"

#define GROUPS_MAX 64

void loader_add_group(struct loader *loader, struct metric_group group)
{
	struct metric_set *set = loader->set;

	if (set->nr_groups == GROUPS_MAX)
		errx(EXIT_REFUSED, "a run takes at most %d groups", GROUPS_MAX);
	set->groups[set->nr_groups++] = group;
}

struct bundle *loader_add_bundle(struct loader *loader, size_t room)
{
	struct bundle **link = &loader->listed;

	while (*link)
		link = &(*link)->next;
	*link = pool_array(loader->pool, 1, sizeof(**link));
	(*link)->events =
		pool_array(loader->pool, room, sizeof(*(*link)->events));
	return *link;
}

static bool is_listed(const struct metric_set *set,
		      const struct metric_definition *new)
{
	const struct metric_definition *old = set->metrics;

	for (; new->formula &&old < set->metrics + set->nr_metrics; old++)
		if (old->formula && !strcmp(old->group, new->group) &&
		    !strcmp(old->name, new->name) &&
		    !strcmp(old->formula, new->formula))
			return true;
	return false;
}

/* Definitions that are each within the limits may together exceed them. */
static void check_formula(struct loader *loader,
			  struct metric_definition *metric)
{
	char problem[FORMULA_PROBLEM_SIZE];
	struct formula *formula = formula_parse(metric->formula, problem);

	if (!formula) {
		metric->formula = NULL;
		metric->problem = pool_copy(loader->pool, problem);
	}
	formula_free(formula);
}

void loader_add_metric(struct loader *loader, const struct catalog *catalog,
		       struct metric_definition metric,
		       struct expansion expansion, const char *place)
{
	struct metric_set *set = loader->set;

	metric.formula = expansion.formula;
	metric.problem = expansion.problem;
	if (metric.formula)
		check_formula(loader, &metric);
	if (catalog->pmu &&
	    (!metric.formula || strstr(metric.formula, catalog->pmu)))
		metric.name = pool_printf(loader->pool, "%s (%s)", metric.name,
					  catalog->pmu);
	if (is_listed(set, &metric))
		return;
	if (set->nr_metrics == METRICS_MAX)
		errx(EXIT_REFUSED, "%s%sa run takes at most %d metrics",
		     place ?: "", place ? ": " : "", METRICS_MAX);
	if (metric.problem)
		warnx("%s%scannot compute '%.100s': %s", place ?: "",
		      place ? ": " : "", metric.name, metric.problem);
	set->metrics[set->nr_metrics++] = metric;
}

/* Where LIKWID itself looks, in the folder that it has for this CPU. */
static bool load_installed(struct loader *loader, const char *top,
			   const char *below, const char *name)
{
	struct row *folder =
		row_find(catalog_rows(loader->catalogs, ROWS_FORMULAS),
			 "likwid-folder", "");
	const char *path;

	if (!folder || !top)
		return false;
	path = pool_printf(loader->pool, "%s/%s/%s/%s.txt", top, below,
			   folder->field[0], name);
	if (access(path, F_OK))
		return false;
	load_group_file(loader, path);
	return true;
}

/* LIKWID's -g EVENT:COUNTER,... */
static void load_event_list(struct loader *loader, const char *list)
{
	struct bundle *bundle = loader_add_bundle(loader, RAWPMU_EVENTS_MAX);
	char *rest = pool_copy(loader->pool, list);

	if (strpbrk(list, "{}/"))
		errx(EXIT_REFUSED, "give '%.120s' to -e, not to -g", list);
	while (rest) {
		const char *name = strsep(&rest, ",");
		struct rawpmu_encoding *encodings;
		int result = rawpmu_machine_encode(loader->machine, name,
						   &encodings);

		free(encodings);
		if (bundle->count == RAWPMU_EVENTS_MAX)
			errx(EXIT_REFUSED, "a run takes at most %d events",
			     RAWPMU_EVENTS_MAX);
		if (result == -EOPNOTSUPP || result == -ENODATA)
			warnx("%s", rawpmu_error());
		else if (check(result))
			bundle->events[bundle->count++] =
				(struct metric_event){ name, "" };
	}
}

struct closest {
	const char *typed;
	const char *name;
	size_t distance;
};

static void consider(struct closest *closest, const char *name)
{
	size_t distance = rawpmu_name_distance(closest->typed, name);

	if (distance < closest->distance) {
		closest->name = name;
		closest->distance = distance;
	}
}

static _Noreturn void unknown(struct loader *loader, const char *what,
			      const char *name)
{
	struct closest closest = { name, NULL, SIZE_MAX };
	struct catalog *catalog = loader->catalogs;
	const struct row *row;

	for (row = catalog_rows(catalog, ROWS_GROUPS); row->key; row++)
		if (!strncmp(row->key, what, strlen(what)))
			consider(&closest, strchr(row->key, ':') + 1);
	for (row = catalog_rows(catalog, ROWS_PERF);
	     row->key && !strcmp(what, "metric"); row++) {
		char *groups = pool_copy(loader->pool, row->field[PERF_GROUPS]);

		consider(&closest, row->field[PERF_NAME]);
		while (groups)
			consider(&closest, strsep(&groups, ","));
	}
	errx(EXIT_REFUSED,
	     "unknown %s '%.120s';%s `rawpmu list WORD` searches the names",
	     what, name,
	     closest.name ? pool_printf(loader->pool, " did you mean %s?",
					closest.name) :
			    "");
}

static void load_group(struct loader *loader, const char *name)
{
	if (strchr(name, ':') && access(name, F_OK))
		load_event_list(loader, name);
	else if (strpbrk(name, "/."))
		load_group_file(loader, name);
	else if (!load_installed(loader, getenv("HOME"), ".likwid/groups",
				 name) &&
		 !load_builtin_group(loader, name) &&
		 !load_installed(loader, "/usr/local/share",
				 "likwid/perfgroups", name) &&
		 !load_installed(loader, "/usr/share", "likwid/perfgroups",
				 name))
		unknown(loader, "group", name);
}

static void load_names(struct loader *loader, const char *list)
{
	struct metric_set *set = loader->set;
	char *rest = pool_copy(loader->pool, list);
	size_t i, first = set->nr_metrics;

	while (rest) {
		const char *name = strsep(&rest, ",");

		if (!*name || (!load_perf_metrics(loader, name) &&
			       !load_builtin_metric(loader, name) &&
			       !load_builtin_group(loader, name)))
			unknown(loader, "metric", name);
	}
	for (i = first; i < set->nr_metrics; i++)
		if (set->metrics[i].formula)
			return;
	if (first < set->nr_metrics)
		errx(EXIT_REFUSED, "nothing of '%.120s' can be computed here",
		     list);
}

void metric_set_load(struct metric_set *set,
		     const struct rawpmu_machine *machine,
		     const struct metric_request *request)
{
	struct pool *pool = pool_new();
	struct loader loader = { set, pool, machine };
	struct rawpmu_machine *own = NULL;
	size_t i;

	*set = (struct metric_set){ "", .pool = pool };
	if (!request->nr_groups && !request->nr_names)
		return;
	if (!machine) {
		check(rawpmu_machine_open(&own));
		loader.machine = own;
	}
	set->metrics = pool_array(pool, METRICS_MAX, sizeof(*set->metrics));
	set->groups = pool_array(pool, GROUPS_MAX, sizeof(*set->groups));
	loader.catalogs = catalogs_new(pool, loader.machine);
	for (i = 0; i < request->nr_groups; i++)
		load_group(&loader, request->groups[i]);
	for (i = 0; i < request->nr_names; i++)
		load_names(&loader, request->names[i]);
	arrange_events(&loader);
	rawpmu_machine_close(own);
	if (!set->nr_events)
		errx(EXIT_REFUSED,
		     "those groups and metrics leave nothing to count");
}

void metric_set_free(struct metric_set *set)
{
	pool_free(set->pool);
}
