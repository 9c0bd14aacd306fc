/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Files that users write. Each of these exits if it fails. */
#ifndef RAWPMU_INPUT_H
#define RAWPMU_INPUT_H

#include <glob.h>
#include <stddef.h>

/* A whole file or pipe, less any byte order mark, for free(). */
char *input_read(const char *path, size_t size_max);

int input_line_number(const char *text, const char *position);

/* The sorted matches within a folder, for globfree(). */
glob_t input_glob(const char *folder, const char *pattern);

#endif
