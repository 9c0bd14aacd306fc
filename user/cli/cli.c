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
