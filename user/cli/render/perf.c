// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * perf stat's formats for scripts. Its CSV has no quoting:
 * [where,[CPUs,]]value,unit,event,[variance,]time,percentage,metric,its unit
 */

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cell.h"
#include "ratios.h"
#include "render.h"
#include "result/json_tree.h"
#include "text.h"

/* A metric has a line of its own, with no event. */
struct line {
	const struct row *row;
	enum grouping grouping;
	bool repeated;
	struct quantity quantity;
	const struct figure *figure;
	const char *metric;
	const char *metric_unit;
};

static bool counts_cpus(const struct line *line)
{
	return line->grouping == GROUP_SOCKET || line->grouping == GROUP_CORE;
}

/* Perf's name for the relative standard error of the mean. */
static double variance(const struct figure *figure)
{
	if (figure->nr_runs < 2 || figure->value == 0)
		return 0;
	return 100 * figure_noise(figure) / fabs((double)figure->value);
}

static const char *count_text(struct pool *pool, const struct line *line,
			      int decimals)
{
	const struct figure *figure = line->figure;

	if (cell_placeholder(figure->status))
		return cell_placeholder(figure->status);
	if (in_milliseconds(&line->quantity))
		return pool_printf(pool, "%.*f", decimals ?: 2,
				   (double)figure->value / 1e6);
	return pool_printf(pool, "%.*Lf", decimals, figure->value);
}

/* A thread's or metric's name must not add fields. */
static const char *one_field(const struct page *page, const char *name)
{
	char *text = pool_copy(page->pool, text_printable(page->pool, name));
	char *at = text;

	for (; (at = strstr(at, page->separator)); at++)
		*at = '_';
	return text;
}

static void print_csv(const struct page *page, const struct line *line)
{
	const char *separator = page->separator;
	const struct figure *figure = line->figure;
	FILE *stream = page->stream;

	if (line->grouping != GROUP_TOTAL)
		fprintf(stream, "%s%s",
			line->grouping == GROUP_THREAD ?
				one_field(page, line->row->label) :
				line->row->label,
			separator);
	if (counts_cpus(line))
		fprintf(stream, "%zu%s", line->row->nr_places, separator);
	if (line->quantity.event)
		fprintf(stream, "%s%s%s%s%s%s", count_text(page->pool, line, 0),
			separator, cell_unit(page, &line->quantity), separator,
			line->quantity.name, separator);
	else
		fprintf(stream, "%s%s%s", separator, separator, separator);
	if (line->repeated)
		fprintf(stream, "%.2f%%%s", variance(figure), separator);
	if (line->quantity.event)
		fprintf(stream, "%" PRIu64, figure->time);
	fprintf(stream, "%s%.2f%s%s%s%s\n", separator,
		figure_percentage(figure), separator, line->metric, separator,
		line->quantity.event ? line->metric_unit :
				       one_field(page, line->metric_unit));
}

static void add_fixed(struct pool *pool, struct json_object *json,
		      const char *key, double number)
{
	json_add(json, key,
		 json_object_new_double_s(number,
					  pool_printf(pool, "%.2f", number)));
}

static void print_json(const struct page *page, const struct line *line)
{
	struct json_object *json = allocated(json_object_new_object());
	const struct figure *figure = line->figure;
	const char *where = line->row->label;
	struct pool *pool = page->pool;
	double metric = 0;

	if (line->grouping == GROUP_CPU)
		where = pool_printf(pool, "%d", line->row->place.cpu);
	if (line->grouping != GROUP_TOTAL)
		json_add_text(json, word_for(grouping_words, line->grouping),
			      where);
	if (counts_cpus(line))
		json_add_integer(json, "aggregate-number",
				 line->row->nr_places);
	if (line->quantity.event) {
		json_add_text(json, "counter-value", count_text(pool, line, 6));
		json_add_text(json, "unit", cell_unit(page, &line->quantity));
		json_add_text(json, "event", line->quantity.name);
	}
	if (line->repeated)
		add_fixed(pool, json, "variance", variance(figure));
	if (line->quantity.event)
		json_add_integer(json, "event-runtime", figure->time);
	add_fixed(pool, json, "pcnt-running", figure_percentage(figure));
	if (*line->metric_unit && !text_to_number(line->metric, &metric))
		metric = NAN;
	json_add_real(json, "metric-value", metric);
	json_add_text(json, "metric-unit", line->metric_unit);
	json_finish(json, page->stream, JSON_C_TO_STRING_SPACED);
}

static void describe_metric(const struct page *page, struct line *line)
{
	unsigned int status = line->figure->status;
	const char *flags =
		cell_status(page->pool, status & (FORMULA_OUT_OF_RANGE |
						  FORMULA_UNRELIABLE));

	line->metric = cell_placeholder(status) ?:
			       cell_plain(page->pool, line->figure->value);
	line->metric_unit = cell_heading(page, &line->quantity);
	if (*flags)
		line->metric_unit = pool_printf(page->pool, "%s (%s)",
						line->metric_unit, flags);
}

static void print_line(const struct page *page, const struct result *result,
		       const struct step *step, const struct row *row,
		       size_t index)
{
	struct line line = { row, result->grouping, step->nr_runs > 1,
			     quantity_at(result, index), &row->figures[index] };

	if (line.quantity.event) {
		struct side_ratio ratio =
			side_ratio(page->pool, result, step, row, index);

		line.metric = ratio.value;
		line.metric_unit = ratio.unit;
	} else {
		describe_metric(page, &line);
	}
	if (page->format == FORMAT_PERF_CSV)
		print_csv(page, &line);
	else
		print_json(page, &line);
}

void render_perf(const struct page *page, const struct result *result,
		 const struct step *step)
{
	struct summary summary =
		summarize(page->pool, result, step, result->grouping);
	size_t i, row;

	for (i = 0; i < result->nr_events + result->nr_metrics; i++) {
		struct quantity quantity = quantity_at(result, i);

		for (row = 0; row < summary.nr_rows; row++)
			if (row_shows(&summary, &summary.rows[row], &quantity))
				print_line(page, result, step,
					   &summary.rows[row], i);
	}
}
