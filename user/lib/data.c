// SPDX-License-Identifier: LGPL-2.1-or-later
/* Searching the compiled-in files where they lie. */

#include <fnmatch.h>
#include <stdint.h>
#include <string.h>

#include "data.h"
#include "util.h"

#define KEY_SIZE 128
#define BASE "!base" /* the table that this one is a difference from */
#define REMOVED '-'

/* In embed.S. The offsets count from the index itself. */
struct data_file {
	uint32_t name, text, size;
};

extern const struct data_file data_index[];

static const char *at_offset(uint32_t offset)
{
	return (const char *)data_index + offset;
}

static const struct data_file *file_named(const char *name, size_t first)
{
	const struct data_file *file;

	for (file = data_index + first; file->name; file++)
		if (!strcmp(at_offset(file->name), name))
			return file;
	return NULL;
}

static const char *next_line(const char *text)
{
	return strchr(text, '\n') + 1;
}

static bool ends_word(char c)
{
	return c == ' ' || c == '\t' || c == '\n';
}

static const char *skip_blanks(const char *text)
{
	while (*text == ' ' || *text == '\t')
		text++;
	return text;
}

const char *row_word(const char *text, char *word, size_t size)
{
	for (; !ends_word(*text); text++) {
		if (size > 1) {
			*word++ = *text;
			size--;
		}
	}
	*word = '\0';
	return skip_blanks(text);
}

static int compare_key(const char *row, const char *key)
{
	while (*key && *row == *key && !ends_word(*row)) {
		row++;
		key++;
	}
	return (ends_word(*row) ? 0 : *row) - (unsigned char)*key;
}

const char *row_match(const char *row, const char *key)
{
	return compare_key(row, key) ? NULL : skip_blanks(row + strlen(key));
}

const char *data_next(struct cursor *cursor)
{
	const char *row;

	do {
		while (!cursor->at || !*cursor->at) {
			const struct data_file *file =
				file_named(cursor->name, cursor->next_file);

			if (!file)
				return NULL;
			cursor->next_file = file - data_index + 1;
			cursor->at = at_offset(file->text);
		}
		row = cursor->at;
		cursor->at = next_line(row);
	} while (row_ends(row) || row_match(row, "#"));
	return row;
}

/* This spares nearly every pattern a call of fnmatch(). */
bool row_may_match(const char *text, const char *word)
{
	while (*word && to_lower(*text) == to_lower(*word)) {
		text++;
		word++;
	}
	return *text == '?' || *text == '*' || *text == '[' || !*word;
}

static bool section_applies(const char *patterns, const char *table,
			    const char *cpuid)
{
	char pattern[KEY_SIZE];

	while (!row_ends(patterns)) {
		const char *word = row_may_match(patterns, table) ? table :
				   row_may_match(patterns, cpuid) ? cpuid :
								    NULL;

		if (!word) {
			patterns = skip_blanks(strpbrk(patterns, " \t\n"));
			continue;
		}
		patterns = row_word(patterns, pattern, sizeof(pattern));
		if (row_ends(patterns))
			pattern[strlen(pattern) - 1] = '\0';
		if (!fnmatch(pattern, word, 0))
			return true;
	}
	return false;
}

/* Several times as fast as strstr(), which many CPUs run byte by byte. */
static const char *next_section(const char *text)
{
	while ((text = strchr(text, '[')) && text[-1] != '\n')
		text++;
	return text;
}

const char *data_next_for(struct cursor *cursor, const char *table,
			  const char *cpuid)
{
	const char *row;

	while ((row = data_next(cursor)) && *row == '[') {
		if (section_applies(row + 1, table, cpuid))
			continue;
		cursor->at = next_section(cursor->at);
	}
	return row;
}

static const struct data_file *table_file(const char *table, const char *kind)
{
	char name[2 * KEY_SIZE];

	stpcpy(stpcpy(stpcpy(stpcpy(name, "imported/"), table), "."), kind);
	return file_named(name, 0);
}

static const struct data_file *base_of(const struct data_file *file,
				       const char *kind)
{
	const char *value = row_match(at_offset(file->text), BASE);
	char table[KEY_SIZE];

	if (!value)
		return NULL;
	row_word(value, table, sizeof(table));
	return table_file(table, kind);
}

static const char *bisect(const struct data_file *file, const char *key)
{
	const char *low = at_offset(file->text), *high = low + file->size;

	while (low < high) {
		const char *row = low + (high - low) / 2;
		int order;

		while (row > low && row[-1] != '\n')
			row--;
		order = compare_key(row, key);
		if (!order)
			return row;
		if (order < 0)
			low = next_line(row);
		else
			high = row;
	}
	return NULL;
}

static const char *find_row(const char *table, const char *kind,
			    const char *key)
{
	const struct data_file *file = table_file(table, kind);

	for (; file && strcmp(key, BASE) != 0; file = base_of(file, kind)) {
		const char *row = bisect(file, key);

		if (row)
			return *row_match(row, key) == REMOVED ? NULL : row;
	}
	return NULL;
}

const char *table_find(const char *table, const char *kind, const char *key)
{
	const char *row = find_row(table, kind, key);

	return row ? row_match(row, key) : NULL;
}

void table_walk(const char *table, const char *kind,
		void (*visit)(const char *row, void *context), void *context)
{
	const struct data_file *file = table_file(table, kind);
	char key[KEY_SIZE];
	const char *row;

	for (; file; file = base_of(file, kind)) {
		for (row = at_offset(file->text); *row; row = next_line(row)) {
			row_word(row, key, sizeof(key));
			if (find_row(table, kind, key) == row)
				visit(row, context);
		}
	}
}
