/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_TEXT_H
#define RAWPMU_TEXT_H

#include "pool.h"

/* With \xNN for each byte that is not part of a UTF-8 character. */
const char *text_valid(struct pool *pool, const char *text);

/* The same for control characters too, which could drive a terminal. */
const char *text_printable(struct pool *pool, const char *text);

/* In either case. NULL ends with nothing. */
bool text_ends_with(const char *text, const char *end);

/* Whether @text is all one finite decimal number. */
bool text_to_number(const char *text, double *number);

#endif
