// SPDX-License-Identifier: LGPL-2.1-or-later
/* Delivering a report. A file is replaced whole or not at all. */

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output.h"
#include "render/render.h"
#include "text.h"

static const struct word format_words[] = {
	{ "table", FORMAT_TABLE }, { "markdown", FORMAT_MARKDOWN },
	{ "csv", FORMAT_CSV },	   { "long", FORMAT_LONG },
	{ "json", FORMAT_JSON },   {},
};

bool output_take_option(struct output_request *request, int option)
{
	switch (option) {
	case 'o':
		request->path = optarg;
		return true;
	case 'x':
		request->separator = strcmp(optarg, "\\t") ? optarg : "\t";
		return true;
	case 'j':
		request->perf_json = true;
		return true;
	case OPTION_FORMAT:
		request->format = optarg;
		return true;
	case OPTION_APPEND:
		request->append = true;
		return true;
	default:
		return false;
	}
}

static enum format choose_format(const struct output_request *request)
{
	const struct word *word;

	if (!!request->format + !!request->separator + request->perf_json > 1)
		errx(EXIT_REFUSED, "choose one of -x, -j and --format");
	if (request->separator && !*request->separator)
		errx(EXIT_REFUSED, "-x needs a separator, such as -x,");
	if (request->separator || request->perf_json)
		return request->separator ? FORMAT_PERF_CSV : FORMAT_PERF_JSON;
	if (!request->format)
		return text_ends_with(request->path, ".json") ? FORMAT_JSON :
		       text_ends_with(request->path, ".csv")  ? FORMAT_CSV :
		       text_ends_with(request->path, ".md") ? FORMAT_MARKDOWN :
							      FORMAT_TABLE;
	word = word_named(format_words, request->format);
	if (!word)
		errx(EXIT_REFUSED,
		     "unknown format '%s'; use table, csv, long, markdown or json",
		     request->format);
	return word->value;
}

static bool same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool output_is_file(const struct output *output, const char *path)
{
	struct stat ours, theirs;

	if (!output->path)
		return false;
	return !strcmp(output->path, path) ||
	       (!stat(output->path, &ours) && !stat(path, &theirs) &&
		same_file(&ours, &theirs));
}

/* Beside the file, as a rename cannot cross file systems. */
static int create_temporary(const struct output *output, char **name)
{
	struct pool *pool = output->page.pool;

	*name = pool_printf(pool, "%s/.rawpmu-XXXXXX",
			    dirname(pool_copy(pool, output->path)));
	return mkostemp(*name, O_CLOEXEC);
}

/* The program is not to see a file of ours, so this one goes at once. */
static void check_replaceable(struct output *output, bool exists)
{
	struct pool *pool = output->page.pool;
	char *name;
	int fd;

	output->path = output->name;
	if (exists) {
		name = realpath(output->name, NULL);
		if (!name || eaccess(name, W_OK))
			err(EXIT_REFUSED, "cannot write %s", output->name);
		output->path = pool_copy(pool, name);
		free(name);
	}
	fd = create_temporary(output, &name);
	if (fd < 0)
		err(EXIT_REFUSED, "cannot write %s", output->name);
	close(fd);
	unlink(name);
}

/* Replacing the file behind /dev/stdout would lose the program's output. */
static int standard_stream(const struct stat *file)
{
	struct stat stream;
	int fd;

	for (fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
		if (!fstat(fd, &stream) && same_file(file, &stream))
			return fd;
	return -1;
}

static void open_named(struct output *output, bool append)
{
	struct stat file;
	bool exists = !stat(output->name, &file);

	if (!exists && (errno != ENOENT || !*output->name ||
			text_ends_with(output->name, "/")))
		err(EXIT_REFUSED, "cannot write '%s'", output->name);
	output->fd = exists ? standard_stream(&file) : -1;
	if (output->fd >= 0)
		return;
	if (!append && (!exists || S_ISREG(file.st_mode))) {
		check_replaceable(output, exists);
		return;
	}
	output->fd = open(output->name,
			  O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
	if (output->fd < 0)
		err(EXIT_REFUSED, "cannot write %s", output->name);
}

void output_open(struct output *output, const struct output_request *request,
		 int default_fd)
{
	struct winsize terminal;

	*output = (struct output){
		.page.format = choose_format(request),
		.page.separator = request->separator,
		.page.pool = pool_new(),
		.name = request->path ?: "the report",
		.fd = request->path ? STDOUT_FILENO : default_fd,
	};
	if (request->append && !request->path)
		errx(EXIT_REFUSED, "--append needs -o FILE");
	if (request->append && output->page.format == FORMAT_JSON)
		errx(EXIT_REFUSED,
		     "a JSON result fills its file, so --append cannot add one; use -j or another file");
	if (request->path && strcmp(request->path, "-") != 0)
		open_named(output, request->append);
	if (!output->path && !ioctl(output->fd, TIOCGWINSZ, &terminal))
		output->page.width = terminal.ws_col;
}

void output_begin(struct output *output)
{
	output->page.stream =
		allocated(open_memstream(&output->text, &output->size));
}

/* In one write if it can, so that reports from side by side do not mix. */
static bool write_all(const struct output *output, int fd)
{
	size_t done = 0;

	while (done < output->size) {
		ssize_t length =
			write(fd, output->text + done, output->size - done);

		if (length < 0)
			return false;
		done += length;
	}
	return true;
}

static mode_t mode_for(const char *path)
{
	struct stat earlier;
	mode_t mask;

	if (!stat(path, &earlier))
		return earlier.st_mode & ACCESSPERMS;
	mask = umask(0);
	umask(mask);
	return DEFFILEMODE & ~mask;
}

/* Numbered, so that a second failure cannot push out the last good file. */
static bool set_aside(const struct output *output)
{
	struct pool *pool = output->page.pool;
	char *old = pool_printf(pool, "%s.old", output->path);
	unsigned int number = 1;

	if (access(output->path, F_OK))
		return true;
	while (!access(old, F_OK))
		old = pool_printf(pool, "%s.old%u", output->path, ++number);
	if (rename(output->path, old))
		return false;
	warnx("the run did not end well, so the earlier %s is kept as %s",
	      output->name, old);
	return true;
}

static bool replace_file(const struct output *output, bool keep_earlier)
{
	char *name;
	int error, fd = create_temporary(output, &name);
	bool done;

	if (fd < 0)
		return false;
	/* Some file systems have no modes. */
	fchmod(fd, mode_for(output->path));
	done = write_all(output, fd) && !fsync(fd);
	done = !close(fd) && done && (!keep_earlier || set_aside(output)) &&
	       !rename(name, output->path);
	error = errno;
	if (!done)
		unlink(name);
	errno = error;
	return done;
}

bool output_commit(struct output *output, bool keep_earlier)
{
	bool done;

	if (ferror(output->page.stream) || fclose(output->page.stream))
		allocated(NULL);
	done = output->path ? replace_file(output, keep_earlier) :
			      write_all(output, output->fd);
	if (!done)
		warn("cannot write %s", output->name);
	free(output->text);
	return done;
}

bool output_result(struct output *output, const struct result *result)
{
	struct page rescue = { stderr, FORMAT_TABLE,
			       .pool = output->page.pool };

	output_begin(output);
	render(&output->page, result);
	if (output_commit(output, !result_is_sound(result)))
		return true;
	render(&rescue, result);
	return false;
}

void output_close(struct output *output)
{
	if (output->fd > STDERR_FILENO)
		close(output->fd);
	pool_free(output->page.pool);
}
