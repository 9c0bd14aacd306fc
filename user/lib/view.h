/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_VIEW_H
#define RAWPMU_VIEW_H

#include <rawpmu.h>

#include "layout.h"

/* The rows that a descriptor gives, seen as the counts of named events. */
struct view {
	int device;
	struct column *columns;
	struct rawpmu_event *events;
	size_t nr_events;
	struct rawpmu_reading *reading;
	size_t row_size;
	size_t nr_rows;
};

/* The label may be anyone's. Free the view even if this fails. */
int view_init(struct view *view, int device, const void *label, size_t size);
void view_free(struct view *view);

int view_read(struct view *view);
const struct rawpmu_row *view_row(const struct view *view, size_t index);
const struct rawpmu_event *view_event(const struct view *view, size_t index);

/* The sum of one event over some rows. */
struct rawpmu_count view_count(const struct view *view, size_t event,
			       size_t first_row, size_t nr_rows);

/* The same for every event. Returns the union of the statuses. */
int view_counts(const struct view *view, size_t first_row, size_t nr_rows,
		struct rawpmu_count *counts);

#endif
