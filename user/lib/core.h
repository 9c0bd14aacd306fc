/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Which data describes a PMU. */
#ifndef RAWPMU_CORE_H
#define RAWPMU_CORE_H

#include "data.h"
#include "pmu.h"

#define CORE_WORD_SIZE 48

struct core {
	const struct pmu *pmu;
	char table[CORE_WORD_SIZE]; /* the design, a slash, and the model */
};

struct core core_of(const struct pmu *pmu);

/* The value of the next row of the "names" files that has this key. */
const char *core_next_value(const struct core *core, struct cursor *cursor,
			    const char *key);
const char *core_next_row(const struct core *core, struct cursor *cursor);

static inline const char *core_value(const struct core *core, const char *key)
{
	return core_next_value(core, &(struct cursor){ "names" }, key);
}

/* Describe any CPU from the data alone. The list is for pmu_list_free(). */
int pmus_from_cpuid(const char *cpuid, struct pmu_list *pmus);

#endif
