/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_PAGE_H
#define RAWPMU_PAGE_H

#include "result/figure.h"

enum format {
	FORMAT_TABLE,
	FORMAT_MARKDOWN,
	FORMAT_CSV,
	FORMAT_LONG, /* CSV with a line for each figure, even for a sweep */
	FORMAT_JSON,
	FORMAT_PERF_CSV,
	FORMAT_PERF_JSON,
};

/* Where a report is going. Any text that is put on it stays text. */
struct page {
	FILE *stream;
	enum format format;
	const char *separator; /* of perf's CSV */
	size_t width; /* of the terminal, or 0 */
	struct pool *pool;
};

/* Numbers are then in full and plain, and there is no prose. */
bool page_is_csv(const struct page *page);

/* A paragraph. Its own line breaks are kept only if it is one of ours. */
void page_text(const struct page *page, const char *text);
void page_note(const struct page *page, const char *text);

/* Rows of cells under headings. */
struct sheet {
	const struct page *page;
	const char **cells;
	size_t nr_cells;
	size_t capacity;
	const char *alignment; /* an 'l' or an 'r' for each column */
	size_t nr_keys; /* columns to repeat, if it is cut up to fit */
	bool bare; /* as a table, it needs no headings */
};

/* First all columns, then the cells row by row. Texts are not copied. */
void sheet_column(struct sheet *sheet, const char *heading, char alignment);
void sheet_cell(struct sheet *sheet, const char *text);

/* Print it and free it. For people, columns with nothing in them are left out. */
void sheet_finish(struct sheet *sheet);

#endif
