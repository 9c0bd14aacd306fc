/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_PROGRAM_H
#define RAWPMU_PROGRAM_H

#include <signal.h>
#include <sys/resource.h>

/* The user's program, run as if we were not there. */
struct program {
	sigset_t ours; /* the signals that we wait for */
	sigset_t mask; /* as we found it, like on_child */
	struct sigaction on_child;
	int status; /* as from wait() */
	struct rusage usage;
};

/* From here on, no signal ends us before the report is out. */
void program_hold_signals(struct program *program);

/* Run @argv to its end. Exits if it cannot be started. */
void program_run(struct program *program, char **argv);

/* With no program: wait for an interrupt, or for @fd to hang up. */
void program_wait_for_interrupt(int fd);

/* End as the program did: die of its signal, or return its exit status. */
int program_mirror_status(const struct program *program);

#endif
