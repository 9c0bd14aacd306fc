// SPDX-License-Identifier: LGPL-2.1-or-later
/* A result from JSON, with every size and index checked. */

#include <err.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <signal.h>
#include <string.h>

#include "json_tree.h"
#include "metric.h"
#include "summary.h"

#define PLACES_MAX 65536

#define DERIVED (FORMULA_UNDEFINED | FORMULA_OUT_OF_RANGE | FORMULA_UNRELIABLE)

static uint64_t integer_or_0(struct node node, uint64_t most)
{
	return node.json ? node_integer(node, most) : 0;
}

/* With a NULL after the last. */
static const char **load_texts(struct node list, size_t count)
{
	const char **texts =
		pool_array(list.reader->pool, count + 1, sizeof(*texts));
	size_t i;

	for (i = 0; i < count; i++)
		texts[i] = node_text(node_item(&list, i));
	return texts;
}

static struct result_event load_event(struct node node)
{
	struct result_event event;

	event.name = node_text(node_member(&node, "name"));
	event.generic = node_text_or(node_member(&node, "generic"), "");
	event.unit = node_text_or(node_member(&node, "unit"), "");
	event.modes = node_flags(node_member(&node, "modes"), mode_words);
	event.pass =
		integer_or_0(node_member(&node, "pass"), RAWPMU_EVENTS_MAX - 1);
	event.for_metric = node_boolean(node_member(&node, "for_metric"));
	return event;
}

static void load_events(struct result *result, struct node list)
{
	size_t i;

	result->nr_events = node_length(list, 1, RAWPMU_EVENTS_MAX);
	result->events = pool_array(result->pool, result->nr_events,
				    sizeof(*result->events));
	for (i = 0; i < result->nr_events; i++) {
		result->events[i] = load_event(node_item(&list, i));
		if (result->events[i].pass >= result->nr_passes)
			result->nr_passes = result->events[i].pass + 1;
	}
}

/* An unknown key might mean that places overlap, and must not be added up. */
static struct place load_place(struct node node)
{
	struct place place = PLACE_ALL;
	int nr_known;
	size_t i;

	place.comm = node_text_or(node_member(&node, "comm"), NULL);
	nr_known = place.comm != NULL;
	for (i = 0; i < NR_PLACE_IDS; i++) {
		struct node id = node_member(&node, place_id_names[i]);

		if (id.json)
			*place_id(&place, i) = (int)node_integer(id, INT_MAX);
		nr_known += id.json != NULL;
	}
	if (!node.reader->failed &&
	    json_object_object_length(node.json) > nr_known)
		node_fault(node, "has an unknown key: %.80s",
			   json_object_to_json_string(node.json));
	return place;
}

static struct pass load_pass(struct node node)
{
	struct node user = node_member(&node, "user_ns");
	struct pass pass = { .has_usage = user.json };

	pass.elapsed =
		node_integer(node_member(&node, "elapsed_ns"), UINT64_MAX);
	if (pass.has_usage) {
		pass.user = node_integer(user, UINT64_MAX);
		pass.system = node_integer(node_member(&node, "system_ns"),
					   UINT64_MAX);
	}
	pass.exit_status =
		(int)integer_or_0(node_member(&node, "exit_status"), 255);
	pass.signal = (int)integer_or_0(node_member(&node, "signal"), 127);
	pass.timed_out = node_boolean(node_member(&node, "timed_out"));
	return pass;
}

static struct rawpmu_count load_count(struct node node)
{
	struct node status = node_member(&node, "status");
	struct node error = node_member(&node, "error");
	struct node share = node_member(&node, "share");
	struct rawpmu_count count = { .status = node_flags(status,
							   status_words) };

	if (count.status & DERIVED)
		node_fault(status, "has a word that only a metric can have");
	if (status_has_value(count.status & ~RAWPMU_DISTURBED)) {
		count.value =
			node_integer(node_member(&node, "value"), UINT64_MAX);
		count.time =
			integer_or_0(node_member(&node, "time_ns"), UINT64_MAX);
		count.share = 1;
	}
	if (count.status & (RAWPMU_SCALED | RAWPMU_PARTIAL))
		count.share = node_real(share, 0, 1);
	else if (share.json && node_real(share, 0, 1) != count.share)
		node_fault(share, "needs the status \"scaled\" or \"partial\"");
	if (count.status & RAWPMU_SCALED)
		count.error = error.json ? node_real(error, 0, DBL_MAX) : NAN;
	return count;
}

static void load_run(struct result *result, struct step *step, struct node node)
{
	struct node passes = node_member(&node, "passes");
	struct node places = node_member(&node, "counts");
	size_t i, place, width = result->nr_events;
	struct run *run = &step->runs[step->nr_runs++];

	/* Sizes first, so that a small file cannot ask for much memory. */
	node_length(passes, result->nr_passes, result->nr_passes);
	node_length(places, step->nr_places, step->nr_places);
	for (place = 0; place < step->nr_places; place++)
		node_length(node_item(&places, place), width, width);
	if (node.reader->failed)
		return;
	*run = result_new_run(result, step);
	for (i = 0; i < result->nr_passes; i++)
		run->passes[i] = load_pass(node_item(&passes, i));
	for (place = 0; place < step->nr_places; place++) {
		struct node counts = node_item(&places, place);

		for (i = 0; i < width; i++)
			run->counts[place * width + i] =
				load_count(node_item(&counts, i));
	}
}

static void load_step(struct result *result, struct step *step,
		      struct node node)
{
	struct node values = node_member(&node, "values");
	struct node command = node_member(&node, "command");
	struct node places = node_member(&node, "places");
	struct node runs = node_member(&node, "runs");
	size_t i, nr_runs, width = result->nr_parameters;

	step->values = load_texts(values, node_length(values, width, width));
	step->command =
		(char **)load_texts(command, node_length(command, 0, INT_MAX));
	step->target = node_text_or(node_member(&node, "target"), NULL);
	step->pinned = node_text_or(node_member(&node, "pinned"), NULL);
	step->nr_places = node_length(places, 1, PLACES_MAX);
	step->places = pool_array(result->pool, step->nr_places,
				  sizeof(*step->places));
	for (i = 0; i < step->nr_places; i++)
		step->places[i] = load_place(node_item(&places, i));
	nr_runs = node_length(runs, 1, RESULT_RUNS_MAX);
	step->runs = pool_array(result->pool, nr_runs, sizeof(*step->runs));
	for (i = 0; i < nr_runs && !node.reader->failed; i++)
		load_run(result, step, node_item(&runs, i));
}

static void load_contents(struct result *result, struct node root)
{
	struct node origin = node_member(&root, "origin");
	struct node parameters = node_member(&root, "parameters");
	struct node grouping = node_member(&root, "grouping");
	struct node steps = node_member(&root, "steps");
	size_t i;

	for (i = 0; origin.json && i < NR_FACTS; i++)
		result->facts[i] =
			node_text_or(node_member(&origin, fact_names[i]), NULL);
	result->incomplete = node_boolean(node_member(&root, "incomplete"));
	if (grouping.json)
		result->grouping = node_choice(grouping, grouping_words);
	result->title = node_text_or(node_member(&root, "title"), NULL);
	result->nr_parameters =
		node_length(parameters, 0, RESULT_PARAMETERS_MAX);
	result->parameters = load_texts(parameters, result->nr_parameters);
	load_events(result, node_member(&root, "events"));
	metrics_load(result, &root);
	result->nr_steps = node_length(
		steps, 1, result->nr_parameters ? RESULT_STEPS_MAX : 1);
	result->steps = pool_array(result->pool, result->nr_steps,
				   sizeof(*result->steps));
	for (i = 0; i < result->nr_steps; i++)
		load_step(result, &result->steps[i], node_item(&steps, i));
	if (!root.reader->failed && !can_group(result, result->grouping))
		node_fault(grouping, "does not suit the places");
}

static bool is_ours(struct node root)
{
	struct node format = node_member(&root, "format");
	struct node version = node_member(&root, "version");
	uint64_t number;

	if (!format.json ||
	    strcmp(json_object_get_string(format.json), RESULT_FORMAT) != 0) {
		warnx("%s: not a rawpmu result; save one with -o FILE.json",
		      root.reader->path);
		return false;
	}
	number = node_integer(version, UINT64_MAX);
	if (!number)
		node_fault(version, "is 0");
	if (number > RESULT_VERSION)
		warnx("%s: from a newer rawpmu: its format is version %llu, and this one reads %d; upgrade rawpmu",
		      root.reader->path, (unsigned long long)number,
		      RESULT_VERSION);
	return number == RESULT_VERSION;
}

bool result_load(struct result *result, const char *path)
{
	struct reader reader = { .path = path };
	struct node root = { .reader = &reader };
	bool loaded;

	result_init(result);
	reader.pool = result->pool;
	root.json = json_read_file(&reader);
	loaded = root.json && is_ours(root);
	if (loaded) {
		load_contents(result, root);
		loaded = !reader.failed;
	}
	json_object_put(root.json);
	if (!loaded)
		result_free(result);
	return loaded;
}
