/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_RESULT_H
#define RAWPMU_RESULT_H

#include <stdbool.h>
#include <stdint.h>

#include <rawpmu.h>

#include "metrics/metrics.h"
#include "pool.h"

#define RESULT_FORMAT "rawpmu-result"
#define RESULT_VERSION 1

#define RESULT_RUNS_MAX 10000
#define RESULT_STEPS_MAX 4096
#define RESULT_PARAMETERS_MAX 8

/* A set of flags or a choice, as files spell it. The list ends with NULL. */
struct word {
	const char *name;
	unsigned int value;
};

extern const struct word status_words[];
extern const struct word mode_words[];
extern const struct word grouping_words[];

const char *word_for(const struct word *words, unsigned int value);
const struct word *word_named(const struct word *words, const char *name);

/* When, where and by whom it was measured. A fact may be missing. */
enum fact {
	FACT_TOOL,
	FACT_DATE,
	FACT_USER,
	FACT_HOST,
	FACT_KERNEL,
	FACT_ARCHITECTURE,
	FACT_CPU,
	FACT_CPUID,
	FACT_MICROCODE,
	FACT_ONLINE_CPUS,
	FACT_SMT,
	FACT_MAX_KHZ,
	NR_FACTS
};

extern const char *const fact_names[NR_FACTS];

struct result_event {
	const char *name;
	const char *generic;
	const char *unit;
	unsigned int modes;
	size_t pass; /* in which execution of the program it was counted */
	bool for_metric; /* the user did not name it */
};

/* What one list of counts covers. All -1 means everything that was counted. */
struct place {
	int socket;
	int die;
	int core;
	int cpu;
	int tid;
	const char *comm;
};

#define PLACE_ALL ((struct place){ -1, -1, -1, -1, -1 })

/* The numbers of a place, from the widest to the narrowest. */
#define NR_PLACE_IDS 5
extern const char *const place_id_names[NR_PLACE_IDS];
int *place_id(struct place *place, size_t index);

/* Which places a report adds up into one row. */
enum grouping {
	GROUP_TOTAL,
	GROUP_SOCKET,
	GROUP_CORE,
	GROUP_CPU,
	GROUP_THREAD,
};

/* One execution of the program. Times are in nanoseconds. */
struct pass {
	uint64_t elapsed;
	bool has_usage;
	uint64_t user;
	uint64_t system;
	int exit_status;
	int signal;
	bool timed_out;
};

/* One count of every event in every place. */
struct run {
	struct pass *passes;
	struct rawpmu_count *counts; /* all of one place, then the next */
};

/* One command, measured once or several times. */
struct step {
	const char **values; /* one for each of the result's parameters */
	char **command; /* ends with NULL */
	const char *target; /* such as "CPU 0-3", if not the command */
	const char *pinned; /* its CPUs, if we chose them */
	struct place *places;
	size_t nr_places;
	struct run *runs;
	size_t nr_runs;
};

/*
 * Everything that was measured; renderers need nothing else. `stat` makes one
 * step and no parameters. Whatever it points to lasts as long as its pool.
 */
struct result {
	struct pool *pool;
	const char *facts[NR_FACTS];
	struct result_event *events;
	size_t nr_events;
	size_t nr_passes;
	struct result_metric *metrics;
	size_t nr_metrics;
	enum grouping grouping;
	const char *title; /* a sweep's command, with its placeholders */
	const char **parameters;
	size_t nr_parameters;
	struct step *steps;
	size_t nr_steps;
	bool incomplete; /* it ended before every run was done */
};

void result_init(struct result *result);
void result_free(struct result *result);

/* Room for a run of @step in which nothing has been counted yet. */
struct run result_new_run(struct result *result, const struct step *step);

/* Find out this machine's facts. It takes time, so only for a saved result. */
void result_add_facts(struct result *result);

/* In nanoseconds. */
double mean_elapsed(const struct run *runs, size_t nr_runs, size_t pass);

bool event_is(const struct result_event *event, const char *generic);
bool event_is_wall_time(const struct result_event *event);
bool pass_failed(const struct pass *pass);
bool step_failed(const struct result *result, const struct step *step);

/* Whether every run was done, and every program ended well. */
bool result_is_sound(const struct result *result);

/* Whether a value with this status means anything. */
bool status_has_value(unsigned int status);

/* Such as "n=8, size=big", from parameter number @first on. */
const char *step_label(struct pool *pool, const struct result *result,
		       const struct step *step, size_t first);

/* Its target or its command, cut short for a title. */
const char *step_subject(struct pool *pool, const struct step *step);
const char *result_subject(struct pool *pool, const struct result *result);

/* How its runs ended if not all well, such as "exit status 3"; else "". */
const char *step_ending(struct pool *pool, const struct result *result,
			const struct step *step);

void result_save(const struct result *result, FILE *stream);

/* Exits if it is unreadable. If it is unsound, says why and holds nothing. */
bool result_load(struct result *result, const char *path);

#endif
