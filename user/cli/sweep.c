// SPDX-License-Identifier: LGPL-2.1-or-later
/* rawpmu sweep */

#include <err.h>
#include <unistd.h>

#include "measure/measure.h"
#include "measure/parameters.h"
#include "measure/plan.h"
#include "plot.h"
#include "text.h"

/* Saving may take a tenth of the time, however many steps there are. */
#define CHECKPOINT_RATIO 10

static const char usage[] =
	"Usage: rawpmu sweep --param NAME=VALUES [OPTION...] [--] PROGRAM [ARGUMENT...]\n"
	"\n"
	"Count a program once for each value, which replaces {NAME} in its arguments\n"
	"and in --pin. Print a row for each value, and how the counts scale.\n"
	"\n"
	"      --param NAME=VALUES    such as n=1,8,16 or n=1..8; several are combined\n" PLOT_USAGE
		REQUEST_USAGE;

struct sweep_run {
	struct request request;
	struct measurement measurement;
	struct step *steps;
	struct pin *pins;
	size_t nr_steps;
	struct output output;
	struct output plot;
	struct output checkpoint; /* the rows so far, in case we are killed */
	uint64_t next_checkpoint;
};

static void check_options(const struct request *request)
{
	if (!*request->program)
		errx(EXIT_REFUSED, "a sweep needs a program to run");
	if (request->grouping != GROUP_TOTAL)
		errx(EXIT_REFUSED,
		     "a sweep has a row for each value, not for each CPU or thread");
	if (request->output.separator || request->output.perf_json ||
	    request->output.append)
		errx(EXIT_REFUSED,
		     "-x, -j and --append belong to `rawpmu stat`; use --format csv or json");
}

/* A bad last step is not to turn up after hours of the first ones. */
static void prepare_steps(struct sweep_run *run)
{
	const struct request *request = &run->request;
	struct result *result = &run->measurement.result;
	struct pool *pool = request->pool;
	struct grid grid = grid_parse(pool, request);
	size_t i;

	measurement_init(&run->measurement, request, grid.nr_steps);
	result->parameters = grid.names;
	result->nr_parameters = grid.nr_parameters;
	result->title = step_subject(
		pool, &(struct step){ .command = request->program });
	run->nr_steps = grid.nr_steps;
	run->steps = pool_array(pool, grid.nr_steps, sizeof(*run->steps));
	run->pins = pool_array(pool, grid.nr_steps, sizeof(*run->pins));
	for (i = 0; i < grid.nr_steps; i++) {
		run->steps[i] = grid_step(pool, &grid, request->program, i);
		if (request->pin)
			run->pins[i] = measurement_pin(
				&run->measurement,
				grid_expand(pool, &grid, &run->steps[i],
					    request->pin));
	}
}

static void open_outputs(struct sweep_run *run)
{
	const struct request *request = &run->request;
	struct output_request checkpoint = { .format = "json" };

	output_open(&run->output, &request->output, STDOUT_FILENO);
	if (request->plot)
		plot_open(&run->plot, request->plot);
	if (request->plot && output_is_file(&run->output, request->plot))
		errx(EXIT_REFUSED, "-o and --plot name the same file");
	if (run->output.path) {
		checkpoint.path = pool_printf(request->pool, "%s.partial",
					      run->output.path);
		output_open(&run->checkpoint, &checkpoint, -1);
	}
	if (run->output.path || run->output.page.format == FORMAT_JSON)
		result_add_facts(&run->measurement.result);
}

static void save_checkpoint(struct sweep_run *run)
{
	struct result so_far = run->measurement.result;
	uint64_t start = program_clock();

	if (!run->checkpoint.path || start < run->next_checkpoint)
		return;
	so_far.incomplete = true;
	output_begin(&run->checkpoint);
	result_save(&so_far, run->checkpoint.page.stream);
	output_commit(&run->checkpoint, false);
	/* The first few are cheap, and so is one after any step that matters. */
	if (so_far.nr_steps > 32)
		run->next_checkpoint =
			start + CHECKPOINT_RATIO * (program_clock() - start);
}

static void show_progress(const struct sweep_run *run, size_t index,
			  uint64_t start)
{
	struct pool *pool = run->request.pool;
	const char *label = step_label(pool, &run->measurement.result,
				       &run->steps[index], 0);

	if (isatty(STDERR_FILENO))
		fprintf(stderr, "[%zu/%zu, %.0f s so far] %s\n", index + 1,
			run->nr_steps, (double)(program_clock() - start) / 1e9,
			text_printable(pool, label));
}

static bool deliver(struct sweep_run *run)
{
	const struct result *result = &run->measurement.result;
	bool done = output_result(&run->output, result);
	struct output screen;

	if (done && run->checkpoint.path)
		unlink(run->checkpoint.path);
	if (done && run->output.path) {
		output_open(&screen, &(struct output_request){}, STDOUT_FILENO);
		output_result(&screen, result);
		output_close(&screen);
	}
	return (!run->request.plot ||
		plot_draw(&run->plot, result, !result_is_sound(result))) &&
	       done;
}

int command_sweep(int argc, char **argv)
{
	struct sweep_run run = {};
	struct measurement *measurement = &run.measurement;
	uint64_t start = program_clock();
	size_t i;

	request_from_arguments(&run.request, argc, argv, usage);
	if (run.request.plan)
		return plan_show(&run.request);
	check_options(&run.request);
	prepare_steps(&run);
	open_outputs(&run);

	program_hold_signals(&measurement->program);
	for (i = 0; i < run.nr_steps; i++) {
		show_progress(&run, i, start);
		if (!measure_step(measurement, run.steps[i], &run.pins[i]))
			break;
		save_checkpoint(&run);
	}
	if (measurement->result.nr_steps && !deliver(&run))
		measurement->failure = EXIT_REFUSED;
	output_close(&run.output);
	output_close(&run.plot);
	output_close(&run.checkpoint);
	pool_free(run.request.pool);
	return measurement_finish(measurement);
}
