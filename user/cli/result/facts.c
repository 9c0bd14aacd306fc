// SPDX-License-Identifier: LGPL-2.1-or-later
/* The identity of this machine, for a result that will be read elsewhere. */

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "result.h"

#define CPUS "/sys/devices/system/cpu/"

/* What follows @key and a colon in the first such line, or NULL. */
static const char *read_fact(struct pool *pool, const char *path,
			     const char *key)
{
	FILE *file = fopen(path, "re");
	char line[256], *found = NULL;

	if (!file)
		return NULL;
	while (!found && fgets(line, sizeof(line), file)) {
		const char *rest = line + strlen(key);

		line[strcspn(line, "\n")] = 0;
		if (!strncmp(line, key, strlen(key)))
			found = pool_copy(pool, rest + strspn(rest, " \t:"));
	}
	fclose(file);
	return found;
}

static const char *date_now(struct pool *pool)
{
	char date[sizeof("2000-01-01T00:00:00Z")];
	time_t now = time(NULL);

	if (!strftime(date, sizeof(date), "%FT%TZ", gmtime(&now)))
		return NULL;
	return pool_copy(pool, date);
}

/* A machine with several types of core has several. */
static const char *cpuids(struct pool *pool)
{
	const struct rawpmu_pmu_info *pmu;
	struct rawpmu_machine *machine;
	const char *list = NULL;
	size_t i;

	if (rawpmu_machine_open(&machine))
		return NULL;
	for (i = 0; (pmu = rawpmu_machine_pmu(machine, i)); i++)
		if (!list || !strstr(list, pmu->cpuid))
			list = pool_join(pool, list, " ",
					 pool_copy(pool, pmu->cpuid));
	rawpmu_machine_close(machine);
	return list;
}

void result_add_facts(struct result *result)
{
	const struct passwd *user = getpwuid(getuid());
	const char **facts = result->facts;
	struct pool *pool = result->pool;
	struct utsname system;

	uname(&system);
	facts[FACT_TOOL] = pool_printf(pool, "rawpmu %s", rawpmu_version());
	facts[FACT_DATE] = date_now(pool);
	facts[FACT_USER] = user ? pool_copy(pool, user->pw_name) :
				  pool_printf(pool, "%u", getuid());
	facts[FACT_HOST] = pool_copy(pool, system.nodename);
	facts[FACT_KERNEL] = pool_copy(pool, system.release);
	facts[FACT_ARCHITECTURE] = pool_copy(pool, system.machine);
	facts[FACT_CPU] = read_fact(pool, "/proc/cpuinfo", "model name");
	facts[FACT_CPUID] = cpuids(pool);
	facts[FACT_MICROCODE] = read_fact(pool, "/proc/cpuinfo", "microcode");
	facts[FACT_ONLINE_CPUS] = read_fact(pool, CPUS "online", "");
	facts[FACT_SMT] = read_fact(pool, CPUS "smt/control", "");
	facts[FACT_MAX_KHZ] =
		read_fact(pool, CPUS "cpu0/cpufreq/cpuinfo_max_freq", "");
}
