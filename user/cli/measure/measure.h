/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_MEASURE_H
#define RAWPMU_MEASURE_H

#include "pin.h"
#include "selection.h"

/* Runs of the user's program, on their way into a result. */
struct measurement {
	const struct request *request;
	struct result result;
	struct program program;
	struct selection selection;
	struct rawpmu_plan *plan; /* with --passes */
	int failure; /* our own exit status, if we could not go on */
	struct pass ending; /* the first that failed */
};

/* Settle what to count. Exits if that is unsound. */
void measurement_init(struct measurement *measurement,
		      const struct request *request, size_t nr_steps);

/* The CPUs of --pin's @expression, if there is one. Exits if it is unsound. */
struct pin measurement_pin(struct measurement *measurement,
			   const char *expression);

/*
 * Measure @step, and add it to the result if a run of it was completed. Returns
 * false if we were interrupted or failed, and must not go on.
 */
bool measure_step(struct measurement *measurement, struct step step,
		  const struct pin *pin);

/* Free it, and end as the program did. */
int measurement_finish(struct measurement *measurement);

#endif
