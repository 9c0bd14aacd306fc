// SPDX-License-Identifier: LGPL-2.1-or-later
/* Being a transparent wrapper. */

#include <err.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli.h"
#include "program.h"

#define NANOSECONDS 1000000000

static const int interrupts[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT };

uint64_t program_clock(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint64_t)now.tv_sec * NANOSECONDS + now.tv_nsec;
}

static const struct timespec *time_left(uint64_t deadline,
					struct timespec *left)
{
	uint64_t now;

	if (deadline == NO_DEADLINE)
		return NULL;
	now = program_clock();
	deadline = deadline > now ? deadline - now : 0;
	left->tv_sec = (time_t)(deadline / NANOSECONDS);
	left->tv_nsec = (long)(deadline % NANOSECONDS);
	return left;
}

void program_hold_signals(struct program *program)
{
	/* Job control must stop us along with the program. */
	static const int left_alone[] = { SIGTSTP, SIGTTIN, SIGTTOU };
	struct sigaction normal = { .sa_handler = SIG_DFL };
	size_t i;

	sigfillset(&program->ours);
	for (i = 0; i < ARRAY_SIZE(left_alone); i++)
		sigdelset(&program->ours, left_alone[i]);
	sigprocmask(SIG_BLOCK, &program->ours, &program->mask);
	/* If it were ignored, the program's status would be lost. */
	sigaction(SIGCHLD, &normal, &program->on_child);
}

int program_start(struct program *program, char **argv)
{
	static volatile int error;
	static volatile bool pinned;
	pid_t child;

	error = 0;
	/* posix_spawn() can neither ignore SIGCHLD nor run a bare script. */
	/* NOLINTBEGIN(clang-analyzer-*vfork,clang-analyzer-unix.Vfork) */
	child = vfork();
	if (!child) {
		sigaction(SIGCHLD, &program->on_child, NULL);
		sigprocmask(SIG_SETMASK, &program->mask, NULL);
		pinned = !program->affinity ||
			 !sched_setaffinity(0, program->affinity_size,
					    program->affinity);
		if (pinned)
			execvp(argv[0], argv);
		error = errno;
		_exit(EXIT_NOT_FOUND);
	}
	/* NOLINTEND(clang-analyzer-*vfork,clang-analyzer-unix.Vfork) */
	program->child = child;
	if (child < 0) {
		warn("cannot start a process");
		return EXIT_REFUSED;
	}
	if (!error)
		return 0;
	waitpid(child, NULL, 0);
	if (!pinned) {
		warnx("cannot pin '%s': %s", argv[0], strerror(error));
		return EXIT_REFUSED;
	}
	warnx("cannot run '%s': %s; check its %s", argv[0], strerror(error),
	      error == ENOENT ? "name and the PATH" : "type and mode");
	return error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
}

/* A terminal signals the program itself, but a hang-up only its leader. */
static bool is_for_the_program(const siginfo_t *info, pid_t child)
{
	if (info->si_code == SI_KERNEL)
		return info->si_signo == SIGALRM ||
		       (info->si_signo == SIGHUP && getsid(0) == getpid());
	return info->si_code <= 0 && info->si_pid != child;
}

/* Under nohup, a hang-up is not to end a series of runs. */
static void note_interrupt(struct program *program, int number)
{
	struct sigaction action;
	size_t i;

	for (i = 0; i < ARRAY_SIZE(interrupts); i++)
		if (number == interrupts[i] &&
		    !sigaction(number, NULL, &action) &&
		    action.sa_handler != SIG_IGN)
			program->interrupt = number;
}

bool program_wait(struct program *program, uint64_t deadline)
{
	pid_t child = program->child;
	struct timespec left;
	siginfo_t info;

	for (;;) {
		if (sigtimedwait(&program->ours, &info,
				 time_left(deadline, &left)) < 0) {
			if (errno == EAGAIN)
				return false;
			continue;
		}
		if (info.si_signo == SIGCHLD &&
		    wait4(child, &program->status, WNOHANG, &program->usage))
			return true;
		note_interrupt(program, info.si_signo);
		if (!is_for_the_program(&info, child))
			continue;
		if (info.si_code == SI_QUEUE)
			sigqueue(child, info.si_signo, info.si_value);
		else
			kill(child, info.si_signo);
	}
}

bool program_wait_for_interrupt(int fd, uint64_t deadline)
{
	struct pollfd fds[] = { { .fd = fd }, { .events = POLLIN } };
	struct timespec left;
	sigset_t signals;
	int nr_ready;
	size_t i;

	sigemptyset(&signals);
	for (i = 0; i < ARRAY_SIZE(interrupts); i++)
		sigaddset(&signals, interrupts[i]);
	fds[1].fd = signalfd(-1, &signals, SFD_CLOEXEC);
	if (fds[1].fd < 0)
		err(EXIT_REFUSED, "cannot wait");
	nr_ready = (int)TEMP_FAILURE_RETRY(
		ppoll(fds, 2, time_left(deadline, &left), NULL));
	if (nr_ready < 0)
		err(EXIT_REFUSED, "cannot wait");
	close(fds[1].fd);
	return nr_ready;
}

bool program_interrupted(struct program *program)
{
	sigset_t pending;
	size_t i;

	sigpending(&pending);
	for (i = 0; i < ARRAY_SIZE(interrupts); i++)
		if (sigismember(&pending, interrupts[i]))
			note_interrupt(program, interrupts[i]);
	return program->interrupt;
}

int program_mirror(int exit_status, int number)
{
	sigset_t fatal;

	if (!number)
		return exit_status;
	/* Our core dump would take the place of the program's. */
	prctl(PR_SET_DUMPABLE, 0);
	signal(number, SIG_DFL);
	sigemptyset(&fatal);
	sigaddset(&fatal, number);
	raise(number);
	sigprocmask(SIG_UNBLOCK, &fatal, NULL);
	return 128 + number;
}
