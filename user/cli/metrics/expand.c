// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * Names give way to their definitions, and a choice that depends on no count to
 * its outcome, so that no event is counted for a branch that is never taken.
 */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "metrics/expand.h"
#include "metrics/topology.h"
#include "metrics/tree.h"

#define STEPS_MAX 200000
#define UNAVAILABLE "-"

struct expander {
	struct catalog *catalog;
	const struct binding *bindings;
	char *text;
	size_t length;
	unsigned int depth;
	unsigned int steps;
	const char *problem;
};

/* The formula whose nodes are being written. */
struct source {
	struct expander *out;
	const struct formula *formula;
	enum dialect dialect;
};

#define refuse(out, ...) \
	((out)->problem = pool_printf((out)->catalog->pool, __VA_ARGS__), false)

/* These write a value that binds at least as tightly as @context. */
static bool put_node(const struct source *source, const struct node *node,
		     enum precedence context);
static bool put_formula(struct expander *out, enum dialect dialect,
			const char *text, enum precedence context);

static bool put_bytes(struct expander *out, const char *text, size_t length)
{
	if (out->length + length > FORMULA_SIZE_MAX)
		return refuse(out, "its definitions come to more than %d bytes",
			      FORMULA_SIZE_MAX);
	*(char *)mempcpy(out->text + out->length, text, length) = '\0';
	out->length += length;
	return true;
}

static bool put(struct expander *out, const char *text)
{
	return put_bytes(out, text, strlen(text));
}

const char *event_text(const struct catalog *catalog, const char *name)
{
	char *text = pool_copy(catalog->pool, name), *at;
	int length = (int)strcspn(name, ":");
	struct rawpmu_encoding *encodings;
	bool on_core;

	while ((at = strchr(text, '@')))
		*at = '/';
	if (!catalog->pmu)
		return text;
	if (!strncmp(text, "cpu/", 4))
		return pool_printf(catalog->pool, "%s%s", catalog->pmu,
				   text + 3);
	if (strchr(text, '/') || !rawpmu_machine_has(catalog->machine, text))
		return text;
	check(rawpmu_machine_encode(catalog->machine, text, &encodings));
	on_core = encodings->takes_modes;
	free(encodings);
	return on_core ? pool_printf(catalog->pool, "%s/%.*s/%s", catalog->pmu,
				     length, text, text + length) :
			 text;
}

static bool put_event(struct expander *out, const char *name)
{
	const char *text = event_text(out->catalog, name);
	const char *quote = is_plain_name(text) ? "" : "'";

	if (strchr(text, '\'') ||
	    !rawpmu_machine_has(out->catalog->machine, text))
		return refuse(out,
			      "it needs %.120s, which cannot be counted here",
			      text);
	return put(out, quote) && put(out, text) && put(out, quote);
}

static struct row *find_unused(struct row *row, const char *prefix,
			       const char *name)
{
	while ((row = row_find(row, prefix, name)) && row->in_use)
		row++;
	return row;
}

static bool put_row(struct expander *out, struct row *row, enum dialect dialect,
		    enum precedence context)
{
	bool done;

	row->in_use = true;
	done = put_formula(
		out, dialect,
		row->field[dialect == DIALECT_PERF ? PERF_FORMULA : 0],
		context);
	row->in_use = false;
	return done;
}

/* Of the rows with this one's key, the first that can be counted. */
static bool put_first_row(struct expander *out, struct row *row,
			  enum precedence context)
{
	const char *key = row->key, *problem = NULL;
	size_t start = out->length;

	for (; row && strcmp(row->field[0], UNAVAILABLE) != 0;
	     row = find_unused(row + 1, "", key)) {
		out->length = start;
		if (put_row(out, row, DIALECT_OWN, context))
			return true;
		problem = problem ?: out->problem;
	}
	return refuse(out, "%s", problem ?: "this CPU has no event for it");
}

static const struct binding *find_binding(const struct binding *bindings,
					  const char *name)
{
	const struct binding *binding;

	for (binding = bindings; binding->name; binding++)
		if (!strcasecmp(binding->name, name))
			return binding;
	/* The options may be left off, as no counter is listed twice. */
	for (binding = bindings; binding->name; binding++)
		if (!strncasecmp(binding->name, name, strlen(name)) &&
		    binding->name[strlen(name)] == ':')
			return binding;
	return NULL;
}

static bool put_counter(struct expander *out, const char *name,
			enum precedence context)
{
	const struct binding *binding = find_binding(out->bindings, name);

	if (!binding)
		return refuse(out, "'%.64s' is not in the EVENTSET", name);
	if (binding->problem)
		return refuse(out, "%s", binding->problem);
	return put_formula(out, DIALECT_OWN, binding->formula, context);
}

static bool put_name(struct expander *out, enum dialect dialect,
		     const char *name, enum precedence context)
{
	static const char *const prefixes[] = { "", "perf:", "likwid:" };
	struct catalog *catalog = out->catalog;
	struct row *row = NULL;
	int constant;

	if (dialect == DIALECT_PERF)
		row = find_unused(catalog_rows(catalog, ROWS_PERF), "", name);
	if (row)
		return put_row(out, row, DIALECT_PERF, context);
	row = find_unused(catalog_rows(catalog, ROWS_FORMULAS),
			  prefixes[dialect], name);
	if (row)
		return put_first_row(out, row, context);
	if (dialect == DIALECT_LIKWID)
		return put_counter(out, name, context);
	if (*name != '#')
		return put_event(out, name);
	constant = topology_constant(name);
	if (constant < 0)
		return refuse(out, "%.64s is not known for this CPU", name);
	return put(out, pool_printf(catalog->pool, "%d", constant));
}

/* Perf's questions about the machine. */
static bool put_answer(const struct source *source, const struct node *call)
{
	const struct node *argument = call->child;
	const char *function = call->function->name;
	struct expander *out = source->out;
	struct catalog *catalog = out->catalog;

	if (argument->kind == NODE_NUMBER)
		return put_name(out, DIALECT_PERF,
				pool_printf(catalog->pool, "#%s:%.*s", function,
					    argument->length,
					    argument->spelling),
				PRECEDENCE_ATOM);
	if (argument->kind != NODE_NAME || strcmp(function, "has_event") != 0)
		return refuse(out, "%s() is about units outside the cores",
			      function);
	return put(out,
		   rawpmu_machine_has(
			   catalog->machine,
			   event_text(catalog,
				      source->formula->names[argument->name])) ?
			   "1" :
			   "0");
}

static bool put_call(const struct source *source, const struct node *call)
{
	struct expander *out = source->out;
	const struct node *argument;

	if (!call->function->of_one && !call->function->of_many)
		return put_answer(source, call);
	if (!put(out, call->function->name) || !put(out, "("))
		return false;
	for (argument = call->child; argument; argument = argument->sibling)
		if (!put_node(source, argument, PRECEDENCE_CHOICE) ||
		    !put(out, argument->sibling ? ", " : ")"))
			return false;
	return true;
}

static bool put_binary(const struct source *source, const struct node *node,
		       enum precedence context)
{
	enum precedence level = precedence_of(node->symbol);
	const char spaced[] = { ' ', node->symbol, ' ', '\0' };
	struct expander *out = source->out;

	return put(out, level < context ? "(" : "") &&
	       put_node(source, node->child, level) && put(out, spaced) &&
	       put_node(source, node->child->sibling, level + 1) &&
	       put(out, level < context ? ")" : "");
}

/* NaN if it depends on a count. */
static double constant_value(const char *text)
{
	char problem[FORMULA_PROBLEM_SIZE];
	struct formula *formula = formula_parse(text, problem);
	double value = NAN;

	if (formula && !formula->nr_names)
		value = formula_evaluate(formula, NULL, -INFINITY, INFINITY)
				.value;
	formula_free(formula);
	return value;
}

static bool put_choice(const struct source *source, const struct node *node,
		       enum precedence context)
{
	const struct node *first = node->child, *test = first->sibling;
	struct expander *out = source->out;
	size_t start = out->length;
	double outcome;

	if (!put_node(source, test, PRECEDENCE_OR))
		return false;
	outcome = constant_value(out->text + start);
	out->length = start;
	if (!isnan(outcome))
		return put_node(source, outcome ? first : test->sibling,
				context);
	return put(out, "(") && put_node(source, first, PRECEDENCE_OR) &&
	       put(out, " if ") && put_node(source, test, PRECEDENCE_OR) &&
	       put(out, " else ") &&
	       put_node(source, test->sibling, PRECEDENCE_CHOICE) &&
	       put(out, ")");
}

static bool put_by_kind(const struct source *source, const struct node *node,
			enum precedence context)
{
	struct expander *out = source->out;

	switch (node->kind) {
	case NODE_NUMBER:
		return put_bytes(out, node->spelling, node->length);
	case NODE_NAME:
		return put_name(out, source->dialect,
				source->formula->names[node->name], context);
	case NODE_CALL:
		return put_call(source, node);
	case NODE_NEGATION:
		return put(out, "-") &&
		       put_node(source, node->child, PRECEDENCE_ATOM);
	case NODE_BINARY:
		return put_binary(source, node, context);
	default:
		return put_choice(source, node, context);
	}
}

static bool put_node(const struct source *source, const struct node *node,
		     enum precedence context)
{
	struct expander *out = source->out;
	bool done;

	if (out->depth > FORMULA_CHAIN_MAX || ++out->steps > STEPS_MAX)
		return refuse(out, "its definitions nest too deeply");
	out->depth++;
	done = put_by_kind(source, node, context);
	out->depth--;
	return done;
}

static bool put_formula(struct expander *out, enum dialect dialect,
			const char *text, enum precedence context)
{
	char problem[FORMULA_PROBLEM_SIZE];
	struct formula *formula = dialect == DIALECT_LIKWID ?
					  formula_parse_likwid(text, problem) :
					  formula_parse(text, problem);
	bool done;

	if (!formula)
		return refuse(out, "%s", problem);
	done = put_node(&(struct source){ out, formula, dialect },
			formula->root, context);
	formula_free(formula);
	return done;
}

struct expansion expand(struct catalog *catalog, enum dialect dialect,
			const char *text, const struct binding *bindings)
{
	static char buffer[FORMULA_SIZE_MAX + 1];
	struct expander out = { catalog, bindings, buffer };

	if (!put_formula(&out, dialect, text, PRECEDENCE_CHOICE))
		return (struct expansion){ .problem = out.problem };
	return (struct expansion){ pool_copy(catalog->pool, buffer) };
}
