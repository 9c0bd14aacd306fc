// SPDX-License-Identifier: GPL-2.0
/* Values, statuses and errors of formulas. */

#include <math.h>
#include <stdio.h>

#include "metrics/expand.h"
#include "metrics/tree.h"
#include "unit.h"

/* @inputs are in the order in which the names appear. */
static struct formula_value within(double low, double high, const char *text,
				   const struct formula_value *inputs)
{
	char problem[FORMULA_PROBLEM_SIZE];
	struct formula *formula = formula_parse(text, problem);
	struct formula_value value;

	assert_non_null(formula);
	value = formula_evaluate(formula, inputs, low, high);
	formula_free(formula);
	return value;
}

#define value_of(text, ...)               \
	within(-INFINITY, INFINITY, text, \
	       (struct formula_value[]){ __VA_ARGS__ })

static void arithmetic(void **state)
{
	static const struct {
		const char *text;
		double value;
	} cases[] = {
		{ "1+2*3", 7 },
		{ "8-3-2", 3 },
		{ "8/4/2", 1 },
		{ "2*-(1+2)", -6 },
		{ "1.E-06*2e6+.5+0x10", 18.5 },
		{ "7%4", 3 },
		{ "1+1 > 1 & 0 | 1", 1 },
		{ "1 | 1 ^ 1", 1 },
		{ "1 if 0 else 2 if 0 else 3", 3 },
		{ "1 if 1 else 1/0", 1 },
		{ "max(1, min(5, 4), 2) + d_ratio(1, 4)", 4.25 },
		{ "median(9,1,2,3) + mean(1,2) + sum(1,2) + var(1,3)", 8 },
		{ "sqrt(abs(-16)) + floor(1.5) + pow(2, 3)", 13 },
	};
	size_t i;

	for (i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
		struct formula_value result = value_of(cases[i].text, {});

		assert_int_equal(result.status, 0);
		assert_true(fabs(result.value - cases[i].value) < 1e-12);
	}
}

static void names_of_every_dialect(void **state)
{
	char problem[FORMULA_PROBLEM_SIZE];
	struct formula *formula = formula_parse(
		"PMC3:EDGE=0x1-cpu@A.B\\,inv\\=1@*'L1-dcache-loads'/#n+PMC3:EDGE=0x1",
		problem);

	assert_int_equal(formula_nr_names(formula), 4);
	assert_string_equal(formula_name(formula, 0), "PMC3:EDGE=0x1");
	assert_string_equal(formula_name(formula, 1), "cpu@A.B,inv=1@");
	assert_string_equal(formula_name(formula, 2), "L1-dcache-loads");
	formula_free(formula);

	formula = formula_parse_likwid("2*3^2", problem);
	assert_true(formula_evaluate(formula, NULL, 0, 99).value == 18);
	formula_free(formula);
}

static void division_by_zero_has_no_value(void **state)
{
	static const char *const cases[] = { "1/a",	      "a/a",
					     "1/(1/a)",	      "min(1, 1/a)",
					     "d_ratio(1, a)", "1 if 1/a else 2",
					     "1/a > 1",	      "sqrt(a-1)" };
	size_t i;

	for (i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
		struct formula_value result = value_of(cases[i], { 0 });

		assert_int_equal(result.status, FORMULA_UNDEFINED);
		assert_true(isnan(result.value));
	}
}

static void statuses_of_the_inputs_carry_over(void **state)
{
	struct formula_value result = value_of("a/b", { 6, 0, RAWPMU_PARTIAL },
					       { 3, 0, RAWPMU_DISTURBED });

	assert_int_equal(result.status, RAWPMU_PARTIAL | RAWPMU_DISTURBED);
	assert_true(result.value == 2);

	result = value_of("a+0*b", { 6 }, { 0, 0, RAWPMU_NOT_COUNTED });
	assert_int_equal(result.status, RAWPMU_NOT_COUNTED);
	assert_true(isnan(result.value));
}

static void an_impossible_value_is_flagged_and_kept(void **state)
{
	struct formula_value result = within(0, 1, "1 - 632/100", NULL);

	assert_int_equal(result.status, FORMULA_OUT_OF_RANGE);
	assert_true(fabs(result.value + 5.32) < 1e-12);
	assert_int_equal(within(0, 1, "1.01", NULL).status,
			 FORMULA_OUT_OF_RANGE);
	assert_int_equal(within(0, 0.3, "0.1 + 0.2", NULL).status, 0);
}

static void a_small_difference_of_estimates_is_unreliable(void **state)
{
	struct formula_value result =
		value_of("a-b", { 1000, 30 }, { 1040, 40 });

	assert_int_equal(result.status, FORMULA_UNRELIABLE);
	assert_true(result.value == -40 && result.error == 50);

	result = value_of("a-b", { 1000, NAN }, { 1040, NAN });
	assert_int_equal(result.status, FORMULA_UNRELIABLE);
	assert_true(isnan(result.error));

	assert_int_equal(value_of("a/b", { 1000, 30 }, { 1040, 40 }).status, 0);
	assert_int_equal(value_of("a-b", { 1000 }, { 1000 }).status, 0);
	assert_true(value_of("a/a", { 1000, 300 }).error == 0);
}

static void expect_problem(const char *text, const char *words)
{
	char problem[FORMULA_PROBLEM_SIZE];

	assert_null(formula_parse(text, problem));
	assert_non_null(strstr(problem, words));
}

static void each_refusal_quotes_the_word(void **state)
{
	expect_problem("", "value at the end");
	expect_problem("(a+b", "missing ) at the end");
	expect_problem("a+*b", "value at '*b'");
	expect_problem("a PMC1", "operator at 'PMC1'");
	expect_problem("1,5*a", "operator at ',5*a'");
	expect_problem("1.2.3", "number at '1.2.3'");
	expect_problem("1e999", "number at '1e999'");
	expect_problem("sqr(a)", "function at 'sqr'");
	expect_problem("sqrt(a,b)", "arguments at 'sqrt'");
	expect_problem("a if b", "else");
	expect_problem("'a", "quoted name");
}

static void limits_are_refused_before_the_stack_runs_out(void **state)
{
	static const char *const cases[][2] = {
		{ "(", "100 levels" },
		{ "-", "100 levels" },
		{ "abs(", "100 levels" },
		{ "1 if 1 else ", "100 levels" },
		{ "1+", "1000 operations" },
		{ "                    ", "bytes" },
	};
	static char text[20000 * 20 + 1];
	size_t i, n;

	for (i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
		char *end = text;

		for (n = 0; n < 20000; n++)
			end = stpcpy(end, cases[i][0]);
		expect_problem(text, cases[i][1]);
	}
}

/* Write a formula with every parenthesis, and return its value. */
static double write_random(char **end, int depth)
{
	char symbol = "+-*/<?~"[random_below(7)];
	double a, b = 0, c = 0;

	if (!depth || !random_below(5)) {
		a = 1 + random_below(9);
		*end += sprintf(*end, "%.0f", a);
		return a;
	}
	*end = stpcpy(*end, symbol == '~' ? "(0 - -" : "(");
	a = write_random(end, depth - 1);
	if (symbol != '~') {
		*end += sprintf(*end, symbol == '?' ? " if " : "%c", symbol);
		b = write_random(end, depth - 1);
	}
	if (symbol == '?') {
		*end = stpcpy(*end, " else ");
		c = write_random(end, depth - 1);
	}
	*end = stpcpy(*end, ")");
	if (isnan(b) || (symbol == '/' && !b) || (symbol != '?' && isnan(a)))
		return NAN;
	return symbol == '+' ? a + b :
	       symbol == '-' ? a - b :
	       symbol == '*' ? a * b :
	       symbol == '/' ? a / b :
	       symbol == '<' ? a < b :
	       symbol == '?' ? (b ? a : c) :
			       a;
}

static void rewriting_keeps_the_value(void **state)
{
	struct catalog catalog = { pool_new() };
	int round;

	for (round = 0; round < 3000; round++) {
		char text[8192], *end = text;
		double wanted = write_random(&end, 5);
		const char *rewritten =
			expand(&catalog, DIALECT_OWN, text, NULL).formula;
		double got = value_of(rewritten, {}).value;

		assert_true(got == wanted || (isnan(got) && isnan(wanted)));
	}
	pool_free(catalog.pool);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(arithmetic),
		cmocka_unit_test(names_of_every_dialect),
		cmocka_unit_test(division_by_zero_has_no_value),
		cmocka_unit_test(statuses_of_the_inputs_carry_over),
		cmocka_unit_test(an_impossible_value_is_flagged_and_kept),
		cmocka_unit_test(a_small_difference_of_estimates_is_unreliable),
		cmocka_unit_test(each_refusal_quotes_the_word),
		cmocka_unit_test(limits_are_refused_before_the_stack_runs_out),
		cmocka_unit_test(rewriting_keeps_the_value),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
