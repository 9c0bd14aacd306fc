// SPDX-License-Identifier: GPL-2.0
/* Programs for the command's tests to measure. Usage: workload KIND N TURNS */

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

static uint64_t turns;

static void *spin(void *unused)
{
	known_loop(turns);
	return NULL;
}

static int in_children(long count)
{
	while (count--) {
		if (!fork()) {
			spin(NULL);
			_exit(0);
		}
	}
	while (wait(NULL) > 0)
		;
	return 0;
}

static int in_threads(long count)
{
	pthread_t *threads = calloc(count, sizeof(*threads));
	long i;

	for (i = 0; i < count; i++)
		if (pthread_create(&threads[i], NULL, spin, NULL))
			return 1;
	for (i = 0; i < count; i++)
		pthread_join(threads[i], NULL);
	return 0;
}

int main(int argc, char **argv)
{
	if (argc != 4)
		return 2;
	turns = strtoull(argv[3], NULL, 10);
	if (!strcmp(argv[1], "children"))
		return in_children(atol(argv[2]));
	return strcmp(argv[1], "threads") ? 2 : in_threads(atol(argv[2]));
}
