/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_JSON_TREE_H
#define RAWPMU_JSON_TREE_H

#include <json.h>

#include "result.h"

/* Writing. Each add takes over the reference, and a NULL text adds nothing. */
struct json_object *json_text(const char *text);
struct json_object *json_add(struct json_object *object, const char *key,
			     struct json_object *value);
struct json_object *json_append(struct json_object *array,
				struct json_object *value);
struct json_object *json_add_array(struct json_object *object, const char *key);
struct json_object *json_append_object(struct json_object *array);
void json_add_text(struct json_object *object, const char *key,
		   const char *text);
void json_add_integer(struct json_object *object, const char *key,
		      uint64_t number);

/* With the fewest digits that give it back; null if it is not finite. */
void json_add_real(struct json_object *object, const char *key, double number);

void json_add_flags(struct json_object *object, const char *key,
		    const struct word *words, unsigned int flags);

/* Print it, with a newline, and drop it. */
void json_finish(struct json_object *object, FILE *stream, int style);

/*
 * Reading. The first fault is printed with the way to it, such as
 * steps[0].runs[2].counts. From then on each call gives an empty value, so a
 * caller needs to check only at the end.
 */
struct reader {
	const char *path;
	struct pool *pool;
	bool failed;
};

struct node {
	struct reader *reader;
	struct json_object *json; /* NULL if it is absent or null */
	const struct node *parent;
	const char *key; /* NULL for an item of an array */
	size_t index;
};

/* Returns NULL after a fault. Drop the result with json_object_put(). */
struct json_object *json_read_file(struct reader *reader);

__printf(2, 3) void node_fault(struct node node, const char *format, ...);

struct node node_member(const struct node *object, const char *key);
struct node node_item(const struct node *array, size_t index);

/* Whether it is of that type; if not, that is a fault. */
bool node_is(struct node node, enum json_type type);

size_t node_length(struct node array, size_t least, size_t most);
const char *node_text(struct node node);
uint64_t node_integer(struct node node, uint64_t most);
double node_real(struct node node, double least, double most);
unsigned int node_choice(struct node node, const struct word *words);

/* These may be absent, and are then @otherwise, false or 0. */
const char *node_text_or(struct node node, const char *otherwise);
bool node_boolean(struct node node);
unsigned int node_flags(struct node node, const struct word *words);

#endif
