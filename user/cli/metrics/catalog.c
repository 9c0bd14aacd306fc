// SPDX-License-Identifier: LGPL-2.1-or-later

#include <stdlib.h>
#include <string.h>

#include "metrics/catalog.h"

struct definition {
	const char *pmu;
	struct row row;
	struct definition *older;
};

/* From --events, for as long as the command runs. */
static struct {
	struct pool *pool;
	struct definition *newest;
	size_t count;
} defined;

void catalog_define(const char *pmu, const char *const fields[ROW_FIELDS])
{
	struct definition *definition;
	size_t i;

	defined.pool = defined.pool ?: pool_new();
	definition = pool_array(defined.pool, 1, sizeof(*definition));
	definition->pmu = pool_copy(defined.pool, pmu);
	for (i = 0; i < ROW_FIELDS; i++)
		definition->row.field[i] =
			pool_copy(defined.pool, fields[i] ?: "");
	definition->row.key = definition->row.field[PERF_NAME];
	definition->older = defined.newest;
	defined.newest = definition;
	defined.count++;
}

struct catalog *catalogs_new(struct pool *pool,
			     const struct rawpmu_machine *machine)
{
	struct catalog *first = NULL, **link = &first;
	const struct rawpmu_pmu_info *pmu;
	size_t i;

	for (i = 0; (pmu = rawpmu_machine_pmu(machine, i)) || !first; i++) {
		if (pmu && !pmu->is_core)
			continue;
		*link = pool_array(pool, 1, sizeof(**link));
		**link = (struct catalog){ pool, machine, i,
					   pmu ? pmu->name : NULL };
		link = &(*link)->next;
	}
	if (!first->next)
		first->pmu = NULL;
	return first;
}

/* A line that begins with a tab continues the one before. */
static size_t join_lines(char *text)
{
	size_t count = 0;
	char *end = text;

	for (; *text; text++) {
		if (text[0] == '\n' && text[1] == '\t')
			*++text = ' ';
		count += *text == '\n';
		*end++ = *text;
	}
	*end = '\0';
	return count;
}

static struct row split(char *line)
{
	struct row row = { strsep(&line, " \t") };
	size_t i;

	for (i = 0; i < ROW_FIELDS; i++) {
		const char *field = strsep(&line, ";") ?: "";

		row.field[i] = field + strspn(field, " \t");
	}
	return row;
}

static struct row *add_defined(const struct catalog *catalog, struct row *rows)
{
	const struct rawpmu_pmu_info *pmu =
		rawpmu_machine_pmu(catalog->machine, catalog->pmu_index);
	const struct definition *definition;
	struct row *end = rows;

	for (definition = defined.newest; definition;
	     definition = definition->older)
		if (!definition->pmu ||
		    (pmu && !strcmp(definition->pmu, pmu->name)))
			*end++ = definition->row;
	return end;
}

struct row *catalog_rows(struct catalog *catalog, enum row_kind kind)
{
	static const char *const kinds[] = { "formulas", "groups", "metrics" };
	struct row *end;
	char *data, *text;

	if (catalog->rows[kind])
		return catalog->rows[kind];
	check(rawpmu_machine_data(catalog->machine, catalog->pmu_index,
				  kinds[kind], &data));
	text = pool_copy(catalog->pool, data);
	free(data);
	end = pool_array(catalog->pool, join_lines(text) + defined.count + 1,
			 sizeof(*end));
	catalog->rows[kind] = end;
	if (kind == ROWS_PERF)
		end = add_defined(catalog, end);
	while (*text)
		*end++ = split(strsep(&text, "\n"));
	return catalog->rows[kind];
}

struct row *row_find(struct row *row, const char *prefix, const char *name)
{
	size_t length = strlen(prefix);

	for (; row->key; row++)
		if (!strncmp(row->key, prefix, length) &&
		    !strcasecmp(row->key + length, name))
			return row;
	return NULL;
}

bool list_has(const char *list, char separator, const char *word)
{
	size_t length = strlen(word);

	for (; *list; list = strchrnul(list, separator), list += !!*list)
		if (!strncasecmp(list, word, length) &&
		    (!list[length] || list[length] == separator))
			return true;
	return false;
}
