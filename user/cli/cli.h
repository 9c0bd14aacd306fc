/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_CLI_H
#define RAWPMU_CLI_H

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

/* Exit with the library's reason if @result is an error; else return it. */
int check(int result);

/* Exit if an allocation failed; else return it. */
void *allocated(void *pointer);

bool asks_for_help(const char *argument);

/* For a command that takes no arguments but --help. */
void expect_no_arguments(int argc, char **argv, const char *usage);

#endif
