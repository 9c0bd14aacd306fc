/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Every name that a machine's PMUs know. */
#ifndef RAWPMU_NAMES_H
#define RAWPMU_NAMES_H

#include <stdbool.h>

#include <rawpmu.h>

#include "pmu.h"

/* The generic events in their own order, then each kind's by name. */
struct names {
	struct rawpmu_event_info *info;
	size_t count;
	size_t room;
	bool is_incomplete;
};

/* Leaves is_supported unset. Call names_free() even if this fails. */
int names_collect(struct names *names, const struct pmu_list *pmus);
void names_free(struct names *names);

/* Be the error for @symbol, typed within @text, with the closest names. */
int unknown_event(const char *symbol, const char *text,
		  const struct pmu_list *pmus);

#endif
