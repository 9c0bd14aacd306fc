// SPDX-License-Identifier: GPL-2.0
/* The machine's PMUs. Each is taken whole, and only while sessions use it. */

#include <linux/nospec.h>
#include <linux/percpu.h>
#include <linux/slab.h>
#include <linux/smp.h>

#include "bank.h"
#include "cpu.h"
#include "pmu.h"

#define PMUS_MAX 256

/* All under rawpmu_lock. */
static struct rawpmu_pmu *pmus[PMUS_MAX];
static unsigned int nr_pmus;
static struct rawpmu_refusal obstacle;

struct rawpmu_pmu *rawpmu_pmu_get(unsigned int id)
{
	return id < nr_pmus ? pmus[array_index_nospec(id, PMUS_MAX)] : NULL;
}

static int register_pmu(struct rawpmu_pmu *pmu)
{
	unsigned int cpu;

	if (nr_pmus < PMUS_MAX)
		pmu->units = alloc_percpu(struct rawpmu_unit);
	if (!pmu->units) {
		kfree(pmu);
		return -ENOMEM;
	}
	for_each_possible_cpu(cpu) {
		struct rawpmu_unit *unit = per_cpu_ptr(pmu->units, cpu);

		unit->pmu = pmu;
		INIT_LIST_HEAD(&unit->banks);
	}
	pmu->id = nr_pmus++;
	pmus[pmu->id] = pmu;
	return 0;
}

int rawpmu_pmu_add(struct rawpmu_pmu *pmu, unsigned int cpu,
		   bool (*is_same)(const struct rawpmu_pmu *known,
				   const struct rawpmu_pmu *pmu))
{
	struct rawpmu_pmu *known;

	rawpmu_for_each_pmu(known) {
		if (is_same(known, pmu)) {
			cpumask_set_cpu(cpu, &known->cpus);
			kfree(pmu);
			return 0;
		}
	}
	cpumask_set_cpu(cpu, &pmu->cpus);
	return register_pmu(pmu);
}

const char *rawpmu_pmus_obstacle(void)
{
	return obstacle.text;
}

static void save_unit(void *info)
{
	struct rawpmu_pmu *pmu = info;

	if (pmu->ops->save)
		pmu->ops->save(pmu);
}

static void take_unit(void *info)
{
	struct rawpmu_pmu *pmu = info;
	struct rawpmu_unit *unit = this_cpu_ptr(pmu->units);

	unit->foreign = 0;
	if (pmu->ops->take && pmu->ops->take(pmu, &unit->foreign))
		return;
	atomic64_or(unit->foreign, &pmu->foreign);
	unit->taken = true;
	unit->ready = true;
	list_add(&unit->node, &this_cpu_ptr(&rawpmu_cpu)->units);
}

static void release_unit(void *info)
{
	struct rawpmu_pmu *pmu = info;
	struct rawpmu_unit *unit = this_cpu_ptr(pmu->units);

	if (!unit->taken)
		return;
	/* Lanes that keep running owe the time so far to their banks. */
	rawpmu_cpu_update();
	rawpmu_unit_evict_all(unit);
	if (pmu->ops->release)
		pmu->ops->release(pmu);
	unit->taken = false;
	unit->ready = false;
	list_del(&unit->node);
}

static int reserve_unit(struct rawpmu_pmu *pmu, unsigned int cpu,
			struct rawpmu_refusal *why)
{
	int error = 0;

	if (pmu->ops->reserve_cpu)
		error = pmu->ops->reserve_cpu(pmu, cpu, why);
	per_cpu_ptr(pmu->units, cpu)->reserved = !error;
	return error;
}

static void unreserve_unit(struct rawpmu_pmu *pmu, unsigned int cpu)
{
	struct rawpmu_unit *unit = per_cpu_ptr(pmu->units, cpu);

	if (unit->reserved && pmu->ops->unreserve_cpu)
		pmu->ops->unreserve_cpu(pmu, cpu);
	unit->reserved = false;
}

static void release_pmu(struct rawpmu_pmu *pmu)
{
	unsigned int cpu;

	on_each_cpu_mask(&pmu->cpus, release_unit, pmu, true);
	for_each_cpu(cpu, &pmu->cpus)
		unreserve_unit(pmu, cpu);
	if (pmu->ops->unreserve)
		pmu->ops->unreserve(pmu);
}

static int take_units(struct rawpmu_pmu *pmu, const struct cpumask *cpus,
		      struct rawpmu_refusal *why)
{
	unsigned int cpu;
	int error;

	on_each_cpu_mask(cpus, save_unit, pmu, true);
	for_each_cpu_and(cpu, cpus, cpu_online_mask) {
		error = reserve_unit(pmu, cpu, why);
		if (error)
			return error;
	}
	on_each_cpu_mask(cpus, take_unit, pmu, true);
	for_each_cpu_and(cpu, cpus, cpu_online_mask)
		if (!per_cpu_ptr(pmu->units, cpu)->taken)
			return rawpmu_refuse(
				why, -EIO,
				"the PMU of CPU %u ignores writes; if this is a virtual machine, turn on its virtual PMU",
				cpu);
	return 0;
}

int rawpmu_pmu_claim(struct rawpmu_pmu *pmu, struct rawpmu_refusal *why)
{
	int error;

	if (!pmu->users) {
		error = pmu->ops->reserve ? pmu->ops->reserve(pmu, why) : 0;
		if (error)
			return error;
		atomic64_set(&pmu->foreign, 0);
		error = take_units(pmu, &pmu->cpus, why);
		if (error) {
			release_pmu(pmu);
			return error;
		}
	}
	pmu->users++;
	return 0;
}

void rawpmu_pmu_unclaim(struct rawpmu_pmu *pmu)
{
	if (!--pmu->users)
		release_pmu(pmu);
}

/* Time on a CPU that we cannot take shows in the results as uncovered. */
void rawpmu_pmus_online(unsigned int cpu)
{
	struct rawpmu_refusal unheard;
	struct rawpmu_pmu *pmu;

	rawpmu_arch_probe_cpu(cpu, &obstacle);
	rawpmu_for_each_pmu(pmu)
		if (pmu->users && cpumask_test_cpu(cpu, &pmu->cpus))
			take_units(pmu, cpumask_of(cpu), &unheard);
}

void rawpmu_pmus_offline(unsigned int cpu)
{
	struct rawpmu_pmu *pmu;

	rawpmu_for_each_pmu(pmu) {
		smp_call_function_single(cpu, release_unit, pmu, true);
		unreserve_unit(pmu, cpu);
	}
}

void rawpmu_pmus_exit(void)
{
	while (nr_pmus) {
		struct rawpmu_pmu *pmu = pmus[--nr_pmus];

		free_percpu(pmu->units);
		kfree(pmu);
	}
}
