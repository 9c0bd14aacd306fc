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
#include <unistd.h>

#include "cli.h"
#include "program.h"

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

static pid_t spawn(const struct program *program, char **argv)
{
	static volatile int error;
	pid_t child;

	/* posix_spawn() can neither ignore SIGCHLD nor run a bare script. */
	/* NOLINTBEGIN(clang-analyzer-*vfork,clang-analyzer-unix.Vfork) */
	child = vfork();
	if (!child) {
		sigaction(SIGCHLD, &program->on_child, NULL);
		sigprocmask(SIG_SETMASK, &program->mask, NULL);
		execvp(argv[0], argv);
		error = errno;
		_exit(EXIT_NOT_FOUND);
	}
	/* NOLINTEND(clang-analyzer-*vfork,clang-analyzer-unix.Vfork) */
	if (child < 0)
		err(EXIT_REFUSED, "cannot start a process");
	if (error)
		errx(error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN,
		     "cannot run '%s': %s; check its %s", argv[0],
		     strerror(error),
		     error == ENOENT ? "name and the PATH" : "type and mode");
	return child;
}

/* A terminal signals the program itself, but a hang-up only its leader. */
static bool is_for_the_program(const siginfo_t *info, pid_t child)
{
	if (info->si_code == SI_KERNEL)
		return info->si_signo == SIGALRM ||
		       (info->si_signo == SIGHUP && getsid(0) == getpid());
	return info->si_code <= 0 && info->si_pid != child;
}

void program_run(struct program *program, char **argv)
{
	pid_t child = spawn(program, argv);
	siginfo_t info;

	for (;;) {
		if (sigwaitinfo(&program->ours, &info) < 0)
			continue;
		if (info.si_signo == SIGCHLD &&
		    wait4(child, &program->status, WNOHANG, &program->usage))
			return;
		if (!is_for_the_program(&info, child))
			continue;
		if (info.si_code == SI_QUEUE)
			sigqueue(child, info.si_signo, info.si_value);
		else
			kill(child, info.si_signo);
	}
}

void program_wait_for_interrupt(int fd)
{
	static const int endings[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT };
	struct pollfd fds[] = { { .fd = fd }, { .events = POLLIN } };
	sigset_t signals;
	size_t i;

	sigemptyset(&signals);
	for (i = 0; i < ARRAY_SIZE(endings); i++)
		sigaddset(&signals, endings[i]);
	fds[1].fd = signalfd(-1, &signals, SFD_CLOEXEC);
	if (fds[1].fd < 0 || TEMP_FAILURE_RETRY(poll(fds, 2, -1)) < 0)
		err(EXIT_REFUSED, "cannot wait");
	close(fds[1].fd);
}

int program_mirror_status(const struct program *program)
{
	int number = WTERMSIG(program->status);
	sigset_t fatal;

	if (!WIFSIGNALED(program->status))
		return WEXITSTATUS(program->status);
	/* Our core dump would take the place of the program's. */
	prctl(PR_SET_DUMPABLE, 0);
	signal(number, SIG_DFL);
	sigemptyset(&fatal);
	sigaddset(&fatal, number);
	raise(number);
	sigprocmask(SIG_UNBLOCK, &fatal, NULL);
	return 128 + number;
}
