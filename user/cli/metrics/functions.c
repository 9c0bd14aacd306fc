// SPDX-License-Identifier: LGPL-2.1-or-later
/* The functions of perf's formulas and of LIKWID's. No argument is NaN. */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "metrics/tree.h"

static int compare(const void *left, const void *right)
{
	double a = *(const double *)left, b = *(const double *)right;

	return (a > b) - (a < b);
}

static double *sorted(double *values, size_t count)
{
	qsort(values, count, sizeof(*values), compare);
	return values;
}

static double least(double *values, size_t count)
{
	return sorted(values, count)[0];
}

static double greatest(double *values, size_t count)
{
	return sorted(values, count)[count - 1];
}

static double median(double *values, size_t count)
{
	sorted(values, count);
	return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static double sum(double *values, size_t count)
{
	double total = 0;

	while (count--)
		total += values[count];
	return total;
}

static double mean(double *values, size_t count)
{
	return sum(values, count) / (double)count;
}

static double variance(double *values, size_t count)
{
	double centre = mean(values, count);
	size_t i;

	for (i = 0; i < count; i++)
		values[i] = (values[i] - centre) * (values[i] - centre);
	return mean(values, count);
}

/* Perf's gives 0 for a division by zero, which would pass for a measurement. */
static double ratio(double *values, size_t count)
{
	return values[0] / values[1];
}

static double power(double *values, size_t count)
{
	return pow(values[0], values[1]);
}

/* clang-format off */
static const struct function functions[] = {
	{ "abs", 1, fabs }, { "ceil", 1, ceil }, { "floor", 1, floor },
	{ "sqrt", 1, sqrt }, { "cbrt", 1, cbrt },
	{ "exp", 1, exp }, { "log", 1, log },
	{ "sin", 1, sin }, { "cos", 1, cos }, { "tan", 1, tan },
	{ "asin", 1, asin }, { "acos", 1, acos }, { "atan", 1, atan },
	{ "min", 0, NULL, least }, { "max", 0, NULL, greatest },
	{ "sum", 0, NULL, sum }, { "mean", 0, NULL, mean },
	{ "avg", 0, NULL, mean }, { "median", 0, NULL, median },
	{ "var", 0, NULL, variance },
	{ "d_ratio", 2, NULL, ratio }, { "pow", 2, NULL, power },
	{ "has_event", 1 }, { "source_count", 1 }, { "strcmp_cpuid_str", 1 },
};
/* clang-format on */

const struct function *function_named(const char *name)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(functions); i++)
		if (!strcmp(functions[i].name, name))
			return &functions[i];
	return NULL;
}
