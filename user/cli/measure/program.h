/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_PROGRAM_H
#define RAWPMU_PROGRAM_H

#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>

/* A deadline is in nanoseconds, by program_clock(). */
#define NO_DEADLINE UINT64_MAX

/* The user's program, run as if we were not there. */
struct program {
	sigset_t ours; /* the signals that we wait for */
	sigset_t mask; /* as we found it, like on_child */
	struct sigaction on_child;
	const cpu_set_t *affinity; /* NULL to leave it alone */
	size_t affinity_size;
	pid_t child;
	int status; /* as from wait() */
	struct rusage usage;
	int interrupt; /* the signal that asked us to stop, or 0 */
};

uint64_t program_clock(void);

/* From here on, no signal ends us before the report is out. */
void program_hold_signals(struct program *program);

/* Returns 0, or says why it cannot and returns the status to exit with. */
int program_start(struct program *program, char **argv);

/* Pass signals on until it ends. Returns false if @deadline comes first. */
bool program_wait(struct program *program, uint64_t deadline);

/* The same with no program: wait for an interrupt, or for @fd to hang up. */
bool program_wait_for_interrupt(int fd, uint64_t deadline);

/* Whether we have been asked to stop, during a run or since. */
bool program_interrupted(struct program *program);

/* End as a program did: die of signal @number, or else return @exit_status. */
int program_mirror(int exit_status, int number);

#endif
