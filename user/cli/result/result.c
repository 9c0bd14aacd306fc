// SPDX-License-Identifier: LGPL-2.1-or-later
/* What a measurement found. */

#include <math.h>
#include <string.h>

#include "metric.h"

#define SUBJECT_LENGTH 200

const struct word status_words[] = { { "scaled", RAWPMU_SCALED },
				     { "partial", RAWPMU_PARTIAL },
				     { "disturbed", RAWPMU_DISTURBED },
				     { "not-counted", RAWPMU_NOT_COUNTED },
				     { "not-supported", RAWPMU_NOT_SUPPORTED },
				     { "undefined", FORMULA_UNDEFINED },
				     { "out-of-range", FORMULA_OUT_OF_RANGE },
				     { "unreliable", FORMULA_UNRELIABLE },
				     {} };

const struct word mode_words[] = {
	{ "user", RAWPMU_USER },
	{ "kernel", RAWPMU_KERNEL },
	{},
};

const struct word grouping_words[] = {
	{ "total", GROUP_TOTAL },   { "socket", GROUP_SOCKET },
	{ "core", GROUP_CORE },	    { "cpu", GROUP_CPU },
	{ "thread", GROUP_THREAD }, {},
};

const char *const fact_names[NR_FACTS] = {
	[FACT_TOOL] = "tool",
	[FACT_DATE] = "date",
	[FACT_USER] = "user",
	[FACT_HOST] = "host",
	[FACT_KERNEL] = "kernel",
	[FACT_ARCHITECTURE] = "architecture",
	[FACT_CPU] = "cpu",
	[FACT_CPUID] = "cpuid",
	[FACT_MICROCODE] = "microcode",
	[FACT_ONLINE_CPUS] = "online_cpus",
	[FACT_SMT] = "smt",
	[FACT_MAX_KHZ] = "max_khz",
};

const char *const place_id_names[NR_PLACE_IDS] = { "socket", "die", "core",
						   "cpu", "tid" };

int *place_id(struct place *place, size_t index)
{
	int *ids[NR_PLACE_IDS] = { &place->socket, &place->die, &place->core,
				   &place->cpu, &place->tid };

	return ids[index];
}

const char *word_for(const struct word *words, unsigned int value)
{
	while (words->name && words->value != value)
		words++;
	return words->name;
}

const struct word *word_named(const struct word *words, const char *name)
{
	for (; words->name; words++)
		if (!strcmp(words->name, name))
			return words;
	return NULL;
}

void result_init(struct result *result)
{
	*result = (struct result){ .pool = pool_new(), .nr_passes = 1 };
}

void result_free(struct result *result)
{
	while (result->nr_metrics)
		formula_free(result->metrics[--result->nr_metrics].formula);
	pool_free(result->pool);
	*result = (struct result){};
}

struct run result_new_run(struct result *result, const struct step *step)
{
	size_t i, nr_counts = step->nr_places * result->nr_events;
	struct run run = {
		.passes = pool_array(result->pool, result->nr_passes,
				     sizeof(*run.passes)),
		.counts = pool_array(result->pool, nr_counts,
				     sizeof(*run.counts)),
	};

	for (i = 0; i < nr_counts; i++)
		run.counts[i].status = RAWPMU_NOT_COUNTED;
	return run;
}

double mean_elapsed(const struct run *runs, size_t nr_runs, size_t pass)
{
	double sum = 0, count = 0;
	size_t i;

	for (i = 0; i < nr_runs; i++) {
		sum += (double)runs[i].passes[pass].elapsed;
		count += runs[i].passes[pass].elapsed > 0;
	}
	return count > 0 ? sum / count : 0;
}

bool event_is(const struct result_event *event, const char *generic)
{
	return !strcmp(event->generic, generic);
}

bool event_is_wall_time(const struct result_event *event)
{
	return event && event_is(event, "duration_time");
}

bool pass_failed(const struct pass *pass)
{
	return !pass->timed_out && (pass->exit_status || pass->signal);
}

/* Of all the step's runs, one after another. NULL past the end. */
static const struct pass *step_pass(const struct result *result,
				    const struct step *step, size_t index)
{
	size_t run = index / result->nr_passes;

	if (run >= step->nr_runs)
		return NULL;
	return &step->runs[run].passes[index % result->nr_passes];
}

bool step_failed(const struct result *result, const struct step *step)
{
	const struct pass *pass;
	size_t i;

	for (i = 0; (pass = step_pass(result, step, i)); i++)
		if (pass_failed(pass))
			return true;
	return false;
}

bool result_is_sound(const struct result *result)
{
	size_t i;

	for (i = 0; i < result->nr_steps; i++)
		if (step_failed(result, &result->steps[i]))
			return false;
	return !result->incomplete;
}

bool status_has_value(unsigned int status)
{
	return !(status & (RAWPMU_NOT_SUPPORTED | RAWPMU_NOT_COUNTED |
			   RAWPMU_DISTURBED | FORMULA_UNDEFINED));
}

const char *step_label(struct pool *pool, const struct result *result,
		       const struct step *step, size_t first)
{
	const char *label = "";
	size_t i;

	for (i = first; i < result->nr_parameters; i++)
		label = pool_join(pool, label, ", ",
				  pool_printf(pool, "%s=%s",
					      result->parameters[i],
					      step->values[i]));
	return label;
}

const char *step_subject(struct pool *pool, const struct step *step)
{
	const char *subject = "";
	char **word;

	if (step->target)
		return step->target;
	for (word = step->command; *word; word++) {
		if (strlen(subject) > SUBJECT_LENGTH)
			return pool_join(pool, subject, " ", "...");
		subject = pool_join(pool, subject, " ", *word);
	}
	return subject;
}

const char *result_subject(struct pool *pool, const struct result *result)
{
	return result->title ?: step_subject(pool, result->steps);
}

static const char *pass_ending(struct pool *pool, const struct pass *pass)
{
	if (pass->timed_out)
		return "stopped by --timeout";
	if (pass->signal)
		return pool_printf(pool, "killed by signal %d", pass->signal);
	return pool_printf(pool, "exit status %d", pass->exit_status);
}

const char *step_ending(struct pool *pool, const struct result *result,
			const struct step *step)
{
	const struct pass *pass, *first = NULL;
	size_t total, nr_unusual = 0;

	for (total = 0; (pass = step_pass(result, step, total)); total++) {
		if (!pass_failed(pass) && !pass->timed_out)
			continue;
		first = first ?: pass;
		nr_unusual++;
	}
	if (!first)
		return "";
	if (total == 1)
		return pass_ending(pool, first);
	return pool_printf(pool, "%zu of %zu runs did not end well (first: %s)",
			   nr_unusual, total, pass_ending(pool, first));
}
