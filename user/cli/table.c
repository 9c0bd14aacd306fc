// SPDX-License-Identifier: LGPL-2.1-or-later
/* Aligned text. No cell is ever cut to fit a terminal. */

#include <stdlib.h>
#include <string.h>

#include <libsmartcols.h>

#include "cli.h"
#include "table.h"

struct libscols_table *table_new(const char *columns)
{
	struct libscols_table *table = allocated(scols_new_table());

	scols_table_enable_noheadings(table, true);
	scols_table_enable_noencoding(table, true);
	scols_table_set_column_separator(table, "  ");
	scols_table_set_termforce(table, SCOLS_TERMFORCE_NEVER);
	for (; *columns; columns++)
		allocated(scols_table_new_column(
			table, "", 0, *columns == 'r' ? SCOLS_FL_RIGHT : 0));
	return table;
}

void table_add(struct libscols_table *table, const char *const cells[])
{
	struct libscols_line *line =
		allocated(scols_table_new_line(table, NULL));
	size_t i;

	for (i = 0; i < scols_table_get_ncols(table); i++)
		if (scols_line_set_data(line, i, cells[i]))
			allocated(NULL);
}

void table_finish(struct libscols_table *table, FILE *stream)
{
	char *text = NULL, *rest, *line;

	if (scols_print_table_to_string(table, &text))
		allocated(NULL);
	for (rest = text; (line = strsep(&rest, "\n"));) {
		int length = (int)strlen(line);

		while (length && line[length - 1] == ' ')
			length--;
		if (length)
			fprintf(stream, "  %.*s\n", length, line);
	}
	free(text);
	scols_unref_table(table);
}
