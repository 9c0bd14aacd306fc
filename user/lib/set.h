/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_SET_H
#define RAWPMU_SET_H

#include <stdbool.h>

#include <uapi/rawpmu_data.h>

#include "pmu.h"

/* The distinct encodings to count on one PMU, and where each goes. */
struct set {
	const struct pmu *pmu;
	size_t count;
	size_t first; /* the index in a row of its first value */
	bool rotates;
	struct encoding encoding[RAWPMU_SET_MAX];
	struct choice placed[RAWPMU_SET_MAX];
};

/* These return the encoding's position, or -1 if it is absent or won't fit. */
int set_find(const struct set *set, const struct encoding *encoding);
int set_add(struct set *set, const struct encoding *encoding);

/* Finds a placement that avoids @busy whenever there is one. */
bool set_place(struct set *set, uint64_t busy);

#endif
