// SPDX-License-Identifier: GPL-2.0
/* Print the one CPU that each OpenMP thread may run on, or -1 if it has more. */

#include <omp.h>
#include <sched.h>
#include <stdio.h>

int main(void)
{
	static int cpus[CPU_SETSIZE];
	int i, count = omp_get_max_threads();

#pragma omp parallel
	{
		cpu_set_t set;

		sched_getaffinity(0, sizeof(set), &set);
		cpus[omp_get_thread_num()] =
			CPU_COUNT(&set) == 1 ? sched_getcpu() : -1;
	}
	for (i = 0; i < count; i++)
		printf("%d%c", cpus[i], i + 1 < count ? ' ' : '\n');
	return 0;
}
