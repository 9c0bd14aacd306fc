/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A formula, as the parser leaves it. */
#ifndef RAWPMU_TREE_H
#define RAWPMU_TREE_H

#include <stdbool.h>

#include "metrics/formula.h"

enum node_kind {
	NODE_NUMBER,
	NODE_NAME,
	NODE_CALL,
	NODE_NEGATION,
	NODE_BINARY,
	NODE_CHOICE, /* the first child if the second, else the third */
};

/* From the loosest. */
enum precedence {
	PRECEDENCE_CHOICE,
	PRECEDENCE_OR,
	PRECEDENCE_XOR,
	PRECEDENCE_AND,
	PRECEDENCE_COMPARISON,
	PRECEDENCE_SUM,
	PRECEDENCE_PRODUCT,
	PRECEDENCE_ATOM,
};

/* One with no way to compute it is resolved before counting begins. */
struct function {
	const char *name;
	size_t nr_arguments; /* 0 for any number */
	double (*of_one)(double value);
	double (*of_many)(double *values, size_t count);
};

struct node {
	enum node_kind kind;
	char symbol; /* of a binary operation */
	unsigned int height;
	double number;
	const char *spelling; /* of a number; it has no end of its own */
	int length;
	size_t name; /* an index */
	const struct function *function;
	struct node *child;
	struct node *sibling;
};

struct formula {
	struct pool *pool;
	struct node *root;
	const char *names[FORMULA_NAMES_MAX];
	size_t nr_names;
};

/* LIKWID's ^ raises to a power; perf's, and ours, is an exclusive or. */
struct formula *formula_parse_likwid(const char *text,
				     char problem[FORMULA_PROBLEM_SIZE]);

const struct function *function_named(const char *name);

/* PRECEDENCE_ATOM if it is no binary operator. */
enum precedence precedence_of(char symbol);

/* Whether @name can stand in a formula without quotes. */
bool is_plain_name(const char *name);

/* strtod(), whatever the locale. */
double read_number(const char *text, char **end);

#endif
