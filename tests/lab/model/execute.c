// SPDX-License-Identifier: GPL-2.0
/* Between blocks: credit the right vCPU, and stop it when something is due. */
#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "qemu/timer.h"
#include "cpu.h"
#include "exec/exec-all.h"
#include "sysemu/cpu-timers.h"
#include "sysemu/tcg.h"
#include "lab/hooks.h"
#include "lab/pmu.h"

#define MOST_CPUS 256
#define TURN_STEPS 20000

struct lab_executed lab_executed;

static struct lab_pmu *pmus[MOST_CPUS];

/* Whose work lab_executed holds. */
static struct lab_pmu *owner;

/* Each row begins with its name, and a row with none ends them. */
const void *lab_find_model(const void *rows, size_t size)
{
	const char *const *name;

	if (!tcg_enabled())
		return NULL;
	for (; name = rows, *name && icount_enabled(); rows += size)
		if (!g_strcmp0(*name, getenv("lab_model")))
			return rows;
	error_report("this QEMU needs -icount, and a known $lab_model");
	exit(EXIT_FAILURE);
}

void lab_pmu_attach(struct lab_pmu *pmu, CPUState *cpu, uint64_t general)
{
	assert(cpu->cpu_index < MOST_CPUS);
	pmus[cpu->cpu_index] = pmu;
	pmu->cpu = cpu;
	pmu->general = general;
	pmu->steps_to_overwrite = lab_faults.overwrite.value;
}

struct lab_pmu *lab_pmu_of(CPUState *cpu)
{
	return pmus[cpu->cpu_index];
}

static void unpack(void)
{
	for (int level = 0; level < LAB_LEVELS; level++) {
		uint64_t *tally = lab_executed.each[level];
		uint64_t word = lab_executed.packed[level];

		for (; word; word >>= LAB_PACKED_BITS)
			*tally++ += extract64(word, 0, LAB_PACKED_BITS);
		lab_executed.packed[level] = 0;
	}
}

void lab_pmu_sync(struct lab_pmu *pmu)
{
	pmu->room = 0;
	if (pmu != owner)
		return;
	unpack();
	for (int level = 0; level < LAB_LEVELS; level++) {
		uint64_t *each = lab_executed.each[level];

		each[LAB_INSTRUCTIONS] += each[LAB_STEPS] - each[LAB_REPEATS];
	}
	lab_pmu_count(pmu);
	memset(lab_executed.each, 0, sizeof(lab_executed.each));
}

static void attend(struct lab_pmu *pmu, enum lab_level level)
{
	bool is_due;

	if (pmu->level == LAB_USER && level == LAB_KERNEL)
		lab_executed.each[LAB_USER][LAB_INSTRUCTIONS] +=
			lab_faults.overcount.value;
	pmu->level = level;
	lab_pmu_sync(pmu);
	is_due = pmu->interrupt_pending && !pmu->interrupt_delay;
	if (is_due)
		pmu->interrupt_pending = false;
	lab_arch_signal(pmu, is_due);
	pmu->room = lab_pmu_room(pmu);
}

/* icount's own countdown stops chained blocks: lend it less of the budget. */
static void stop_after(CPUState *cpu, uint64_t steps)
{
	uint16_t *countdown = &cpu_neg(cpu)->icount_decr.u16.low;

	if (*countdown > steps) {
		cpu->icount_extra += *countdown - steps;
		*countdown = steps;
	}
}

bool lab_admit(CPUState *cpu, const TranslationBlock *block)
{
	enum lab_level level = lab_arch_level(cpu);
	const uint64_t *done = &lab_executed.each[level][LAB_STEPS];
	struct lab_pmu *pmu = lab_pmu_of(cpu);
	uint64_t left;

	if (owner && owner != pmu)
		lab_pmu_sync(owner);
	owner = pmu;
	unpack();
	if (level != pmu->level || *done >= pmu->room)
		attend(pmu, level);
	left = pmu->room - *done;
	if (block->icount > left) {
		cpu->cflags_next_tb = (tb_cflags(block) & ~CF_COUNT_MASK) | left;
		return false;
	}
	stop_after(cpu, left);
	return true;
}

int64_t lab_turn_length(int64_t until_timer)
{
	return CPU_NEXT(first_cpu) ? MIN(until_timer, TURN_STEPS) : until_timer;
}

/* With a timer due, the turn would be empty, and the same vCPU's each time. */
bool lab_turn_must_wait(void)
{
	return !qemu_clock_deadline_ns_all(QEMU_CLOCK_VIRTUAL,
					   QEMU_TIMER_ATTR_ALL);
}
