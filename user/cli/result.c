// SPDX-License-Identifier: LGPL-2.1-or-later
/* Gathering a session's counts, and the ratios that go beside them. */

#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "result.h"

static const struct ratio {
	const char *event;
	const char *per; /* NULL for wall time */
	double scale;
	int decimals;
	const char *unit;
} ratios[] = {
	{ "task-clock", NULL, 1, 3, "CPUs utilized" },
	{ "cycles", "task-clock", 1, 3, "GHz" },
	{ "instructions", "cycles", 1, 2, "insn per cycle" },
	{ "branch-misses", "branches", 100, 2, "% of all branches" },
	{ "cache-misses", "cache-references", 100, 2, "% of all cache refs" },
	{ "stalled-cycles-frontend", "cycles", 100, 2,
	  "% frontend cycles idle" },
	{ "stalled-cycles-backend", "cycles", 100, 2, "% backend cycles idle" },
};

const char *result_placeholder(unsigned int status)
{
	if (status & RAWPMU_NOT_SUPPORTED)
		return "<not supported>";
	if (status & (RAWPMU_NOT_COUNTED | RAWPMU_DISTURBED))
		return "<not counted>";
	return NULL;
}

static bool is(const struct rawpmu_event *event, const char *generic)
{
	return !strcmp(event->generic, generic);
}

bool result_in_milliseconds(const struct result_line *line)
{
	return is(line->event, "task-clock");
}

double result_percentage(const struct rawpmu_count *count)
{
	if (count->status & RAWPMU_PARTIAL && count->share > 0.9999)
		return 99.99;
	return count->status & RAWPMU_NOT_SUPPORTED ? 100 : 100 * count->share;
}

/* A ratio of counts from different modes, or times, would mislead. */
static const struct rawpmu_count *
find_divisor(const struct rawpmu_session *session,
	     const struct rawpmu_count *counts, const struct result_line *line,
	     const char *name)
{
	const struct rawpmu_event *event;
	size_t i;

	for (i = 0; (event = rawpmu_event(session, i)); i++)
		if (is(event, name) && event->modes == line->event->modes &&
		    counts[i].time == line->count.time)
			return &counts[i];
	return NULL;
}

static void derive(struct result_line *line,
		   const struct rawpmu_session *session,
		   const struct rawpmu_count *counts)
{
	struct rawpmu_count wall = { .value = rawpmu_duration(session) };
	const struct ratio *ratio;

	for (ratio = ratios; ratio < ratios + ARRAY_SIZE(ratios); ratio++) {
		const struct rawpmu_count *per = &wall;

		if (!is(line->event, ratio->event))
			continue;
		if (ratio->per)
			per = find_divisor(session, counts, line, ratio->per);
		if (!per || !per->value ||
		    result_placeholder(line->count.status | per->status))
			return;
		line->metric = (struct metric){
			.unit = ratio->unit,
			.value = ratio->scale * (double)line->count.value /
				 (double)per->value,
			.decimals = ratio->decimals,
			.status = line->count.status | per->status,
		};
	}
}

/* Wall time is no one CPU's, and a CPU that stayed offline has no line. */
static bool deserves_line(const struct result_line *line, size_t row)
{
	if (is(line->event, "duration_time"))
		return row == 0;
	return line->cpu < 0 || line->count.status != RAWPMU_NOT_COUNTED;
}

void result_collect(struct result *result, struct rawpmu_session *session,
		    bool per_cpu)
{
	size_t nr_rows = per_cpu ? rawpmu_nr_cpus(session) : 1;
	size_t nr_events = rawpmu_nr_events(session), event, row;
	struct rawpmu_count *counts;

	counts = allocated(calloc(nr_rows * nr_events, sizeof(*counts)));
	result->lines =
		allocated(calloc(nr_rows * nr_events, sizeof(*result->lines)));
	check(per_cpu ? rawpmu_read_cpus(session, counts) :
			rawpmu_read(session, counts));
	result->duration = rawpmu_duration(session);
	for (event = 0; event < nr_events; event++) {
		for (row = 0; row < nr_rows; row++) {
			struct result_line line = {
				.cpu = per_cpu ? rawpmu_cpu(session, row) : -1,
				.event = rawpmu_event(session, event),
				.count = counts[row * nr_events + event],
			};

			derive(&line, session, counts + row * nr_events);
			if (deserves_line(&line, row))
				result->lines[result->nr_lines++] = line;
		}
	}
	free(counts);
}

void result_free(struct result *result)
{
	free(result->lines);
}
