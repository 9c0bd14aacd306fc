/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_COUNTERS_H
#define RAWPMU_COUNTERS_H

#include "request.h"

/* The sessions of one pass: one in all, or one for each thread. */
struct counters {
	struct rawpmu_session **sessions; /* NULL for a thread that has gone */
	size_t nr_sessions;
	struct rawpmu_session *first; /* that is open */
};

/* What to tell the library of @request. Free the ids. Exits if they are bad. */
struct rawpmu_options counters_options(const struct request *request);

/*
 * Open stopped sessions for @events, or for one @pass of them, from 1. Fill in
 * the places of @step if it has none yet. Like those below, it says why if it
 * returns false.
 */
bool counters_open(struct counters *counters, const struct request *request,
		   const char *events, size_t pass, struct pool *pool,
		   struct step *step);

/* Call rawpmu_start() or rawpmu_stop() on each. */
bool counters_control(const struct counters *counters,
		      int (*control)(struct rawpmu_session *session));

/* Read all events of one place, then of the next. */
bool counters_read(const struct counters *counters, const struct step *step,
		   struct rawpmu_count *counts);

void counters_close(struct counters *counters);

#endif
