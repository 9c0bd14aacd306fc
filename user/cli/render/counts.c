// SPDX-License-Identifier: LGPL-2.1-or-later
/* One step for people to read. */

#include "cell.h"
#include "ratios.h"
#include "render.h"

struct report {
	const struct page *page;
	const struct result *result;
	const struct step *step;
	struct summary summary;
	unsigned int status; /* of all that was shown */
};

static const char *in_brackets(struct pool *pool, const char *text)
{
	return *text ? pool_printf(pool, "(%s)", text) : "";
}

static const char *row_name(const struct report *report, const struct row *row)
{
	enum grouping grouping = report->result->grouping;

	if (grouping == GROUP_TOTAL)
		return "";
	if (!*row->label)
		return "all";
	if (grouping != GROUP_SOCKET && grouping != GROUP_CORE)
		return row->label;
	return pool_printf(report->page->pool, "%s (%zu CPU%s)", row->label,
			   row->nr_places, row->nr_places > 1 ? "s" : "");
}

static struct sheet new_sheet(const struct page *page, const char *what)
{
	struct sheet sheet = { page, .bare = true };

	sheet_column(&sheet, "where", 'l');
	sheet_column(&sheet, "value", 'r');
	sheet_column(&sheet, "unit", 'l');
	sheet_column(&sheet, what, 'l');
	sheet_column(&sheet, "ratio", 'r');
	sheet_column(&sheet, "", 'l');
	sheet_column(&sheet, "spread", 'l');
	sheet_column(&sheet, "note", 'l');
	return sheet;
}

static void add_line(struct report *report, struct sheet *sheet,
		     const struct row *row, size_t index)
{
	struct quantity quantity = quantity_at(report->result, index);
	const struct figure *figure = &row->figures[index];
	struct pool *pool = report->page->pool;
	struct side_ratio ratio = { "", "" };
	const char *caveat = cell_caveat(pool, figure);

	if (quantity.event)
		ratio = side_ratio(pool, report->result, report->step, row,
				   index);
	if (ratio.status & FORMULA_OUT_OF_RANGE) {
		caveat = pool_join(pool, caveat, "; ", "ratio out of range");
		report->status |= FORMULA_OUT_OF_RANGE;
	}
	if (quantity.fault)
		caveat = quantity.fault;
	sheet_cell(sheet, row_name(report, row));
	sheet_cell(sheet, cell_value(report->page, &quantity, figure));
	sheet_cell(sheet, cell_unit(report->page, &quantity));
	sheet_cell(sheet, quantity.name);
	sheet_cell(sheet, cell_marked(report->page, ratio.value, ratio.status));
	sheet_cell(sheet, ratio.unit);
	sheet_cell(sheet, in_brackets(pool, cell_spread(pool, figure)));
	sheet_cell(sheet, in_brackets(pool, caveat));
	if (*caveat)
		report->status |= figure->status;
}

static void show_events(struct report *report)
{
	struct sheet sheet = new_sheet(report->page, "event");
	const struct summary *summary = &report->summary;
	size_t i, row;

	for (i = 0; i < report->result->nr_events; i++) {
		struct quantity quantity = quantity_at(report->result, i);

		for (row = 0; row < summary->nr_rows; row++)
			if (row_shows(summary, &summary->rows[row], &quantity))
				add_line(report, &sheet, &summary->rows[row],
					 i);
	}
	sheet_finish(&sheet);
}

/* A ratio cannot be added up by eye, so the rows are followed by their total. */
static void show_metrics(struct report *report)
{
	const struct result *result = report->result;
	struct sheet sheet = new_sheet(report->page, "metric");
	struct summary total = summarize(report->page->pool, result,
					 report->step, GROUP_TOTAL);
	size_t i, row, first = result->nr_events;

	for (i = first; i < first + result->nr_metrics; i++) {
		for (row = 0; row < report->summary.nr_rows; row++)
			add_line(report, &sheet, &report->summary.rows[row], i);
		if (report->summary.nr_rows > 1)
			add_line(report, &sheet, total.rows, i);
	}
	sheet_finish(&sheet);
}

static const char *mean_usage(const struct report *report)
{
	const struct step *step = report->step;
	double user = 0, system = 0, count = 0;
	size_t run, i;

	for (run = 0; run < step->nr_runs; run++) {
		for (i = 0; i < report->result->nr_passes; i++) {
			const struct pass *pass = &step->runs[run].passes[i];

			count += pass->has_usage;
			user += (double)pass->user / 1e9;
			system += (double)pass->system / 1e9;
		}
	}
	if (count == 0)
		return "";
	return pool_printf(report->page->pool, ", %.6f user, %.6f sys",
			   user / count, system / count);
}

static void show_times(const struct report *report)
{
	const struct figure *elapsed =
		&report->summary.rows
			 ->figures[nr_quantities(report->result) - 1];
	struct pool *pool = report->page->pool;
	const char *text = pool_printf(pool, "  %.6f seconds elapsed",
				       (double)elapsed->value);

	text = pool_join(pool, text, " ",
			 in_brackets(pool, cell_spread(pool, elapsed)));
	page_text(report->page, pool_join(pool, text, "", mean_usage(report)));
}

static const char *title(const struct report *report)
{
	const struct step *step = report->step;
	struct pool *pool = report->page->pool;
	const char *how = "";

	if (step->nr_runs > 1)
		how = pool_printf(pool, "mean of %zu runs", step->nr_runs);
	if (report->result->nr_passes > 1)
		how = pool_join(pool, how, ", ",
				pool_printf(pool, "in %zu passes",
					    report->result->nr_passes));
	if (step->pinned)
		how = pool_join(pool, how, ", ",
				pool_printf(pool, "pinned to %s",
					    step->pinned));
	return pool_printf(pool, "Counts for %s:",
			   pool_join(pool, step_subject(pool, step), " ",
				     in_brackets(pool, how)));
}

void render_counts(const struct page *page, const struct result *result,
		   const struct step *step)
{
	struct report report = { page, result, step,
				 summarize(page->pool, result, step,
					   result->grouping) };
	const char *ending = step_ending(page->pool, result, step);

	if (page->format == FORMAT_TABLE)
		fputc('\n', page->stream);
	page_text(page, title(&report));
	show_events(&report);
	if (result->nr_metrics)
		show_metrics(&report);
	show_times(&report);
	if (*ending)
		page_text(page, pool_printf(page->pool, "Ending: %s.", ending));
	explain_flags(page, result, report.status);
}
