// SPDX-License-Identifier: LGPL-2.1-or-later
/* A sweep: a row for each step, the ratio row, and the view per unit. */

#include <math.h>

#include "cell.h"
#include "render.h"
#include "result/series.h"

struct report {
	const struct page *page;
	const struct result *result;
	struct sweep sweep;
	struct column {
		struct quantity quantity;
		size_t index;
	} * columns;
	size_t nr_columns;
};

/* The events come first, and only they have a view per unit. */
static size_t nr_event_columns(const struct report *report)
{
	return report->nr_columns - report->result->nr_metrics - 1;
}

static void choose_columns(struct report *report)
{
	size_t i, count = nr_quantities(report->result);

	report->columns =
		pool_array(report->page->pool, count, sizeof(struct column));
	for (i = 0; i < count; i++) {
		struct column column = { quantity_at(report->result, i), i };

		if (!column.quantity.is_repeat)
			report->columns[report->nr_columns++] = column;
	}
}

static struct sheet new_sheet(const struct report *report, size_t nr_columns,
			      bool with_units)
{
	const struct result *result = report->result;
	struct sheet sheet = { report->page, .nr_keys = result->nr_parameters };
	size_t i;

	for (i = 0; i < result->nr_parameters; i++)
		sheet_column(&sheet, result->parameters[i],
			     !i && report->sweep.has_units ? 'r' : 'l');
	for (i = 0; i < nr_columns; i++) {
		const struct quantity *quantity = &report->columns[i].quantity;

		sheet_column(&sheet,
			     with_units ? cell_heading(report->page, quantity) :
					  quantity->name,
			     'r');
	}
	sheet_column(&sheet, "notes", 'l');
	return sheet;
}

static void add_keys(const struct report *report, struct sheet *sheet,
		     const char *first, const struct point *point)
{
	size_t i;

	sheet_cell(sheet, first ?: point->step->values[0]);
	for (i = 1; i < report->result->nr_parameters; i++)
		sheet_cell(sheet, point->step->values[i]);
}

/* CSV has no marks beside its numbers, so its last column says it all. */
static void add_counts(const struct report *report, struct sheet *sheet,
		       const struct point *point)
{
	const struct page *page = report->page;
	const char *notes = point->ending;
	size_t i;

	add_keys(report, sheet, NULL, point);
	for (i = 0; i < report->nr_columns; i++) {
		const struct column *column = &report->columns[i];
		const struct figure *figure = &point->figures[column->index];
		const char *value = cell_value(page, &column->quantity, figure);
		const char *caveat = cell_caveat(page->pool, figure);

		sheet_cell(sheet, cell_marked(page, value, figure->status));
		if (page_is_csv(page) && figure->status)
			notes = pool_join(
				page->pool, notes, "; ",
				pool_printf(
					page->pool, "%s %s",
					column->quantity.name,
					*caveat ? caveat :
						  cell_status(page->pool,
							      figure->status)));
	}
	sheet_cell(sheet, notes);
}

static const char *ratio_cell(const struct page *page, struct figure ratio,
			      int decimals)
{
	if (!status_has_value(ratio.status))
		return page_is_csv(page) ? "" : "n/a";
	if (page_is_csv(page))
		return cell_plain(page->pool, ratio.value);
	if (ratio.value != 0 && fabsl(ratio.value) < 0.1)
		return cell_marked(
			page, pool_printf(page->pool, "%.3Lg", ratio.value),
			ratio.status);
	return cell_marked(page,
			   cell_grouped(page->pool, ratio.value, decimals),
			   ratio.status);
}

static void add_ratios(const struct report *report, struct sheet *sheet,
		       const struct series *series)
{
	const struct point *first = series->first, *last = series->last;
	size_t i;

	add_keys(report, sheet,
		 pool_printf(report->page->pool, "ratio %s/%s",
			     last->step->values[0], first->step->values[0]),
		 last);
	for (i = 0; i < report->nr_columns; i++) {
		size_t index = report->columns[i].index;

		sheet_cell(sheet,
			   ratio_cell(report->page,
				      figure_ratio(&last->figures[index],
						   &first->figures[index]),
				      3));
	}
	sheet_cell(sheet, "");
}

static void show_counts(const struct report *report)
{
	struct sheet sheet = new_sheet(report, report->nr_columns, true);
	size_t i, point;

	for (i = 0; i < report->sweep.nr_series; i++) {
		const struct series *series = &report->sweep.series[i];

		for (point = 0; point < series->nr_points; point++)
			add_counts(report, &sheet, &series->points[point]);
		if (series->first)
			add_ratios(report, &sheet, series);
	}
	sheet_finish(&sheet);
}

static void show_verdicts(const struct report *report,
			  const struct series *series)
{
	const struct page *page = report->page;
	struct sheet sheet = { page };
	size_t i, count = 0;

	sheet_column(&sheet, "stops scaling", 'l');
	sheet_column(&sheet, "from", 'l');
	sheet_column(&sheet,
		     pool_printf(page->pool, "per unit at %s=%s",
				 report->result->parameters[0],
				 series->last->step->values[0]),
		     'r');
	for (i = 0; i < nr_event_columns(report); i++) {
		const struct column *column = &report->columns[i];
		const struct point *from =
			series_stops_scaling(series, column->index);
		struct figure last =
			series_per_unit(series, series->last, column->index);

		if (!from)
			continue;
		sheet_cell(&sheet, column->quantity.name);
		sheet_cell(&sheet, step_label(page->pool, report->result,
					      from->step, 0));
		sheet_cell(&sheet, ratio_cell(page, last, 2));
		count++;
	}
	sheet_finish(&sheet);
	if (!count)
		page_note(
			page,
			"No event's count per unit grows by more than a tenth and more than its noise.");
}

static void show_per_unit(const struct report *report,
			  const struct series *series)
{
	const struct page *page = report->page;
	size_t i, nr_columns = nr_event_columns(report);
	struct sheet sheet = new_sheet(report, nr_columns, false);
	const struct point *point;

	page_text(
		page,
		pool_printf(
			page->pool,
			"Per unit of %s, relative to %s (1.00 is in proportion):",
			report->result->parameters[0],
			step_label(page->pool, report->result,
				   series->first->step, 0)));
	for (point = series->first; point <= series->last; point++) {
		if (point->failed)
			continue;
		add_keys(report, &sheet, NULL, point);
		for (i = 0; i < nr_columns; i++) {
			struct figure ratio = series_per_unit(
				series, point, report->columns[i].index);

			sheet_cell(&sheet, ratio_cell(page, ratio, 2));
		}
		sheet_cell(&sheet, "");
	}
	sheet_finish(&sheet);
	if (series->last->units > series->first->units)
		show_verdicts(report, series);
}

static double relative(const struct figure *figure, double error)
{
	return figure->value != 0 ? error / fabs((double)figure->value) : 0;
}

/* All of a column's flags, with its least share and its largest errors. */
static struct figure worst_of(const struct report *report, size_t index)
{
	struct figure worst = { .value = 1, .share = 1 };
	const struct point *points = report->sweep.series->points;
	size_t i;

	for (i = 0; i < report->result->nr_steps; i++) {
		const struct figure *figure = &points[i].figures[index];
		double error = relative(figure, figure->error);

		if (!status_has_value(figure->status))
			continue;
		worst.status |= figure->status;
		worst.share = fmin(worst.share, figure->share);
		if (isnan(error) || error > worst.error)
			worst.error = error;
		if (figure->nr_runs < 2)
			continue;
		/* Of four runs, the noise is half of the deviation. */
		worst.nr_runs = 4;
		worst.deviation =
			fmax(worst.deviation,
			     2 * relative(figure, figure_noise(figure)));
	}
	return worst;
}

static void show_caveats(const struct report *report)
{
	const struct page *page = report->page;
	struct sheet sheet = { page };
	unsigned int status = 0;
	size_t i;

	sheet_column(&sheet, "in its worst row", 'l');
	sheet_column(&sheet, "spread", 'l');
	sheet_column(&sheet, "~ or !", 'l');
	for (i = 0; i < report->nr_columns; i++) {
		const struct column *column = &report->columns[i];
		struct figure worst = worst_of(report, column->index);

		if (!worst.status && !worst.nr_runs && !column->quantity.fault)
			continue;
		sheet_cell(&sheet, column->quantity.name);
		sheet_cell(&sheet, cell_spread(page->pool, &worst));
		sheet_cell(&sheet, column->quantity.fault ?:
					   cell_caveat(page->pool, &worst));
		status |= worst.status;
	}
	sheet_finish(&sheet);
	explain_flags(page, report->result, status);
}

void render_scaling(const struct page *page, const struct result *result)
{
	struct report report = { page, result,
				 sweep_summarize(page->pool, result) };
	const struct step *step = result->steps;
	struct pool *pool = page->pool;
	size_t i;

	choose_columns(&report);
	if (page->format == FORMAT_TABLE)
		fputc('\n', page->stream);
	page_text(page,
		  pool_printf(pool,
			      "Counts for %s%s:", result_subject(pool, result),
			      step->nr_runs > 1 ?
				      pool_printf(pool, " (means of %zu runs)",
						  step->nr_runs) :
				      ""));
	show_counts(&report);
	if (page_is_csv(page))
		return;
	for (i = 0; report.sweep.has_units && i < report.sweep.nr_series; i++)
		if (report.sweep.series[i].first)
			show_per_unit(&report, &report.sweep.series[i]);
	show_caveats(&report);
}
