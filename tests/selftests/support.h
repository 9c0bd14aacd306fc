/* SPDX-License-Identifier: GPL-2.0 */
/* What the tests that need the module have in common. */
#ifndef RAWPMU_SUPPORT_H
#define RAWPMU_SUPPORT_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include <rawpmu.h>

#define NOBODY 65534
#define PARAMETERS "/sys/module/rawpmu/parameters/"
#define INSPECT "/sys/module/rawpmu_inspect/parameters/"

/* Takes 2 * @turns + 1 instructions. */
void known_loop(uint64_t turns);

/* The one that cycles go to. Raises a signal unless user mode may read it. */
uint64_t read_a_counter(void);

/* A failure of any of these aborts the test, saying why. */
int must(int result);
struct rawpmu_session *open_on(const char *events, enum rawpmu_scope scope,
			       unsigned int flags, int id);
struct rawpmu_session *open_own(const char *events);
struct rawpmu_thread *join(struct rawpmu_session *session);
struct rawpmu_count first_count(struct rawpmu_session *session);
void write_file(const char *path, const char *text);
const char *read_file(const char *path);
void pin(int cpu);
void become_nobody(void);
int wait_for(pid_t child);

/* Like open_on(), which takes an @id of -1 as none, but returns the error. */
int try_open(const char *events, enum rawpmu_scope scope, unsigned int flags,
	     int id, struct rawpmu_session **session);

/*
 * Equal, unless $SILICON is set: real PMUs add a little for each interrupt and
 * page fault, so there they need only agree within 1%.
 */
#define EXPECT_COUNT(seen, expected)                       \
	do {                                               \
		uint64_t wanted = (expected);              \
                                                           \
		EXPECT_EQ(if_close(seen, wanted), wanted); \
	} while (0)

uint64_t if_close(uint64_t seen, uint64_t expected);

/* The first event's count for a start, a loop and a stop. */
uint64_t count_loop(struct rawpmu_session *session, uint64_t turns);

/* A child that runs for as long as we live, or until end_child(). */
pid_t start_child(void (*body)(void));
void end_child(pid_t child);

/* Whether a read of a counter's register, here and now, is allowed. */
bool can_read_registers(void);

/* A perf event for user-mode instructions. Returns -1 if perf refuses. */
int perf_open(pid_t pid, int cpu, bool pinned);

/* Its count, or 0 if it did not run all the time that it was enabled. */
uint64_t perf_exact_count(int fd);

/* Distinct events that each need a general counter. */
const char *general_events(unsigned int count);
unsigned int nr_general_counters(void);
struct rawpmu_module_info module_info(void);
uint64_t now_ns(void);

#endif
