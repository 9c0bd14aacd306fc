// SPDX-License-Identifier: LGPL-2.1-or-later
/* Which event goes on which counter, and when. */

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "counters.h"
#include "plan.h"

struct rawpmu_plan *plan_open(const struct request *request,
			      const struct selection *selection)
{
	struct rawpmu_options options = counters_options(request);
	struct rawpmu_plan *plan;

	check(rawpmu_plan_open(selection->events, &options, &plan));
	free((void *)options.ids);
	return plan;
}

/* An event that is counted all the time is taken from the first pass. */
void plan_assign_passes(const struct rawpmu_plan *plan, struct result *result)
{
	const struct rawpmu_placement *placement;
	size_t i;

	for (i = 0; (placement = rawpmu_plan_placement(plan, i)); i++)
		if (placement->set)
			result->events[placement->event].pass =
				placement->set - 1;
}

static const char *counter_name(struct pool *pool,
				const struct rawpmu_placement *placement)
{
	if (!placement->is_supported)
		return "not supported";
	if (!*placement->pmu)
		return "software";
	return pool_printf(pool, "%s %u",
			   placement->is_fixed ? "fixed" : "general",
			   placement->counter);
}

static void add_placement(struct sheet *sheet,
			  const struct rawpmu_placement *placement)
{
	struct pool *pool = sheet->page->pool;

	sheet_cell(sheet, placement->set ?
				  pool_printf(pool, "%zu", placement->set) :
			  placement->is_supported ? "all" :
						    "");
	sheet_cell(sheet, placement->name);
	sheet_cell(sheet, placement->pmu);
	sheet_cell(sheet, counter_name(pool, placement));
	sheet_cell(sheet, *placement->pmu ? pool_printf(pool, "0x%" PRIx64,
							placement->config) :
					    "");
	sheet_cell(sheet, placement->config1 ? pool_printf(pool, "0x%" PRIx64,
							   placement->config1) :
					       "");
}

static void render_plan(const struct page *page, const struct rawpmu_plan *plan,
			bool in_passes)
{
	static const char *const headings[] = {
		"set", "event", "pmu", "counter", "config", "config1"
	};
	size_t i, set, nr_sets = rawpmu_plan_nr_sets(plan);
	const struct rawpmu_placement *placement;
	struct sheet sheet = { page };

	for (i = 0; i < ARRAY_SIZE(headings); i++)
		sheet_column(&sheet, headings[i], 'l');
	for (set = 0; set <= nr_sets; set++)
		for (i = 0; (placement = rawpmu_plan_placement(plan, i)); i++)
			if (placement->set == set)
				add_placement(&sheet, placement);
	sheet_finish(&sheet);
	if (!nr_sets)
		page_note(
			page,
			"Everything fits at once, so the counts will be exact.");
	else
		page_note(
			page,
			pool_printf(
				page->pool,
				in_passes ?
					"The program will run %zu times, once for each set, and the counts will be exact." :
					"%zu sets will take turns, so their counts will be estimates. --passes would run\n"
					"the program once for each set instead.",
				nr_sets));
}

int plan_show(const struct request *request)
{
	struct output_request format = { .format = request->output.format };
	struct selection selection;
	struct rawpmu_plan *plan;
	struct output output;
	struct result result;
	bool done;

	output_open(&output, &format, STDOUT_FILENO);
	if (output.page.format == FORMAT_JSON)
		errx(EXIT_REFUSED, "--plan prints a table, csv or markdown");
	result_init(&result);
	selection = selection_make(request, &result);
	plan = plan_open(request, &selection);
	output_begin(&output);
	render_plan(&output.page, plan, request->passes);
	done = output_commit(&output, false);
	rawpmu_plan_close(plan);
	output_close(&output);
	result_free(&result);
	pool_free(request->pool);
	return done ? EXIT_SUCCESS : EXIT_REFUSED;
}
