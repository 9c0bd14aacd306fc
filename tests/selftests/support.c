// SPDX-License-Identifier: GPL-2.0

#include <err.h>
#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <linux/perf_event.h>

#include "known_events.h"
#include "support.h"

static void require(bool condition, const char *what)
{
	if (!condition) {
		warn("%s", what);
		abort();
	}
}

int must(int result)
{
	require(result >= 0, rawpmu_error());
	return result;
}

int try_open(const char *events, enum rawpmu_scope scope, unsigned int flags,
	     int id, struct rawpmu_session **session)
{
	struct rawpmu_options options = { sizeof(options), scope, flags, &id,
					  id >= 0 };

	return rawpmu_open(events, &options, session);
}

struct rawpmu_session *open_on(const char *events, enum rawpmu_scope scope,
			       unsigned int flags, int id)
{
	struct rawpmu_session *session;

	must(try_open(events, scope, flags, id, &session));
	return session;
}

struct rawpmu_session *open_own(const char *events)
{
	return open_on(events, RAWPMU_THREADS, 0, -1);
}

struct rawpmu_thread *join(struct rawpmu_session *session)
{
	struct rawpmu_thread *thread;

	must(rawpmu_join(session, &thread));
	return thread;
}

struct rawpmu_count first_count(struct rawpmu_session *session)
{
	static __thread struct rawpmu_count counts[RAWPMU_EVENTS_MAX];

	must(rawpmu_read(session, counts));
	return counts[0];
}

uint64_t if_close(uint64_t seen, uint64_t expected)
{
	uint64_t distance = seen > expected ? seen - expected : expected - seen;

	return getenv("SILICON") && distance <= expected / 100 ? expected :
								 seen;
}

uint64_t count_loop(struct rawpmu_session *session, uint64_t turns)
{
	struct rawpmu_count count;

	must(rawpmu_reset(session));
	must(rawpmu_start(session));
	known_loop(turns);
	must(rawpmu_stop(session));
	count = first_count(session);
	require(!count.status, "the count is not exact");
	return count.value;
}

void write_file(const char *path, const char *text)
{
	glob_t found = {};
	int fd = glob(path, 0, NULL, &found) ? -1 :
					       open(*found.gl_pathv, O_WRONLY);

	globfree(&found);
	require(fd >= 0 && write(fd, text, strlen(text)) >= 0, path);
	close(fd);
}

const char *read_file(const char *path)
{
	static char text[4096];
	int fd = open(path, O_RDONLY);
	ssize_t length = read(fd, text, sizeof(text) - 1);

	require(length >= 0, path);
	text[length] = 0;
	close(fd);
	return text;
}

void pin(int cpu)
{
	cpu_set_t cpus;

	CPU_ZERO(&cpus);
	CPU_SET(cpu, &cpus);
	require(!sched_setaffinity(0, sizeof(cpus), &cpus), "pin");
}

void become_nobody(void)
{
	require(!setgroups(0, NULL) && !setgid(NOBODY) && !setuid(NOBODY) &&
			!prctl(PR_SET_DUMPABLE, 1),
		"become nobody");
}

int wait_for(pid_t child)
{
	int status;

	require(waitpid(child, &status, 0) == child, "wait");
	return status;
}

pid_t start_child(void (*body)(void))
{
	pid_t child = fork();

	require(child >= 0, "fork");
	if (child)
		return child;
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	for (;;)
		body();
}

void end_child(pid_t child)
{
	kill(child, SIGKILL);
	wait_for(child);
}

static __thread sigjmp_buf trapped;

static void on_trap(int number)
{
	siglongjmp(trapped, 1);
}

bool can_read_registers(void)
{
	bool allowed;

	signal(SIGILL, on_trap);
	signal(SIGSEGV, on_trap);
	if (sigsetjmp(trapped, true)) {
		allowed = false;
	} else {
		read_a_counter();
		allowed = true;
	}
	signal(SIGILL, SIG_DFL);
	signal(SIGSEGV, SIG_DFL);
	return allowed;
}

int perf_open(pid_t pid, int cpu, bool pinned)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_HARDWARE,
		.size = sizeof(attr),
		.config = PERF_COUNT_HW_INSTRUCTIONS,
		.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
			       PERF_FORMAT_TOTAL_TIME_RUNNING,
		.pinned = pinned,
		.exclude_kernel = 1,
	};

	return syscall(SYS_perf_event_open, &attr, pid, cpu, -1, 0);
}

uint64_t perf_exact_count(int fd)
{
	struct {
		uint64_t value, enabled, running;
	} count = {};

	if (read(fd, &count, sizeof(count)) <= 0)
		return 0;
	return count.enabled == count.running ? count.value : 0;
}

const char *general_events(unsigned int count)
{
	static char list[1024];
	char *end = list;
	unsigned int i;

	for (i = 0; i < count; i++)
		end += sprintf(end, "%sr%x:u", i ? "," : "", general_event(i));
	return list;
}

unsigned int nr_general_counters(void)
{
	const struct rawpmu_pmu_info *pmu;
	struct rawpmu_machine *machine;
	unsigned int fewest = UINT32_MAX;
	size_t i;

	must(rawpmu_machine_open(&machine));
	for (i = 0; (pmu = rawpmu_machine_pmu(machine, i)); i++)
		if (pmu->nr_general && pmu->nr_general < fewest)
			fewest = pmu->nr_general;
	rawpmu_machine_close(machine);
	return fewest;
}

struct rawpmu_module_info module_info(void)
{
	struct rawpmu_module_info info;
	struct rawpmu_machine *machine;

	must(rawpmu_machine_open(&machine));
	info = *rawpmu_machine_module(machine);
	rawpmu_machine_close(machine);
	info.grants = NULL;
	info.obstacle = NULL;
	return info;
}

uint64_t now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}
