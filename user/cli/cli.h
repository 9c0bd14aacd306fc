/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_CLI_H
#define RAWPMU_CLI_H

#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define __printf(text, first) __attribute__((__format__(printf, text, first)))

/* As env and timeout do, stay clear of the statuses that programs use. */
#define EXIT_REFUSED 125
#define EXIT_CANNOT_RUN 126
#define EXIT_NOT_FOUND 127

int command_doctor(int argc, char **argv);
int command_list(int argc, char **argv);
int command_stat(int argc, char **argv);
int command_sweep(int argc, char **argv);
int command_report(int argc, char **argv);
int command_diff(int argc, char **argv);

/* Exit with the library's reason if @result is an error; else return it. */
int check(int result);

/* Exit if an allocation failed; else return it. */
void *allocated(void *pointer);

/*
 * getopt_long(), but it answers --help with @usage and refuses what is unknown.
 * @letters begins with "+:" or ":".
 */
int next_option(int argc, char **argv, const char *letters,
		const struct option *options, const char *usage);

/* The whole number in @text, which is the value of @option; or else exit. */
unsigned long number_for(const char *option, const char *text,
			 unsigned long least, unsigned long most);

bool asks_for_help(const char *argument);

/* For a command that takes no arguments but --help. */
void expect_no_arguments(int argc, char **argv, const char *usage);

#endif
