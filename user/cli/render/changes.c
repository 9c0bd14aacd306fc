// SPDX-License-Identifier: LGPL-2.1-or-later
/* A comparison of two results. */

#include <math.h>

#include "cell.h"
#include "changes.h"
#include "result/json_tree.h"

static const char *why_missing(const struct change *change)
{
	if (!change->before || !change->after)
		return change->before ? "only before" : "only after";
	return "not comparable";
}

static const char *verdict_text(const struct change *change)
{
	switch (change->verdict) {
	case VERDICT_SAME:
		return "same";
	case VERDICT_NOISE:
		return "within noise";
	case VERDICT_REAL:
		return change->difference > 0 ? "higher" : "lower";
	case VERDICT_UNKNOWN:
		return "noise unknown";
	default:
		return why_missing(change);
	}
}

static double noise_percent(const struct change *change)
{
	if (isnan(change->noise) || change->noise == 0)
		return change->noise;
	return 100 * change->noise / fabs((double)change->before->value);
}

static unsigned int status_of(const struct figure *figure)
{
	return figure ? figure->status : 0;
}

static const char *value_cell(const struct page *page,
			      const struct change *change,
			      const struct figure *figure)
{
	if (!figure)
		return "";
	return cell_marked(page, cell_value(page, &change->quantity, figure),
			   figure->status);
}

/* A change of a few counts in billions is not shown as none. */
static const char *percent_cell(const struct page *page, const char *sign,
				double percent)
{
	if (page_is_csv(page))
		return cell_plain(page->pool, percent);
	if (!isfinite(percent))
		return isnan(percent) ? "" : "n/a";
	return pool_printf(page->pool,
			   percent != 0 && fabs(percent) < 0.01 ? "%s%.1g%%" :
								  "%s%.2f%%",
			   sign, percent);
}

static void add_change(struct sheet *sheet, const struct change *change)
{
	const struct page *page = sheet->page;

	sheet_cell(sheet, change->step);
	sheet_cell(sheet, cell_heading(page, &change->quantity));
	sheet_cell(sheet, value_cell(page, change, change->before));
	sheet_cell(sheet, value_cell(page, change, change->after));
	sheet_cell(sheet, percent_cell(page, change->percent > 0 ? "+" : "",
				       change->percent));
	sheet_cell(sheet, percent_cell(page, "+- ", noise_percent(change)));
	sheet_cell(sheet, verdict_text(change));
	sheet_cell(sheet, change->fails ? "FAILS" : "");
	sheet_cell(sheet,
		   cell_status(page->pool, status_of(change->before) |
						   status_of(change->after)));
}

static void render_sheet(const struct page *page,
			 const struct comparison *comparison)
{
	struct sheet sheet = { page };
	bool unknown = false;
	size_t i;

	sheet_column(&sheet, "step", 'l');
	sheet_column(&sheet, "name", 'l');
	sheet_column(&sheet, "before", 'r');
	sheet_column(&sheet, "after", 'r');
	sheet_column(&sheet, page_is_csv(page) ? "change_percent" : "change",
		     'r');
	sheet_column(&sheet, page_is_csv(page) ? "noise_percent" : "noise",
		     'r');
	sheet_column(&sheet, "verdict", 'l');
	sheet_column(&sheet, "threshold", 'l');
	sheet_column(&sheet, "status", 'l');
	for (i = 0; i < comparison->nr_changes; i++) {
		add_change(&sheet, &comparison->changes[i]);
		unknown |= comparison->changes[i].verdict == VERDICT_UNKNOWN;
	}
	sheet_finish(&sheet);
	if (unknown)
		page_note(
			page,
			"Single runs do not show their noise. Measure with -r 5 or more to learn it.");
}

static void save_change(struct json_object *json, const struct change *change)
{
	json_add_text(json, "step", *change->step ? change->step : NULL);
	json_add_text(json, "name", change->quantity.name);
	if (change->before)
		figure_save(json_add(json, "before", json_object_new_object()),
			    &change->quantity, change->before);
	if (change->after)
		figure_save(json_add(json, "after", json_object_new_object()),
			    &change->quantity, change->after);
	json_add_real(json, "change_percent", change->percent);
	json_add_real(json, "noise_percent", noise_percent(change));
	json_add_text(json, "verdict", verdict_text(change));
	json_add(json, "fails", json_object_new_boolean(change->fails));
}

void render_changes(const struct page *page,
		    const struct comparison *comparison)
{
	struct json_object *json;
	size_t i;

	if (page->format != FORMAT_JSON) {
		render_sheet(page, comparison);
		return;
	}
	json = allocated(json_object_new_array());
	for (i = 0; i < comparison->nr_changes; i++)
		save_change(json_append_object(json), &comparison->changes[i]);
	json_finish(json, page->stream,
		    JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED);
}
