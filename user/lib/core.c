// SPDX-License-Identifier: LGPL-2.1-or-later
/* From a CPU's identifier to its tables. */

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "core.h"
#include "util.h"

#define CPU_ROWS_MAX 4

struct cpu_row {
	char pattern[CORE_WORD_SIZE];
	char pmu[CORE_WORD_SIZE];
	char design[CORE_WORD_SIZE];
	char table[CORE_WORD_SIZE];
};

/* One row for each of a CPU's PMUs. */
struct cpu {
	struct cpu_row row[CPU_ROWS_MAX];
	size_t count;
	char cpuid[CORE_WORD_SIZE];
};

/* The first pattern to match speaks for its design. */
static bool is_overruled(const struct cpu *cpu, const struct cpu_row *new)
{
	const struct cpu_row *row;

	for (row = cpu->row; row < cpu->row + cpu->count; row++)
		if (!strcmp(row->design, new->design) &&
		    strcmp(row->pattern, new->pattern) != 0)
			return true;
	return false;
}

static void add_rows(struct cpu *cpu, const char *file)
{
	const char *cpuid = cpu->cpuid;
	struct cursor cursor = { file };
	const char *text;

	while (cpu->count < CPU_ROWS_MAX && (text = data_next(&cursor))) {
		struct cpu_row *row = &cpu->row[cpu->count];

		if (!row_may_match(text, cpuid))
			continue;
		text = row_word(text, row->pattern, sizeof(row->pattern));
		text = row_word(text, row->pmu, sizeof(row->pmu));
		row_word(text, row->table, sizeof(row->table));
		row_word(text, row->design, sizeof(row->design));
		*strchrnul(row->design, '/') = '\0';
		if (!fnmatch(row->pattern, cpuid, FNM_CASEFOLD) &&
		    !is_overruled(cpu, row))
			cpu->count++;
	}
}

/* Every event asks, and nearly always of the same CPU. */
static const struct cpu *identify(const char *cpuid)
{
	static __thread struct cpu last;

	if (strcmp(last.cpuid, cpuid) != 0) {
		last = (struct cpu){};
		if (strlen(cpuid) < sizeof(last.cpuid))
			stpcpy(last.cpuid, cpuid);
		add_rows(&last, "imported/cpus");
		add_rows(&last, "cpus");
	}
	return &last;
}

/* With one type of core hidden, the name is no guide: take the first. */
struct core core_of(const struct pmu *pmu)
{
	struct core core = { pmu };
	const struct cpu *cpu = identify(pmu->cpuid ?: "");
	const struct cpu_row *row;

	for (row = cpu->row; row < cpu->row + cpu->count; row++)
		if (!strcmp(row->design, pmu->design) &&
		    (!*core.table || !strcmp(row->pmu, pmu->name)))
			memcpy(core.table, row->table, sizeof(core.table));
	if (!*core.table)
		stpcpy(stpncpy(core.table, pmu->design, CORE_WORD_SIZE / 2),
		       "/unknown");
	return core;
}

const char *core_next_row(const struct core *core, struct cursor *cursor)
{
	return data_next_for(cursor, core->table, core->pmu->cpuid ?: "");
}

const char *core_next_value(const struct core *core, struct cursor *cursor,
			    const char *key)
{
	const char *row, *value = NULL;

	while (!value && (row = core_next_row(core, cursor)))
		value = row_match(row, key);
	return value;
}

static void describe(struct pmu *pmu, const struct cpu *cpu, size_t index)
{
	struct core core;

	*pmu = (struct pmu){
		.name = cpu->row[index].pmu,
		.design = cpu->row[index].design,
		.model = "",
		.erratum = "",
		.cpuid = cpu->cpuid,
		.cpus = "",
		.config_mask = UINT64_MAX,
		.is_absent = true,
	};
	core = core_of(pmu);
	if (core_value(&core, "%event"))
		pmu->general = 1;
}

int pmus_from_cpuid(const char *cpuid, struct pmu_list *pmus)
{
	struct cpu *cpu = calloc(1, sizeof(*cpu));
	size_t i;

	*pmus = (struct pmu_list){
		.pmu = calloc(CPU_ROWS_MAX, sizeof(*pmus->pmu)),
		.obstacle = "",
		.reply = cpu,
	};
	if (!cpu || !pmus->pmu)
		return out_of_memory();
	*cpu = *identify(cpuid);
	if (!cpu->count)
		return fail(
			ENODEV,
			"'%.64s' names no CPU; write VENDOR-FAMILY-MODEL-STEPPING or 0x and 16 digits, as `rawpmu list` shows it",
			cpuid);
	for (i = 0; i < cpu->count; i++)
		describe(&pmus->pmu[i], cpu, i);
	pmus->count = cpu->count;
	return 0;
}
