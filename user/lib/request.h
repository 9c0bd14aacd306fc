/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_LIB_REQUEST_H
#define RAWPMU_LIB_REQUEST_H

#include "transport.h"

/* What a caller asks to count, on its way to a plan or a session. */
struct request {
	struct rawpmu_options options;
	struct event *events;
	size_t nr_events;
	struct pmu_list pmus;
	struct layout layout;
};

/* Needs no module. Free the request even if this fails. */
int request_parse(struct request *request, const char *list,
		  const struct rawpmu_options *options);

/* Ask what is free, and lay the events out afresh. */
int request_lay_out(struct request *request, struct transport *transport);
void request_free(struct request *request);

#endif
