/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_POOL_H
#define RAWPMU_POOL_H

#include <stddef.h>

#include "cli.h"

/* Memory that is freed all at once. Running out of it ends the command. */
struct pool;

struct pool *pool_new(void);
void pool_free(struct pool *pool);

/* Zeroed. */
void *pool_array(struct pool *pool, size_t count, size_t size);

/* NULL stays NULL. */
char *pool_copy(struct pool *pool, const char *text);

__printf(2, 3) char *pool_printf(struct pool *pool, const char *format, ...);

/* @list and @item with @separator between, or whichever is not empty. */
const char *pool_join(struct pool *pool, const char *list,
		      const char *separator, const char *item);

#endif
