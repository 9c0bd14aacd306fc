// SPDX-License-Identifier: LGPL-2.1-or-later
/* rawpmu report */

#include <err.h>
#include <stdlib.h>
#include <unistd.h>

#include "plot.h"
#include "render/render.h"
#include "result/summary.h"

static const char usage[] =
	"Usage: rawpmu report [OPTION...] FILE\n"
	"\n"
	"Show a result that `stat` or `sweep` saved with -o FILE.json. It needs no module.\n"
	"\n" OUTPUT_USAGE PLOT_USAGE
	"  -x, --field-separator SEP  report in perf's CSV format\n"
	"  -j, --json-output          report in perf's JSON lines\n"
	"      --per WHAT             a row for each cpu, core, socket or thread; or total\n";

enum { OPTION_PLOT = OPTION_OWN, OPTION_PER };

struct report_request {
	struct output_request output;
	const char *plot;
	const char *per;
	const char *file;
};

static void parse_arguments(struct report_request *request, int argc,
			    char **argv)
{
	static const struct option options[] = {
		{ "output", required_argument, NULL, 'o' },
		{ "format", required_argument, NULL, OPTION_FORMAT },
		{ "plot", required_argument, NULL, OPTION_PLOT },
		{ "field-separator", required_argument, NULL, 'x' },
		{ "json-output", no_argument, NULL, 'j' },
		{ "per", required_argument, NULL, OPTION_PER },
		{ "help", no_argument, NULL, 'h' },
		{}
	};
	int option;

	while ((option = next_option(argc, argv, ":o:x:jh", options, usage)) >=
	       0) {
		output_take_option(&request->output, option);
		if (option == OPTION_PLOT)
			request->plot = optarg;
		if (option == OPTION_PER)
			request->per = optarg;
	}
	if (argc - optind != 1)
		errx(EXIT_REFUSED,
		     "report takes one file, saved with -o FILE.json; to compare two, use `rawpmu diff`");
	request->file = argv[optind];
}

static void regroup(struct result *result, const struct report_request *request)
{
	const struct word *word = word_named(grouping_words, request->per);

	if (!word)
		errx(EXIT_REFUSED,
		     "--per takes cpu, core, socket, thread or total, not '%s'",
		     request->per);
	if (!can_group(result, word->value))
		errx(EXIT_REFUSED,
		     "%s has no counts for each %s; measure with %s",
		     request->file, word->name,
		     word->value == GROUP_THREAD ? "--per-thread" :
						   "--per-core");
	result->grouping = word->value;
}

static void check_suitable(const struct result *result,
			   const struct report_request *request)
{
	if (request->plot && !result->nr_parameters)
		errx(EXIT_REFUSED, "--plot draws a sweep, and %s is not one",
		     request->file);
	if (result->nr_parameters &&
	    (request->output.separator || request->output.perf_json))
		errx(EXIT_REFUSED,
		     "%s is a sweep, which perf's formats cannot hold; use --format csv",
		     request->file);
}

int command_report(int argc, char **argv)
{
	struct report_request request = {};
	struct output output, plot = {};
	struct result result;
	bool done;

	parse_arguments(&request, argc, argv);
	output_open(&output, &request.output, STDOUT_FILENO);
	if (output_is_file(&output, request.file))
		errx(EXIT_REFUSED, "-o would replace %s, which is being read",
		     request.file);
	if (!result_load(&result, request.file))
		exit(EXIT_REFUSED);
	check_suitable(&result, &request);
	if (request.per)
		regroup(&result, &request);
	if (request.plot)
		plot_open(&plot, request.plot);

	output_begin(&output);
	render(&output.page, &result);
	render_origin(&output.page, &result);
	done = output_commit(&output, false) &&
	       (!request.plot || plot_draw(&plot, &result, false));
	output_close(&output);
	output_close(&plot);
	result_free(&result);
	return done ? EXIT_SUCCESS : EXIT_REFUSED;
}
