// SPDX-License-Identifier: LGPL-2.1-or-later

#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "input.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

char *input_read(const char *path, size_t size_max)
{
	char *text = allocated(malloc(size_max + 1));
	size_t size, mark = strlen(BYTE_ORDER_MARK);
	FILE *file = fopen(path, "re");

	size = file ? fread(text, 1, size_max + 1, file) : 0;
	if (!file || ferror(file))
		err(EXIT_REFUSED, "cannot read %s", path);
	fclose(file);
	if (size > size_max)
		errx(EXIT_REFUSED, "%s is larger than the limit of %zu KiB",
		     path, size_max >> 10);
	text[size] = '\0';
	if (strlen(text) < size)
		errx(EXIT_REFUSED,
		     "%s:%d: a null byte; save the file as UTF-8 text", path,
		     input_line_number(text, strchr(text, '\0')));
	if (!strncmp(text, BYTE_ORDER_MARK, mark))
		memmove(text, text + mark, size - mark + 1);
	return text;
}

int input_line_number(const char *text, const char *position)
{
	int line = 1;

	for (; text < position; text++)
		line += *text == '\n';
	return line;
}

glob_t input_glob(const char *folder, const char *pattern)
{
	glob_t matches = {};
	char *path =
		allocated(malloc(2 * strlen(folder) + strlen(pattern) + 2));
	char *end = path;

	for (; *folder; *end++ = *folder++)
		if (strchr("*?[\\", *folder))
			*end++ = '\\';
	stpcpy(stpcpy(end, "/"), pattern);
	if (glob(path, 0, NULL, &matches) == GLOB_NOSPACE)
		allocated(NULL);
	free(path);
	return matches;
}
