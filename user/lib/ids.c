// SPDX-License-Identifier: LGPL-2.1-or-later
/* Lists of CPUs, processes or threads. */

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include <rawpmu.h>
#include <uapi/rawpmu_netlink.h>

#include "util.h"

/* Returns -1 unless a number is next. */
static long next_number(const char **text)
{
	const char *start = *text + strspn(*text, " \t");
	char *end;
	long number;

	if (*start < '0' || *start > '9')
		return -1;
	number = strtol(start, &end, 10);
	*text = end + strspn(end, " \t\r\n");
	return number <= INT_MAX ? number : -1;
}

/* With no @ids, only count them. */
static int scan(const char *list, int *ids)
{
	const char *text = list;
	long count = 0;

	do {
		long first = next_number(&text), last = first;

		if (first >= 0 && *text == '-') {
			text++;
			last = next_number(&text);
		}
		if (first < 0 || last < first || (*text && *text != ','))
			return fail(
				EINVAL,
				"'%.64s' is not a list of numbers such as 0,2-4",
				list);
		if (count + last - first >= RAWPMU_IDS_MAX)
			return fail(E2BIG, "'%.64s' has more than %d numbers",
				    list, RAWPMU_IDS_MAX);
		for (; first <= last; first++, count++)
			if (ids)
				ids[count] = (int)first;
	} while (*text++);
	return (int)count;
}

int rawpmu_parse_ids(const char *list, int **ids)
{
	int count = scan(list, NULL);

	if (count <= 0)
		return count;
	*ids = calloc(count, sizeof(**ids));
	return *ids ? scan(list, *ids) : out_of_memory();
}
