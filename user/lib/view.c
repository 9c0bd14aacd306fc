// SPDX-License-Identifier: LGPL-2.1-or-later
/* From the module's rows to counts with statuses. */

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "estimate.h"
#include "util.h"
#include "view.h"

/* One event, on its way to being a count. */
struct tally {
	uint64_t value;
	uint64_t counted; /* times: what was counted, scaled to, and asked for */
	uint64_t covered;
	uint64_t wanted;
	double variance;
	unsigned int status;
};

int view_read(struct view *view)
{
	if (read(view->device, view->reading, view->reading->size) >= 0)
		return 0;
	if (errno == EPERM)
		return fail(EPERM, "the handle belongs to another thread");
	return fail_errno("read the counts");
}

const struct rawpmu_row *view_row(const struct view *view, size_t index)
{
	return (const void *)((const char *)(view->reading + 1) +
			      index * view->row_size);
}

const struct rawpmu_event *view_event(const struct view *view, size_t index)
{
	return index < view->nr_events ? &view->events[index] : NULL;
}

static int size_reading(struct view *view)
{
	struct rawpmu_reading header;
	int error;

	if (read(view->device, &header, sizeof(header)) < 0)
		return fail_errno("read the counts");
	if (header.version != RAWPMU_DATA_VERSION)
		return fail(
			EPROTO,
			"the module's data has version %u and the library's %u; install them together",
			header.version, RAWPMU_DATA_VERSION);
	view->reading = malloc(header.size);
	if (!view->reading)
		return out_of_memory();
	*view->reading = header;
	error = view_read(view);
	if (error)
		return error;
	view->row_size =
		sizeof(struct rawpmu_row) +
		view_row(view, 0)->nr_values * sizeof(struct rawpmu_value);
	view->row_size +=
		view_row(view, 0)->nr_spreads * sizeof(struct rawpmu_spread);
	view->nr_rows = (header.size - sizeof(header)) / view->row_size;
	return 0;
}

static bool is_sound(const struct column *column, uint32_t nr_values)
{
	size_t i;

	if (column->name[sizeof(column->name) - 1] ||
	    column->nr_values > COLUMN_VALUES_MAX)
		return false;
	for (i = 0; i < column->nr_values; i++)
		if (column->value[i] >= nr_values)
			return false;
	return true;
}

static int foreign_label(void)
{
	return fail(EPROTO, "the session was not opened by this librawpmu");
}

int view_init(struct view *view, int device, const void *label, size_t size)
{
	size_t i, count = size / sizeof(struct column);
	int error;

	*view = (struct view){ .device = device };
	if (!count || count > RAWPMU_EVENTS_MAX || size % sizeof(struct column))
		return foreign_label();
	view->columns = calloc(count, sizeof(*view->columns));
	view->events = calloc(count, sizeof(*view->events));
	if (!view->columns || !view->events)
		return out_of_memory();
	memcpy(view->columns, label, size);
	error = size_reading(view);
	if (error)
		return error;

	for (i = 0; i < count; i++) {
		const struct column *column = &view->columns[i];
		const struct generic_event *generic =
			generic_event(column->generic);

		if (!is_sound(column, view_row(view, 0)->nr_values))
			return foreign_label();
		view->events[i] = (struct rawpmu_event){
			.name = column->name,
			.generic = generic ? generic->name : "",
			.unit = generic_event_is_time(generic) ? "ns" : "",
			.modes = column->modes,
		};
	}
	view->nr_events = count;
	return 0;
}

void view_free(struct view *view)
{
	free(view->columns);
	free(view->events);
	free(view->reading);
}

/* Returns the standard error of what it adds. */
static double add_value(struct tally *tally, const struct column *column,
			size_t part, const struct rawpmu_row *row)
{
	const struct rawpmu_spread *spreads =
		(const void *)&row->value[row->nr_values];
	const struct rawpmu_value *value = &row->value[column->value[part]];
	unsigned int weight = column->weight[part];

	if (value->status & RAWPMU_DATA_DISTURBED)
		tally->status |= RAWPMU_DISTURBED;
	if (value->time && !(column->later_parts & BIT(part))) {
		tally->counted += value->time;
		tally->covered += value->time + value->waited;
	}
	if (!value->waited || !value->time) {
		tally->value += weight * value->count;
		return 0;
	}
	tally->status |= RAWPMU_SCALED;
	tally->value += weight * estimate_total(value);
	return weight *
	       estimate_error(value, row->nr_spreads ?
					     &spreads[column->value[part]] :
					     NULL);
}

static void add_row(struct tally *tally, const struct column *column,
		    uint64_t software, const struct rawpmu_row *row)
{
	double error = 0;
	size_t i;

	tally->wanted += row->software[RAWPMU_SOFTWARE_TIME];
	if (software) {
		tally->counted = tally->wanted;
		tally->covered = tally->wanted;
	}
	for (; software; software &= software - 1)
		tally->value += row->software[__builtin_ctzll(software)];
	/* Parts of one event share their turns, so their errors may agree. */
	for (i = 0; i < column->nr_values; i++)
		error += add_value(tally, column, i, row);
	tally->variance += error * error;
}

/* A thread that slept throughout has exact zeros; an offline CPU has none. */
static struct rawpmu_count judge(const struct tally *tally,
				 const struct rawpmu_row *row)
{
	uint64_t duration = row->software[RAWPMU_SOFTWARE_DURATION];
	struct rawpmu_count count = { tally->value, tally->counted, 1,
				      tally->status };

	if (tally->status & RAWPMU_SCALED)
		count.error = __builtin_sqrt(tally->variance);
	if (tally->counted < tally->wanted)
		count.share = (double)tally->counted / (double)tally->wanted;
	if (tally->covered < tally->wanted)
		count.status |= RAWPMU_PARTIAL;
	if (row->status & RAWPMU_DATA_PARTIAL) {
		count.status |= RAWPMU_PARTIAL;
		if (row->complete < duration)
			count.share *= (double)row->complete / (double)duration;
	}
	if (!tally->covered && (count.status || !duration || row->cpu >= 0)) {
		count.status |= RAWPMU_NOT_COUNTED;
		count.share = 0;
	}
	return count;
}

struct rawpmu_count view_count(const struct view *view, size_t event,
			       size_t first_row, size_t nr_rows)
{
	const struct column *column = &view->columns[event];
	const struct generic_event *generic = generic_event(column->generic);
	const struct rawpmu_row *row = view_row(view, first_row);
	uint64_t duration = row->software[RAWPMU_SOFTWARE_DURATION];
	uint64_t software = generic ? generic->software : 0;
	struct tally tally = {};
	size_t i;

	if (software == BIT(RAWPMU_SOFTWARE_DURATION))
		return (struct rawpmu_count){ duration, duration, 1,
					      duration ? 0 :
							 RAWPMU_NOT_COUNTED };
	if (!software && !column->nr_values)
		return (struct rawpmu_count){
			.status = column->left_out ? RAWPMU_NOT_COUNTED :
						     RAWPMU_NOT_SUPPORTED
		};
	for (i = 0; i < nr_rows; i++)
		add_row(&tally, column, software,
			view_row(view, first_row + i));
	return judge(&tally, row);
}

int view_counts(const struct view *view, size_t first_row, size_t nr_rows,
		struct rawpmu_count *counts)
{
	unsigned int status = 0;
	size_t i;

	for (i = 0; i < view->nr_events; i++) {
		counts[i] = view_count(view, i, first_row, nr_rows);
		status |= counts[i].status;
	}
	return (int)status;
}
