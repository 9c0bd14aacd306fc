// SPDX-License-Identifier: LGPL-2.1-or-later
/* Running the program under the counters, as many times as it takes. */

#include <err.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "counters.h"
#include "measure.h"
#include "plan.h"

void measurement_init(struct measurement *measurement,
		      const struct request *request, size_t nr_steps)
{
	struct result *result = &measurement->result;

	*measurement = (struct measurement){ .request = request };
	result_init(result);
	result->grouping = request->grouping;
	result->steps = pool_array(result->pool, nr_steps, sizeof(struct step));
	measurement->selection = selection_make(request, result);
	if (!request->passes)
		return;
	measurement->plan = plan_open(request, &measurement->selection);
	result->nr_passes = rawpmu_plan_nr_sets(measurement->plan) ?: 1;
}

struct pin measurement_pin(struct measurement *measurement,
			   const char *expression)
{
	struct pin pin = {};

	if (expression)
		pin = pin_parse(measurement->result.pool, topology_get(),
				expression);
	if (pin.fault)
		errx(EXIT_REFUSED, "--pin '%s': %s", expression, pin.fault);
	return pin;
}

static void describe_events(struct measurement *measurement,
			    const struct rawpmu_session *session)
{
	struct result *result = &measurement->result;
	struct pool *pool = result->pool;
	size_t i;

	result->nr_events = rawpmu_nr_events(session);
	result->events =
		pool_array(pool, result->nr_events, sizeof(*result->events));
	for (i = 0; i < result->nr_events; i++) {
		const struct rawpmu_event *event = rawpmu_event(session, i);

		result->events[i] = (struct result_event){
			.name = pool_copy(pool, event->name),
			.generic = pool_copy(pool, event->generic),
			.unit = pool_copy(pool, event->unit),
			.modes = event->modes,
		};
	}
	selection_bind(&measurement->selection, result);
	if (measurement->plan)
		plan_assign_passes(measurement->plan, result);
}

/* Returns false if @duration passes first. 0 is no limit. */
static bool wait_for_end(struct program *program,
			 const struct counters *counters, bool has_program,
			 uint64_t duration)
{
	uint64_t deadline = duration ? program_clock() + duration : NO_DEADLINE;
	size_t i;

	if (has_program)
		return program_wait(program, deadline);
	for (i = 0; i < counters->nr_sessions; i++)
		if (counters->sessions[i] &&
		    !program_wait_for_interrupt(
			    rawpmu_fd(counters->sessions[i]), deadline))
			return false;
	return true;
}

static uint64_t nanoseconds(struct timeval time)
{
	return (uint64_t)time.tv_sec * 1000000000 + time.tv_usec * 1000;
}

static void note_ending(struct pass *pass, const struct program *program,
			bool was_counted)
{
	if (WIFSIGNALED(program->status))
		pass->signal = WTERMSIG(program->status);
	else
		pass->exit_status = WEXITSTATUS(program->status);
	if (!was_counted)
		return;
	pass->has_usage = true;
	pass->user = nanoseconds(program->usage.ru_utime);
	pass->system = nanoseconds(program->usage.ru_stime);
}

/* Returns 0, or the status to exit with. */
static int execute(struct measurement *measurement, const struct step *step,
		   const struct counters *counters, struct pass *pass)
{
	const struct request *request = measurement->request;
	struct program *program = &measurement->program;
	bool has_program = *step->command, ended = false, sound = true;
	int status;

	if (!request->delay && !counters_control(counters, rawpmu_start))
		return EXIT_REFUSED;
	status = has_program ? program_start(program, step->command) : 0;
	if (status)
		return status;
	if (request->delay)
		ended = wait_for_end(program, counters, has_program,
				     request->delay);
	if (request->delay && !ended)
		sound = counters_control(counters, rawpmu_start);
	if (!ended)
		ended = wait_for_end(program, counters, has_program,
				     request->timeout);
	sound = sound && counters_control(counters, rawpmu_stop);
	if (has_program && !ended) {
		pass->timed_out = true;
		kill(program->child, SIGTERM);
		program_wait(program, NO_DEADLINE);
	}
	/* The kernel's times cover all of its life, so must ours. */
	if (has_program)
		note_ending(pass, program,
			    !step->target && !request->delay && ended);
	return sound ? 0 : EXIT_REFUSED;
}

/* Keep the counts of the events that belong to this pass. */
static bool collect(const struct result *result, const struct step *step,
		    const struct counters *counters, size_t pass)
{
	size_t i, nr_counts = step->nr_places * result->nr_events;
	struct rawpmu_count *counts =
		allocated(calloc(nr_counts, sizeof(*counts)));
	const struct run *run = &step->runs[step->nr_runs];
	bool done = counters_read(counters, step, counts);

	for (i = 0; i < nr_counts; i++)
		if (result->events[i % result->nr_events].pass == pass)
			run->counts[i] = counts[i];
	run->passes[pass].elapsed = rawpmu_duration(counters->first);
	free(counts);
	return done;
}

static int measure_pass(struct measurement *measurement, struct step *step,
			size_t index)
{
	struct result *result = &measurement->result;
	struct run *run = &step->runs[step->nr_runs];
	struct counters counters;
	struct pass *pass;
	int status;

	if (!counters_open(&counters, measurement->request,
			   measurement->selection.events,
			   measurement->plan ? index + 1 : 0, result->pool,
			   step))
		return EXIT_REFUSED;
	if (!result->events)
		describe_events(measurement, counters.first);
	if (!index)
		*run = result_new_run(result, step);
	pass = &run->passes[index];
	status = execute(measurement, step, &counters, pass);
	if (!status && !collect(result, step, &counters, index))
		status = EXIT_REFUSED;
	counters_close(&counters);
	if (pass_failed(pass) && !pass_failed(&measurement->ending))
		measurement->ending = *pass;
	return status;
}

/*
 * A run that was cut short would spoil a mean or a ratio, so it is dropped. If
 * it is all there is, an interrupt is just the way that the program ended.
 */
static bool measure_run(struct measurement *measurement, struct step *step)
{
	struct result *result = &measurement->result;
	bool alone = !step->nr_runs && !result->nr_parameters &&
		     result->nr_passes == 1;
	size_t pass;

	for (pass = 0; pass < result->nr_passes; pass++) {
		if (!alone && program_interrupted(&measurement->program))
			return false;
		measurement->failure = measure_pass(measurement, step, pass);
		if (measurement->failure)
			return false;
	}
	if (!alone && program_interrupted(&measurement->program))
		return false;
	step->nr_runs++;
	return true;
}

bool measure_step(struct measurement *measurement, struct step step,
		  const struct pin *pin)
{
	const struct request *request = measurement->request;
	struct result *result = &measurement->result;

	step.target = request_target(result->pool, request);
	step.runs =
		pool_array(result->pool, request->nr_runs, sizeof(*step.runs));
	if (pin->nr_cpus) {
		step.pinned = pin_list(result->pool, pin);
		pin_apply(result->pool, pin, &measurement->program);
	}
	while (step.nr_runs < request->nr_runs && !result->incomplete)
		result->incomplete = !measure_run(measurement, &step);
	if (step.nr_runs)
		result->steps[result->nr_steps++] = step;
	return !result->incomplete;
}

int measurement_finish(struct measurement *measurement)
{
	struct pass ending = measurement->ending;

	if (!measurement->result.nr_steps && !measurement->failure)
		warnx("interrupted before a run was complete, so there is no result");
	if (measurement->result.incomplete && measurement->program.interrupt)
		ending.signal = measurement->program.interrupt;
	rawpmu_plan_close(measurement->plan);
	result_free(&measurement->result);
	return measurement->failure ?:
		       program_mirror(ending.exit_status, ending.signal);
}
