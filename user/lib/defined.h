/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The events that rawpmu_define_event() has added. */
#ifndef RAWPMU_DEFINED_H
#define RAWPMU_DEFINED_H

#include "pmu.h"

struct defined_event {
	char *name; /* in lower case, like the next two */
	char *pmu;
	char *terms;
	char *description;
};

const struct defined_event *defined_find(const struct pmu *pmu,
					 const char *name);
void defined_walk(void (*visit)(const struct defined_event *, void *context),
		  void *context);

#endif
