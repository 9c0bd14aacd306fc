/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Arithmetic on counts. A formula needs no CPU and no module, so one that was
 * saved with a result evaluates anywhere.
 *
 *	formula = formula_parse("1e-6 * 'L1-dcache-loads' / seconds", problem);
 *	for (i = 0; i < formula_nr_names(formula); i++)
 *		inputs[i] = the value that is called formula_name(formula, i);
 *	value = formula_evaluate(formula, inputs, low, high);
 */
#ifndef RAWPMU_FORMULA_H
#define RAWPMU_FORMULA_H

#include <stddef.h>

#define FORMULA_SIZE_MAX (256 << 10)
#define FORMULA_NESTING_MAX 100 /* parentheses, calls and signs */
#define FORMULA_CHAIN_MAX 1000 /* operations that wait for one another */
#define FORMULA_NAMES_MAX 200
#define FORMULA_PROBLEM_SIZE 128

/* These continue enum rawpmu_status. */
enum formula_status {
	FORMULA_UNDEFINED = 1 << 16, /* "n/a", as after a division by zero */
	FORMULA_OUT_OF_RANGE = 1 << 17, /* impossible, but left as it is */
	FORMULA_UNRELIABLE = 1 << 18, /* within two errors of zero */
};

struct formula_value {
	double value;
	double error; /* one standard error: 0 if exact, NaN if not known */
	unsigned int status;
};

struct formula;

/* NULL if it is bad; @problem then says why, and quotes the word. */
struct formula *formula_parse(const char *text,
			      char problem[FORMULA_PROBLEM_SIZE]);
void formula_free(struct formula *formula);

/* The distinct names, unquoted, in the order in which they first appear. */
size_t formula_nr_names(const struct formula *formula);
const char *formula_name(const struct formula *formula, size_t index);

/*
 * @inputs has one value for each name. The result has the statuses of all that
 * it used, and their errors taken as independent. Its value is NaN if it is
 * undefined, or if one was not counted or not supported. @low and @high bound
 * what is possible, and may be infinite.
 */
struct formula_value formula_evaluate(const struct formula *formula,
				      const struct formula_value *inputs,
				      double low, double high);

#endif
