/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_REQUEST_H
#define RAWPMU_REQUEST_H

#include "output.h"

/* The options that `stat` and `sweep` share. */
#define REQUEST_USAGE                                                                          \
	"  -e, --event LIST           events to count; see `rawpmu list`\n"                    \
	"  -g, --group GROUP          a group of metrics, or a LIKWID group file\n"            \
	"  -M, --metrics LIST         metrics, by perf's names or ours\n"                      \
	"      --events PATH          load more names from perf's or Intel's JSON\n"           \
	"  -d, --detailed             add cache events; -dd and -ddd add more\n"               \
	"      --passes               if events outnumber counters, rerun for exact counts\n"  \
	"      --exact                or refuse; by default they take turns, and are scaled\n" \
	"      --plan                 show which counter each event would get, and stop\n"     \
	"  -r, --repeat N             run N times, and give the mean and its spread\n"         \
	"  -D, --delay MS             start counting after that many milliseconds\n"           \
	"      --timeout MS           count for that long, then send SIGTERM\n"                \
	"      --pin EXPR             run on these CPUs, such as 0,2-4 or S0:0-3 or E:N:8\n"   \
	"  -a, --all-cpus             count on every CPU\n"                                    \
	"  -C, --cpu LIST             count on these CPUs, such as 0,2-4\n"                    \
	"  -p, --pid LIST             count these running processes\n"                         \
	"  -t, --tid LIST             count these running threads\n"                           \
	"  -i, --no-inherit           leave out new threads and child processes\n"             \
	"      --force                end sessions that hold the counters\n" OUTPUT_USAGE

/* A list of texts from an option that may be given again. */
struct texts {
	const char **items;
	size_t count;
};

/* What the user asked us to measure. */
struct request {
	struct pool *pool;
	const char *events;
	unsigned int detail;
	struct texts groups;
	struct texts metrics;
	struct texts event_files;
	bool all_cpus;
	const char *cpus;
	const char *pids;
	const char *tids;
	enum grouping grouping;
	bool no_inherit;
	bool force;
	bool exact;
	bool passes;
	bool plan;
	size_t nr_runs;
	uint64_t delay; /* in nanoseconds, like timeout; 0 for none */
	uint64_t timeout;
	const char *pin;
	struct output_request output;
	struct texts parameters;
	const char *plot;
	char **program; /* ends with NULL, and may be empty */
};

/* Exits if the arguments are unsound. Free request->pool afterwards. */
void request_from_arguments(struct request *request, int argc, char **argv,
			    const char *usage);

bool request_counts_cpus(const struct request *request);

/* The list of -C, -p or -t, or NULL. */
const char *request_ids(const struct request *request);

/* Such as "process 12", or NULL if it is the program that is counted. */
const char *request_target(struct pool *pool, const struct request *request);

#endif
