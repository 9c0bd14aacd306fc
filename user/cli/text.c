// SPDX-License-Identifier: LGPL-2.1-or-later
/* Users' text: commands, thread names and parameters are any bytes. */

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "text.h"

#define LAST_CHARACTER 0x10ffff

static bool is_plain(const char *text)
{
	for (; *text; text++)
		if ((unsigned char)*text < ' ' || (unsigned char)*text > '~')
			return false;
	return true;
}

static const char *escape(struct pool *pool, const char *text, bool controls)
{
	size_t left = strlen(text);
	char *escaped, *end;

	if (is_plain(text))
		return text;
	/* Only now, as it takes time. Tables need it too, for their widths. */
	setlocale(LC_CTYPE, "C.UTF-8");
	end = escaped = pool_array(pool, left + 1, sizeof("\\xNN"));
	while (left) {
		wchar_t character;
		size_t size = mbrtowc(&character, text, left, &(mbstate_t){});

		if (size > left || character > LAST_CHARACTER ||
		    (controls && !iswprint(character))) {
			end += sprintf(end, "\\x%02x", (unsigned char)*text);
			size = 1;
		} else {
			end = mempcpy(end, text, size);
		}
		text += size;
		left -= size;
	}
	return escaped;
}

const char *text_valid(struct pool *pool, const char *text)
{
	return escape(pool, text, false);
}

const char *text_printable(struct pool *pool, const char *text)
{
	return escape(pool, text, true);
}

bool text_ends_with(const char *text, const char *end)
{
	return text && strlen(text) >= strlen(end) &&
	       !strcasecmp(text + strlen(text) - strlen(end), end);
}

bool text_to_number(const char *text, double *number)
{
	char *end;

	*number = strtod(text, &end);
	return *text && !*end && !text[strspn(text, "0123456789+-.eE")] &&
	       isfinite(*number);
}
