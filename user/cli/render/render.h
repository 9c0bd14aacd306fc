/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_RENDER_H
#define RAWPMU_RENDER_H

#include "page.h"

/* Any result in any format. The page's format picks one of those below. */
void render(const struct page *page, const struct result *result);

/* One step for people, as `stat` prints it. */
void render_counts(const struct page *page, const struct result *result,
		   const struct step *step);

/* A row for each step, and how the counts scale. */
void render_scaling(const struct page *page, const struct result *result);

/* A CSV line for each figure. */
void render_long(const struct page *page, const struct result *result);

/* One step in perf stat's CSV, or as its JSON lines. */
void render_perf(const struct page *page, const struct result *result,
		 const struct step *step);

/* When and where it was measured, in a line. */
void render_origin(const struct page *page, const struct result *result);

/* A gnuplot script that draws a sweep as SVG on its standard output. */
void render_plot(FILE *stream, const struct result *result);

#endif
