/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_TOPOLOGY_H
#define RAWPMU_TOPOLOGY_H

#include "result/result.h"

/* LIKWID's letters: node, socket, die, last-level cache, memory. */
#define DOMAIN_LETTERS "NSDCM"
#define NR_DOMAINS (sizeof(DOMAIN_LETTERS) - 1)

struct cpu {
	struct place place; /* as the kernel numbers it */
	unsigned int domain[NR_DOMAINS]; /* which one of each kind it is in */
	unsigned int sibling; /* its rank among its core's allowed CPUs */
	bool allowed; /* by our own affinity */
};

/* The online CPUs, with those that share a core adjacent. */
struct topology {
	struct cpu *cpus;
	size_t nr_cpus;
};

/* Loads hwloc at the first call, and exits if it cannot. */
const struct topology *topology_get(void);

/* NULL if it is not online. */
const struct cpu *topology_find(const struct topology *topology, int number);

#endif
