// SPDX-License-Identifier: LGPL-2.1-or-later
/* rawpmu list */

#include <stdlib.h>

#include <rawpmu.h>

#include "cli.h"
#include "table.h"

static void list_pmus(const struct rawpmu_machine *machine)
{
	const char *obstacle = rawpmu_machine_module(machine)->obstacle;
	const struct rawpmu_pmu_info *pmu;
	size_t i;

	puts("PMUs");
	for (i = 0; (pmu = rawpmu_machine_pmu(machine, i)); i++)
		printf("  %s: %u general counters of %u bits and %u fixed, on CPUs %s (%s)\n",
		       pmu->name, pmu->nr_general, pmu->width, pmu->nr_fixed,
		       pmu->cpus, pmu->cpuid);
	if (*obstacle)
		printf("  %s\n", obstacle);
}

static void list_events(const struct rawpmu_machine *machine, bool software)
{
	struct libscols_table *table = table_new("lll");
	const struct rawpmu_event_info *event;
	size_t i;

	printf("\n%s events\n", software ? "Software" : "Hardware");
	for (i = 0; (event = rawpmu_machine_event(machine, i)); i++)
		if (event->is_supported && event->is_software == software)
			table_add(table,
				  (const char *[]){ event->name, event->alias,
						    event->description });
	if (!software && rawpmu_machine_pmu(machine, 0))
		table_add(table,
			  (const char *[]){
				  "rNNN", "",
				  "Any event, by its code in hexadecimal" });
	table_finish(table, stdout);
}

int command_list(int argc, char **argv)
{
	struct rawpmu_machine *machine;

	expect_no_arguments(
		argc, argv,
		"Usage: rawpmu list\n\nShow the PMUs, and the events that they can count.\n");
	check(rawpmu_machine_open(&machine));
	list_pmus(machine);
	list_events(machine, false);
	list_events(machine, true);
	puts("\nAdd :u to a hardware event for user mode only, or :k for the kernel only.");
	rawpmu_machine_close(machine);
	return EXIT_SUCCESS;
}
