/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_UTIL_H
#define RAWPMU_UTIL_H

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define BIT(n) (UINT64_C(1) << (n))
#define __printf(text, first) __attribute__((__format__(printf, text, first)))

__printf(1, 2) void set_error(const char *format, ...);

/* Record the words for rawpmu_error(), and be the negative errno. */
#define fail(error, ...) (set_error(__VA_ARGS__), -(error))
#define out_of_memory() fail(ENOMEM, "out of memory")

/* The same for the system call that has just failed. */
int fail_errno(const char *action);

/* Names are ASCII, whatever the program's locale says of the letter I. */
static inline char to_lower(char c)
{
	return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Returns the end of the copy. */
static inline char *copy_lower(char *copy, const char *text)
{
	while ((*copy = to_lower(*text++)))
		copy++;
	return copy;
}

static inline bool same_name(const char *a, const char *b)
{
	for (; to_lower(*a) == to_lower(*b); a++, b++)
		if (!*a)
			return true;
	return false;
}

#endif
