/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A PMU as the module describes it, and events in its terms. */
#ifndef RAWPMU_LIB_PMU_H
#define RAWPMU_LIB_PMU_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct pmu {
	uint32_t id;
	const char *name;
	const char *design;
	const char *model; /* the core's design, such as zen3, or "" */
	const char *erratum; /* why some counters are left out, or "" */
	const char *cpuid;
	const char *cpus;
	uint32_t width;
	uint64_t counters;
	uint64_t general;
	uint64_t busy;
	uint64_t config_mask;
	uint64_t events[2];
	bool is_absent; /* of another machine: only its names are known */
};

struct pmu_list {
	struct pmu *pmu;
	size_t count;
	uint32_t grants;
	const char *obstacle;
	void *reply; /* holds the strings */
};

struct encoding {
	uint64_t config;
	uint64_t config1;
	unsigned int modes;
	uint64_t counters; /* the only ones that it may take; 0 for any */
	unsigned int weight; /* what each count adds to its event */
};

/* One way to count an encoding. */
struct choice {
	unsigned int counter;
	uint64_t config; /* may depend on the extra register that it takes */
	uint64_t uses; /* the counter's bit, and any others that it occupies */
};

#endif
