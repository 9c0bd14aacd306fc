/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_MEMBERS_H
#define RAWPMU_MEMBERS_H

#include "result.h"

/* A place, under the key of the row that it belongs to. */
struct member {
	struct place key;
	size_t index;
};

/* Sorted, so that each row's are adjacent. Returns how many there are. */
size_t members_list(const struct result *result, const struct step *step,
		    enum grouping grouping, struct member *members);

/* 0 if they are of one row. */
int member_compare(const void *first, const void *second);

/* Perf's, such as S0-D0-C3; "" for everything. */
const char *place_label(struct pool *pool, const struct place *key);

/* Whether the result was saved in enough detail. */
bool can_group(const struct result *result, enum grouping grouping);

#endif
