/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_EVENTS_H
#define RAWPMU_EVENTS_H

#include <stdbool.h>

#include <rawpmu.h>

#include "pmu.h"

#define EVENT_NAME_MAX RAWPMU_NAME_MAX
#define EVENT_PARTS_MAX 5

/* A name that means the same on every CPU that has it. */
struct generic_event {
	const char *name;
	const char *alias;
	const char *description;
	enum rawpmu_event_kind kind;
	unsigned int software; /* the software counts that it adds up, as bits */
	bool all_modes; /* a hardware counter that has no filter */
};

/* An event as the user wrote it. What it means depends on the PMU. */
struct event {
	char name[EVENT_NAME_MAX + 1]; /* to show */
	const struct generic_event *generic; /* or NULL */
	char symbol[EVENT_NAME_MAX + 1]; /* any other name, in lower case */
	char pmu[EVENT_NAME_MAX + 1]; /* the only PMU to count it, or "" */
	char terms[2 * EVENT_NAME_MAX]; /* such as "umask=1,edge" */
	uint64_t counters; /* where the user wants it; 0 for anywhere */
	unsigned int modes; /* 0 if none was given */
	unsigned int group; /* 0, or the same for all within one {...} */
	bool is_weak; /* :W, so split its group rather than refuse it */
};

/* NULL past the end, which is also the index of NULL. */
const struct generic_event *generic_event(size_t index);
size_t generic_event_index(const struct generic_event *generic);
const struct generic_event *generic_event_named(const char *name);
bool generic_event_is_time(const struct generic_event *generic);

/* Checks the syntax. Returns the length of *@events, which is for free(). */
int events_parse(const char *list, struct event **events);

/* Refuses an event that means nothing on any of the PMUs. */
int events_check(const struct event *events, size_t count,
		 const struct pmu_list *pmus);

static inline unsigned int event_software(const struct event *event)
{
	return event->generic ? event->generic->software : 0;
}

static inline bool event_takes_modes(const struct event *event)
{
	return !event->generic ||
	       !(event->generic->software || event->generic->all_modes);
}

/*
 * Returns how many parts the event has on the PMU, 0 if it cannot be counted
 * there, or a negative errno. Its count is the sum of each part's count times
 * its weight, so the parts belong in one set. Only a preset has more than one.
 */
int event_encode(const struct event *event, const struct pmu *pmu,
		 struct encoding parts[EVENT_PARTS_MAX]);

/* Be the error for a known event that none of the PMUs can count. */
int event_unsupported(const struct event *event, const struct pmu_list *pmus);

#endif
