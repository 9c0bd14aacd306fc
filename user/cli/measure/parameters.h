/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_PARAMETERS_H
#define RAWPMU_PARAMETERS_H

#include "request.h"

/* Every combination of the values of --param. The first varies fastest. */
struct grid {
	const char **names;
	struct texts *values;
	size_t nr_parameters;
	size_t nr_steps;
};

/* Exits if a parameter is unsound, or is used nowhere. */
struct grid grid_parse(struct pool *pool, const struct request *request);

/* The values and the command of step number @index. */
struct step grid_step(struct pool *pool, const struct grid *grid,
		      char **program, size_t index);

/* @text with the step's value for each {name}. Other braces stay. */
char *grid_expand(struct pool *pool, const struct grid *grid,
		  const struct step *step, const char *text);

#endif
