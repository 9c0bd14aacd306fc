/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_EVENTS_H
#define RAWPMU_EVENTS_H

#include <stdbool.h>

#include "pmu.h"

#define EVENT_NAME_MAX 100

struct generic_event {
	const char *name;
	const char *alias;
	const char *description;
	unsigned int software; /* the software counts that it adds up, as bits */
	bool all_modes; /* a hardware counter that has no filter */
};

/* An event as the user wrote it. */
struct event {
	char name[EVENT_NAME_MAX + 1];
	const struct generic_event *generic; /* NULL if it is raw */
	uint64_t config;
	unsigned int modes; /* 0 if none was given */
};

/* NULL past the end, which is also the index of NULL. */
const struct generic_event *generic_event(size_t index);
size_t generic_event_index(const struct generic_event *generic);
bool generic_event_is_time(const struct generic_event *generic);

/* Returns the length of *@events, which is for free(). */
int events_parse(const char *list, struct event **events);

static inline unsigned int event_software(const struct event *event)
{
	return event->generic ? event->generic->software : 0;
}

static inline bool event_takes_modes(const struct event *event)
{
	return !event->generic ||
	       !(event->generic->software || event->generic->all_modes);
}

/* 1 if the PMU can count the event, 0 if it cannot, or a negative errno. */
int event_encode(const struct event *event, const struct pmu *pmu,
		 struct encoding *encoding);

#endif
