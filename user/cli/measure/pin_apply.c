// SPDX-License-Identifier: LGPL-2.1-or-later
/* Putting the program, and its OpenMP threads, on the CPUs of --pin. */

#include <stdlib.h>

#include "pin.h"

static const char *join_cpus(struct pool *pool, const struct pin *pin,
			     const char *before, const char *after)
{
	char *list = pool_array(pool, pin->nr_cpus, sizeof(",{2147483647}"));
	char *end = list;
	size_t i;

	for (i = 0; i < pin->nr_cpus; i++)
		end += sprintf(end, "%s%s%d%s", i ? "," : "", before,
			       pin->cpus[i], after);
	return list;
}

const char *pin_list(struct pool *pool, const struct pin *pin)
{
	return join_cpus(pool, pin, "", "");
}

static void set_variable(const char *name, const char *value)
{
	if (setenv(name, value, true))
		allocated(NULL);
}

static void place_threads(struct pool *pool, const struct pin *pin)
{
	static bool count_is_ours;

	/* These two would overrule the standard's variables. */
	unsetenv("GOMP_CPU_AFFINITY");
	unsetenv("KMP_AFFINITY");
	set_variable("OMP_PLACES", join_cpus(pool, pin, "{", "}"));
	set_variable("OMP_PROC_BIND", "close");
	count_is_ours |= !getenv("OMP_NUM_THREADS");
	if (count_is_ours)
		set_variable("OMP_NUM_THREADS",
			     pool_printf(pool, "%zu", pin->nr_cpus));
}

void pin_apply(struct pool *pool, const struct pin *pin,
	       struct program *program)
{
	int highest = 0;
	cpu_set_t *set;
	size_t i;

	for (i = 0; i < pin->nr_cpus; i++)
		highest = pin->cpus[i] > highest ? pin->cpus[i] : highest;
	program->affinity_size = CPU_ALLOC_SIZE(highest + 1);
	set = pool_array(pool, program->affinity_size, 1);
	for (i = 0; i < pin->nr_cpus; i++)
		CPU_SET_S(pin->cpus[i], program->affinity_size, set);
	program->affinity = set;
	place_threads(pool, pin);
}
