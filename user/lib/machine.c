// SPDX-License-Identifier: LGPL-2.1-or-later
/* What a machine offers the caller: this one, or one that it names. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core.h"
#include "names.h"
#include "transport.h"
#include "util.h"

struct rawpmu_machine {
	struct pmu_list pmus;
	struct rawpmu_module_info module;
	char grants[sizeof(" self uncore system energy")];
	struct rawpmu_pmu_info *pmu_infos;
	struct names names; /* empty until they are asked for */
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
		.nr_general =
			__builtin_popcountll(pmu->counters & pmu->general),
		.nr_fixed = __builtin_popcountll(pmu->counters & ~pmu->general),
		.width = pmu->width,
		.is_core = pmu->general != 0,
	};
}

static int describe(struct rawpmu_machine *machine)
{
	const struct pmu_list *pmus = &machine->pmus;
	size_t i;

	machine->pmu_infos =
		calloc(pmus->count ?: 1, sizeof(*machine->pmu_infos));
	if (!machine->pmu_infos)
		return out_of_memory();
	describe_module(machine);
	for (i = 0; i < pmus->count; i++)
		machine->pmu_infos[i] = describe_pmu(&pmus->pmu[i]);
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

int rawpmu_machine_open_cpuid(const char *cpuid, struct rawpmu_machine **result)
{
	struct rawpmu_machine *machine = calloc(1, sizeof(*machine));
	int error;

	*result = NULL;
	if (!machine)
		return out_of_memory();
	error = pmus_from_cpuid(cpuid, &machine->pmus) ?: describe(machine);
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
	names_free(&machine->names);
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

static bool can_count(const struct event *event, const struct pmu_list *pmus)
{
	struct encoding parts[EVENT_PARTS_MAX];
	size_t i;

	for (i = 0; i < pmus->count; i++)
		if (event_encode(event, &pmus->pmu[i], parts) > 0)
			return true;
	return event_software(event);
}

int rawpmu_machine_has(const struct rawpmu_machine *machine, const char *text)
{
	struct event *events;
	bool has = events_parse(text, &events) == 1 && !events->group &&
		   can_count(events, &machine->pmus);

	free(events);
	return has;
}

static bool is_supported(const struct rawpmu_event_info *info,
			 const struct pmu_list *pmus)
{
	struct event event = {};

	copy_lower(event.symbol, info->name);
	copy_lower(event.pmu, info->pmu);
	if (!*info->pmu)
		event.generic = generic_event_named(event.symbol);
	return can_count(&event, pmus);
}

int rawpmu_machine_events(struct rawpmu_machine *machine,
			  const struct rawpmu_event_info **events)
{
	struct names *names = &machine->names;
	size_t i;
	int error;

	names_free(names);
	error = names_collect(names, &machine->pmus);
	if (error)
		return error;
	for (i = 0; i < names->count; i++)
		names->info[i].is_supported =
			is_supported(&names->info[i], &machine->pmus);
	*events = names->info;
	return (int)names->count;
}

/* Returns how many encodings it has stored. */
static int encode(const struct event *event, const struct pmu_list *pmus,
		  struct rawpmu_encoding *encodings)
{
	struct rawpmu_encoding *next = encodings, common = {
		.pmu = "",
		.weight = 1,
		.modes = event->modes,
		.takes_modes = event_takes_modes(event),
	};
	struct encoding parts[EVENT_PARTS_MAX];
	const struct pmu *pmu;

	memcpy(common.name, event->name, sizeof(common.name));
	if (event_software(event))
		*next++ = common;
	for (pmu = pmus->pmu; pmu < pmus->pmu + pmus->count; pmu++) {
		int i, count = event_encode(event, pmu, parts);

		if (count < 0)
			return count;
		for (i = 0; i < count; i++, next++) {
			*next = common;
			next->pmu = pmu->name;
			next->config = parts[i].config;
			next->config1 = parts[i].config1;
			next->counters = parts[i].counters;
			next->weight = parts[i].weight;
		}
	}
	return (int)(next - encodings) ?: event_unsupported(event, pmus);
}

static int encode_all(const struct event *events, int nr_events,
		      const struct pmu_list *pmus,
		      struct rawpmu_encoding *encodings)
{
	int i, count = 0;

	for (i = 0; i < nr_events; i++) {
		int result =
			events_check(&events[i], 1, pmus) ?:
				encode(&events[i], pmus, encodings + count);

		if (result < 0)
			return result;
		count += result;
	}
	return count;
}

int rawpmu_machine_encode(const struct rawpmu_machine *machine,
			  const char *list, struct rawpmu_encoding **encodings)
{
	const struct pmu_list *pmus = &machine->pmus;
	struct event *events;
	int result = events_parse(list, &events);

	*encodings = NULL;
	if (result < 0)
		return result;
	*encodings = calloc(result * (pmus->count * EVENT_PARTS_MAX + 1),
			    sizeof(**encodings));
	result = *encodings ? encode_all(events, result, pmus, *encodings) :
			      out_of_memory();
	free(events);
	if (result < 0) {
		free(*encodings);
		*encodings = NULL;
	}
	return result;
}

static void write_row(const char *row, void *stream)
{
	fwrite(row, 1, strchr(row, '\n') + 1 - row, stream);
}

int rawpmu_machine_data(const struct rawpmu_machine *machine, size_t pmu,
			const char *kind, char **text)
{
	static const struct pmu no_pmu = { .name = "", .design = "" };
	struct core core = core_of(
		pmu < machine->pmus.count ? &machine->pmus.pmu[pmu] : &no_pmu);
	struct cursor cursor = { kind };
	const char *row;
	FILE *stream;
	size_t size;

	*text = NULL;
	if (strlen(kind) >= CORE_WORD_SIZE)
		return fail(EINVAL, "there is no such kind of data");
	stream = open_memstream(text, &size);
	if (!stream)
		return out_of_memory();
	table_walk(core.table, kind, write_row, stream);
	while ((row = core_next_row(&core, &cursor)))
		write_row(row, stream);
	return fclose(stream) || !*text ? out_of_memory() : 0;
}
