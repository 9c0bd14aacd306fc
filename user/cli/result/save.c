// SPDX-License-Identifier: LGPL-2.1-or-later
/* A result as JSON. user/data/result.schema.json describes it. */

#include <math.h>

#include "json_tree.h"
#include "metric.h"
#include "summary.h"

static void save_event(struct json_object *json,
		       const struct result_event *event)
{
	json_add_text(json, "name", event->name);
	json_add_text(json, "generic", *event->generic ? event->generic : NULL);
	json_add_text(json, "unit", *event->unit ? event->unit : NULL);
	json_add_flags(json, "modes", mode_words, event->modes);
	if (event->pass)
		json_add_integer(json, "pass", event->pass);
	if (event->for_metric)
		json_add(json, "for_metric", json_object_new_boolean(true));
}

static void save_place(struct json_object *json, struct place place)
{
	size_t i;

	for (i = 0; i < NR_PLACE_IDS; i++)
		if (*place_id(&place, i) >= 0)
			json_add_integer(json, place_id_names[i],
					 *place_id(&place, i));
	json_add_text(json, "comm", place.comm);
}

static void save_pass(struct json_object *json, const struct pass *pass)
{
	json_add_integer(json, "elapsed_ns", pass->elapsed);
	if (pass->has_usage) {
		json_add_integer(json, "user_ns", pass->user);
		json_add_integer(json, "system_ns", pass->system);
	}
	if (pass->exit_status)
		json_add_integer(json, "exit_status", pass->exit_status);
	if (pass->signal)
		json_add_integer(json, "signal", pass->signal);
	if (pass->timed_out)
		json_add(json, "timed_out", json_object_new_boolean(true));
}

static void save_status(struct json_object *json, unsigned int status,
			double share, double error)
{
	json_add_flags(json, "status", status_words, status);
	if (status & (RAWPMU_SCALED | RAWPMU_PARTIAL))
		json_add_real(json, "share", share);
	if (status & RAWPMU_SCALED)
		json_add_real(json, "error", error);
}

/* What was not measured has no value, so that no script takes it for 0. */
static void save_count(struct json_object *json,
		       const struct rawpmu_count *count)
{
	if (status_has_value(count->status & ~RAWPMU_DISTURBED)) {
		json_add_integer(json, "value", count->value);
		json_add_integer(json, "time_ns", count->time);
	}
	save_status(json, count->status, count->share, count->error);
}

static void save_run(struct json_object *json, const struct result *result,
		     const struct step *step, const struct run *run)
{
	struct json_object *passes = json_add_array(json, "passes");
	struct json_object *places = json_add_array(json, "counts");
	const struct rawpmu_count *count = run->counts;
	size_t i, place;

	for (i = 0; i < result->nr_passes; i++)
		save_pass(json_append_object(passes), &run->passes[i]);
	for (place = 0; place < step->nr_places; place++) {
		struct json_object *counts =
			json_append(places, json_object_new_array());

		for (i = 0; i < result->nr_events; i++)
			save_count(json_append_object(counts), count++);
	}
}

void figure_save(struct json_object *json, const struct quantity *quantity,
		 const struct figure *figure)
{
	json_add_text(json, "name", quantity->name);
	if (!status_has_value(figure->status))
		json_add_real(json, "value", NAN);
	else if (quantity->event && figure->value < UINT64_MAX &&
		 figure->value == (uint64_t)figure->value)
		json_add_integer(json, "value", (uint64_t)figure->value);
	else
		json_add_real(json, "value", (double)figure->value);
	json_add_text(json, "unit", *quantity->unit ? quantity->unit : NULL);
	save_status(json, figure->status, figure->share, figure->error);
	if (figure->nr_runs > 1)
		json_add_real(json, "stddev", figure->deviation);
}

/* For scripts. We never read it, as it follows from the runs. */
static void save_totals(struct json_object *json, const struct result *result,
			const struct step *step)
{
	struct pool *pool = pool_new();
	struct figure *figures = summarize_total(pool, result, step);
	size_t i;

	for (i = 0; i < nr_quantities(result); i++) {
		struct quantity quantity = quantity_at(result, i);

		if (!quantity.is_repeat)
			figure_save(json_append_object(json), &quantity,
				    &figures[i]);
	}
	pool_free(pool);
}

static void save_texts(struct json_object *json, const char *key,
		       const char *const *texts, size_t count)
{
	struct json_object *list = count ? json_add_array(json, key) : NULL;
	size_t i;

	for (i = 0; i < count; i++)
		json_append(list, json_text(texts[i]));
}

static void save_step(struct json_object *json, const struct result *result,
		      const struct step *step)
{
	struct json_object *list;
	size_t i, nr_words = 0;

	while (step->command[nr_words])
		nr_words++;
	save_texts(json, "values", step->values, result->nr_parameters);
	save_texts(json, "command", (const char **)step->command, nr_words);
	json_add_text(json, "target", step->target);
	json_add_text(json, "pinned", step->pinned);
	save_totals(json_add_array(json, "totals"), result, step);
	list = json_add_array(json, "places");
	for (i = 0; i < step->nr_places; i++)
		save_place(json_append_object(list), step->places[i]);
	list = json_add_array(json, "runs");
	for (i = 0; i < step->nr_runs; i++)
		save_run(json_append_object(list), result, step,
			 &step->runs[i]);
}

void result_save(const struct result *result, FILE *stream)
{
	struct json_object *json = allocated(json_object_new_object()), *part;
	size_t i;

	json_add_text(json, "format", RESULT_FORMAT);
	json_add_integer(json, "version", RESULT_VERSION);
	part = json_add(json, "origin", json_object_new_object());
	for (i = 0; i < NR_FACTS; i++)
		json_add_text(part, fact_names[i], result->facts[i]);
	if (result->incomplete)
		json_add(json, "incomplete", json_object_new_boolean(true));
	json_add_text(json, "grouping",
		      word_for(grouping_words, result->grouping));
	json_add_text(json, "title", result->title);
	save_texts(json, "parameters", result->parameters,
		   result->nr_parameters);
	part = json_add_array(json, "events");
	for (i = 0; i < result->nr_events; i++)
		save_event(json_append_object(part), &result->events[i]);
	metrics_save(json, result);
	part = json_add_array(json, "steps");
	for (i = 0; i < result->nr_steps; i++)
		save_step(json_append_object(part), result, &result->steps[i]);
	json_finish(json, stream,
		    JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED);
}
