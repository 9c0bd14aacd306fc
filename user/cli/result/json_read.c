// SPDX-License-Identifier: LGPL-2.1-or-later
/* Reading JSON that may be damaged, and saying where. */

#include <err.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "input.h"
#include "json_tree.h"
#include "text.h"

#define FILE_SIZE_MAX (256 << 20)
#define BLANKS " \t\r\n"
#define CONTEXT 20

static void syntax_fault(const struct reader *reader, const char *text,
			 size_t offset, const char *reason)
{
	const char *start = text + offset;
	size_t length;

	while (start > text && start[-1] != '\n' &&
	       text + offset - start < CONTEXT)
		start--;
	start += strspn(start, " \t");
	length = strnlen(start, 2 * CONTEXT);
	if (length > strcspn(start, "\r\n"))
		length = strcspn(start, "\r\n");
	warnx("%s:%d: damaged result: %s near '%s'", reader->path,
	      input_line_number(text, text + offset), reason,
	      text_printable(reader->pool, pool_printf(reader->pool, "%.*s",
						       (int)length, start)));
}

static struct json_object *parse(struct reader *reader, const char *text,
				 size_t size)
{
	struct json_tokener *tokener = allocated(json_tokener_new());
	struct json_object *json;
	enum json_tokener_error error;
	size_t end;

	json = json_tokener_parse_ex(tokener, text, (int)size);
	error = json_tokener_get_error(tokener);
	end = json_tokener_get_parse_end(tokener);
	json_tokener_free(tokener);
	if (json && end + strspn(text + end, BLANKS) == size)
		return json;
	syntax_fault(reader, text, end,
		     json ? "text after its end" :
		     error == json_tokener_continue ?
			    "it is cut short" :
			    json_tokener_error_desc(error));
	json_object_put(json);
	return NULL;
}

struct json_object *json_read_file(struct reader *reader)
{
	struct json_object *json = NULL;
	char *text = input_read(reader->path, FILE_SIZE_MAX);
	char first = text[strspn(text, BLANKS)];

	if (!first)
		warnx("%s: empty, so not a rawpmu result", reader->path);
	else if (first != '{')
		warnx("%s: not a rawpmu result; save one with -o FILE.json",
		      reader->path);
	else
		json = parse(reader, text, strlen(text));
	free(text);
	return json;
}

static const char *way_to(const struct node *node)
{
	struct pool *pool = node->reader->pool;

	if (!node->parent)
		return "";
	if (node->key)
		return pool_join(pool, way_to(node->parent), ".", node->key);
	return pool_printf(pool, "%s[%zu]", way_to(node->parent), node->index);
}

void node_fault(struct node node, const char *format, ...)
{
	struct reader *reader = node.reader;
	va_list arguments;
	char fault[512];

	if (reader->failed)
		return;
	reader->failed = true;
	va_start(arguments, format);
	vsnprintf(fault, sizeof(fault), format, arguments);
	va_end(arguments);
	warnx("%s: damaged result: %s %s", reader->path,
	      text_printable(reader->pool, way_to(&node)),
	      text_printable(reader->pool, fault));
}

static void wrong(struct node node, const char *wanted)
{
	if (node.json)
		node_fault(node, "is %.40s, not %s",
			   json_object_to_json_string(node.json), wanted);
	else
		node_fault(node, "is missing");
}

bool node_is(struct node node, enum json_type type)
{
	static const char *const names[] = {
		[json_type_boolean] = "true or false",
		[json_type_int] = "a whole number",
		[json_type_object] = "an object",
		[json_type_array] = "a list",
		[json_type_string] = "text",
	};

	if (!json_object_is_type(node.json, type))
		wrong(node, names[type]);
	return !node.reader->failed;
}

struct node node_member(const struct node *object, const char *key)
{
	struct node member = { object->reader, NULL, object, key };

	if (node_is(*object, json_type_object))
		member.json = json_object_object_get(object->json, key);
	return member;
}

struct node node_item(const struct node *array, size_t index)
{
	struct node item = { array->reader, NULL, array, NULL, index };

	if (node_is(*array, json_type_array))
		item.json = json_object_array_get_idx(array->json, index);
	return item;
}

size_t node_length(struct node array, size_t least, size_t most)
{
	size_t length;

	if ((!array.json && !least) || !node_is(array, json_type_array))
		return 0;
	length = json_object_array_length(array.json);
	if (length >= least && length <= most)
		return length;
	if (least == most)
		node_fault(array, "has %zu items, not %zu", length, least);
	else
		node_fault(array, "has %zu items, not %zu to %zu", length,
			   least, most);
	return 0;
}

const char *node_text(struct node node)
{
	if (!node_is(node, json_type_string))
		return "";
	return pool_copy(node.reader->pool, json_object_get_string(node.json));
}

const char *node_text_or(struct node node, const char *otherwise)
{
	return node.json ? node_text(node) : otherwise;
}

bool node_boolean(struct node node)
{
	return node.json && node_is(node, json_type_boolean) &&
	       json_object_get_boolean(node.json);
}

uint64_t node_integer(struct node node, uint64_t most)
{
	uint64_t number;

	if (!node_is(node, json_type_int))
		return 0;
	number = json_object_get_uint64(node.json);
	/* That is also what json-c makes of any larger number. */
	if (number == UINT64_MAX)
		node_fault(node, "is larger than %" PRIu64, number - 1);
	else if (json_object_get_int64(node.json) < 0 || number > most)
		wrong(node, pool_printf(node.reader->pool, "from 0 to %" PRIu64,
					most));
	return node.reader->failed ? 0 : number;
}

double node_real(struct node node, double least, double most)
{
	if (json_object_is_type(node.json, json_type_int) ||
	    json_object_is_type(node.json, json_type_double)) {
		double number = json_object_get_double(node.json);

		if (number >= least && number <= most)
			return number;
	}
	wrong(node, pool_printf(node.reader->pool, "a number from %g to %g",
				least, most));
	return least;
}

unsigned int node_choice(struct node node, const struct word *words)
{
	const struct word *word = word_named(words, node_text(node));

	if (!word)
		wrong(node, "a word that belongs there");
	return word ? word->value : 0;
}

unsigned int node_flags(struct node node, const struct word *words)
{
	size_t i, count = node_length(node, 0, 32);
	unsigned int flags = 0;

	for (i = 0; i < count; i++)
		flags |= node_choice(node_item(&node, i), words);
	return flags;
}
