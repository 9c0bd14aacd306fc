// SPDX-License-Identifier: LGPL-2.1-or-later
/* The metrics of a result: evaluating, saving and loading them. */

#include <float.h>
#include <math.h>

#include "json_tree.h"
#include "metric.h"

/* A rate needs the wall time of the pass that made its count. */
static size_t pass_of(const struct result *result,
		      const struct result_metric *metric)
{
	size_t i, pass = 0;

	for (i = 0; i < formula_nr_names(metric->formula); i++) {
		const struct result_event *event =
			&result->events[metric->events[i]];

		if (!event_is_wall_time(event) && event->pass > pass)
			pass = event->pass;
	}
	return pass;
}

struct figure metric_figure(const struct result *result,
			    const struct result_metric *metric,
			    const struct figure *figures,
			    const struct run *runs, size_t nr_runs)
{
	struct figure figure = { .share = 1, .deviation = NAN, .nr_runs = 1 };
	struct formula_value inputs[FORMULA_NAMES_MAX], value;
	size_t i;

	if (!metric->formula) {
		figure.status = FORMULA_UNDEFINED;
		return figure;
	}
	for (i = 0; i < formula_nr_names(metric->formula); i++) {
		const struct figure *input = &figures[metric->events[i]];

		inputs[i] = (struct formula_value){ (double)input->value,
						    input->error,
						    input->status };
		if (result->nr_passes > 1 &&
		    event_is_wall_time(&result->events[metric->events[i]]))
			inputs[i].value = mean_elapsed(runs, nr_runs,
						       pass_of(result, metric));
		if (status_has_value(input->status))
			figure.share = fmin(figure.share, input->share);
	}
	value = formula_evaluate(metric->formula, inputs, metric->low,
				 metric->high);
	figure.status = value.status;
	if (status_has_value(value.status)) {
		figure.value = value.value;
		figure.error = value.error;
	}
	return figure;
}

static void save_metric(struct json_object *json,
			const struct result_metric *metric)
{
	struct json_object *inputs;
	size_t i;

	json_add_text(json, "name", metric->name);
	json_add_text(json, "unit", *metric->unit ? metric->unit : NULL);
	json_add_text(json, "group", *metric->group ? metric->group : NULL);
	json_add_text(json, "fault", metric->fault);
	if (!metric->formula)
		return;
	json_add_text(json, "formula", metric->text);
	inputs = json_add(json, "inputs", json_object_new_object());
	for (i = 0; i < formula_nr_names(metric->formula); i++)
		json_add_integer(inputs, formula_name(metric->formula, i),
				 metric->events[i]);
	if (isfinite(metric->low))
		json_add_real(json, "low", metric->low);
	if (isfinite(metric->high))
		json_add_real(json, "high", metric->high);
}

void metrics_save(struct json_object *json, const struct result *result)
{
	struct json_object *list = json_add_array(json, "metrics");
	size_t i;

	for (i = 0; i < result->nr_metrics; i++)
		save_metric(json_append_object(list), &result->metrics[i]);
}

static double load_bound(struct node node, double otherwise)
{
	return node.json ? node_real(node, -DBL_MAX, DBL_MAX) : otherwise;
}

static void load_formula(const struct result *result,
			 struct result_metric *metric, const struct node *node)
{
	struct node text = node_member(node, "formula");
	struct node inputs = node_member(node, "inputs");
	char problem[FORMULA_PROBLEM_SIZE];
	size_t i, count;

	metric->text = node_text(text);
	metric->formula = formula_parse(metric->text, problem);
	if (!metric->formula) {
		node_fault(text, "is unsound: %s", problem);
		return;
	}
	count = formula_nr_names(metric->formula);
	metric->events =
		pool_array(result->pool, count, sizeof(*metric->events));
	for (i = 0; i < count; i++)
		metric->events[i] = node_integer(
			node_member(&inputs, formula_name(metric->formula, i)),
			result->nr_events - 1);
	metric->low = load_bound(node_member(node, "low"), -INFINITY);
	metric->high = load_bound(node_member(node, "high"), INFINITY);
}

void metrics_load(struct result *result, const struct node *root)
{
	struct node list = node_member(root, "metrics");
	size_t i;

	result->nr_metrics = node_length(list, 0, METRICS_MAX);
	result->metrics = pool_array(result->pool, result->nr_metrics,
				     sizeof(*result->metrics));
	for (i = 0; i < result->nr_metrics; i++) {
		struct result_metric *metric = &result->metrics[i];
		struct node node = node_item(&list, i);

		metric->name = node_text(node_member(&node, "name"));
		metric->unit = node_text_or(node_member(&node, "unit"), "");
		metric->group = node_text_or(node_member(&node, "group"), "");
		metric->fault = node_text_or(node_member(&node, "fault"), NULL);
		if (!metric->fault)
			load_formula(result, metric, &node);
	}
}
