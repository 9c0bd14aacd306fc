/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_UNIT_H
#define RAWPMU_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include <rawpmu.h>

/* The library has a macro of this name. */
#undef fail

#define assert_error_mentions(text) \
	assert_non_null(strstr(rawpmu_error(), text))

/* Seeded, so that a failure repeats. */
static inline unsigned int random_below(unsigned int limit)
{
	static unsigned short state[3] = { 1, 2, 3 };

	return nrand48(state) % limit;
}

#endif
