// SPDX-License-Identifier: LGPL-2.1-or-later
/* rawpmu stat */

#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "program.h"
#include "result.h"

#define DEFAULT_EVENTS                                            \
	"task-clock,context-switches,cpu-migrations,page-faults," \
	"cycles,instructions,branches,branch-misses"

static const char usage[] =
	"Usage: rawpmu stat [OPTION...] [--] [PROGRAM [ARGUMENT...]]\n"
	"\n"
	"Count events in a program and its descendants, and report to standard error.\n"
	"With -a, -C, -p or -t, count those until the program ends, or until Ctrl-C.\n"
	"\n"
	"  -e, --event LIST           events to count; see `rawpmu list`\n"
	"  -a, --all-cpus             count on every CPU\n"
	"  -C, --cpu LIST             count on these CPUs, such as 0,2-4\n"
	"  -A, --no-aggr              report each CPU apart\n"
	"  -p, --pid LIST             count these running processes\n"
	"  -t, --tid LIST             count these running threads\n"
	"  -i, --no-inherit           leave out new threads and child processes\n"
	"  -x, --field-separator SEP  report in perf's CSV format\n"
	"      --force                end sessions that hold the counters\n";

struct request {
	char *events;
	bool all_cpus;
	const char *cpus;
	const char *pids;
	const char *tids;
	bool per_cpu;
	bool no_inherit;
	bool force;
	const char *separator;
	char **program;
};

static void append(char **list, const char *separator, const char *text)
{
	char *longer;

	if (asprintf(&longer, "%s%s%s", *list ?: "", *list ? separator : "",
		     text) < 0)
		longer = NULL;
	free(*list);
	*list = allocated(longer);
}

static void take_option(struct request *request, int option, const char *word)
{
	switch (option) {
	case 'e':
		append(&request->events, ",", optarg);
		break;
	case 'a':
		request->all_cpus = true;
		break;
	case 'C':
		request->cpus = optarg;
		break;
	case 'A':
		request->per_cpu = true;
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
	case 'x':
		request->separator = strcmp(optarg, "\\t") ? optarg : "\t";
		break;
	case 'F':
		request->force = true;
		break;
	case 'h':
		fputs(usage, stdout);
		exit(EXIT_SUCCESS);
	case ':':
		errx(EXIT_REFUSED, "option '%s' needs a value", word);
	default:
		errx(EXIT_REFUSED,
		     "unknown option '%s'; see `rawpmu stat --help`", word);
	}
}

static void parse_arguments(struct request *request, int argc, char **argv)
{
	static const struct option options[] = {
		{ "event", required_argument, NULL, 'e' },
		{ "all-cpus", no_argument, NULL, 'a' },
		{ "cpu", required_argument, NULL, 'C' },
		{ "no-aggr", no_argument, NULL, 'A' },
		{ "pid", required_argument, NULL, 'p' },
		{ "tid", required_argument, NULL, 't' },
		{ "no-inherit", no_argument, NULL, 'i' },
		{ "field-separator", required_argument, NULL, 'x' },
		{ "force", no_argument, NULL, 'F' },
		{ "help", no_argument, NULL, 'h' },
		{}
	};
	bool on_cpus;

	for (;;) {
		const char *word = argv[optind];
		int option = getopt_long(argc, argv, "+:e:aC:Ap:t:ix:h",
					 options, NULL);

		if (option < 0)
			break;
		take_option(request, option, word);
	}
	request->program = optind < argc ? argv + optind : NULL;
	on_cpus = request->all_cpus || request->cpus;
	if (on_cpus + !!request->pids + !!request->tids > 1)
		errx(EXIT_REFUSED,
		     "choose one of CPUs (-a, -C), processes (-p) and threads (-t)");
	if (!on_cpus && !request->pids && !request->tids && !request->program)
		errx(EXIT_REFUSED,
		     "nothing to count; name a program, or use -a, -C, -p or -t");
	if (request->per_cpu && !on_cpus)
		errx(EXIT_REFUSED, "-A reports CPUs, so it needs -a or -C");
	if (request->separator && !*request->separator)
		errx(EXIT_REFUSED, "-x needs a separator, such as -x,");
}

static const char *id_list(const struct request *request)
{
	return request->cpus ?: request->pids ?: request->tids;
}

static bool counts_the_program(const struct request *request)
{
	return !request->all_cpus && !id_list(request);
}

/* We follow ourselves, uncounted, so that the child's exec is the start. */
static struct rawpmu_session *open_session(const struct request *request)
{
	struct rawpmu_options options = { .size = sizeof(options) };
	struct rawpmu_session *session;
	int *ids = NULL;

	if (request->all_cpus || request->cpus)
		options.scope = RAWPMU_CPUS;
	else if (!request->no_inherit)
		options.flags = RAWPMU_INHERIT;
	if (request->pids)
		options.scope = RAWPMU_PROCESSES;
	if (counts_the_program(request))
		options.flags |= RAWPMU_ON_EXEC;
	if (request->force)
		options.flags |= RAWPMU_FORCE;
	if (id_list(request))
		options.nr_ids =
			check(rawpmu_parse_ids(id_list(request), &ids));
	options.ids = ids;
	check(rawpmu_open(request->events ?: DEFAULT_EVENTS, &options,
			  &session));
	free(ids);
	return session;
}

static char *describe_subject(const struct request *request)
{
	char *subject = NULL, **word;

	if (id_list(request)) {
		append(&subject, "",
		       request->cpus ? "CPU" :
		       request->pids ? "process" :
				       "thread");
		append(&subject, " ", id_list(request));
	} else if (request->all_cpus) {
		append(&subject, "", "all CPUs");
	} else {
		for (word = request->program; *word; word++) {
			bool enough = subject && strlen(subject) > 200;

			append(&subject, " ", enough ? "..." : *word);
			if (enough)
				break;
		}
	}
	return subject;
}

static void report(const struct request *request,
		   struct rawpmu_session *session,
		   const struct program *program)
{
	static char buffer[BUFSIZ];
	char *subject = describe_subject(request);
	struct result result = {
		.subject = subject,
		.usage = counts_the_program(request) ? &program->usage : NULL,
	};

	result_collect(&result, session, request->per_cpu);
	/* One write, so that reports from side by side do not interleave. */
	setvbuf(stderr, buffer, _IOFBF, sizeof(buffer));
	if (request->separator)
		render_csv(&result, stderr, request->separator);
	else
		render_table(&result, stderr);
	fflush(stderr);
	result_free(&result);
	free(subject);
}

int command_stat(int argc, char **argv)
{
	struct request request = {};
	struct program program = {};
	struct rawpmu_session *session;

	parse_arguments(&request, argc, argv);
	session = open_session(&request);
	program_hold_signals(&program);
	check(rawpmu_start(session));
	if (request.program)
		program_run(&program, request.program);
	else
		program_wait_for_interrupt(rawpmu_fd(session));
	check(rawpmu_stop(session));
	report(&request, session, &program);
	rawpmu_close(session);
	free(request.events);
	return program_mirror_status(&program);
}
