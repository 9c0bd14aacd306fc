/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The compiled-in files of arch/NAME/data and user/data. A row is a key, blanks
 * and a value, and ends at a newline.
 */
#ifndef RAWPMU_DATA_H
#define RAWPMU_DATA_H

#include <stdbool.h>
#include <stddef.h>

/* Walks every file of one name, an architecture's before the common one. */
struct cursor {
	const char *name;
	size_t next_file;
	const char *at;
};

/* The next row that is no comment, or NULL. */
const char *data_next(struct cursor *cursor);

/* The same, within sections whose "[pattern...]" matches either word. */
const char *data_next_for(struct cursor *cursor, const char *table,
			  const char *cpuid);

/* In an imported table, such as "pmuv3/neoverse-n1" of the kind "events". */
const char *table_find(const char *table, const char *kind, const char *key);
void table_walk(const char *table, const char *kind,
		void (*visit)(const char *row, void *context), void *context);

/* The row's value if its key is @key, or NULL. */
const char *row_match(const char *row, const char *key);

/* Whether the pattern at @text agrees with @word up to its first wildcard. */
bool row_may_match(const char *text, const char *word);

/* Copy the word at @text, and return where the next begins. */
const char *row_word(const char *text, char *word, size_t size);

static inline bool row_ends(const char *text)
{
	return *text == '\n';
}

#endif
