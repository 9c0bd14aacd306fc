// SPDX-License-Identifier: LGPL-2.1-or-later
/* A formula's value, its status and its error. NaN stands for "no value". */

#include <math.h>
#include <stdlib.h>

#include <rawpmu.h>

#include "cli.h"
#include "metrics/tree.h"

#define NO_VALUE (RAWPMU_NOT_COUNTED | RAWPMU_NOT_SUPPORTED | FORMULA_UNDEFINED)
#define ROUNDING 1e-9

/* The relative error by which an estimate is judged if its own is not known. */
#define ASSUMED_ERROR 0.05

struct evaluation {
	const struct formula_value *inputs;
	size_t shifted; /* the input that is moved, to see the effect */
	double shift;
	unsigned int status;
};

static double evaluate(struct evaluation *evaluation, const struct node *node);

static double operate(char symbol, double a, double b)
{
	switch (symbol) {
	case '+':
		return a + b;
	case '-':
		return a - b;
	case '*':
		return a * b;
	case '/':
		return a / b;
	case '%':
		return fmod(a, b);
	case '<':
		return a < b;
	case '>':
		return a > b;
	case '&':
		return a && b;
	case '|':
		return a || b;
	default:
		return !a != !b;
	}
}

static double evaluate_call(struct evaluation *evaluation,
			    const struct node *call)
{
	const struct function *function = call->function;
	const struct node *argument;
	double *values, result = 0;
	size_t count = 0, i = 0;

	if (function->of_one)
		return function->of_one(evaluate(evaluation, call->child));
	for (argument = call->child; argument; argument = argument->sibling)
		count++;
	values = allocated(calloc(count ?: 1, sizeof(*values)));
	for (argument = call->child; argument; argument = argument->sibling) {
		values[i] = evaluate(evaluation, argument);
		result += 0 * values[i++];
	}
	if (!isnan(result))
		result = function->of_many ? function->of_many(values, count) :
					     NAN;
	free(values);
	return result;
}

static double evaluate_name(struct evaluation *evaluation, size_t name)
{
	const struct formula_value *input = &evaluation->inputs[name];

	evaluation->status |= input->status;
	if (input->status & NO_VALUE)
		return NAN;
	return input->value +
	       (name == evaluation->shifted ? evaluation->shift : 0);
}

static double evaluate_node(struct evaluation *evaluation,
			    const struct node *node)
{
	const struct node *first = node->child;
	double a, b;

	switch (node->kind) {
	case NODE_NUMBER:
		return node->number;
	case NODE_NAME:
		return evaluate_name(evaluation, node->name);
	case NODE_CALL:
		return evaluate_call(evaluation, node);
	case NODE_NEGATION:
		return 0 - evaluate(evaluation, first);
	case NODE_BINARY:
		a = evaluate(evaluation, first);
		b = evaluate(evaluation, first->sibling);
		return isnan(a) || isnan(b) ? NAN : operate(node->symbol, a, b);
	default:
		a = evaluate(evaluation, first->sibling);
		if (isnan(a))
			return NAN;
		return evaluate(evaluation,
				a ? first : first->sibling->sibling);
	}
}

/* An infinity would turn back into a number in 1 / (1 / 0). */
static double evaluate(struct evaluation *evaluation, const struct node *node)
{
	double value = evaluate_node(evaluation, node);

	return isfinite(value) ? value : NAN;
}

/*
 * Moving each input by its error, rather than adding errors up the tree, is
 * right for an input that appears twice, as in a / (a + b).
 */
static void add_error(struct formula_value *result,
		      const struct formula *formula,
		      const struct formula_value *inputs)
{
	bool is_known = true;
	double variance = 0;
	size_t i;

	for (i = 0; i < formula->nr_names; i++) {
		struct evaluation moved = { inputs, i, inputs[i].error };
		double effect;

		if (isnan(moved.shift))
			moved.shift = ASSUMED_ERROR * inputs[i].value;
		if (!moved.shift)
			continue;
		effect = evaluate(&moved, formula->root) - result->value;
		is_known &= !isnan(inputs[i].error) || effect == 0;
		variance += effect * effect;
	}
	result->error = is_known ? sqrt(variance) : NAN;
	if (variance != 0 && !(2 * sqrt(variance) < fabs(result->value)))
		result->status |= FORMULA_UNRELIABLE;
}

struct formula_value formula_evaluate(const struct formula *formula,
				      const struct formula_value *inputs,
				      double low, double high)
{
	struct evaluation evaluation = { inputs };
	struct formula_value result = { evaluate(&evaluation, formula->root) };
	double slack = ROUNDING * fmax(1, fabs(result.value));

	result.status = evaluation.status;
	if (isnan(result.value)) {
		if (!(result.status & NO_VALUE))
			result.status |= FORMULA_UNDEFINED;
		return result;
	}
	if (result.value < low - slack || result.value > high + slack)
		result.status |= FORMULA_OUT_OF_RANGE;
	add_error(&result, formula, inputs);
	return result;
}
