// SPDX-License-Identifier: LGPL-2.1-or-later
/* The parameters of a sweep. */

#include <ctype.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "parameters.h"

#define DIGITS "0123456789"
#define BLANKS " \t\r\n"

static void refuse_size(void)
{
	errx(EXIT_REFUSED, "a sweep has at most %d steps", RESULT_STEPS_MAX);
}

static void add_value(struct texts *values, const char *name, const char *value)
{
	size_t i;

	if (values->count == RESULT_STEPS_MAX)
		refuse_size();
	for (i = 0; i < values->count; i++)
		if (!strcmp(values->items[i], value))
			errx(EXIT_REFUSED,
			     "--param %s has the value '%s' twice; to repeat runs, use -r",
			     name, value);
	values->items[values->count++] = value;
}

/* FIRST..LAST, of whole numbers. Returns false if it is anything else. */
static bool add_range(struct pool *pool, struct texts *values, const char *name,
		      const char *item)
{
	size_t length = strspn(item, DIGITS);
	unsigned long long first, last;
	const char *second;

	if (!length || length > 18 || strncmp(item + length, "..", 2) != 0)
		return false;
	second = item + length + 2;
	length = strspn(second, DIGITS);
	if (!length || length > 18 || second[length])
		return false;
	first = strtoull(item, NULL, 10);
	last = strtoull(second, NULL, 10);
	if (last < first)
		errx(EXIT_REFUSED, "--param %s: the range '%s' runs backwards",
		     name, item);
	for (; first <= last; first++)
		add_value(values, name, pool_printf(pool, "%llu", first));
	return true;
}

static char *trim(char *text)
{
	char *end = text + strlen(text);

	while (end > text && strchr(BLANKS, end[-1]))
		*--end = 0;
	return text + strspn(text, BLANKS);
}

static bool is_name(const char *text)
{
	const char *at = text;

	while (isalnum((unsigned char)*at) || *at == '_' || *at == '-')
		at++;
	return at > text && !*at;
}

static void add_parameter(struct pool *pool, struct grid *grid,
			  const char *text)
{
	struct texts *values = &grid->values[grid->nr_parameters];
	char *rest = pool_copy(pool, text), *name = trim(strsep(&rest, "="));
	size_t i;

	if (!rest || !is_name(name))
		errx(EXIT_REFUSED,
		     "--param takes NAME=VALUE,VALUE..., such as n=1,8,16, not '%s'",
		     text);
	for (i = 0; i < grid->nr_parameters; i++)
		if (!strcmp(grid->names[i], name))
			errx(EXIT_REFUSED, "--param %s is given twice", name);
	values->items =
		pool_array(pool, RESULT_STEPS_MAX, sizeof(*values->items));
	while (rest) {
		const char *item = trim(strsep(&rest, ","));

		if (!*item)
			errx(EXIT_REFUSED, "--param '%s' has an empty value",
			     text);
		if (!add_range(pool, values, name, item))
			add_value(values, name, item);
	}
	grid->names[grid->nr_parameters++] = name;
	grid->nr_steps *= values->count;
	if (grid->nr_steps > RESULT_STEPS_MAX)
		refuse_size();
}

/* Else every step would measure the same thing under another label. */
static void check_used(struct pool *pool, const struct request *request,
		       const char *name)
{
	const char *placeholder = pool_printf(pool, "{%s}", name);
	char **word;

	for (word = request->program; *word; word++)
		if (strstr(*word, placeholder))
			return;
	if (!request->pin || !strstr(request->pin, placeholder))
		errx(EXIT_REFUSED,
		     "%s appears neither in the command nor in --pin; put it where the value belongs",
		     placeholder);
}

struct grid grid_parse(struct pool *pool, const struct request *request)
{
	size_t i, count = request->parameters.count;
	struct grid grid = {
		.names = pool_array(pool, count, sizeof(*grid.names)),
		.values = pool_array(pool, count, sizeof(*grid.values)),
		.nr_steps = 1,
	};

	if (!count || count > RESULT_PARAMETERS_MAX)
		errx(EXIT_REFUSED,
		     "a sweep needs 1 to %d parameters, such as --param n=1,8,16",
		     RESULT_PARAMETERS_MAX);
	for (i = 0; i < count; i++) {
		add_parameter(pool, &grid, request->parameters.items[i]);
		check_used(pool, request, grid.names[i]);
	}
	return grid;
}

/* The parameter whose placeholder @text begins with, or -1. */
static int parameter_at(const struct grid *grid, const char *text)
{
	size_t i;

	for (i = 0; *text == '{' && i < grid->nr_parameters; i++) {
		size_t length = strlen(grid->names[i]);

		if (!strncmp(text + 1, grid->names[i], length) &&
		    text[length + 1] == '}')
			return (int)i;
	}
	return -1;
}

char *grid_expand(struct pool *pool, const struct grid *grid,
		  const struct step *step, const char *text)
{
	char *expanded, *copy;
	size_t size;
	FILE *stream = allocated(open_memstream(&expanded, &size));

	while (*text) {
		int parameter = parameter_at(grid, text);

		if (parameter < 0) {
			fputc(*text++, stream);
			continue;
		}
		fputs(step->values[parameter], stream);
		text += strlen(grid->names[parameter]) + 2;
	}
	if (fclose(stream))
		allocated(NULL);
	copy = pool_copy(pool, expanded);
	free(expanded);
	return copy;
}

struct step grid_step(struct pool *pool, const struct grid *grid,
		      char **program, size_t index)
{
	struct step step = { .values = pool_array(pool, grid->nr_parameters,
						  sizeof(*step.values)) };
	size_t i, nr_words = 0;

	for (i = 0; i < grid->nr_parameters; i++) {
		const struct texts *values = &grid->values[i];

		step.values[i] = values->items[index % values->count];
		index /= values->count;
	}
	while (program[nr_words])
		nr_words++;
	step.command = pool_array(pool, nr_words + 1, sizeof(*step.command));
	for (i = 0; i < nr_words; i++)
		step.command[i] = grid_expand(pool, grid, &step, program[i]);
	return step;
}
