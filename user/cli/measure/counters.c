// SPDX-License-Identifier: LGPL-2.1-or-later
/* The library's sessions for a request, and the places that they count. */

#include <err.h>
#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "counters.h"
#include "topology.h"

static bool succeeded(int result)
{
	if (result < 0)
		warnx("%s", rawpmu_error());
	return result >= 0;
}

/* We follow ourselves, uncounted, so that the child's exec is the start. */
struct rawpmu_options counters_options(const struct request *request)
{
	struct rawpmu_options options = { .size = sizeof(options) };
	int *ids = NULL;

	if (request_counts_cpus(request))
		options.scope = RAWPMU_CPUS;
	else if (!request->no_inherit)
		options.flags = RAWPMU_INHERIT;
	if (request->pids)
		options.scope = RAWPMU_PROCESSES;
	if (!request->all_cpus && !request_ids(request))
		options.flags |= RAWPMU_ON_EXEC;
	if (request->force)
		options.flags |= RAWPMU_FORCE;
	if (request->exact && !request->passes)
		options.flags |= RAWPMU_EXACT;
	if (request_ids(request))
		options.nr_ids =
			check(rawpmu_parse_ids(request_ids(request), &ids));
	options.ids = ids;
	return options;
}

static void add_thread(struct pool *pool, struct step *step, const char *path)
{
	struct place place = PLACE_ALL;
	char comm[64] = "";
	FILE *file;
	size_t i;

	place.tid = (int)strtol(strrchr(path, '/') + 1, NULL, 10);
	for (i = 0; i < step->nr_places; i++)
		if (step->places[i].tid == place.tid)
			return;
	file = fopen(pool_printf(pool, "%s/comm", path), "re");
	if (file) {
		if (fgets(comm, sizeof(comm), file))
			comm[strcspn(comm, "\n")] = 0;
		fclose(file);
	}
	place.comm = pool_copy(pool, comm);
	step->places[step->nr_places++] = place;
}

static bool list_threads(struct pool *pool, struct step *step,
			 const struct rawpmu_options *options)
{
	bool whole = options->scope == RAWPMU_PROCESSES;
	glob_t found = {};
	size_t i;

	for (i = 0; i < options->nr_ids; i++) {
		int id = options->ids[i];

		if (glob(pool_printf(pool, "/proc/%d%s", id,
				     whole ? "/task/*" : ""),
			 i ? GLOB_APPEND : 0, NULL, &found)) {
			warnx("there is no process or thread %d", id);
			globfree(&found);
			return false;
		}
	}
	step->places = pool_array(pool, found.gl_pathc, sizeof(*step->places));
	for (i = 0; i < found.gl_pathc; i++)
		add_thread(pool, step, found.gl_pathv[i]);
	globfree(&found);
	return true;
}

static bool open_threads(struct counters *counters, const char *events,
			 struct rawpmu_options options, const struct step *step)
{
	struct rlimit files, most;
	int error = 0;
	size_t i;

	/* Each session takes descriptors; the program gets the limit back. */
	getrlimit(RLIMIT_NOFILE, &files);
	most = (struct rlimit){ files.rlim_max, files.rlim_max };
	setrlimit(RLIMIT_NOFILE, &most);
	options.scope = RAWPMU_THREADS;
	options.nr_ids = 1;
	for (i = 0; i < step->nr_places && (!error || error == -ESRCH); i++) {
		options.ids = &step->places[i].tid;
		error = rawpmu_open(events, &options, &counters->sessions[i]);
		counters->first = counters->first ?: counters->sessions[i];
	}
	if (step->command[0])
		setrlimit(RLIMIT_NOFILE, &files);
	return (error == -ESRCH && counters->first) || succeeded(error);
}

static void list_places(struct pool *pool, struct step *step,
			const struct rawpmu_session *session,
			enum grouping grouping)
{
	size_t i;

	step->nr_places = grouping == GROUP_TOTAL ? 1 : rawpmu_nr_cpus(session);
	step->places = pool_array(pool, step->nr_places, sizeof(*step->places));
	for (i = 0; i < step->nr_places; i++) {
		struct place *place = &step->places[i];
		const struct cpu *cpu = NULL;

		*place = PLACE_ALL;
		if (grouping != GROUP_TOTAL)
			place->cpu = rawpmu_cpu(session, i);
		if (grouping == GROUP_CORE || grouping == GROUP_SOCKET)
			cpu = topology_find(topology_get(), place->cpu);
		if (cpu)
			*place = cpu->place;
	}
}

static bool open_sessions(struct counters *counters, enum grouping grouping,
			  const char *events,
			  const struct rawpmu_options *options,
			  struct pool *pool, struct step *step)
{
	bool per_thread = grouping == GROUP_THREAD;

	if (per_thread && !step->places && !list_threads(pool, step, options))
		return false;
	counters->nr_sessions = per_thread ? step->nr_places : 1;
	counters->sessions =
		pool_array(pool, counters->nr_sessions, sizeof(void *));
	if (per_thread)
		return open_threads(counters, events, *options, step);
	if (!succeeded(rawpmu_open(events, options, counters->sessions)))
		return false;
	counters->first = counters->sessions[0];
	if (!step->places)
		list_places(pool, step, counters->first, grouping);
	if (grouping == GROUP_TOTAL ||
	    rawpmu_nr_cpus(counters->first) == step->nr_places)
		return true;
	warnx("the machine's CPUs changed between runs");
	return false;
}

bool counters_open(struct counters *counters, const struct request *request,
		   const char *events, size_t pass, struct pool *pool,
		   struct step *step)
{
	struct rawpmu_options options = counters_options(request);
	bool opened;

	options.pass = pass;
	*counters = (struct counters){};
	opened = open_sessions(counters, request->grouping, events, &options,
			       pool, step);
	free((void *)options.ids);
	if (!opened)
		counters_close(counters);
	return opened;
}

bool counters_control(const struct counters *counters,
		      int (*control)(struct rawpmu_session *session))
{
	size_t i;

	for (i = 0; i < counters->nr_sessions; i++)
		if (counters->sessions[i] &&
		    !succeeded(control(counters->sessions[i])))
			return false;
	return true;
}

bool counters_read(const struct counters *counters, const struct step *step,
		   struct rawpmu_count *counts)
{
	size_t i, event, nr_events = rawpmu_nr_events(counters->first);

	if (step->places->cpu >= 0)
		return succeeded(rawpmu_read_cpus(counters->first, counts));
	for (i = 0; i < counters->nr_sessions; i++, counts += nr_events) {
		for (event = 0; event < nr_events; event++)
			counts[event].status = RAWPMU_NOT_COUNTED;
		if (counters->sessions[i] &&
		    !succeeded(rawpmu_read(counters->sessions[i], counts)))
			return false;
	}
	return true;
}

void counters_close(struct counters *counters)
{
	while (counters->nr_sessions)
		rawpmu_close(counters->sessions[--counters->nr_sessions]);
}
