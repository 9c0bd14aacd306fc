// SPDX-License-Identifier: LGPL-2.1-or-later
/* The command line of `stat` and `sweep`. */

#include <err.h>
#include <limits.h>
#include <string.h>

#include "request.h"

#define MILLISECOND 1000000

enum {
	OPTION_FORCE = OPTION_OWN,
	OPTION_EVENTS,
	OPTION_PASSES,
	OPTION_EXACT,
	OPTION_PLAN,
	OPTION_TIMEOUT,
	OPTION_PIN,
	OPTION_PER_CORE,
	OPTION_PER_SOCKET,
	OPTION_PER_THREAD,
	OPTION_PARAM,
	OPTION_PLOT,
};

static const struct option options[] = {
	{ "event", required_argument, NULL, 'e' },
	{ "group", required_argument, NULL, 'g' },
	{ "metrics", required_argument, NULL, 'M' },
	{ "events", required_argument, NULL, OPTION_EVENTS },
	{ "detailed", no_argument, NULL, 'd' },
	{ "passes", no_argument, NULL, OPTION_PASSES },
	{ "exact", no_argument, NULL, OPTION_EXACT },
	{ "plan", no_argument, NULL, OPTION_PLAN },
	{ "repeat", required_argument, NULL, 'r' },
	{ "delay", required_argument, NULL, 'D' },
	{ "timeout", required_argument, NULL, OPTION_TIMEOUT },
	{ "pin", required_argument, NULL, OPTION_PIN },
	{ "all-cpus", no_argument, NULL, 'a' },
	{ "cpu", required_argument, NULL, 'C' },
	{ "pid", required_argument, NULL, 'p' },
	{ "tid", required_argument, NULL, 't' },
	{ "no-inherit", no_argument, NULL, 'i' },
	{ "no-aggr", no_argument, NULL, 'A' },
	{ "per-core", no_argument, NULL, OPTION_PER_CORE },
	{ "per-socket", no_argument, NULL, OPTION_PER_SOCKET },
	{ "per-thread", no_argument, NULL, OPTION_PER_THREAD },
	{ "force", no_argument, NULL, OPTION_FORCE },
	{ "output", required_argument, NULL, 'o' },
	{ "append", no_argument, NULL, OPTION_APPEND },
	{ "format", required_argument, NULL, OPTION_FORMAT },
	{ "field-separator", required_argument, NULL, 'x' },
	{ "json-output", no_argument, NULL, 'j' },
	{ "param", required_argument, NULL, OPTION_PARAM },
	{ "plot", required_argument, NULL, OPTION_PLOT },
	{ "help", no_argument, NULL, 'h' },
	{}
};

static void add_text(struct texts *texts, struct pool *pool, int argc)
{
	if (!texts->items)
		texts->items = pool_array(pool, argc, sizeof(*texts->items));
	texts->items[texts->count++] = optarg;
}

static void group_by(struct request *request, enum grouping grouping)
{
	if (request->grouping != GROUP_TOTAL && request->grouping != grouping)
		errx(EXIT_REFUSED,
		     "choose one of -A, --per-core, --per-socket and --per-thread");
	request->grouping = grouping;
}

static void take_target_option(struct request *request, int option)
{
	switch (option) {
	case 'a':
		request->all_cpus = true;
		break;
	case 'C':
		request->cpus = optarg;
		break;
	case 'p':
		request->pids = optarg;
		break;
	case 't':
		request->tids = optarg;
		break;
	case 'i':
		request->no_inherit = true;
		break;
	case 'A':
		group_by(request, GROUP_CPU);
		break;
	case OPTION_PER_CORE:
		group_by(request, GROUP_CORE);
		break;
	case OPTION_PER_SOCKET:
		group_by(request, GROUP_SOCKET);
		break;
	case OPTION_PER_THREAD:
		group_by(request, GROUP_THREAD);
		break;
	case OPTION_FORCE:
		request->force = true;
		break;
	}
}

static void take_run_option(struct request *request, int option, int argc)
{
	switch (option) {
	case 'r':
		request->nr_runs = number_for("-r", optarg, 1, RESULT_RUNS_MAX);
		break;
	case 'D':
		request->delay =
			MILLISECOND * number_for("-D", optarg, 0, INT_MAX);
		break;
	case OPTION_TIMEOUT:
		request->timeout = MILLISECOND *
				   number_for("--timeout", optarg, 1, INT_MAX);
		break;
	case OPTION_PIN:
		request->pin = optarg;
		break;
	case OPTION_PARAM:
		add_text(&request->parameters, request->pool, argc);
		break;
	case OPTION_PLOT:
		request->plot = optarg;
		break;
	}
}

static void take_event_option(struct request *request, int option, int argc)
{
	switch (option) {
	case 'e':
		if (!*optarg)
			errx(EXIT_REFUSED, "-e needs a list of events");
		request->events =
			pool_join(request->pool, request->events, ",", optarg);
		break;
	case 'g':
		add_text(&request->groups, request->pool, argc);
		break;
	case 'M':
		add_text(&request->metrics, request->pool, argc);
		break;
	case OPTION_EVENTS:
		add_text(&request->event_files, request->pool, argc);
		break;
	case OPTION_PASSES:
		request->passes = true;
		break;
	case OPTION_EXACT:
		request->exact = true;
		break;
	case OPTION_PLAN:
		request->plan = true;
		break;
	case 'd':
		request->detail++;
		break;
	}
}

bool request_counts_cpus(const struct request *request)
{
	return request->all_cpus || request->cpus;
}

const char *request_ids(const struct request *request)
{
	return request->cpus ?: request->pids ?: request->tids;
}

const char *request_target(struct pool *pool, const struct request *request)
{
	if (!request_ids(request))
		return request->all_cpus ? "all CPUs" : NULL;
	return pool_printf(pool, "%s %s",
			   request->cpus ? "CPU" :
			   request->pids ? "process" :
					   "thread",
			   request_ids(request));
}

static void check_request(const struct request *request)
{
	bool on_cpus = request_counts_cpus(request);
	bool on_tasks = request->pids || request->tids;

	if (on_cpus + !!request->pids + !!request->tids > 1)
		errx(EXIT_REFUSED,
		     "choose one of CPUs (-a, -C), processes (-p) and threads (-t)");
	if (request->grouping == GROUP_THREAD && !on_tasks)
		errx(EXIT_REFUSED,
		     "--per-thread reports running threads, so it needs -p or -t");
	if (request->grouping != GROUP_THREAD &&
	    request->grouping != GROUP_TOTAL && !on_cpus)
		errx(EXIT_REFUSED, "%s reports CPUs, so it needs -a or -C",
		     request->grouping == GROUP_CPU  ? "-A" :
		     request->grouping == GROUP_CORE ? "--per-core" :
						       "--per-socket");
	if (*request->program || request->plan)
		return;
	if (!on_cpus && !on_tasks)
		errx(EXIT_REFUSED,
		     "nothing to count; name a program, or use -a, -C, -p or -t");
	if (request->pin)
		errx(EXIT_REFUSED, "--pin needs a program to place");
	if ((request->nr_runs > 1 || request->passes) && !request->timeout)
		errx(EXIT_REFUSED,
		     "-r and --passes need a program or --timeout, to end each run");
}

void request_from_arguments(struct request *request, int argc, char **argv,
			    const char *usage)
{
	int option;

	*request = (struct request){ .pool = pool_new(), .nr_runs = 1 };
	while ((option = next_option(argc, argv, "+:e:g:M:dr:D:aC:p:t:iAo:x:jh",
				     options, usage)) >= 0) {
		take_event_option(request, option, argc);
		take_target_option(request, option);
		take_run_option(request, option, argc);
		output_take_option(&request->output, option);
	}
	request->program = argv + optind;
	check_request(request);
}
