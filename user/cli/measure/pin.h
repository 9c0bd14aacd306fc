/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_PIN_H
#define RAWPMU_PIN_H

#include "program.h"
#include "topology.h"

/* CPUs in the order in which threads take them. */
struct pin {
	int *cpus;
	size_t nr_cpus;
	const char *fault; /* why the expression gives none, or NULL */
};

/* @expression is LIKWID's, such as 0,2-4 or S1:0-3 or E:N:8:1:2. */
struct pin pin_parse(struct pool *pool, const struct topology *topology,
		     const char *expression);

/* Such as "0,2,4". */
const char *pin_list(struct pool *pool, const struct pin *pin);

/* Confine the next programs to @pin, and give each OpenMP thread one CPU. */
void pin_apply(struct pool *pool, const struct pin *pin,
	       struct program *program);

#endif
