/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_OUTPUT_H
#define RAWPMU_OUTPUT_H

#include <getopt.h>

#include "render/page.h"

#define OUTPUT_USAGE                                                                          \
	"  -o, --output FILE          write to FILE; .json, .csv and .md choose the format\n" \
	"      --format FORMAT        table, csv, long, markdown or json\n"

/* The options that say how to report, and where. */
struct output_request {
	const char *path;
	const char *format;
	const char *separator;
	bool perf_json;
	bool append;
};

/* Returns whether @option was one of -o, -x, -j, --format and --append. */
enum { OPTION_FORMAT = 256, OPTION_APPEND, OPTION_OWN };
bool output_take_option(struct output_request *request, int option);

/* A report on its way to a file or stream. Nothing leaves until it is whole. */
struct output {
	struct page page;
	const char *path; /* of a file to replace; else fd is open */
	const char *name;
	int fd;
	char *text;
	size_t size;
};

/* Exits if the request is unsound or its file cannot be written. */
void output_open(struct output *output, const struct output_request *request,
		 int default_fd);

/* Start a report on output->page. */
void output_begin(struct output *output);

/*
 * Deliver it, or say why not and return false. With @keep_earlier, a file that
 * it replaces stays as FILE.old.
 */
bool output_commit(struct output *output, bool keep_earlier);

/* Begin, render and commit. If that fails, the table goes to standard error. */
bool output_result(struct output *output, const struct result *result);

void output_close(struct output *output);

/* Whether both would write the same file. */
bool output_is_file(const struct output *output, const char *path);

#endif
