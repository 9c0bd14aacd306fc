// SPDX-License-Identifier: LGPL-2.1-or-later
/* The same rows as aligned text, Markdown or CSV. */

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "page.h"
#include "table.h"
#include "text.h"

#define GAP 2

bool page_is_csv(const struct page *page)
{
	return page->format == FORMAT_CSV || page->format == FORMAT_LONG;
}

static void put_markdown(const struct page *page, const char *raw)
{
	const char *text = text_printable(page->pool, raw), *at;

	for (at = text; *at; at++) {
		/* Inside a word, an underscore starts no emphasis. */
		bool harmless = *at == '_' && at > text &&
				isalnum((unsigned char)at[-1]) &&
				isalnum((unsigned char)at[1]);

		if (strchr("\\`*_[]<>|&~$#", *at) && !harmless)
			fputc('\\', page->stream);
		fputc(*at, page->stream);
	}
}

static void put_paragraph(const struct page *page, const char *text,
			  const char *printable)
{
	if (page->format == FORMAT_TABLE)
		fprintf(page->stream, "%s\n\n", printable);
	if (page->format != FORMAT_MARKDOWN)
		return;
	put_markdown(page, text);
	fputs("\n\n", page->stream);
}

void page_text(const struct page *page, const char *text)
{
	put_paragraph(page, text + strspn(text, " "),
		      text_printable(page->pool, text));
}

void page_note(const struct page *page, const char *text)
{
	char *joined = pool_copy(page->pool, text), *end;

	while ((end = strchr(joined, '\n')))
		*end = ' ';
	put_paragraph(page, joined, text);
}

void sheet_cell(struct sheet *sheet, const char *text)
{
	if (sheet->nr_cells == sheet->capacity) {
		sheet->capacity = 2 * sheet->capacity + 128;
		sheet->cells = allocated(reallocarray(
			sheet->cells, sheet->capacity, sizeof(*sheet->cells)));
	}
	sheet->cells[sheet->nr_cells++] = text;
}

void sheet_column(struct sheet *sheet, const char *heading, char alignment)
{
	sheet->alignment = pool_printf(sheet->page->pool, "%s%c",
				       sheet->alignment ?: "", alignment);
	sheet_cell(sheet, heading);
}

/* A spreadsheet would run text that begins like a formula. */
static void put_csv(const struct page *page, const char *raw)
{
	const char *text = text_valid(page->pool, raw);
	char first = text[strspn(text, " ")];
	bool quote = strpbrk(text, ",;\t\"\r\n");
	double number;

	if (quote)
		fputc('"', page->stream);
	if (first && strchr("=+-@\t\r", first) &&
	    !text_to_number(text, &number))
		fputc('\'', page->stream);
	for (; *text; text++) {
		if (*text == '"')
			fputc('"', page->stream);
		fputc(*text, page->stream);
	}
	if (quote)
		fputc('"', page->stream);
}

static void print_csv(const struct sheet *sheet)
{
	size_t i, nr_columns = strlen(sheet->alignment);

	for (i = 0; i < sheet->nr_cells; i++) {
		put_csv(sheet->page, sheet->cells[i]);
		fputc((i + 1) % nr_columns ? ',' : '\n', sheet->page->stream);
	}
}

/* Some of a sheet's columns. */
struct block {
	size_t *columns;
	size_t count;
};

static void print_markdown(const struct sheet *sheet, const struct block *block)
{
	size_t i, row, nr_columns = strlen(sheet->alignment);
	FILE *stream = sheet->page->stream;

	for (row = 0; row < sheet->nr_cells; row += nr_columns) {
		for (i = 0; i < block->count; i++) {
			fputs("| ", stream);
			put_markdown(sheet->page,
				     sheet->cells[row + block->columns[i]]);
			fputc(' ', stream);
		}
		fputs("|\n", stream);
		for (i = 0; !row && i < block->count; i++)
			fputs(sheet->alignment[block->columns[i]] == 'r' ?
				      "|--:" :
				      "|:--",
			      stream);
		if (!row)
			fputs("|\n", stream);
	}
	fputc('\n', stream);
}

static void print_text(const struct sheet *sheet, const struct block *block)
{
	size_t i, row, nr_columns = strlen(sheet->alignment);
	struct pool *pool = sheet->page->pool;
	const char **cells = pool_array(pool, block->count, sizeof(*cells));
	char *alignment = pool_array(pool, block->count + 1, 1);
	struct libscols_table *table;

	for (i = 0; i < block->count; i++)
		alignment[i] = sheet->alignment[block->columns[i]];
	table = table_new(alignment);
	for (row = sheet->bare ? nr_columns : 0; row < sheet->nr_cells;
	     row += nr_columns) {
		for (i = 0; i < block->count; i++)
			cells[i] = text_printable(
				pool, sheet->cells[row + block->columns[i]]);
		table_add(table, cells);
	}
	table_finish(table, sheet->page->stream);
	fputc('\n', sheet->page->stream);
}

/* With the gap before it, or 0 if it is empty below its heading. */
static size_t column_width(const struct sheet *sheet, size_t column)
{
	size_t i, width = 0, nr_columns = strlen(sheet->alignment);

	for (i = column + nr_columns; i < sheet->nr_cells; i += nr_columns)
		if (strlen(sheet->cells[i]) > width)
			width = strlen(sheet->cells[i]);
	if (width && strlen(sheet->cells[column]) > width)
		width = strlen(sheet->cells[column]);
	return width ? width + GAP : 0;
}

static void print_for_people(const struct sheet *sheet)
{
	const struct page *page = sheet->page;
	size_t i, nr_columns = strlen(sheet->alignment);
	struct block block = { pool_array(page->pool, nr_columns,
					  sizeof(size_t)) };
	bool must_fit = page->format == FORMAT_TABLE && page->width &&
			sheet->nr_keys;
	size_t used = 0, keys_width = 0, nr_keys = 0;

	for (i = 0; i < nr_columns; i++) {
		size_t width = column_width(sheet, i);

		if (!width)
			continue;
		if (must_fit && block.count > nr_keys &&
		    used + width > page->width) {
			print_text(sheet, &block);
			block.count = nr_keys;
			used = keys_width;
		}
		block.columns[block.count++] = i;
		used += width;
		if (i < sheet->nr_keys) {
			nr_keys = block.count;
			keys_width = used;
		}
	}
	if (block.count && page->format == FORMAT_TABLE)
		print_text(sheet, &block);
	else if (block.count)
		print_markdown(sheet, &block);
}

void sheet_finish(struct sheet *sheet)
{
	if (page_is_csv(sheet->page))
		print_csv(sheet);
	else
		print_for_people(sheet);
	free(sheet->cells);
}
