// SPDX-License-Identifier: LGPL-2.1-or-later
/* rawpmu stat */

#include <err.h>
#include <unistd.h>

#include "measure/measure.h"
#include "measure/plan.h"

static const char usage[] =
	"Usage: rawpmu stat [OPTION...] [--] [PROGRAM [ARGUMENT...]]\n"
	"\n"
	"Count events in a program and its descendants, and report to standard error.\n"
	"With -a, -C, -p or -t, count those until the program ends, or until Ctrl-C.\n"
	"\n" REQUEST_USAGE
	"      --append               add to FILE, instead of replacing it\n"
	"  -x, --field-separator SEP  report in perf's CSV format\n"
	"  -j, --json-output          report in perf's JSON lines\n"
	"  -A, --no-aggr              with -a or -C, report each CPU apart\n"
	"      --per-core             or each core\n"
	"      --per-socket           or each socket\n"
	"      --per-thread           with -p or -t, report each thread apart\n";

int command_stat(int argc, char **argv)
{
	struct measurement measurement;
	struct result *result = &measurement.result;
	struct request request;
	struct output output;
	struct pin pin;

	request_from_arguments(&request, argc, argv, usage);
	if (request.parameters.count || request.plot)
		errx(EXIT_REFUSED,
		     "--param and --plot belong to `rawpmu sweep`");
	if (request.plan)
		return plan_show(&request);
	output_open(&output, &request.output, STDERR_FILENO);
	measurement_init(&measurement, &request, 1);
	pin = measurement_pin(&measurement, request.pin);
	if (output.page.format == FORMAT_JSON)
		result_add_facts(result);

	program_hold_signals(&measurement.program);
	measure_step(&measurement, (struct step){ .command = request.program },
		     &pin);
	/* As for the program, a closed standard error is no failure. */
	if (result->nr_steps && !output_result(&output, result) &&
	    request.output.path)
		measurement.failure = EXIT_REFUSED;
	output_close(&output);
	pool_free(request.pool);
	return measurement_finish(&measurement);
}
