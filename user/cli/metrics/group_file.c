// SPDX-License-Identifier: LGPL-2.1-or-later
/* LIKWID's group files, read as they are. */

#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "input.h"
#include "metrics/loader.h"
#include "metrics/topology.h"

#define FILE_SIZE_MAX (256 << 10)
#define COUNTERS_MAX 1000 /* most may be of units that we skip */

enum section { SECTION_NONE, SECTION_EVENTS, SECTION_METRICS };

struct line {
	const char *place; /* "file:number" */
	char *text; /* with single spaces, and none at either end */
	enum section section;
	struct line *next;
};

struct group_file {
	struct loader *loader;
	const char *path;
	struct metric_group group;
	struct line *lines;
	bool forbids_smt;
};

static char *take_line(char **rest)
{
	char *line = *rest, *end = line + strcspn(line, "\r\n");

	*rest = *end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
	*end = '\0';
	return line;
}

static char *squeeze(char *line)
{
	char *end = line, *rest = line, *word;

	while ((word = strsep(&rest, " \t"))) {
		size_t length = strlen(word);

		if (length && end != line)
			*end++ = ' ';
		end = (char *)memmove(end, word, length) + length;
	}
	*end = '\0';
	return line;
}

/* What follows the keyword, or NULL if the line begins otherwise. */
static const char *after(const char *line, const char *keyword)
{
	size_t length = strcspn(line, " ");

	if (length != strlen(keyword) || strncmp(line, keyword, length) != 0)
		return NULL;
	return line + length + !!line[length];
}

static const char *read_explanation(const char *first, char *rest)
{
	char *text = rest, *end = rest;

	if (!rest)
		return first;
	while (rest) {
		const char *line = squeeze(take_line(&rest));
		size_t length = strlen(line);

		end = (char *)memmove(end, line, length) + length;
		if (rest)
			*end++ = '\n';
	}
	while (end > text && end[-1] == '\n')
		end--;
	*end = '\0';
	return text + strspn(text, "\n");
}

static void split_sections(struct group_file *file, char *rest)
{
	struct pool *pool = file->loader->pool;
	enum section section = SECTION_NONE;
	struct line **link = &file->lines;
	int number;

	for (number = 1; rest; number++) {
		char *text = squeeze(take_line(&rest));

		if (after(text, "LONG")) {
			file->group.explanation =
				read_explanation(after(text, "LONG"), rest);
			return;
		}
		if (after(text, "SHORT")) {
			file->group.summary = after(text, "SHORT");
		} else if (!strcmp(text, "REQUIRE_NOHT")) {
			file->forbids_smt = true;
		} else if (!strcmp(text, "EVENTSET")) {
			section = SECTION_EVENTS;
		} else if (!strcmp(text, "METRICS")) {
			section = SECTION_METRICS;
		} else if (*text && *text != '#') {
			*link = pool_array(pool, 1, sizeof(**link));
			**link = (struct line){ pool_printf(pool, "%s:%d",
							    file->path, number),
						text, section };
			if (section == SECTION_NONE)
				errx(EXIT_REFUSED,
				     "%s: expected SHORT, EVENTSET, METRICS or LONG, not '%.40s'",
				     (*link)->place, text);
			link = &(*link)->next;
		}
	}
}

/* "PMC3:EDGEDETECT" is of the unit PMC, which the formulas have a row for. */
static const char *missing_unit(struct catalog *catalog, const char *counter)
{
	const char *unit = pool_printf(catalog->pool, "%.*s",
				       (int)strcspn(counter, "0123456789:"),
				       counter);

	if (row_find(catalog_rows(catalog, ROWS_FORMULAS),
		     "likwid-unit:", unit))
		return NULL;
	return pool_printf(
		catalog->pool,
		"%.40s is in the %.40s unit, and only the cores can be counted",
		counter, unit);
}

/*
 * The planner chooses the counter, so that a group still runs where the one
 * that it names is taken. LIKWID counts user mode unless it is told KERNEL.
 */
static const char *spell_event(struct catalog *catalog, const char *event,
			       const char *counter, const char **problem)
{
	const char *text = pool_printf(catalog->pool, "%s%s", event,
				       strchrnul(counter, ':'));
	struct rawpmu_encoding *encodings;
	int count = rawpmu_machine_encode(catalog->machine, text, &encodings);

	if (count < 0) {
		*problem = pool_copy(catalog->pool, rawpmu_error());
		return NULL;
	}
	if (strcmp(encodings->name, text) != 0 || strchr(text, '\''))
		*problem = pool_printf(catalog->pool,
				       "'%.120s' is not one plain event", text);
	else if (encodings->takes_modes && !encodings->modes)
		text = pool_printf(catalog->pool, "%s:u", text);
	free(encodings);
	if (!*problem &&
	    !rawpmu_machine_has(catalog->machine, event_text(catalog, text)))
		*problem = pool_printf(catalog->pool, "%s cannot count %s",
				       catalog->pmu ?: "this CPU", text);
	return *problem ? NULL : text;
}

static struct binding bind(struct catalog *catalog, const struct line *line,
			   struct bundle *bundle)
{
	char *event = pool_copy(catalog->pool, line->text);
	struct binding binding = { strsep(&event, " ") };
	const char *text;
	struct row *row;

	if (!event || strchr(event, ' '))
		errx(EXIT_REFUSED, "%s: expected COUNTER EVENT, not '%.60s'",
		     line->place, line->text);
	binding.problem = missing_unit(catalog, binding.name);
	row = row_find(catalog_rows(catalog, ROWS_FORMULAS),
		       "likwid-event:", event);
	if (binding.problem || row) {
		binding.formula = row ? row->field[0] : NULL;
		return binding;
	}
	text = spell_event(catalog, event, binding.name, &binding.problem);
	if (!text) {
		warnx("%s: %s", line->place, binding.problem);
		binding.problem = pool_printf(
			catalog->pool,
			"%.40s holds %.120s, which cannot be counted",
			binding.name, event);
		return binding;
	}
	binding.formula = pool_printf(catalog->pool, "'%s'", text);
	bundle->events[bundle->count++] =
		(struct metric_event){ event_text(catalog, text),
				       binding.name };
	return binding;
}

static struct binding *bind_all(const struct group_file *file,
				struct catalog *catalog)
{
	struct loader *loader = file->loader;
	struct binding *bindings =
		pool_array(loader->pool, COUNTERS_MAX + 1, sizeof(*bindings));
	struct bundle *bundle = loader_add_bundle(loader, COUNTERS_MAX);
	const struct line *line;
	size_t count = 0, i;

	for (line = file->lines; line; line = line->next) {
		if (line->section != SECTION_EVENTS)
			continue;
		if (count == COUNTERS_MAX)
			errx(EXIT_REFUSED,
			     "%s: a group has at most %d counters", line->place,
			     COUNTERS_MAX);
		bindings[count] = bind(catalog, line, bundle);
		for (i = 0; i < count; i++)
			if (!strcasecmp(bindings[i].name, bindings[count].name))
				bindings[i].problem = pool_printf(
					loader->pool,
					"%.40s is listed again at %s",
					bindings[i].name, line->place);
		count++;
	}
	if (!count)
		errx(EXIT_REFUSED, "%s has no EVENTSET with an event in it",
		     file->path);
	return bindings;
}

static bool is_balanced(const char *text)
{
	int open = 0;

	for (; *text && open >= 0; text++)
		open += (*text == '(') - (*text == ')');
	return open >= 0;
}

/* Whether the word that ends just before @formula's space is part of it. */
static bool continues_left(const char *formula)
{
	char before = formula[-2];

	return strchr("+-*/^(,", before) || strchr("+*/^,", *formula) ||
	       (*formula == '-' && (formula[1] == ' ' || before == ')' ||
				    (before >= '0' && before <= '9'))) ||
	       !is_balanced(formula);
}

/* LIKWID takes the last word, and so would misread "Sum PMC0 + PMC1". */
static char *find_formula(char *line)
{
	char *formula = strchr(line, '\0');

	do {
		formula--;
		while (formula > line && formula[-1] != ' ')
			formula--;
	} while (formula > line && continues_left(formula));
	return formula > line ? formula : strrchr(line, ' ');
}

/* The file does not say what is possible, but a name often does. */
static void guess_range(struct metric_definition *metric)
{
	bool is_ratio = strcasestr(metric->name, "ratio");

	metric->low = *metric->unit || is_ratio ||
				      strcasestr(metric->name, " rate") ?
			      0 :
			      -INFINITY;
	metric->high = INFINITY;
	if (!strcmp(metric->unit, "%"))
		metric->high = 100;
	else if (strcasestr(metric->name, "miss ratio") ||
		 strcasestr(metric->name, "hit ratio") ||
		 strcasestr(metric->name, "misprediction ratio"))
		metric->high = 1;
}

static void add_metric(const struct group_file *file, struct catalog *catalog,
		       const struct line *line, const struct binding *bindings)
{
	char *name = pool_copy(catalog->pool, line->text), *unit;
	struct metric_definition metric = { file->group.name, name, "", "" };
	struct expansion expansion = {
		.problem = "expected a name, then a formula"
	};
	char *formula = find_formula(name);

	if (formula) {
		formula += *formula == ' ';
		formula[-1] = '\0';
		expansion = expand(catalog, DIALECT_LIKWID, formula, bindings);
		unit = strrchr(name, '[');
		if (unit && unit > name && formula[-2] == ']') {
			formula[-2] = '\0';
			*(unit - (unit[-1] == ' ')) = '\0';
			metric.unit = unit + 1;
		}
	}
	guess_range(&metric);
	loader_add_metric(file->loader, catalog, metric, expansion,
			  line->place);
}

void load_group_file(struct loader *loader, const char *path)
{
	char *text = input_read(path, FILE_SIZE_MAX);
	char *name = pool_copy(loader->pool, basename(path));
	struct group_file file = { loader, path, { name, "", "" } };
	struct catalog *catalog;
	const struct line *line;

	if (strrchr(name, '.') && *name != '.')
		*strrchr(name, '.') = '\0';
	split_sections(&file, pool_copy(loader->pool, text));
	free(text);
	if (file.forbids_smt && topology_constant("#smt_on"))
		warnx("%s says REQUIRE_NOHT, and SMT is on: its metrics may be wrong",
		      path);
	loader_add_group(loader, file.group);
	for (catalog = loader->catalogs; catalog; catalog = catalog->next) {
		const struct binding *bindings = bind_all(&file, catalog);

		for (line = file.lines; line; line = line->next)
			if (line->section == SECTION_METRICS)
				add_metric(&file, catalog, line, bindings);
	}
}
