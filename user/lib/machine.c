// SPDX-License-Identifier: LGPL-2.1-or-later
/* What this machine offers the caller. */

#include <stdlib.h>
#include <string.h>

#include "transport.h"
#include "util.h"

struct rawpmu_machine {
	struct pmu_list pmus;
	struct rawpmu_module_info module;
	char grants[sizeof(" self uncore system energy")];
	struct rawpmu_pmu_info *pmu_infos;
	struct rawpmu_event_info *event_infos;
	size_t nr_events;
};

static void describe_module(struct rawpmu_machine *machine)
{
	static const char *const names[] = { " self", " uncore", " system",
					     " energy" };
	char *end = machine->grants;
	size_t i;

	for (i = 0; i < ARRAY_SIZE(names); i++)
		if (machine->pmus.grants & BIT(i))
			end = stpcpy(end, names[i]);
	machine->module.grants = machine->grants + 1;
	machine->module.obstacle = machine->pmus.obstacle;
}

static struct rawpmu_pmu_info describe_pmu(const struct pmu *pmu)
{
	return (struct rawpmu_pmu_info){
		.name = pmu->name,
		.cpuid = pmu->cpuid,
		.cpus = pmu->cpus,
		.nr_general = __builtin_popcountll(pmu->general),
		.nr_fixed = __builtin_popcountll(pmu->counters & ~pmu->general),
		.width = pmu->width,
	};
}

static struct rawpmu_event_info
describe_event(const struct generic_event *generic, const struct pmu_list *pmus)
{
	struct event event = { .generic = generic };
	struct rawpmu_event_info info = {
		.name = generic->name,
		.alias = generic->alias,
		.description = generic->description,
		.is_software = generic->software != 0,
		.is_supported = generic->software != 0,
	};
	struct encoding encoding;
	size_t i;

	for (i = 0; i < pmus->count && !info.is_supported; i++)
		info.is_supported =
			event_encode(&event, &pmus->pmu[i], &encoding) > 0;
	return info;
}

static int describe(struct rawpmu_machine *machine)
{
	const struct pmu_list *pmus = &machine->pmus;
	size_t i;

	machine->nr_events = generic_event_index(NULL);
	machine->event_infos =
		calloc(machine->nr_events, sizeof(*machine->event_infos));
	machine->pmu_infos =
		calloc(pmus->count ?: 1, sizeof(*machine->pmu_infos));
	if (!machine->event_infos || !machine->pmu_infos)
		return out_of_memory();
	describe_module(machine);
	for (i = 0; i < pmus->count; i++)
		machine->pmu_infos[i] = describe_pmu(&pmus->pmu[i]);
	for (i = 0; i < machine->nr_events; i++)
		machine->event_infos[i] =
			describe_event(generic_event(i), pmus);
	return 0;
}

int rawpmu_machine_open(struct rawpmu_machine **result)
{
	static const struct rawpmu_options own_thread;
	struct rawpmu_machine *machine = calloc(1, sizeof(*machine));
	struct transport transport;
	int error;

	*result = NULL;
	if (!machine)
		return out_of_memory();
	error = transport_open(&transport) ?:
			transport_get_pmus(&transport, &own_thread, &machine->pmus) ?:
			transport_get_info(&transport, &machine->module) ?:
			describe(machine);
	transport_close(&transport);
	if (error)
		rawpmu_machine_close(machine);
	else
		*result = machine;
	return error;
}

void rawpmu_machine_close(struct rawpmu_machine *machine)
{
	if (!machine)
		return;
	pmu_list_free(&machine->pmus);
	free(machine->pmu_infos);
	free(machine->event_infos);
	free(machine);
}

const struct rawpmu_module_info *
rawpmu_machine_module(const struct rawpmu_machine *machine)
{
	return &machine->module;
}

const struct rawpmu_pmu_info *
rawpmu_machine_pmu(const struct rawpmu_machine *machine, size_t index)
{
	return index < machine->pmus.count ? &machine->pmu_infos[index] : NULL;
}

const struct rawpmu_event_info *
rawpmu_machine_event(const struct rawpmu_machine *machine, size_t index)
{
	return index < machine->nr_events ? &machine->event_infos[index] : NULL;
}
