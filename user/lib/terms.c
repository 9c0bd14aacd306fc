// SPDX-License-Identifier: LGPL-2.1-or-later
/* A format's row is "%term", a member of the encoding, and ranges of bits. */

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "terms.h"
#include "util.h"

struct term {
	char key[sizeof(((struct event *)0)->terms) + 1]; /* after a % */
	const char *value; /* NULL if it has none */
};

static bool next_term(const char **terms, struct term *term)
{
	const char *end = strchrnul(*terms, ',');
	char *equals;

	if (!**terms)
		return false;
	term->key[0] = '%';
	*(char *)mempcpy(term->key + 1, *terms, end - *terms) = '\0';
	*terms = end + !!*end;
	equals = strchr(term->key, '=');
	term->value = equals ? equals + 1 : NULL;
	if (equals)
		*equals = '\0';
	return true;
}

void terms_symbol(const struct core *core, const char *terms,
		  char symbol[EVENT_NAME_MAX + 1])
{
	struct term term;

	*symbol = '\0';
	while (!*symbol && next_term(&terms, &term))
		if (!term.value && !core_value(core, term.key))
			stpcpy(symbol, term.key + 1);
}

/* As in perf, a leading 0 does not mean octal. */
static bool parse_number(const char *text, uint64_t *number)
{
	char *end;

	errno = 0;
	*number = strtoull(text, &end, strncmp(text, "0x", 2) ? 10 : 16);
	return *text >= '0' && *text <= '9' && !*end && !errno;
}

/* Spread @value over ranges such as "0-7 32-35". Returns whether it fits. */
static bool deposit(uint64_t *word, const char *ranges, uint64_t value)
{
	char *end;

	for (; !row_ends(ranges); ranges = end) {
		unsigned long bit = strtoul(ranges, &end, 10), last = bit;

		if (*end == '-')
			last = strtoul(end + 1, &end, 10);
		for (; bit <= last; bit++, value >>= 1)
			*word = (*word & ~BIT(bit)) | (value & 1) << bit;
	}
	return !value;
}

static int apply(const struct core *core, const struct term *term,
		 const char *name, struct encoding *encoding)
{
	const char *format = core_value(core, term->key), *ranges;
	uint64_t value = 1, *word = NULL;
	char member[CORE_WORD_SIZE];

	if (!format)
		return fail(EINVAL, "'%s': %s has no term or modifier '%s'",
			    name, core->pmu->name, term->key + 1);
	if (term->value && !parse_number(term->value, &value))
		return fail(EINVAL, "'%s': '%s' is not a 64-bit number", name,
			    term->value);
	ranges = row_word(format, member, sizeof(member));
	if (!strcmp(member, "config"))
		word = &encoding->config;
	else if (!strcmp(member, "config1"))
		word = &encoding->config1;
	else if (!strcmp(member, "counters"))
		word = &encoding->counters;
	if (word && !deposit(word, ranges, value))
		return fail(ERANGE, "'%s': %#" PRIx64 " is too large for %s",
			    name, value, term->key + 1);
	return 0;
}

int terms_apply(const struct core *core, const char *terms, const char *symbol,
		const char *name, struct encoding *encoding)
{
	struct term term;
	int error = 0;

	while (!error && next_term(&terms, &term))
		if (term.value || strcmp(term.key + 1, symbol) != 0)
			error = apply(core, &term, name, encoding);
	return error;
}
