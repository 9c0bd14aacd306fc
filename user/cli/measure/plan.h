/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_PLAN_H
#define RAWPMU_PLAN_H

#include "selection.h"

/* The library's plan for @request. Exits if there is none. */
struct rawpmu_plan *plan_open(const struct request *request,
			      const struct selection *selection);

/* For --passes: set which pass counts each event of @result. */
void plan_assign_passes(const struct rawpmu_plan *plan, struct result *result);

/* --plan: print it, and write no file. Returns the status to exit with. */
int plan_show(const struct request *request);

#endif
