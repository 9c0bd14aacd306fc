/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_LAYOUT_H
#define RAWPMU_LAYOUT_H

#include "events.h"
#include "plan.h"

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
	uint8_t later_parts; /* as bits: values whose time another has covered */
};

/* A list of events, laid out on a machine's PMUs. */
struct layout {
	struct column *columns;
	size_t nr_columns;
	struct set *sets; /* one for each PMU; some may be empty */
	size_t nr_sets;
	bool needs_task_statistics;
	bool avoids_busy; /* if not, the module will name the holder */
};

int layout_build(struct layout *layout, const struct event *events,
		 size_t nr_events, const struct pmu_list *pmus);
void layout_free(struct layout *layout);

#endif
