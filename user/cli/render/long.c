// SPDX-License-Identifier: LGPL-2.1-or-later
/* CSV with a line for each figure, and the same columns whatever was counted. */

#include "cell.h"
#include "render.h"

static void add_columns(struct sheet *sheet, const struct result *result)
{
	static const char *const headings[] = {
		"where", "kind",  "name",   "value", "unit",   "status",
		"share", "error", "stddev", "runs",  "ending",
	};
	size_t i;

	for (i = 0; i < result->nr_parameters; i++)
		sheet_column(sheet, result->parameters[i], 'l');
	for (i = 0; i < ARRAY_SIZE(headings); i++)
		sheet_column(sheet, headings[i], 'l');
}

static void add_figure(struct sheet *sheet, const struct quantity *quantity,
		       const struct figure *figure)
{
	static const char *const kinds[] = {
		[QUANTITY_EVENT] = "event",
		[QUANTITY_METRIC] = "metric",
		[QUANTITY_ELAPSED] = "time",
	};
	bool known = status_has_value(figure->status);
	struct pool *pool = sheet->page->pool;

	sheet_cell(sheet, kinds[quantity->kind]);
	sheet_cell(sheet, quantity->name);
	sheet_cell(sheet, cell_value(sheet->page, quantity, figure));
	sheet_cell(sheet, quantity->unit);
	sheet_cell(sheet, cell_status(pool, figure->status));
	sheet_cell(sheet, known ? cell_plain(pool, figure->share) : "");
	sheet_cell(sheet, known ? cell_plain(pool, figure->error) : "");
	sheet_cell(sheet, known ? cell_plain(pool, figure->deviation) : "");
	sheet_cell(sheet, cell_plain(pool, figure->nr_runs));
}

static void add_step(struct sheet *sheet, const struct result *result,
		     const struct step *step)
{
	struct pool *pool = sheet->page->pool;
	struct summary summary =
		summarize(pool, result, step, result->grouping);
	const char *ending = step_ending(pool, result, step);
	const struct row *row;
	size_t i, j;

	for (row = summary.rows; row < summary.rows + summary.nr_rows; row++) {
		for (i = 0; i < nr_quantities(result); i++) {
			struct quantity quantity = quantity_at(result, i);

			if (!row_shows(&summary, row, &quantity))
				continue;
			for (j = 0; j < result->nr_parameters; j++)
				sheet_cell(sheet, step->values[j]);
			sheet_cell(sheet, quantity.kind == QUANTITY_ELAPSED ?
						  "" :
						  row->label);
			add_figure(sheet, &quantity, &row->figures[i]);
			sheet_cell(sheet, ending);
		}
	}
}

void render_long(const struct page *page, const struct result *result)
{
	struct sheet sheet = { page };
	size_t i;

	add_columns(&sheet, result);
	for (i = 0; i < result->nr_steps; i++)
		add_step(&sheet, result, &result->steps[i]);
	sheet_finish(&sheet);
}
