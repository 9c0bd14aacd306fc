/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_CELL_H
#define RAWPMU_CELL_H

#include "page.h"
#include "result/summary.h"

/* Figures as text. Nothing here depends on the locale. */

/* What stands in for a value that has none worth showing, or NULL. */
const char *cell_placeholder(unsigned int status);

/* Perf shows the clocks in milliseconds, but not duration_time. */
bool in_milliseconds(const struct quantity *quantity);

/* With commas between the thousands. */
const char *cell_grouped(struct pool *pool, long double number, int decimals);

/* For scripts: every digit of a count, and never an exponent. "" for NaN. */
const char *cell_plain(struct pool *pool, long double number);

/* As suits the page. In CSV, what has no value is empty. */
const char *cell_value(const struct page *page, const struct quantity *quantity,
		       const struct figure *figure);
const char *cell_unit(const struct page *page, const struct quantity *quantity);

/* The name, with the unit if that adds to it. */
const char *cell_heading(const struct page *page,
			 const struct quantity *quantity);

/* Such as "+- 0.25%": the standard error over several runs; else "". */
const char *cell_spread(struct pool *pool, const struct figure *figure);

/* Why it is not exact, such as "partial: 50.00%"; else "". */
const char *cell_caveat(struct pool *pool, const struct figure *figure);

/* The flags' names, with blanks between. */
const char *cell_status(struct pool *pool, unsigned int status);

/* @text with a ~ before it if it is an estimate, or a ! if it is suspect. */
const char *cell_marked(const struct page *page, const char *text,
			unsigned int status);

/* Explain each flag in @status, and that @result is incomplete if it is. */
void explain_flags(const struct page *page, const struct result *result,
		   unsigned int status);

#endif
