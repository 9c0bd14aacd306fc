/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_RESULT_H
#define RAWPMU_RESULT_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/resource.h>

#include <rawpmu.h>

/* One count, with what follows from it. */
struct result_line {
	int cpu; /* -1 for a total */
	const struct rawpmu_event *event;
	struct rawpmu_count count;
	struct metric {
		const char *unit; /* NULL if there is no metric */
		double value;
		int decimals;
		unsigned int status;
	} metric;
};

/* Everything that a measurement found; renderers need nothing else. */
struct result {
	const char *subject;
	struct result_line *lines;
	size_t nr_lines;
	uint64_t duration;
	const struct rusage *usage; /* the program's, if one was measured */
};

/* The result points into the session, so free it first. */
void result_collect(struct result *result, struct rawpmu_session *session,
		    bool per_cpu);
void result_free(struct result *result);

/* What stands in for a value that has none worth showing, or NULL. */
const char *result_placeholder(unsigned int status);

/* Perf shows the clocks in milliseconds, but not duration_time. */
bool result_in_milliseconds(const struct result_line *line);

/* Never rounded up to 100 for a partial count. */
double result_percentage(const struct rawpmu_count *count);

void render_table(const struct result *result, FILE *stream);
void render_csv(const struct result *result, FILE *stream,
		const char *separator);

#endif
