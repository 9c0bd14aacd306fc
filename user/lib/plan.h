/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_PLAN_H
#define RAWPMU_PLAN_H

#include <stdbool.h>

#include <uapi/rawpmu_data.h>

#include "pmu.h"

/* The distinct encodings to count on one PMU, and where each goes. */
struct set {
	const struct pmu *pmu;
	size_t count;
	struct encoding encoding[RAWPMU_SET_MAX];
	struct choice placed[RAWPMU_SET_MAX];
};

/* Returns the encoding's position in the set, or -1 if the set is full. */
int set_add(struct set *set, const struct encoding *encoding);

/* Finds a placement that avoids @busy whenever there is one. */
bool set_place(struct set *set, uint64_t busy);

#endif
