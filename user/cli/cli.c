// SPDX-License-Identifier: LGPL-2.1-or-later
/* What every subcommand needs. */

#include <err.h>
#include <stdlib.h>
#include <string.h>

#include <rawpmu.h>

#include "cli.h"

int check(int result)
{
	if (result < 0)
		errx(EXIT_REFUSED, "%s", rawpmu_error());
	return result;
}

void *allocated(void *pointer)
{
	if (!pointer)
		errx(EXIT_REFUSED, "out of memory");
	return pointer;
}

int next_option(int argc, char **argv, const char *letters,
		const struct option *options, const char *usage)
{
	int option = getopt_long(argc, argv, letters, options, NULL);

	if (option == 'h') {
		fputs(usage, stdout);
		exit(EXIT_SUCCESS);
	}
	if (option == ':')
		errx(EXIT_REFUSED, "option '%s' needs a value",
		     argv[optind - 1]);
	if (option != '?')
		return option;
	if (optopt && strncmp(argv[optind - 1], "--", 2) != 0)
		errx(EXIT_REFUSED,
		     "unknown option '-%c'; see `rawpmu %s --help`", optopt,
		     argv[0]);
	errx(EXIT_REFUSED, "unknown option '%s'; see `rawpmu %s --help`",
	     argv[optind - 1], argv[0]);
}

unsigned long number_for(const char *option, const char *text,
			 unsigned long least, unsigned long most)
{
	char *end;
	unsigned long number = strtoul(text, &end, 10);

	if (*text < '0' || *text > '9' || *end || number < least ||
	    number > most)
		errx(EXIT_REFUSED,
		     "%s takes a whole number from %lu to %lu, not '%s'",
		     option, least, most, text);
	return number;
}

bool asks_for_help(const char *argument)
{
	return !strcmp(argument, "--help") || !strcmp(argument, "-h") ||
	       !strcmp(argument, "help");
}

void expect_no_arguments(int argc, char **argv, const char *usage)
{
	if (argc == 1)
		return;
	if (!asks_for_help(argv[1]))
		errx(EXIT_REFUSED, "%s takes no arguments", argv[0]);
	fputs(usage, stdout);
	exit(EXIT_SUCCESS);
}
