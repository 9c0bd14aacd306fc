// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * The list of events for a set of metrics. A ratio of counts from different
 * slices of time is noisy, so each metric's events share a pair of braces.
 */

#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "metrics/loader.h"

/* Leave the rest for the events that the user names. */
#define REPEATS_END (RAWPMU_EVENTS_MAX * 3 / 4)
#define NOWHERE SIZE_MAX

struct arrangement {
	struct loader *loader;
	struct metric_set *set;
	size_t nr_counters; /* of the smallest core */
	bool use_braces;
	unsigned int braces[RAWPMU_EVENTS_MAX]; /* each event's pair, or 0 */
	unsigned int nr_braces;
	bool is_full;
};

static size_t count_counters(const struct rawpmu_machine *machine)
{
	const struct rawpmu_pmu_info *pmu;
	size_t i, fewest = SIZE_MAX;

	for (i = 0; (pmu = rawpmu_machine_pmu(machine, i)); i++)
		if (pmu->nr_general && pmu->nr_general + pmu->nr_fixed < fewest)
			fewest = pmu->nr_general + pmu->nr_fixed;
	return fewest;
}

/* Clocks and software events are counted all the time. */
static bool is_rotated(const struct arrangement *arrangement, const char *name)
{
	struct rawpmu_encoding *encodings;
	bool takes_modes;

	check(rawpmu_machine_encode(arrangement->loader->machine, name,
				    &encodings));
	takes_modes = encodings->takes_modes;
	free(encodings);
	return takes_modes;
}

/* Within a pair of braces, or with 0 anywhere. */
static size_t find(const struct arrangement *arrangement, const char *name,
		   unsigned int braces)
{
	const struct metric_set *set = arrangement->set;
	size_t i;

	for (i = 0; i < set->nr_events; i++)
		if ((!braces || arrangement->braces[i] == braces) &&
		    !strcasecmp(set->events[i].name, name))
			return i;
	return NOWHERE;
}

static size_t place(struct arrangement *arrangement, struct metric_event event,
		    unsigned int braces)
{
	struct metric_set *set = arrangement->set;
	size_t index = find(arrangement, event.name, braces);

	if (index != NOWHERE)
		return index;
	if (set->nr_events ==
	    (arrangement->use_braces ? REPEATS_END : RAWPMU_EVENTS_MAX)) {
		arrangement->is_full = true;
		return 0;
	}
	event.is_repeat = find(arrangement, event.name, 0) != NOWHERE;
	arrangement->braces[set->nr_events] = braces;
	set->events[set->nr_events] = event;
	return set->nr_events++;
}

static bool holds_all(const struct arrangement *arrangement,
		      const struct bundle *bundle, const bool *rotated,
		      unsigned int braces)
{
	size_t i;

	for (i = 0; i < bundle->count; i++)
		if (rotated[i] && find(arrangement, bundle->events[i].name,
				       braces) == NOWHERE)
			return false;
	return true;
}

/* Store where each event went in @indexes. */
static void place_bundle(struct arrangement *arrangement,
			 const struct bundle *bundle, size_t *indexes)
{
	bool *rotated = pool_array(arrangement->loader->pool, bundle->count,
				   sizeof(*rotated));
	size_t i, nr_rotated = 0;
	unsigned int braces = 0;

	for (i = 0; arrangement->use_braces && i < bundle->count; i++) {
		rotated[i] = is_rotated(arrangement, bundle->events[i].name);
		nr_rotated += rotated[i];
	}
	if (nr_rotated > 1 && nr_rotated <= arrangement->nr_counters) {
		for (braces = 1; braces <= arrangement->nr_braces; braces++)
			if (holds_all(arrangement, bundle, rotated, braces))
				break;
		arrangement->nr_braces += braces > arrangement->nr_braces;
	}
	for (i = 0; i < bundle->count; i++)
		if (!rotated[i])
			indexes[i] = place(arrangement, bundle->events[i], 0);
	for (i = 0; i < bundle->count; i++)
		if (rotated[i])
			indexes[i] =
				place(arrangement, bundle->events[i], braces);
}

static struct bundle bundle_of(struct pool *pool,
			       struct metric_definition *metric)
{
	char problem[FORMULA_PROBLEM_SIZE];
	struct formula *formula =
		formula_parse(metric->formula ?: "0", problem);
	struct bundle bundle = { .count = formula_nr_names(formula) };
	size_t i;

	bundle.events = pool_array(pool, bundle.count, sizeof(*bundle.events));
	for (i = 0; i < bundle.count; i++)
		bundle.events[i] = (struct metric_event){
			pool_copy(pool, formula_name(formula, i)), ""
		};
	formula_free(formula);
	metric->nr_events = bundle.count;
	metric->events =
		pool_array(pool, bundle.count, sizeof(*metric->events));
	return bundle;
}

/* The largest go first, so that smaller ones can share their braces. */
static void place_all(struct arrangement *arrangement,
		      const struct bundle *bundles)
{
	struct metric_set *set = arrangement->set;
	const struct bundle *bundle;
	size_t size, i;

	for (bundle = arrangement->loader->listed; bundle;
	     bundle = bundle->next)
		place_bundle(arrangement, bundle,
			     pool_array(set->pool, bundle->count,
					sizeof(size_t)));
	for (size = FORMULA_NAMES_MAX; size && !arrangement->is_full; size--)
		for (i = 0; i < set->nr_metrics; i++)
			if (bundles[i].count == size)
				place_bundle(arrangement, &bundles[i],
					     set->metrics[i].events);
}

/* The braces are weak: constraints may yet keep their events apart. */
static const char *write_list(const struct arrangement *arrangement)
{
	const struct metric_set *set = arrangement->set;
	const unsigned int *braces = arrangement->braces;
	const char *list = "";
	size_t i;

	for (i = 0; i < set->nr_events; i++) {
		bool opens = braces[i] && (!i || braces[i - 1] != braces[i]);
		bool closes = braces[i] && (i + 1 == set->nr_events ||
					    braces[i + 1] != braces[i]);

		list = pool_printf(set->pool, "%s%s%s%s%s", list, i ? "," : "",
				   opens ? "{" : "", set->events[i].name,
				   closes ? "}:W" : "");
	}
	return list;
}

void arrange_events(struct loader *loader)
{
	struct metric_set *set = loader->set;
	struct arrangement arrangement = { loader, set,
					   count_counters(loader->machine),
					   true };
	struct bundle *bundles =
		pool_array(set->pool, set->nr_metrics, sizeof(*bundles));
	size_t i;

	set->events =
		pool_array(set->pool, RAWPMU_EVENTS_MAX, sizeof(*set->events));
	for (i = 0; i < set->nr_metrics; i++)
		bundles[i] = bundle_of(set->pool, &set->metrics[i]);
	place_all(&arrangement, bundles);
	if (arrangement.is_full) {
		arrangement = (struct arrangement){ loader, set };
		set->nr_events = 0;
		place_all(&arrangement, bundles);
	}
	if (arrangement.is_full)
		errx(EXIT_REFUSED,
		     "those groups and metrics need more than the limit of %d events",
		     RAWPMU_EVENTS_MAX);
	set->event_list = write_list(&arrangement);
}
