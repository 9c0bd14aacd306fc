// SPDX-License-Identifier: LGPL-2.1-or-later
/* Building JSON. */

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "json_tree.h"
#include "text.h"

struct json_object *json_text(const char *text)
{
	struct pool *pool = pool_new();
	struct json_object *json =
		json_object_new_string(text_valid(pool, text));

	pool_free(pool);
	return json;
}

struct json_object *json_add(struct json_object *object, const char *key,
			     struct json_object *value)
{
	if (json_object_object_add(object, key, allocated(value)))
		allocated(NULL);
	return value;
}

struct json_object *json_append(struct json_object *array,
				struct json_object *value)
{
	if (json_object_array_add(array, allocated(value)))
		allocated(NULL);
	return value;
}

struct json_object *json_add_array(struct json_object *object, const char *key)
{
	return json_add(object, key, json_object_new_array());
}

struct json_object *json_append_object(struct json_object *array)
{
	return json_append(array, json_object_new_object());
}

void json_add_text(struct json_object *object, const char *key,
		   const char *text)
{
	if (text)
		json_add(object, key, json_text(text));
}

void json_add_integer(struct json_object *object, const char *key,
		      uint64_t number)
{
	json_add(object, key, json_object_new_uint64(number));
}

void json_add_real(struct json_object *object, const char *key, double number)
{
	char text[32];
	int digits;

	if (!isfinite(number)) {
		if (json_object_object_add(object, key, NULL))
			allocated(NULL);
		return;
	}
	for (digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
		snprintf(text, sizeof(text), "%.*g", digits, number);
		if (strtod(text, NULL) == number)
			break;
	}
	json_add(object, key, json_object_new_double_s(number, text));
}

void json_add_flags(struct json_object *object, const char *key,
		    const struct word *words, unsigned int flags)
{
	struct json_object *array = flags ? json_add_array(object, key) : NULL;

	for (; words->name; words++)
		if (flags & words->value)
			json_append(array, json_text(words->name));
}

void json_finish(struct json_object *object, FILE *stream, int style)
{
	fputs(allocated((void *)json_object_to_json_string_ext(
		      object, style | JSON_C_TO_STRING_NOSLASHESCAPE)),
	      stream);
	fputc('\n', stream);
	json_object_put(object);
}
