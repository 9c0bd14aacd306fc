// SPDX-License-Identifier: LGPL-2.1-or-later
/* Our own groups, from the "groups" file, and perf's metrics. */

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "metrics/loader.h"
#include "metrics/tree.h"

static struct row *find_row(struct catalog *catalog, const char *prefix,
			    const char *name)
{
	return row_find(catalog_rows(catalog, ROWS_GROUPS), prefix, name);
}

/* The range is "LOW" or "LOW HIGH". */
static struct metric_definition describe(const struct row *row,
					 const char *group)
{
	struct metric_definition metric = {
		.group = group,
		.name = row->field[METRIC_NAME],
		.unit = row->field[METRIC_UNIT],
		.explanation = row->field[METRIC_ABOUT],
	};
	char *rest;

	metric.low = read_number(row->field[METRIC_RANGE], &rest);
	metric.high = *rest ? read_number(rest, NULL) : INFINITY;
	return metric;
}

/* Of keys such as "a|b", leave the first that can be computed in *@key. */
static struct expansion expand_first(struct catalog *catalog, char *keys,
				     const char **key)
{
	struct expansion expansion = {};

	while (keys && !expansion.formula) {
		*key = strsep(&keys, "|");
		expansion = expand(catalog, DIALECT_OWN, *key, NULL);
	}
	return expansion;
}

/* Returns how many of them the CPU has. With no @loader it adds none. */
static size_t add_metrics(struct loader *loader, struct catalog *catalog,
			  const char *group, const char *list)
{
	char *rest = pool_copy(catalog->pool, list);
	size_t count = 0;

	while (rest && *rest) {
		const char *key = "";
		struct expansion expansion =
			expand_first(catalog, strsep(&rest, " "), &key);

		count += expansion.formula != NULL;
		if (expansion.formula && loader)
			loader_add_metric(
				loader, catalog,
				describe(find_row(catalog, "metric:", key),
					 group),
				expansion, NULL);
	}
	return count;
}

bool builtin_group_is_available(struct catalog *catalog,
				const struct row *group)
{
	return add_metrics(NULL, catalog, "", group->field[GROUP_OWN]) > 0;
}

bool load_builtin_group(struct loader *loader, const char *name)
{
	struct row *alias = find_row(loader->catalogs, "alias:", name);
	struct row *row = find_row(loader->catalogs,
				   "group:", alias ? alias->field[0] : name);
	struct catalog *catalog;
	size_t count = 0;

	if (!row)
		return false;
	name = strchr(row->key, ':') + 1;
	loader_add_group(loader,
			 (struct metric_group){ name, row->field[GROUP_SUMMARY],
						row->field[GROUP_ABOUT] });
	for (catalog = loader->catalogs; catalog; catalog = catalog->next) {
		size_t own = add_metrics(loader, catalog, name,
					 row->field[GROUP_OWN]);

		add_metrics(loader, catalog, name, row->field[GROUP_EXTRA]);
		if (!own && catalog->pmu)
			warnx("%s lacks the events of %s", catalog->pmu, name);
		count += own;
	}
	if (!count)
		errx(EXIT_REFUSED,
		     "this CPU lacks the events of %s; `rawpmu list` shows its groups",
		     name);
	return true;
}

bool load_builtin_metric(struct loader *loader, const char *name)
{
	struct row *row = find_row(loader->catalogs, "metric:", name);
	struct catalog *catalog;

	for (catalog = loader->catalogs; row && catalog;
	     catalog = catalog->next)
		loader_add_metric(loader, catalog, describe(row, ""),
				  expand(catalog, DIALECT_OWN, name, NULL),
				  NULL);
	return row != NULL;
}

/* Its ScaleUnit is such as "100%": a factor, then the unit of the product. */
static void add_perf_metric(struct loader *loader, struct catalog *catalog,
			    const struct row *row, const char *group)
{
	const char *scale = row->field[PERF_SCALE_UNIT];
	const char *text = pool_printf(loader->pool, "'%s'", row->key);
	struct metric_definition metric = {
		.group = group,
		.name = row->field[PERF_NAME],
		.explanation = row->field[PERF_ABOUT],
		.high = INFINITY,
	};
	char *unit;

	if (read_number(scale, &unit) != 1 && unit != scale)
		text = pool_printf(loader->pool, "%s * %.*s", text,
				   (int)(unit - scale), scale);
	metric.unit = unit + strspn(unit, " ");
	if (*metric.unit == '%' || !strncmp(metric.unit, "percent", 7))
		metric.high = 100;
	loader_add_metric(loader, catalog, metric,
			  expand(catalog, DIALECT_PERF, text, NULL), NULL);
}

bool load_perf_metrics(struct loader *loader, const char *name)
{
	size_t before = loader->set->nr_metrics;
	struct catalog *catalog;

	for (catalog = loader->catalogs; catalog; catalog = catalog->next) {
		struct row *rows = catalog_rows(catalog, ROWS_PERF), *row;

		for (row = rows; row->key; row++) {
			bool is_named = !strcasecmp(row->key, name);

			if ((is_named ||
			     list_has(row->field[PERF_GROUPS], ',', name)) &&
			    row_find(rows, "", row->key) == row)
				add_perf_metric(loader, catalog, row,
						is_named ? "" : name);
		}
	}
	return loader->set->nr_metrics > before;
}
