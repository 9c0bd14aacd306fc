// SPDX-License-Identifier: LGPL-2.1-or-later
/* A sweep as a gnuplot script: a small chart for each event and metric. */

#include <math.h>
#include <string.h>

#include "cell.h"
#include "render.h"
#include "result/series.h"
#include "text.h"

#define PANEL_WIDTH 400
#define PANEL_HEIGHT 280

struct plot {
	struct page page;
	const struct result *result;
	struct sweep sweep;
};

/* In octal, nothing can end the string or start a command. */
static const char *quoted(struct pool *pool, const char *raw)
{
	const char *text = text_printable(pool, raw);
	char *string = pool_array(pool, strlen(text) + 1, sizeof("\\0000"));
	char *end = string;

	*end++ = '"';
	for (; *text; text++) {
		if (strchr("\"'`\\@$#;", *text))
			end += sprintf(end, "\\0%03o", *text);
		else
			*end++ = *text;
	}
	*end = '"';
	return string;
}

static long double value_of(const struct quantity *quantity,
			    const struct figure *figure)
{
	return in_milliseconds(quantity) ? figure->value / 1e6 : figure->value;
}

static double x_of(const struct plot *plot, const struct series *series,
		   const struct point *point)
{
	return plot->sweep.has_units ? point->units :
				       (double)(point - series->points);
}

static bool is_drawn(const struct point *point, size_t index)
{
	return !point->failed && status_has_value(point->figures[index].status);
}

/* Columns: x, the value, its noise, and the value if it were in proportion. */
static size_t put_data(const struct plot *plot, size_t index, size_t number,
		       unsigned int *status)
{
	const struct series *series = &plot->sweep.series[number];
	struct quantity quantity = quantity_at(plot->result, index);
	FILE *stream = plot->page.stream;
	const struct point *base = NULL;
	size_t i, count = 0;

	fprintf(stream, "$series%zu << END\n", number);
	for (i = 0; i < series->nr_points; i++) {
		const struct point *point = &series->points[i];
		const struct figure *figure = &point->figures[index];
		struct figure noise = { .value =
						fmax(figure_noise(figure), 0) };

		if (!is_drawn(point, index))
			continue;
		base = base ?: point;
		fprintf(stream, "%.12g %.12Lg %.12Lg %.12Lg\n",
			x_of(plot, series, point), value_of(&quantity, figure),
			value_of(&quantity, &noise),
			value_of(&quantity, &base->figures[index]) *
				(plot->sweep.has_units ?
					 point->units / base->units :
					 1));
		*status |= figure->status;
		count++;
	}
	fputs("END\n", stream);
	return count;
}

static void put_curves(const struct plot *plot, size_t number, bool is_event)
{
	const struct series *series = &plot->sweep.series[number];
	FILE *stream = plot->page.stream;

	if (is_event && plot->sweep.has_units)
		fprintf(stream,
			"$series%zu using 1:4 with lines dt 2 lc 'gray50' notitle, ",
			number);
	fprintf(stream,
		"$series%zu using 1:2:3 with yerrorlines lt %zu lw 1.5 pt 7 ps 0.5 title %s",
		number, number + 1, quoted(plot->page.pool, series->label));
}

/* From 0, so that equal values look equal; and never an empty range. */
static void put_range(const struct plot *plot, size_t index)
{
	const struct point *points = plot->sweep.series->points;
	bool positive = false, negative = false;
	size_t i;

	for (i = 0; i < plot->result->nr_steps; i++) {
		if (!is_drawn(&points[i], index))
			continue;
		positive |= points[i].figures[index].value > 0;
		negative |= points[i].figures[index].value < 0;
	}
	fprintf(plot->page.stream, "set yrange [%s:%s]\n", negative ? "*" : "0",
		positive ? "*" :
		negative ? "0" :
			   "1");
}

static void put_panel(const struct plot *plot, size_t index)
{
	struct quantity quantity = quantity_at(plot->result, index);
	struct pool *pool = plot->page.pool;
	size_t i, count = plot->sweep.nr_series;
	bool *has_data = pool_array(pool, count, sizeof(bool)), any = false;
	const char *title = cell_heading(&plot->page, &quantity);
	FILE *stream = plot->page.stream;
	unsigned int status = 0;

	for (i = 0; i < count; i++) {
		has_data[i] = put_data(plot, index, i, &status);
		any |= has_data[i];
	}
	if (status || !any)
		title = pool_printf(pool, "%s (%s)", title,
				    any ? cell_status(pool, status) :
					  "no value");
	put_range(plot, index);
	fprintf(stream, "set title %s noenhanced\nplot %s", quoted(pool, title),
		any ? "" : "-1 notitle");
	for (i = 0, any = false; i < count; i++) {
		if (!has_data[i])
			continue;
		fputs(any ? ", \\\n\t" : "", stream);
		put_curves(plot, i, quantity.event);
		any = true;
	}
	fputc('\n', stream);
}

static void put_x_axis(const struct plot *plot)
{
	const struct series *series = plot->sweep.series;
	FILE *stream = plot->page.stream;
	double most = 0;
	size_t i;

	fprintf(stream, "set xlabel %s noenhanced\n",
		quoted(plot->page.pool, plot->result->parameters[0]));
	if (plot->sweep.has_units) {
		for (i = 0; i < plot->result->nr_steps; i++)
			most = fmax(most, series->points[i].units);
		fprintf(stream, "set xrange [0:%.12g]\n", 1.05 * most);
		return;
	}
	fprintf(stream, "set xrange [-0.5:%zu.5]\nset xtics noenhanced (",
		series->nr_points - 1);
	for (i = 0; i < series->nr_points; i++) {
		const char *value = series->points[i].step->values[0],
			   *label = "";

		/* A tic's label is a format. */
		for (; *value; value++)
			label = pool_printf(plot->page.pool, "%s%c%s", label,
					    *value, *value == '%' ? "%" : "");
		fprintf(stream, "%s%s %zu", i ? ", " : "",
			quoted(plot->page.pool, label), i);
	}
	fputs(")\n", stream);
}

void render_plot(FILE *stream, const struct result *result)
{
	struct pool *pool = pool_new();
	struct plot plot = { { stream, FORMAT_TABLE, .pool = pool },
			     result,
			     sweep_summarize(pool, result) };
	size_t i, nr_panels = 0, nr_columns, nr_rows;

	for (i = 0; i < nr_quantities(result); i++)
		nr_panels += !quantity_at(result, i).is_repeat;
	nr_columns = nr_panels > 4 ? 3 : 2;
	nr_rows = (nr_panels + nr_columns - 1) / nr_columns;
	fprintf(stream,
		"set encoding utf8\n"
		"set terminal svg size %zu,%zu noenhanced font 'sans,12' background 'white'\n"
		"set grid lc 'gray85'\nset border 3\nset tics nomirror\n"
		"set key top left Left reverse noenhanced\nset format y '%%.4g'\n",
		nr_columns * PANEL_WIDTH, nr_rows * PANEL_HEIGHT + 40);
	put_x_axis(&plot);
	fprintf(stream, "set multiplot layout %zu,%zu title %s noenhanced\n",
		nr_rows, nr_columns,
		quoted(pool,
		       pool_printf(pool, "%s%s", result_subject(pool, result),
				   plot.sweep.has_units ?
					   " (dashed: in proportion)" :
					   "")));
	for (i = 0; i < nr_quantities(result); i++)
		if (!quantity_at(result, i).is_repeat)
			put_panel(&plot, i);
	fputs("unset multiplot\n", stream);
	pool_free(pool);
}
