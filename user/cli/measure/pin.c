// SPDX-License-Identifier: LGPL-2.1-or-later
/* LIKWID's CPU expressions. */

#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "pin.h"

#define FIELDS_MAX 5

struct parser {
	struct pool *pool;
	const struct topology *topology;
	struct pin pin;
};

/* The CPUs of one domain that we may use. */
struct domain {
	const char *name;
	int *cpus;
	size_t count;
};

__printf(2, 3) static void fault(struct parser *parser, const char *format, ...)
{
	va_list arguments;
	char text[256];

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	parser->pin.fault = parser->pin.fault ?: pool_copy(parser->pool, text);
}

static void add_cpu(struct parser *parser, int number)
{
	const struct cpu *cpu = topology_find(parser->topology, number);
	struct pin *pin = &parser->pin;
	size_t i;

	if (!cpu)
		fault(parser, "there is no CPU %d online", number);
	else if (!cpu->allowed)
		fault(parser, "CPU %d is outside this process's affinity",
		      number);
	for (i = 0; i < pin->nr_cpus; i++)
		if (pin->cpus[i] == number)
			fault(parser, "it gives CPU %d twice", number);
	if (!pin->fault)
		pin->cpus[pin->nr_cpus++] = number;
}

static void add_member(struct parser *parser, const struct domain *domain,
		       size_t index)
{
	if (index < domain->count)
		add_cpu(parser, domain->cpus[index]);
	else
		fault(parser,
		      "it needs index %zu in %s, which has only %zu CPUs that you may use",
		      index, domain->name, domain->count);
}

/* With @cores_first, one CPU of each core comes before any core's second. */
static struct domain list_domain(struct parser *parser, size_t kind,
				 unsigned int number, bool cores_first)
{
	const struct topology *topology = parser->topology;
	struct domain domain = {
		kind ? pool_printf(parser->pool, "%c%u", DOMAIN_LETTERS[kind],
				   number) :
		       "N",
		pool_array(parser->pool, topology->nr_cpus, sizeof(int)),
	};
	unsigned int round = 0;
	size_t i, before;

	do {
		before = domain.count;
		for (i = 0; i < topology->nr_cpus; i++) {
			const struct cpu *cpu = &topology->cpus[i];

			if (cpu->allowed && cpu->domain[kind] == number &&
			    (!cores_first || cpu->sibling == round))
				domain.cpus[domain.count++] = cpu->place.cpu;
		}
		round++;
	} while (cores_first && domain.count > before);
	return domain;
}

static size_t parse_number(struct parser *parser, const char *text,
			   size_t least)
{
	size_t nr_digits = strspn(text, "0123456789");
	size_t number = strtoul(text, NULL, 10);

	if (nr_digits && nr_digits < 7 && !text[nr_digits] && number >= least)
		return number;
	fault(parser, "'%.32s' is not a number from %zu to 999999", text,
	      least);
	return least;
}

static size_t parse_kind(struct parser *parser, const char *name)
{
	size_t kind = strcspn(DOMAIN_LETTERS, (char[]){ *name, 0 });

	if (kind < NR_DOMAINS)
		return kind;
	fault(parser, "'%.32s' is not a domain such as N, S0, D0, C0 or M0",
	      name);
	return 0;
}

static struct domain parse_domain(struct parser *parser, const char *name,
				  bool cores_first)
{
	size_t kind = parse_kind(parser, name), number = 0;
	struct domain domain;

	if (kind && !name[1])
		fault(parser, "domain '%s' needs a number, as in %s0", name,
		      name);
	else if (!parser->pin.fault && name[1])
		number = parse_number(parser, name + 1, 0);
	domain = list_domain(parser, kind, number, cores_first);
	if (!domain.count)
		fault(parser,
		      "there is no domain %.32s with a CPU that you may use",
		      name);
	return domain;
}

/* Numbers in @domain, or with none, the kernel's. */
static void add_list(struct parser *parser, const struct domain *domain,
		     const char *list)
{
	int *ids = NULL, i, count = rawpmu_parse_ids(list, &ids);

	if (count < 0)
		fault(parser, "%s", rawpmu_error());
	for (i = 0; i < count && !parser->pin.fault; i++) {
		if (domain)
			add_member(parser, domain, ids[i]);
		else
			add_cpu(parser, ids[i]);
	}
	free(ids);
}

static void add_logical(struct parser *parser, const char *name,
			const char *list)
{
	struct domain domain = parse_domain(parser, name, true);
	size_t i;

	if (list)
		add_list(parser, &domain, list);
	for (i = 0; !list && i < domain.count; i++)
		add_member(parser, &domain, i);
}

/* DOMAIN:COUNT[:CHUNK:STRIDE] */
static void add_strided(struct parser *parser, char **fields, bool chunked)
{
	struct domain domain = parse_domain(parser, fields[0], false);
	size_t i, count = parse_number(parser, fields[1], 1);
	size_t chunk = chunked ? parse_number(parser, fields[2], 1) : 1;
	size_t stride = chunked ? parse_number(parser, fields[3], 1) : 1;

	for (i = 0; i < count && !parser->pin.fault; i++)
		add_member(parser, &domain, i / chunk * stride + i % chunk);
}

/* Returns how many domains of that kind have CPUs for us. */
static size_t list_domains(struct parser *parser, size_t kind, bool cores_first,
			   struct domain *domains)
{
	const struct topology *topology = parser->topology;
	unsigned int previous = UINT_MAX;
	size_t i, count = 0;

	for (i = 0; i < topology->nr_cpus; i++) {
		const struct cpu *cpu = &topology->cpus[i];

		if (!cpu->allowed || cpu->domain[kind] == previous)
			continue;
		previous = cpu->domain[kind];
		domains[count++] =
			list_domain(parser, kind, previous, cores_first);
	}
	return count;
}

/* KIND:METHOD[:COUNT]. Each method deals CPUs to the domains in turn. */
static void add_spread(struct parser *parser, char **fields)
{
	size_t nr_cpus = parser->topology->nr_cpus, dealt = 0, round, i;
	struct domain *domains =
		pool_array(parser->pool, nr_cpus, sizeof(*domains));
	size_t *shares = pool_array(parser->pool, nr_cpus, sizeof(*shares));
	size_t wanted = fields[2] ? parse_number(parser, fields[2], 1) :
				    nr_cpus;
	size_t count = list_domains(parser, parse_kind(parser, fields[0]),
				    strcmp(fields[1], "balanced") != 0,
				    domains);
	bool scatter = !strcmp(fields[1], "scatter");

	if (strlen(fields[0]) != 1)
		fault(parser, "%s takes a domain's letter alone, as in S:%s",
		      fields[1], fields[1]);
	for (round = 0; round < nr_cpus && dealt < wanted; round++) {
		for (i = 0; i < count && dealt < wanted; i++) {
			if (round >= domains[i].count)
				continue;
			shares[i]++;
			dealt++;
			if (scatter)
				add_member(parser, &domains[i], round);
		}
	}
	if (fields[2] && dealt < wanted)
		fault(parser, "it needs %zu CPUs, and you may use only %zu",
		      wanted, dealt);
	for (i = 0; !scatter && i < count; i++)
		for (round = 0; round < shares[i]; round++)
			add_member(parser, &domains[i], round);
}

static bool is_method(const char *word)
{
	return !strcmp(word, "scatter") || !strcmp(word, "balanced") ||
	       !strcmp(word, "cbalanced");
}

static void add_part(struct parser *parser, const char *part)
{
	char *rest = pool_copy(parser->pool, part),
	     *fields[FIELDS_MAX + 1] = {};
	size_t count = 0;

	do
		fields[count++] = strsep(&rest, ":");
	while (rest && count <= FIELDS_MAX);

	if (count == 1 && *part >= 'A')
		add_logical(parser, part, NULL);
	else if (count == 1)
		add_list(parser, NULL, part);
	else if (!strcmp(fields[0], "L") && count <= 3)
		add_logical(parser, count == 3 ? fields[1] : "N",
			    fields[count - 1]);
	else if (!strcmp(fields[0], "E") && (count == 3 || count == 5))
		add_strided(parser, fields + 1, count == 5);
	else if (is_method(fields[1]) && count <= 3)
		add_spread(parser, fields);
	else if (count == 2)
		add_logical(parser, fields[0], fields[1]);
	else
		fault(parser,
		      "'%.64s' is not like 0,2-4, S0:0-3, E:N:4:1:2 or S:scatter",
		      part);
}

struct pin pin_parse(struct pool *pool, const struct topology *topology,
		     const char *expression)
{
	struct parser parser = { pool, topology };
	char *rest = pool_copy(pool, expression);

	parser.pin.cpus = pool_array(pool, topology->nr_cpus, sizeof(int));
	while (rest && !parser.pin.fault)
		add_part(&parser, strsep(&rest, "@"));
	return parser.pin;
}
