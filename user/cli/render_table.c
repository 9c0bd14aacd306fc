// SPDX-License-Identifier: LGPL-2.1-or-later
/* A result for people to read. */

#include <inttypes.h>

#include "result.h"
#include "table.h"

#define CELL_SIZE 64

/* The same in every locale, so that a pasted table is never ambiguous. */
static int group_digits(char *cell, uint64_t number)
{
	int length;

	if (number < 1000)
		return snprintf(cell, CELL_SIZE, "%" PRIu64, number);
	length = group_digits(cell, number / 1000);
	return length + snprintf(cell + length, CELL_SIZE - length,
				 ",%03" PRIu64, number % 1000);
}

static void format_value(char *cell, const struct result_line *line)
{
	const char *placeholder = result_placeholder(line->count.status);
	uint64_t hundredths = (line->count.value + 5000) / 10000;
	int length;

	if (placeholder) {
		snprintf(cell, CELL_SIZE, "%s", placeholder);
	} else if (result_in_milliseconds(line)) {
		length = group_digits(cell, hundredths / 100);
		snprintf(cell + length, CELL_SIZE - length, ".%02" PRIu64,
			 hundredths % 100);
	} else {
		group_digits(cell, line->count.value);
	}
}

static void add_line(struct libscols_table *table,
		     const struct result_line *line)
{
	char cpu[CELL_SIZE] = "", value[CELL_SIZE], metric[CELL_SIZE] = "";
	unsigned int status = line->count.status | line->metric.status;
	char note[CELL_SIZE] = "";
	const char *cells[] = {
		cpu,
		value,
		result_in_milliseconds(line) ? "msec" : line->event->unit,
		line->event->name,
		metric,
		line->metric.unit ?: "",
		note,
	};

	snprintf(cpu, sizeof(cpu), "CPU%d", line->cpu);
	format_value(value, line);
	if (line->metric.unit)
		snprintf(metric, sizeof(metric), "%.*f", line->metric.decimals,
			 line->metric.value);
	if (status & RAWPMU_DISTURBED)
		snprintf(note, sizeof(note), "(disturbed)");
	else if (status & RAWPMU_PARTIAL)
		snprintf(note, sizeof(note), "(partial: %.2f%%)",
			 result_percentage(&line->count));
	table_add(table, line->cpu < 0 ? cells + 1 : cells);
}

static double seconds(const struct timeval *time)
{
	return (double)time->tv_sec + (double)time->tv_usec / 1e6;
}

void render_table(const struct result *result, FILE *stream)
{
	bool per_cpu = result->nr_lines && result->lines[0].cpu >= 0;
	struct libscols_table *table =
		table_new(per_cpu ? "lrllrll" : "rllrll");
	unsigned int status = 0;
	size_t i;

	for (i = 0; i < result->nr_lines; i++) {
		add_line(table, &result->lines[i]);
		status |= result->lines[i].count.status;
	}
	fprintf(stream, "\nCounts for %s:\n\n", result->subject);
	table_finish(table, stream);
	fprintf(stream, "\n  %.6f seconds elapsed",
		(double)result->duration / 1e9);
	if (result->usage)
		fprintf(stream, ", %.6f user, %.6f sys",
			seconds(&result->usage->ru_utime),
			seconds(&result->usage->ru_stime));
	fputs("\n\n", stream);
	if (status & RAWPMU_DISTURBED)
		fputs("Disturbed: something else wrote the counter's registers during the run.\n",
		      stream);
	if (status & RAWPMU_PARTIAL)
		fputs("Partial: only this share of the run is fully counted. A CPU was offline or lacks\n"
		      "the event, a program was setuid, or another session used --force.\n",
		      stream);
}
