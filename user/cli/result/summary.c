// SPDX-License-Identifier: LGPL-2.1-or-later
/* From raw counts to the figures that reports show. */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "metric.h"
#include "summary.h"

/* A place, under the key of the row that it belongs to. */
struct member {
	struct place key;
	size_t index;
};

/* Figures on their way to a mean, by Welford's method. */
struct average {
	struct figure figure;
	long double squares;
	long double time;
	unsigned int missing; /* the statuses of the runs with no value */
};

size_t nr_quantities(const struct result *result)
{
	return result->nr_events + result->nr_metrics + 1;
}

static bool is_repeat(const struct result *result, size_t index)
{
	size_t i;

	for (i = 0; i < index; i++)
		if (!strcmp(result->events[i].name, result->events[index].name))
			return result->events[index].for_metric;
	return false;
}

struct quantity quantity_at(const struct result *result, size_t index)
{
	if (index < result->nr_events) {
		const struct result_event *event = &result->events[index];

		return (struct quantity){ QUANTITY_EVENT, event->name,
					  event->unit, event,
					  is_repeat(result, index) };
	}
	index -= result->nr_events;
	if (index < result->nr_metrics)
		return (struct quantity){
			QUANTITY_METRIC, result->metrics[index].name,
			result->metrics[index].unit,
			.fault = result->metrics[index].fault
		};
	return (struct quantity){ QUANTITY_ELAPSED, "elapsed", "s" };
}

bool row_shows(const struct summary *summary, const struct row *row,
	       const struct quantity *quantity)
{
	if (quantity->kind == QUANTITY_ELAPSED ||
	    event_is_wall_time(quantity->event))
		return row == summary->rows;
	return !quantity->is_repeat;
}

static struct place key_of(struct place place, enum grouping grouping)
{
	struct place key = PLACE_ALL;

	if (grouping == GROUP_TOTAL)
		return key;
	if (grouping == GROUP_THREAD)
		return place;
	/* A CPU that was offline at first has no known socket. */
	if (grouping == GROUP_CPU || place.socket < 0) {
		key.cpu = place.cpu;
		return key;
	}
	key.socket = place.socket;
	if (grouping == GROUP_CORE) {
		key.die = place.die;
		key.core = place.core;
	}
	return key;
}

static int compare_members(const void *first, const void *second)
{
	struct place a = ((const struct member *)first)->key;
	struct place b = ((const struct member *)second)->key;
	size_t i;

	for (i = 0; i < NR_PLACE_IDS; i++)
		if (*place_id(&a, i) != *place_id(&b, i))
			return *place_id(&a, i) < *place_id(&b, i) ? -1 : 1;
	return 0;
}

static const char *label_of(struct pool *pool, const struct place *key)
{
	if (key->tid >= 0)
		return pool_printf(pool, "%s-%d", key->comm ?: "", key->tid);
	if (key->cpu >= 0)
		return pool_printf(pool, "CPU%d", key->cpu);
	if (key->core >= 0)
		return pool_printf(pool, "S%d-D%d-C%d", key->socket, key->die,
				   key->core);
	return key->socket >= 0 ? pool_printf(pool, "S%d", key->socket) : "";
}

bool can_group(const struct result *result, enum grouping grouping)
{
	size_t i, j;

	for (i = 0; grouping != GROUP_TOTAL && i < result->nr_steps; i++) {
		const struct step *step = &result->steps[i];
		bool found = false;

		for (j = 0; j < step->nr_places; j++) {
			const struct place *place = &step->places[j];

			found |= (grouping == GROUP_THREAD ? place->tid :
				  grouping == GROUP_CPU	   ? place->cpu :
				  grouping == GROUP_CORE   ? place->core :
							     place->socket) >= 0;
		}
		if (!found)
			return false;
	}
	return true;
}

/* A CPU that stayed offline, or a thread that had gone, did no work. */
static bool is_absent(const struct result *result, const struct run *run,
		      size_t place)
{
	size_t i;

	for (i = 0; i < result->nr_events; i++) {
		const struct rawpmu_count *count =
			&run->counts[place * result->nr_events + i];

		if (count->status != RAWPMU_NOT_COUNTED &&
		    count->status != RAWPMU_NOT_SUPPORTED &&
		    !event_is_wall_time(&result->events[i]))
			return false;
	}
	return true;
}

static bool is_always_absent(const struct result *result,
			     const struct step *step, size_t place)
{
	size_t i;

	for (i = 0; i < step->nr_runs; i++)
		if (!is_absent(result, &step->runs[i], place))
			return false;
	return true;
}

/* Sorted, so that each row's are adjacent. Returns how many there are. */
static size_t list_members(const struct result *result, const struct step *step,
			   enum grouping grouping, struct member *members)
{
	size_t i, count = 0;
	bool any = false;

	for (i = 0; i < step->nr_places && !any; i++)
		any = !is_always_absent(result, step, i);
	for (i = 0; i < step->nr_places; i++)
		if (!any || !is_always_absent(result, step, i))
			members[count++] = (struct member){
				key_of(step->places[i], grouping), i
			};
	qsort(members, count, sizeof(*members), compare_members);
	return count;
}

/* A sum that lacks some of its terms is partial; with none, it has no value. */
static unsigned int combine(unsigned int present, unsigned int missing,
			    size_t nr_present)
{
	if (!nr_present || missing & RAWPMU_DISTURBED)
		return present | missing;
	return missing ? present | RAWPMU_PARTIAL : present;
}

static struct figure add_up(const struct result *result, const struct run *run,
			    const struct member *members, size_t nr_members,
			    size_t event)
{
	struct figure sum = { .deviation = NAN, .nr_runs = 1 };
	double wanted = 0, shares = 0;
	size_t i, nr_present = 0;
	unsigned int missing = 0;

	for (i = 0; i < nr_members; i++) {
		const struct rawpmu_count *count =
			&run->counts[members[i].index * result->nr_events +
				     event];

		if (!status_has_value(count->status)) {
			missing |= count->status;
			continue;
		}
		nr_present++;
		sum.status |= count->status;
		sum.value += count->value;
		sum.time += count->time;
		if (count->status & RAWPMU_SCALED)
			sum.error = hypot(sum.error, count->error);
		shares += count->share;
		if (count->share > 0)
			wanted += (double)count->time / count->share;
	}
	sum.status = combine(sum.status, missing, nr_present);
	if (!nr_present)
		return sum;
	/* How long the missing places ran is unknown: take it as the others. */
	sum.share = wanted > 0 && shares < (double)nr_present ?
			    (double)sum.time / wanted :
			    shares / (double)nr_present;
	sum.share *= (double)nr_present / (double)nr_members;
	return sum;
}

static struct figure elapsed_time(const struct result *result,
				  const struct run *run)
{
	struct figure time = { .share = 1, .deviation = NAN };
	size_t i;

	for (i = 0; i < result->nr_passes; i++) {
		time.value += run->passes[i].elapsed;
		time.nr_runs += run->passes[i].elapsed > 0;
	}
	if (time.nr_runs)
		time.value /= 1e9L * time.nr_runs;
	else
		time.status = RAWPMU_NOT_COUNTED;
	return time;
}

static void figures_of_run(const struct result *result, const struct run *run,
			   const struct member *members, size_t nr_members,
			   struct figure *figures)
{
	size_t i;

	for (i = 0; i < result->nr_events; i++)
		figures[i] = add_up(
			result, run, members,
			event_is_wall_time(&result->events[i]) ? 1 : nr_members,
			i);
	for (i = 0; i < result->nr_metrics; i++)
		figures[result->nr_events + i] = metric_figure(
			result, &result->metrics[i], figures, run, 1);
	figures[nr_quantities(result) - 1] = elapsed_time(result, run);
}

static void average_add(struct average *average, const struct figure *figure)
{
	struct figure *mean = &average->figure;
	long double step = figure->value - mean->value;

	if (!status_has_value(figure->status)) {
		average->missing |= figure->status;
		return;
	}
	mean->nr_runs++;
	mean->value += step / mean->nr_runs;
	average->squares += step * (figure->value - mean->value);
	average->time += figure->time;
	mean->status |= figure->status;
	mean->share += figure->share;
	mean->error = hypot(mean->error, figure->error);
}

static struct figure average_finish(const struct average *average,
				    size_t nr_runs)
{
	struct figure mean = average->figure;
	double count = (double)mean.nr_runs;

	mean.status = combine(mean.status, average->missing, mean.nr_runs);
	mean.deviation =
		count > 1 ? sqrt((double)average->squares / (count - 1)) : NAN;
	if (!mean.nr_runs)
		return mean;
	mean.time = (uint64_t)(average->time / count);
	mean.share /= (double)nr_runs;
	mean.error /= count;
	return mean;
}

/* A ratio over several runs is that of their summed counts. */
static void recompute_metrics(const struct result *result,
			      const struct step *step, struct figure *figures)
{
	size_t i;

	for (i = 0; i < result->nr_metrics; i++) {
		struct figure *mean = &figures[result->nr_events + i];
		struct figure pooled =
			metric_figure(result, &result->metrics[i], figures,
				      step->runs, step->nr_runs);

		pooled.deviation = mean->deviation;
		pooled.nr_runs = mean->nr_runs;
		*mean = pooled;
	}
}

static void fill_row(const struct result *result, const struct step *step,
		     const struct member *members, struct row *row)
{
	size_t i, run, count = nr_quantities(result);
	struct average *averages = allocated(calloc(count, sizeof(*averages)));

	for (run = 0; run < step->nr_runs; run++) {
		figures_of_run(result, &step->runs[run], members,
			       row->nr_places, row->figures);
		for (i = 0; i < count; i++)
			average_add(&averages[i], &row->figures[i]);
	}
	for (i = 0; i < count; i++)
		row->figures[i] = average_finish(&averages[i], step->nr_runs);
	if (step->nr_runs > 1)
		recompute_metrics(result, step, row->figures);
	free(averages);
}

struct summary summarize(struct pool *pool, const struct result *result,
			 const struct step *step, enum grouping grouping)
{
	struct member *members =
		pool_array(pool, step->nr_places, sizeof(*members));
	size_t first, end,
		count = list_members(result, step, grouping, members);
	struct summary summary = { pool_array(pool, count,
					      sizeof(struct row)) };

	for (first = 0; first < count; first = end) {
		struct row *row = &summary.rows[summary.nr_rows++];

		for (end = first + 1; end < count; end++)
			if (compare_members(&members[first], &members[end]))
				break;
		*row = (struct row){
			.place = members[first].key,
			.label = label_of(pool, &members[first].key),
			.nr_places = end - first,
			.figures = pool_array(pool, nr_quantities(result),
					      sizeof(*row->figures)),
		};
		fill_row(result, step, members + first, row);
	}
	return summary;
}

struct figure *summarize_total(struct pool *pool, const struct result *result,
			       const struct step *step)
{
	return summarize(pool, result, step, GROUP_TOTAL).rows->figures;
}
