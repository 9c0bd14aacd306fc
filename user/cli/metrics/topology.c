// SPDX-License-Identifier: LGPL-2.1-or-later
/* The few facts that formulas ask for. Loading hwloc would take far longer. */

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "metrics/topology.h"

#define SYSTEM "/sys/devices/system/"
#define EACH_CPU SYSTEM "cpu/cpu[0-9]*/topology/"

static long first_number(const char *path)
{
	FILE *file = fopen(path, "re");
	char text[32] = "";

	if (!file)
		return 0;
	if (!fgets(text, sizeof(text), file))
		*text = '\0';
	fclose(file);
	return strtol(text, NULL, 10);
}

/* With @lists of CPUs, count each list once: for the CPU that it starts with. */
static int count_files(const char *pattern, bool lists)
{
	glob_t files = {};
	int count = 0;
	size_t i;

	glob(pattern, GLOB_NOSORT, NULL, &files);
	for (i = 0; i < files.gl_pathc; i++) {
		const char *path = files.gl_pathv[i];

		count += !lists ||
			 first_number(path) ==
				 strtol(strpbrk(path, "0123456789"), NULL, 10);
	}
	globfree(&files);
	return count;
}

int topology_constant(const char *name)
{
	if (!strcmp(name, "#smt_on"))
		return (int)first_number(SYSTEM "cpu/smt/active");
	if (!strcmp(name, "#cpus"))
		return count_files(EACH_CPU "core_cpus_list", false);
	if (!strcmp(name, "#cores"))
		return count_files(EACH_CPU "core_cpus_list", true);
	if (!strcmp(name, "#sockets"))
		return count_files(EACH_CPU "package_cpus_list", true);
	if (!strcmp(name, "#dies"))
		return count_files(EACH_CPU "die_cpus_list", true) ?:
			       topology_constant("#sockets");
	if (!strcmp(name, "#nodes"))
		return count_files(SYSTEM "node/node[0-9]*", false) ?: 1;
	if (!strcmp(name, "#persistent_memory"))
		return count_files("/sys/firmware/acpi/tables/NFIT", false);
	return -1;
}
