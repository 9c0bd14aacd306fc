// SPDX-License-Identifier: LGPL-2.1-or-later
/* The rawpmu command: find the subcommand and run it. */

#include <err.h>
#include <stdlib.h>
#include <string.h>

#include <rawpmu.h>

#include "cli.h"

static const struct command {
	const char *name;
	int (*run)(int argc, char **argv);
	const char *summary;
} commands[] = {
	{ "stat", command_stat,
	  "Count events in a program, a process or CPUs" },
	{ "sweep", command_sweep, "Count for each value of a parameter" },
	{ "report", command_report, "Show a saved result, in any format" },
	{ "diff", command_diff, "Compare two saved results" },
	{ "list", command_list, "Show this machine's PMUs and events" },
	{ "doctor", command_doctor, "Find out whether you can count here" },
};

static int usage(FILE *stream, int status)
{
	size_t i;

	fputs("Usage: rawpmu COMMAND [OPTION...]\n\n", stream);
	for (i = 0; i < ARRAY_SIZE(commands); i++)
		fprintf(stream, "  %-8s%s\n", commands[i].name,
			commands[i].summary);
	fputs("\nEach command has --help.\n", stream);
	return status;
}

static int run(int argc, char **argv)
{
	size_t i;

	if (argc < 2)
		return usage(stderr, EXIT_REFUSED);
	if (asks_for_help(argv[1]))
		return usage(stdout, EXIT_SUCCESS);
	if (!strcmp(argv[1], "--version")) {
		printf("rawpmu %s\n", rawpmu_version());
		return EXIT_SUCCESS;
	}
	for (i = 0; i < ARRAY_SIZE(commands); i++)
		if (!strcmp(argv[1], commands[i].name))
			return commands[i].run(argc - 1, argv + 1);
	errx(EXIT_REFUSED, "unknown command '%s'; see `rawpmu --help`",
	     argv[1]);
}

int main(int argc, char **argv)
{
	int status = run(argc, argv);

	if (fflush(stdout) || ferror(stdout))
		err(EXIT_REFUSED, "cannot write the output");
	return status;
}
