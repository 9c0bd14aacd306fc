// SPDX-License-Identifier: LGPL-2.1-or-later
/* Having gnuplot draw a sweep. */

#include <err.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plot.h"
#include "render/render.h"
#include "text.h"

static FILE *scratch_file(void)
{
	int fd = memfd_create("rawpmu", MFD_CLOEXEC);

	if (fd < 0)
		err(EXIT_REFUSED, "cannot make a temporary file");
	return allocated(fdopen(fd, "w+"));
}

static bool run_gnuplot(FILE *script, FILE *picture)
{
	static char *const argv[] = { "gnuplot", "--default-settings", "-e",
				      "load '/dev/stdin'", NULL };
	struct sigaction normal = { .sa_handler = SIG_DFL }, on_child;
	posix_spawn_file_actions_t actions;
	int error, status = -1;
	pid_t child;

	rewind(script);
	sigaction(SIGCHLD, &normal, &on_child);
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, fileno(script),
					 STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&actions, fileno(picture),
					 STDOUT_FILENO);
	error = posix_spawnp(&child, argv[0], &actions, NULL, argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	if (error)
		warnx("cannot run gnuplot: %s; install it, or use --plot FILE.gp and draw elsewhere",
		      strerror(error));
	else if (waitpid(child, &status, 0) < 0 || status)
		warnx("gnuplot failed; --plot FILE.gp writes the script that it was given");
	sigaction(SIGCHLD, &on_child, NULL);
	return !status;
}

/* With no @result, only try whether gnuplot runs. */
static bool draw(struct output *output, const struct result *result)
{
	FILE *script = scratch_file(), *picture = scratch_file();
	char block[BUFSIZ];
	size_t length;
	bool drawn;

	if (result)
		render_plot(script, result);
	drawn = run_gnuplot(script, picture);
	if (drawn && result) {
		output_begin(output);
		rewind(picture);
		while ((length = fread(block, 1, sizeof(block), picture)))
			fwrite(block, 1, length, output->page.stream);
	}
	fclose(script);
	fclose(picture);
	return drawn;
}

void plot_open(struct output *output, const char *path)
{
	if (!text_ends_with(path, ".svg") && !text_ends_with(path, ".gp"))
		errx(EXIT_REFUSED, "--plot takes FILE.svg or FILE.gp, not '%s'",
		     path);
	output_open(output, &(struct output_request){ .path = path }, -1);
	if (text_ends_with(path, ".svg") && !draw(output, NULL))
		exit(EXIT_REFUSED);
}

bool plot_draw(struct output *output, const struct result *result,
	       bool keep_earlier)
{
	if (text_ends_with(output->name, ".gp")) {
		output_begin(output);
		render_plot(output->page.stream, result);
	} else if (!draw(output, result)) {
		return false;
	}
	return output_commit(output, keep_earlier);
}
