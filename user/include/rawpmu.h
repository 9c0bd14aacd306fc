/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * librawpmu: performance counters without perf_event.
 *
 * A function that returns int gives a negative errno on failure, and
 * rawpmu_error() then says why. A handle is for one thread at a time, in the
 * process that made it. The library never prints, exits or touches signals.
 */
#ifndef RAWPMU_H
#define RAWPMU_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RAWPMU_EVENTS_MAX 200
#define RAWPMU_NAME_MAX 120 /* bytes in one event of a list */

struct rawpmu_session;
struct rawpmu_thread;
struct rawpmu_machine;
struct rawpmu_plan;

/* The cause of the calling thread's last failure, and what to do about it. */
const char *rawpmu_error(void);
const char *rawpmu_version(void);

/* A value's status is 0 if it is exact. */
enum rawpmu_status {
	RAWPMU_PARTIAL = 1 << 0, /* some of the work went unmeasured */
	RAWPMU_DISTURBED = 1 << 1, /* someone else wrote the registers */
	RAWPMU_NOT_COUNTED = 1 << 2, /* it never ran: the value means nothing */
	RAWPMU_NOT_SUPPORTED = 1 << 3, /* this CPU lacks the event */
	RAWPMU_SCALED =
		1 << 4, /* it took turns, and the value is an estimate */
};

struct rawpmu_count {
	uint64_t value;
	uint64_t time; /* nanoseconds of CPU time that the value covers */
	double share; /* how much of the run it covers, from 0 to 1 */
	unsigned int status;
	double error; /* of a scaled value: one standard error, or NaN if unknown */
};

enum rawpmu_event_mode {
	RAWPMU_USER = 1 << 0,
	RAWPMU_KERNEL = 1 << 1,
};

struct rawpmu_event {
	const char *name; /* as given, with ":u" added if that was implied */
	const char *generic; /* its main name in `rawpmu list`, or "" */
	const char *unit; /* "ns" or "" */
	unsigned int modes;
};

/* Sessions */

enum rawpmu_scope {
	RAWPMU_THREADS, /* the threads in ids; with none, the caller */
	RAWPMU_PROCESSES, /* the processes in ids; with none, the caller's */
	RAWPMU_CPUS, /* the CPUs in ids; with none, all */
};

enum rawpmu_flag {
	RAWPMU_INHERIT = 1 << 0, /* follow new threads and child processes */
	RAWPMU_ON_EXEC = 1 << 1, /* count the threads or children that exec */
	RAWPMU_FORCE = 1 << 2, /* end sessions that hold the counters */
	RAWPMU_EXACT = 1 << 3, /* refuse events that would have to take turns */
};

/* Set size to sizeof(struct rawpmu_options). Zero is each field's default. */
struct rawpmu_options {
	size_t size;
	enum rawpmu_scope scope;
	unsigned int flags;
	const int *ids;
	size_t nr_ids;
	/*
	 * If the events would take turns, count only this set of the plan, from
	 * 1, and count it exactly. The other sets' events are not counted.
	 */
	size_t pass;
};

/*
 * Open a stopped session for @events, a list such as "instructions:u,r11".
 * With no @options it counts the calling thread.
 */
int rawpmu_open(const char *events, const struct rawpmu_options *options,
		struct rawpmu_session **session);
void rawpmu_close(struct rawpmu_session *session);

int rawpmu_start(struct rawpmu_session *session);
int rawpmu_stop(struct rawpmu_session *session);
int rawpmu_reset(struct rawpmu_session *session);

/*
 * Read the totals into one count for each event, running or not, with one
 * system call. Returns the union of their statuses.
 */
int rawpmu_read(struct rawpmu_session *session, struct rawpmu_count *counts);

/* The same for each CPU of a RAWPMU_CPUS session: all of one, then the next. */
int rawpmu_read_cpus(struct rawpmu_session *session,
		     struct rawpmu_count *counts);

/* Nanoseconds for which the session had been started, as of the last read. */
uint64_t rawpmu_duration(const struct rawpmu_session *session);

/* Past the end, these give NULL and -1. */
size_t rawpmu_nr_events(const struct rawpmu_session *session);
const struct rawpmu_event *rawpmu_event(const struct rawpmu_session *session,
					size_t index);
size_t rawpmu_nr_cpus(const struct rawpmu_session *session);
int rawpmu_cpu(const struct rawpmu_session *session, size_t index);

/* poll() gives POLLHUP once the named tasks are gone, or after a force. */
int rawpmu_fd(const struct rawpmu_session *session);

/* Parse a list such as "0,2-4" into *@ids, for free(). Returns its length. */
int rawpmu_parse_ids(const char *list, int **ids);

/* Where a session would put its events */

/* An event has one for each counter that it needs, and at least one. */
struct rawpmu_placement {
	size_t event; /* its index in the list */
	const char *name;
	size_t set; /* 0 if it is counted all the time; else its turn, from 1 */
	const char *pmu; /* "" if it is software or not supported */
	int is_supported;
	int is_fixed; /* the counter is not a general one */
	unsigned int counter;
	uint64_t config;
	uint64_t config1;
};

/* Plan as rawpmu_open() would, but claim nothing. */
int rawpmu_plan_open(const char *events, const struct rawpmu_options *options,
		     struct rawpmu_plan **plan);
void rawpmu_plan_close(struct rawpmu_plan *plan);

/* How many sets take turns; 0 if everything fits at once. */
size_t rawpmu_plan_nr_sets(const struct rawpmu_plan *plan);

/* In the order of the events. NULL past the end. */
const struct rawpmu_placement *
rawpmu_plan_placement(const struct rawpmu_plan *plan, size_t index);

/* A thread's own counts */

/*
 * Join @session, which must be counting the calling thread. With no @session,
 * join the newest that is, whoever opened it; -ENOENT means that none is.
 * The handle is for the calling thread alone. A forked child joins anew.
 */
int rawpmu_join(struct rawpmu_session *session, struct rawpmu_thread **thread);
void rawpmu_leave(struct rawpmu_thread *thread);

/*
 * Store the thread's count of each event since it joined, or since the last
 * reset. Returns the union of their statuses. Hardware events are read with no
 * system call.
 */
int rawpmu_thread_read(struct rawpmu_thread *thread, uint64_t *values);

/* The same with each value's status, at the cost of a system call. */
int rawpmu_thread_read_counts(struct rawpmu_thread *thread,
			      struct rawpmu_count *counts);

size_t rawpmu_thread_nr_events(const struct rawpmu_thread *thread);
const struct rawpmu_event *
rawpmu_thread_event(const struct rawpmu_thread *thread, size_t index);

/* What this machine offers */

struct rawpmu_module_info {
	const char *grants; /* the caller's, such as "self uncore" */
	const char *obstacle; /* why some CPU has no PMU, or "" */
	unsigned int nr_sessions;
	unsigned int nr_hooks; /* how many the kernel is calling now */
};

struct rawpmu_pmu_info {
	const char *name;
	const char *cpuid;
	const char *cpus;
	unsigned int nr_general;
	unsigned int nr_fixed;
	unsigned int width;
	int is_core;
};

enum rawpmu_event_kind {
	RAWPMU_KIND_HARDWARE,
	RAWPMU_KIND_SOFTWARE,
	RAWPMU_KIND_CACHE,
	RAWPMU_KIND_PRESET, /* PAPI's */
	RAWPMU_KIND_VENDOR,
	RAWPMU_KIND_LIKWID, /* where LIKWID departs from the vendor */
};

struct rawpmu_event_info {
	const char *name;
	const char *alias; /* or "" */
	const char *description; /* or "" */
	const char *pmu; /* "" if the name is the same on all */
	enum rawpmu_event_kind kind;
	int is_supported;
};

/* An event has one for each PMU that counts it, or more if it is a sum. */
struct rawpmu_encoding {
	char name[RAWPMU_NAME_MAX + 1];
	const char *pmu; /* "" for a software event */
	uint64_t config; /* as in perf's rNNN */
	uint64_t config1; /* the extra register's value */
	uint64_t counters; /* the only ones that it may take; 0 for any */
	unsigned int weight; /* what each count adds to the event */
	unsigned int modes; /* 0 if none was given */
	int takes_modes;
};

/* Fails if the caller could count nothing. Past the end, lists give NULL. */
int rawpmu_machine_open(struct rawpmu_machine **machine);
/* Any CPU's names, with no module. @cpuid is as in struct rawpmu_pmu_info. */
int rawpmu_machine_open_cpuid(const char *cpuid,
			      struct rawpmu_machine **machine);
void rawpmu_machine_close(struct rawpmu_machine *machine);
const struct rawpmu_module_info *
rawpmu_machine_module(const struct rawpmu_machine *machine);
const struct rawpmu_pmu_info *
rawpmu_machine_pmu(const struct rawpmu_machine *machine, size_t index);

/* Returns the length of *@events, which lasts until the next call. */
int rawpmu_machine_events(struct rawpmu_machine *machine,
			  const struct rawpmu_event_info **events);

/* Whether @event is one event that the machine can count. */
int rawpmu_machine_has(const struct rawpmu_machine *machine, const char *event);

/*
 * Encode a list of events. Returns the length of *@encodings, which is for
 * free(). -EOPNOTSUPP means that a name is known but the CPU lacks the event;
 * -ENODATA means the same, and that rawpmu_error() has advice.
 */
int rawpmu_machine_encode(const struct rawpmu_machine *machine,
			  const char *events,
			  struct rawpmu_encoding **encodings);

/*
 * Store the built-in rows of one @kind ("formulas", "groups" or "metrics") that
 * apply to a PMU in *@text, for free(). Their format may change in any release.
 */
int rawpmu_machine_data(const struct rawpmu_machine *machine, size_t pmu,
			const char *kind, char **text);

/*
 * Add an event, or replace a built-in one, for the rest of the process. @terms
 * is such as "event=0xc0,umask=1". With no @pmu it is for every core. No other
 * thread may be using the library.
 */
int rawpmu_define_event(const char *name, const char *pmu, const char *terms,
			const char *description);

/* How unlike @name a misspelt word is, or SIZE_MAX if it is no misspelling. */
size_t rawpmu_name_distance(const char *typed, const char *name);

#ifdef __cplusplus
}
#endif

#endif
