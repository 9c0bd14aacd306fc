// SPDX-License-Identifier: LGPL-2.1-or-later
/* Memory that is freed all at once. */

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "pool.h"

/* One block for each request, so that the sanitizers see every bound. */
struct pool {
	void **blocks;
	size_t count;
	size_t capacity;
};

struct pool *pool_new(void)
{
	return allocated(calloc(1, sizeof(struct pool)));
}

void pool_free(struct pool *pool)
{
	if (!pool)
		return;
	while (pool->count)
		free(pool->blocks[--pool->count]);
	free(pool->blocks);
	free(pool);
}

static void *adopt(struct pool *pool, void *block)
{
	if (pool->count == pool->capacity) {
		pool->capacity = 2 * pool->capacity + 64;
		pool->blocks = allocated(reallocarray(
			pool->blocks, pool->capacity, sizeof(*pool->blocks)));
	}
	pool->blocks[pool->count++] = allocated(block);
	return block;
}

void *pool_array(struct pool *pool, size_t count, size_t size)
{
	return adopt(pool, calloc(count ?: 1, size));
}

char *pool_copy(struct pool *pool, const char *text)
{
	return text ? adopt(pool, strdup(text)) : NULL;
}

char *pool_printf(struct pool *pool, const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	if (vasprintf(&text, format, arguments) < 0)
		text = NULL;
	va_end(arguments);
	return adopt(pool, text);
}

const char *pool_join(struct pool *pool, const char *list,
		      const char *separator, const char *item)
{
	if (!list || !*list)
		return item;
	return *item ? pool_printf(pool, "%s%s%s", list, separator, item) :
		       list;
}
