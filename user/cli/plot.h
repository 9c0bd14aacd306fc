/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_PLOT_H
#define RAWPMU_PLOT_H

#include "output.h"

#define PLOT_USAGE \
	"      --plot FILE            draw the sweep in FILE.svg, or write gnuplot's FILE.gp\n"

/* Exits if @path cannot be written, or if it needs gnuplot and there is none. */
void plot_open(struct output *output, const char *path);

/* Says why if it returns false. */
bool plot_draw(struct output *output, const struct result *result,
	       bool keep_earlier);

#endif
