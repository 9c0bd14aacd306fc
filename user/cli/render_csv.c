// SPDX-License-Identifier: LGPL-2.1-or-later
/* perf stat's CSV: [CPU,]value,unit,event,time,percentage,metric,its unit */

#include <inttypes.h>

#include "result.h"

static void render_line(const struct result_line *line, FILE *stream,
			const char *separator)
{
	const char *placeholder = result_placeholder(line->count.status);
	bool milliseconds = result_in_milliseconds(line);
	const struct metric *metric = &line->metric;

	if (line->cpu >= 0)
		fprintf(stream, "CPU%d%s", line->cpu, separator);
	if (placeholder)
		fputs(placeholder, stream);
	else if (milliseconds)
		fprintf(stream, "%.2f", (double)line->count.value / 1e6);
	else
		fprintf(stream, "%" PRIu64, line->count.value);
	fprintf(stream, "%s%s%s%s%s%" PRIu64 "%s%.2f%s", separator,
		milliseconds ? "msec" : line->event->unit, separator,
		line->event->name, separator, line->count.time, separator,
		result_percentage(&line->count), separator);
	if (metric->unit)
		fprintf(stream, "%.*f", metric->decimals, metric->value);
	fprintf(stream, "%s%s\n", separator, metric->unit ?: "");
}

void render_csv(const struct result *result, FILE *stream,
		const char *separator)
{
	size_t i;

	for (i = 0; i < result->nr_lines; i++)
		render_line(&result->lines[i], stream, separator);
}
