/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_LAYOUT_H
#define RAWPMU_LAYOUT_H

#include "schedule.h"

#define COLUMN_VALUES_MAX 8 /* types of core, times parts */

/*
 * How to get one event's count from a row. A session's label is an array of
 * these, which is how a thread that joins it learns its events.
 */
struct column {
	char name[EVENT_NAME_MAX + sizeof(":u")];
	uint8_t generic; /* for generic_event() */
	uint8_t modes;
	uint8_t everywhere; /* every type of core counts it */
	uint16_t nr_values; /* to add up; none for software, or if unsupported */
	uint16_t value[COLUMN_VALUES_MAX];
	uint8_t weight[COLUMN_VALUES_MAX];
	uint8_t left_out; /* another pass counts it */
	uint8_t later_parts; /* as bits: values whose time another has covered */
};

/* A list of events, laid out on a machine's PMUs. */
struct layout {
	struct column *columns;
	size_t nr_columns;
	struct schedule schedule;
	size_t nr_sets; /* of the schedule's; those not empty are the request's */
	bool needs_task_statistics;
};

int layout_build(struct layout *layout, const struct event *events,
		 size_t nr_events, const struct pmu_list *pmus,
		 const struct rawpmu_options *options);
void layout_free(struct layout *layout);

#endif
