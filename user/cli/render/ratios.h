/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_RATIOS_H
#define RAWPMU_RATIOS_H

#include "result/summary.h"

/* What perf stat prints beside some events, such as instructions per cycle. */
struct side_ratio {
	const char *unit; /* "" if the event has none */
	const char *value;
	unsigned int status;
};

struct side_ratio side_ratio(struct pool *pool, const struct result *result,
			     const struct step *step, const struct row *row,
			     size_t event);

#endif
