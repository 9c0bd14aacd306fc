// SPDX-License-Identifier: LGPL-2.1-or-later

#include <math.h>
#include <string.h>

#include "metrics/describe.h"
#include "metrics/loader.h"

#define TEXT_WIDTH 84

static bool can_expand(struct catalog *catalog, enum dialect dialect,
		       const char *name)
{
	return expand(catalog, dialect,
		      pool_printf(catalog->pool, "'%s'", name), NULL)
		       .formula != NULL;
}

static bool is_offered(struct catalog *catalog, enum offer_kind kind,
		       const struct row *row)
{
	for (; catalog; catalog = catalog->next) {
		if (kind == OFFER_GROUP && !strncmp(row->key, "group:", 6) &&
		    builtin_group_is_available(catalog, row))
			return true;
		if (kind == OFFER_METRIC && !strncmp(row->key, "metric:", 7) &&
		    can_expand(catalog, DIALECT_OWN, row->key + 7))
			return true;
	}
	return false;
}

static void walk_perf(struct catalog *catalog,
		      void (*visit)(const char *const cells[], void *context),
		      void *context)
{
	struct row *rows = catalog_rows(catalog, ROWS_PERF), *row;

	for (row = rows; row->key; row++) {
		const char *groups = row->field[PERF_GROUPS];

		if (row_find(rows, "", row->key) != row ||
		    !can_expand(catalog, DIALECT_PERF, row->key))
			continue;
		visit((const char *[]){ row->field[PERF_NAME],
					catalog->pmu ?: "",
					pool_join(catalog->pool,
						  strcmp(groups, "-") ? groups :
									"",
						  ": ", row->field[PERF_ABOUT]),
					NULL },
		      context);
	}
}

void offers_walk(const struct rawpmu_machine *machine, enum offer_kind kind,
		 void (*visit)(const char *const cells[], void *context),
		 void *context)
{
	struct pool *pool = pool_new();
	struct catalog *catalog = catalogs_new(pool, machine);
	const struct row *row;

	for (row = catalog_rows(catalog, ROWS_GROUPS); row->key; row++)
		if (is_offered(catalog, kind, row))
			visit((const char *[]){ strchr(row->key, ':') + 1, "",
						row->field[0], NULL },
			      context);
	for (; catalog && kind == OFFER_PERF_METRIC; catalog = catalog->next)
		walk_perf(catalog, visit, context);
	pool_free(pool);
}

static void print_wrapped(const char *text, int indent, FILE *stream)
{
	size_t width = TEXT_WIDTH - indent;

	while (*text) {
		size_t length = strcspn(text, "\n");
		const char *space =
			length > width ? memrchr(text, ' ', width + 1) : NULL;

		if (space)
			length = space - text;
		fprintf(stream, "%*s%.*s\n", length ? indent : 0, "",
			(int)length, text);
		text += length + !!text[length];
	}
}

static void describe_metric(const struct metric_definition *metric,
			    FILE *stream)
{
	fprintf(stream, "  %s", metric->name);
	if (*metric->unit)
		fprintf(stream, " [%s]", metric->unit);
	if (metric->formula)
		fprintf(stream, " = %s\n", metric->formula);
	else
		fprintf(stream, " cannot be computed: %s\n", metric->problem);
	print_wrapped(metric->explanation, 6, stream);
	if (metric->formula && isfinite(metric->high))
		fprintf(stream, "      From %g to %g.\n", metric->low,
			metric->high);
}

void metric_set_describe(const struct metric_set *set, FILE *stream)
{
	size_t i;

	for (i = 0; i < set->nr_groups; i++) {
		fprintf(stream, "%s: %s\n", set->groups[i].name,
			set->groups[i].summary);
		print_wrapped(set->groups[i].explanation, 2, stream);
		fputc('\n', stream);
	}
	fprintf(stream, "Events\n  %s\n", set->event_list);
	if (set->nr_metrics)
		fputs("\nMetrics\n", stream);
	for (i = 0; i < set->nr_metrics; i++)
		describe_metric(&set->metrics[i], stream);
}
