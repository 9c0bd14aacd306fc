// SPDX-License-Identifier: LGPL-2.1-or-later
/* One parser for perf's formulas, LIKWID's and our own. */

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "metrics/tree.h"
#include "pool.h"

#define BLANKS " \t\r\n"
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_#"
#define NAME_CHARACTERS LETTERS DIGITS ".:@="

struct parser {
	struct formula *formula;
	const char *at;
	char *problem;
	unsigned int nesting;
	bool caret_is_power;
};

double read_number(const char *text, char **end)
{
	locale_t neutral = allocated(newlocale(LC_ALL_MASK, "C", NULL));
	double number = strtod_l(text, end, neutral);

	freelocale(neutral);
	return number;
}

static bool is_one_of(char c, const char *characters)
{
	return c && strchr(characters, c);
}

enum precedence precedence_of(char symbol)
{
	static const char *const symbols[] = { "",   "|",  "^",	 "&",
					       "<>", "+-", "*/%" };
	enum precedence level = PRECEDENCE_OR;

	while (level < PRECEDENCE_ATOM && !is_one_of(symbol, symbols[level]))
		level++;
	return level;
}

bool is_plain_name(const char *name)
{
	return is_one_of(*name, LETTERS) &&
	       !name[strspn(name, NAME_CHARACTERS)];
}

static struct node *refuse(struct parser *parser, const char *what)
{
	size_t length = strspn(parser->at, NAME_CHARACTERS) ?:
				strcspn(parser->at, BLANKS);

	if (*parser->at)
		snprintf(parser->problem, FORMULA_PROBLEM_SIZE, "%s at '%.*s'",
			 what, (int)(length < 40 ? length : 40), parser->at);
	else
		snprintf(parser->problem, FORMULA_PROBLEM_SIZE, "%s at the end",
			 what);
	return NULL;
}

static struct node *refuse_excess(struct parser *parser, int limit,
				  const char *what)
{
	snprintf(parser->problem, FORMULA_PROBLEM_SIZE,
		 "the formula exceeds the limit of %d %s", limit, what);
	return NULL;
}

static char peek(struct parser *parser)
{
	parser->at += strspn(parser->at, BLANKS);
	return *parser->at;
}

static bool take(struct parser *parser, char symbol)
{
	bool found = peek(parser) == symbol;

	parser->at += found;
	return found;
}

static bool take_keyword(struct parser *parser, const char *keyword)
{
	size_t length = strlen(keyword);
	bool found = peek(parser) && !strncmp(parser->at, keyword, length) &&
		     !is_one_of(parser->at[length], NAME_CHARACTERS);

	parser->at += found ? length : 0;
	return found;
}

/* @node's children are already linked to one another. */
static struct node *add_node(struct parser *parser, struct node node)
{
	struct node *copy;

	for (copy = node.child; copy; copy = copy->sibling)
		if (copy->height >= node.height)
			node.height = copy->height + 1;
	if (node.height > FORMULA_CHAIN_MAX)
		return refuse_excess(parser, FORMULA_CHAIN_MAX,
				     "operations in a row");
	copy = pool_array(parser->formula->pool, 1, sizeof(*copy));
	*copy = node;
	return copy;
}

static struct node *parse_choice(struct parser *parser);

static struct node *parse_number(struct parser *parser)
{
	struct node node = { NODE_NUMBER, .spelling = parser->at };
	char *end;

	node.number = read_number(parser->at, &end);
	if (is_one_of(*end, NAME_CHARACTERS) || !isfinite(node.number))
		return refuse(parser, "a bad number");
	node.length = (int)(end - parser->at);
	parser->at = end;
	return add_node(parser, node);
}

/* Perf escapes a name's other characters with \, and we put it in quotes. */
static char *take_name(struct parser *parser)
{
	const char *start = parser->at, *at = start;
	char *name, *end;

	if (*start == '\'') {
		at = strchr(++start, '\'');
		if (!at || at == start)
			return NULL;
		parser->at = at + 1;
		return pool_printf(parser->formula->pool, "%.*s",
				   (int)(at - start), start);
	}
	while (is_one_of(*at, NAME_CHARACTERS) || (*at == '\\' && at[1]))
		at += 1 + (*at == '\\');
	name = pool_array(parser->formula->pool, at - start + 1, 1);
	for (end = name; start < at; *end++ = *start++)
		start += *start == '\\';
	parser->at = at;
	return name;
}

static struct node *add_name(struct parser *parser, const char *name)
{
	struct formula *formula = parser->formula;
	size_t i = 0;

	while (i < formula->nr_names && strcmp(formula->names[i], name) != 0)
		i++;
	if (i == FORMULA_NAMES_MAX)
		return refuse_excess(parser, FORMULA_NAMES_MAX, "names");
	if (i == formula->nr_names)
		formula->names[formula->nr_names++] = name;
	return add_node(parser, (struct node){ NODE_NAME, .name = i });
}

static struct node *parse_call(struct parser *parser, const char *name,
			       const char *start)
{
	struct node call = { NODE_CALL, .function = function_named(name) };
	struct node **link = &call.child;
	size_t count = 0;

	if (!call.function) {
		parser->at = start;
		return refuse(parser, "an unknown function");
	}
	do {
		*link = parse_choice(parser);
		if (!*link)
			return NULL;
		link = &(*link)->sibling;
		count++;
	} while (take(parser, ','));
	if (!take(parser, ')'))
		return refuse(parser, "a missing )");
	if (!call.function->nr_arguments ||
	    call.function->nr_arguments == count)
		return add_node(parser, call);
	parser->at = start;
	return refuse(parser, "the wrong number of arguments");
}

static struct node *parse_atom(struct parser *parser)
{
	char first = peek(parser);
	const char *start = parser->at, *name;
	struct node *inner;

	if (is_one_of(first, DIGITS "."))
		return parse_number(parser);
	if (take(parser, '(')) {
		inner = parse_choice(parser);
		return !inner || take(parser, ')') ?
			       inner :
			       refuse(parser, "a missing )");
	}
	if (!is_one_of(first, LETTERS "'"))
		return refuse(parser, "a missing value");
	name = take_name(parser);
	if (!name)
		return refuse(parser, "a bad quoted name");
	return take(parser, '(') ? parse_call(parser, name, start) :
				   add_name(parser, name);
}

static struct node *parse_signed(struct parser *parser);

static struct node *parse_power(struct parser *parser)
{
	struct node *base = parse_atom(parser);

	if (!base || !parser->caret_is_power || !take(parser, '^'))
		return base;
	base->sibling = parse_signed(parser);
	if (!base->sibling)
		return NULL;
	return add_node(parser,
			(struct node){ NODE_CALL, .child = base,
				       .function = function_named("pow") });
}

static bool descend(struct parser *parser)
{
	if (parser->nesting++ <= FORMULA_NESTING_MAX)
		return true;
	return refuse_excess(parser, FORMULA_NESTING_MAX, "levels of nesting");
}

static struct node *parse_signed(struct parser *parser)
{
	struct node *node;

	if (!descend(parser))
		return NULL;
	if (take(parser, '-')) {
		node = parse_signed(parser);
		if (node)
			node = add_node(parser, (struct node){ NODE_NEGATION,
							       .child = node });
	} else {
		node = parse_power(parser);
	}
	parser->nesting--;
	return node;
}

static struct node *parse_binary(struct parser *parser, enum precedence loosest)
{
	struct node *left = parse_signed(parser);

	while (left) {
		char symbol = peek(parser);
		enum precedence level = precedence_of(symbol);

		if (level == PRECEDENCE_ATOM || level < loosest)
			break;
		parser->at++;
		left->sibling = parse_binary(parser, level + 1);
		if (!left->sibling)
			return NULL;
		left = add_node(parser, (struct node){ NODE_BINARY, symbol,
						       .child = left });
	}
	return left;
}

static struct node *parse_choice(struct parser *parser)
{
	struct node *first = parse_binary(parser, PRECEDENCE_OR), *test;

	if (!first || !take_keyword(parser, "if"))
		return first;
	test = parse_binary(parser, PRECEDENCE_OR);
	if (!test)
		return NULL;
	if (!take_keyword(parser, "else"))
		return refuse(parser, "a missing else");
	first->sibling = test;
	test->sibling = descend(parser) ? parse_choice(parser) : NULL;
	parser->nesting--;
	if (!test->sibling)
		return NULL;
	return add_node(parser, (struct node){ NODE_CHOICE, .child = first });
}

static struct formula *parse(const char *text, char *problem,
			     bool caret_is_power)
{
	struct pool *pool = pool_new();
	struct formula *formula = pool_array(pool, 1, sizeof(*formula));
	struct parser parser = { formula, pool_copy(pool, text), problem, 0,
				 caret_is_power };

	formula->pool = pool;
	formula->root =
		strlen(text) > FORMULA_SIZE_MAX ?
			refuse_excess(&parser, FORMULA_SIZE_MAX, "bytes") :
			parse_choice(&parser);
	if (formula->root && peek(&parser))
		formula->root = refuse(&parser, "a missing operator");
	if (formula->root)
		return formula;
	pool_free(pool);
	return NULL;
}

struct formula *formula_parse(const char *text,
			      char problem[FORMULA_PROBLEM_SIZE])
{
	return parse(text, problem, false);
}

struct formula *formula_parse_likwid(const char *text,
				     char problem[FORMULA_PROBLEM_SIZE])
{
	return parse(text, problem, true);
}

void formula_free(struct formula *formula)
{
	if (formula)
		pool_free(formula->pool);
}

size_t formula_nr_names(const struct formula *formula)
{
	return formula->nr_names;
}

const char *formula_name(const struct formula *formula, size_t index)
{
	return formula->names[index];
}
