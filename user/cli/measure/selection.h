/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_SELECTION_H
#define RAWPMU_SELECTION_H

#include "request.h"

/* What to count: the user's events, then those that the metrics need. */
struct selection {
	const char *events;
	size_t nr_for_metrics; /* how many of the last ones */
};

/* Also gives @result its metrics. Exits if a name or a file is unsound. */
struct selection selection_make(const struct request *request,
				struct result *result);

/* Once the result has its events, point its metrics at theirs. */
void selection_bind(const struct selection *selection, struct result *result);

#endif
