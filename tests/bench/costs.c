// SPDX-License-Identifier: GPL-2.0
/*
 * What measuring costs, with rawpmu and with perf_event, in one run. A cost is
 * (time with the tool - time without) / operations, the median of several runs.
 */

#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <linux/perf_event.h>

#include "known_events.h"
#include "support.h"

#define NR_EVENTS 4
#define RUNS 9
#define CPUS_MAX 1024

/* Four distinct counters on every PMU that we know. */
#define EVENTS "instructions:u,cycles:u,instructions:k,cycles:k"

enum tool { NOTHING, PERF, RAWPMU };

struct cost {
	double time;
	double accesses; /* of control registers, where the machine tells */
	double counter_reads;
};

static struct cost began;

static struct cost now(void)
{
	struct cost cost = { now_ns() };

	read_access_tally(&cost.accesses, &cost.counter_reads);
	return cost;
}

static struct cost less(struct cost from, struct cost what, double divisor)
{
	return (struct cost){ (from.time - what.time) / divisor,
			      (from.accesses - what.accesses) / divisor,
			      (from.counter_reads - what.counter_reads) /
				      divisor };
}

static struct cost each_of(int operations)
{
	return less(now(), began, operations);
}

static int perf_open_or_exit(struct perf_event_attr *attr, pid_t pid, int cpu,
			     int leader)
{
	int fd = syscall(SYS_perf_event_open, attr, pid, cpu, leader, 0);

	if (fd < 0)
		err(1, "perf_event_open");
	return fd;
}

/* One group, which is perf's cheapest way to switch and to read. */
static void perf_open_group(int fds[NR_EVENTS], pid_t pid, int cpu,
			    bool inherit)
{
	int i;

	for (i = 0; i < NR_EVENTS; i++) {
		struct perf_event_attr attr = {
			.size = sizeof(attr),
			.config = i % 2 ? PERF_COUNT_HW_CPU_CYCLES :
					  PERF_COUNT_HW_INSTRUCTIONS,
			.config1 = cpu < 0 && !inherit ?
					   PERF_USER_READ_CONFIG1 :
					   0,
			.read_format = inherit ? 0 : PERF_FORMAT_GROUP,
			.inherit = inherit,
			.exclude_kernel = i < 2,
			.exclude_user = i >= 2,
		};

		fds[i] = perf_open_or_exit(&attr, pid, cpu, i ? fds[0] : -1);
	}
}

static void perf_close_group(const int fds[NR_EVENTS])
{
	int i;

	for (i = NR_EVENTS; i--;)
		close(fds[i]);
}

/* The loop that linux/perf_event.h describes, less the times. */
static inline uint64_t perf_read_page(const struct perf_event_mmap_page *page)
{
	uint32_t sequence, index;
	int64_t count;

	do {
		sequence = page->lock;
		__atomic_signal_fence(__ATOMIC_SEQ_CST);
		index = page->index;
		count = page->offset;
		if (page->cap_user_rdpmc && index) {
			unsigned int unused = 64 - page->pmc_width;

			count += (int64_t)(perf_read_register(index - 1)
					   << unused) >>
				 unused;
		}
		__atomic_signal_fence(__ATOMIC_SEQ_CST);
	} while (page->lock != sequence);
	return count;
}

static __attribute__((__noinline__)) void
perf_read_pages(struct perf_event_mmap_page **pages, uint64_t *values)
{
	int i;

	for (i = 0; i < NR_EVENTS; i++)
		values[i] = perf_read_page(pages[i]);
}

#define REPEAT(times, statement)                                 \
	({                                                       \
		int left;                                        \
                                                                 \
		began = now();                                   \
		for (left = (times); left; left--) {             \
			statement;                               \
			__atomic_signal_fence(__ATOMIC_SEQ_CST); \
			__asm__ __volatile__("");                \
		}                                                \
		each_of(times);                                  \
	})

static struct cost perf_reads_own(int reads)
{
	struct perf_event_mmap_page *pages[NR_EVENTS];
	uint64_t values[NR_EVENTS];
	int fds[NR_EVENTS], i;
	struct cost cost;

	perf_open_group(fds, 0, -1, false);
	for (i = 0; i < NR_EVENTS; i++) {
		pages[i] = mmap(NULL, 1, PROT_READ, MAP_SHARED, fds[i], 0);
		if (pages[i] == MAP_FAILED || !pages[i]->index)
			errx(1, "perf allows no reads from user mode");
	}
	cost = REPEAT(reads, perf_read_pages(pages, values));
	for (i = 0; i < NR_EVENTS; i++)
		munmap(pages[i], 1);
	perf_close_group(fds);
	return cost;
}

static struct cost read_own(enum tool tool)
{
	struct rawpmu_session *session;
	struct rawpmu_thread *thread;
	uint64_t values[NR_EVENTS];
	const int reads = 10000;
	struct cost cost;

	if (tool != RAWPMU)
		return tool ? perf_reads_own(reads) : REPEAT(reads, );
	session = open_own(EVENTS);
	thread = join(session);
	must(rawpmu_start(session));
	cost = REPEAT(reads, rawpmu_thread_read(thread, values));
	if (rawpmu_thread_read(thread, values) || !values[0])
		errx(1, "the reads gave no exact count");
	rawpmu_leave(thread);
	rawpmu_close(session);
	return cost;
}

static int ping[2], pong[2];

static void bounce(int from, int to)
{
	char byte = 0;

	if (write(to, &byte, 1) != 1 || read(from, &byte, 1) != 1)
		err(1, "pipe");
}

static void echo(void)
{
	bounce(ping[0], pong[1]);
}

static pid_t start_partner(void)
{
	pid_t partner;
	char byte;

	if (pipe(ping) || pipe(pong))
		err(1, "pipe");
	partner = start_child(echo);
	if (read(pong[0], &byte, 1) != 1)
		err(1, "pipe");
	return partner;
}

/* Under SCHED_FIFO a round trip is always two switches, by the same path. */
static struct cost round_trip(enum tool tool, bool both, bool joined)
{
	struct sched_param priority = { 1 };
	struct rawpmu_session *session = NULL;
	struct rawpmu_thread *thread = NULL;
	int fds[NR_EVENTS];
	struct cost cost;
	pid_t partner;

	sched_setscheduler(0, SCHED_FIFO, &priority);
	if (tool == PERF)
		perf_open_group(fds, 0, -1, both);
	if (tool == RAWPMU) {
		session = open_on(EVENTS, RAWPMU_THREADS,
				  both ? RAWPMU_INHERIT : 0, -1);
		thread = joined ? join(session) : NULL;
		must(rawpmu_start(session));
	}
	partner = start_partner();
	REPEAT(10, bounce(pong[0], ping[1]));
	cost = REPEAT(2000, bounce(pong[0], ping[1]));
	end_child(partner);
	close_range(ping[0], pong[1], 0);
	if (tool == PERF)
		perf_close_group(fds);
	rawpmu_leave(thread);
	rawpmu_close(session);
	priority.sched_priority = 0;
	sched_setscheduler(0, SCHED_OTHER, &priority);
	return cost;
}

static struct cost switch_alone(enum tool tool)
{
	return round_trip(tool, false, false);
}

static struct cost switch_joined(enum tool tool)
{
	return round_trip(tool, false, true);
}

static struct cost switch_within(enum tool tool)
{
	return round_trip(tool, true, false);
}

static struct cost switch_afterwards(enum tool tool)
{
	round_trip(tool, false, false);
	usleep(tool == PERF ? 1500000 : 1000000);
	return round_trip(NOTHING, false, false);
}

static void run(char **argv)
{
	posix_spawn_file_actions_t quiet;
	pid_t child;

	posix_spawn_file_actions_init(&quiet);
	posix_spawn_file_actions_addopen(&quiet, 2, "/dev/null", O_WRONLY, 0);
	if (posix_spawnp(&child, argv[0], &quiet, NULL, argv, environ) ||
	    wait_for(child))
		errx(1, "%s failed", argv[0]);
	posix_spawn_file_actions_destroy(&quiet);
}

/* The whole command, so with nothing subtracted. */
static struct cost stat_events(enum tool tool, char *events)
{
	char *argv[] = { tool == PERF ? "perf" : "rawpmu",
			 "stat",
			 "-e",
			 events,
			 "true",
			 NULL };

	return tool ? REPEAT(1, run(argv)) : (struct cost){};
}

static struct cost stat_true(enum tool tool)
{
	return stat_events(tool, "instructions:u,cycles");
}

static struct cost stat_vendor_names(enum tool tool)
{
	return stat_events(tool, VENDOR_EVENTS);
}

static struct cost stop_and_start(enum tool tool)
{
	struct rawpmu_session *session;
	struct cost cost = {};
	int fds[NR_EVENTS];

	if (tool == PERF) {
		perf_open_group(fds, 0, -1, false);
		cost = REPEAT(100, ioctl(fds[0], PERF_EVENT_IOC_DISABLE, 0);
			      ioctl(fds[0], PERF_EVENT_IOC_ENABLE, 0));
		perf_close_group(fds);
	} else if (tool == RAWPMU) {
		session = open_own(EVENTS);
		cost = REPEAT(100, rawpmu_stop(session); rawpmu_start(session));
		rawpmu_close(session);
	}
	return cost;
}

static struct cost open_and_close(enum tool tool)
{
	int fds[NR_EVENTS];

	if (tool == PERF)
		return REPEAT(5, perf_open_group(fds, 0, -1, false);
			      perf_close_group(fds));
	return tool ? REPEAT(5, rawpmu_close(open_own(EVENTS))) :
		      (struct cost){};
}

static void perf_read_cpus(int fds[][NR_EVENTS], int nr_cpus)
{
	uint64_t values[1 + NR_EVENTS];

	while (nr_cpus--)
		if (read(fds[nr_cpus][0], values, sizeof(values)) < 0)
			err(1, "read");
}

static struct cost read_cpus(enum tool tool)
{
	static struct rawpmu_count counts[CPUS_MAX * NR_EVENTS];
	int nr_cpus = sysconf(_SC_NPROCESSORS_ONLN), cpu;
	static int fds[CPUS_MAX][NR_EVENTS];
	struct rawpmu_session *session;
	struct cost cost = {};

	if (tool == PERF) {
		for (cpu = 0; cpu < nr_cpus; cpu++)
			perf_open_group(fds[cpu], -1, cpu, false);
		cost = REPEAT(20, perf_read_cpus(fds, nr_cpus));
		for (cpu = 0; cpu < nr_cpus; cpu++)
			perf_close_group(fds[cpu]);
	} else if (tool == RAWPMU) {
		session = open_on(EVENTS, RAWPMU_CPUS, 0, -1);
		must(rawpmu_start(session));
		cost = REPEAT(20, must(rawpmu_read_cpus(session, counts)));
		rawpmu_close(session);
	}
	return cost;
}

/* Per turn of 4 ms, which both tools have on Debian's kernels. */
static struct cost rotation(enum tool tool)
{
	unsigned int i, count = 2 * nr_general_counters();
	struct rawpmu_session *session = NULL;
	struct cost cost;
	int fds[64];

	for (i = 0; tool == PERF && i < count; i++) {
		struct perf_event_attr attr = { .type = PERF_TYPE_RAW,
						.size = sizeof(attr),
						.config = general_event(i),
						.exclude_kernel = 1 };

		fds[i] = perf_open_or_exit(&attr, 0, -1, -1);
	}
	if (tool == RAWPMU) {
		session = open_own(general_events(count));
		must(rawpmu_start(session));
	}
	cost = REPEAT(25, known_loop(2000000));
	for (i = 0; tool == PERF && i < count; i++)
		close(fds[i]);
	rawpmu_close(session);
	return cost;
}

static const struct row {
	const char *name;
	struct cost (*measure)(enum tool tool);
	double target; /* how many times cheaper; 0 if only reported */
} rows[] = {
	{ "read own 4 counters", read_own, 2 },
	{ "switch out and in", switch_alone, 5 },
	{ "... of a joined thread", switch_joined },
	{ "... within one session", switch_within, 1 },
	{ "... a second after closing", switch_afterwards },
	{ "stat around true", stat_true, 4 },
	{ "... with vendor names", stat_vendor_names, 4 },
	{ "4 ms of taking turns", rotation, 2 },
	{ "stop and start", stop_and_start },
	{ "open and close", open_and_close },
	{ "read all CPUs", read_cpus },
};

static int by_time(const void *one, const void *other)
{
	double difference = ((const struct cost *)one)->time -
			    ((const struct cost *)other)->time;

	return (difference > 0) - (difference < 0);
}

static struct cost median(const struct row *row, enum tool tool)
{
	struct cost costs[RUNS];
	int i;

	/* Both tools leave their hooks in place for a while. */
	sleep(2);
	for (i = 0; i < RUNS; i++)
		costs[i] = row->measure(tool);
	qsort(costs, RUNS, sizeof(*costs), by_time);
	return costs[RUNS / 2];
}

static bool report(const struct row *row)
{
	struct cost bare = median(row, NOTHING);
	struct cost perf = less(median(row, PERF), bare, 1);
	struct cost ours = less(median(row, RAWPMU), bare, 1);
	bool met = !row->target || perf.time >= row->target * ours.time;

	printf("%-28s %11.0f %11.0f", row->name, perf.time, ours.time);
	if (ours.time >= 20)
		printf(" %7.1fx", perf.time / ours.time);
	if (row->target)
		printf(" %5.0fx %s", row->target, met ? "met" : "MISSED");
	if (row->measure == switch_alone && perf.accesses) {
		met &= perf.accesses >= 2 * ours.accesses;
		printf("\n%-28s %11.0f %11.0f %7.1fx %5.0fx %s",
		       "... its MSR accesses", perf.accesses, ours.accesses,
		       perf.accesses / ours.accesses, 2.0,
		       perf.accesses >= 2 * ours.accesses ? "met" : "MISSED");
		printf("\n%-28s %11.0f %11.0f", "... its rdpmc",
		       perf.counter_reads, ours.counter_reads);
	}
	putchar('\n');
	fflush(stdout);
	return met;
}

int main(int argc, char **argv)
{
	bool met = true;
	size_t i;

	pin(0);
	write_file(PERF_USER_ACCESS, "1");
	printf("%-28s %11s %11s %8s %6s\n", "nanoseconds", "perf", "rawpmu",
	       "ratio", "target");
	for (i = 0; i < sizeof(rows) / sizeof(*rows); i++)
		if (argc < 2 || strstr(rows[i].name, argv[1]))
			met &= report(&rows[i]);
	return !met;
}
