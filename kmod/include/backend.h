/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The contract between kmod/ and arch/. A backend describes its PMUs and
 * touches their registers; totals, wraps, sharing, hotplug and power states
 * are kmod/'s job.
 *
 * Counters are named by bits in a mask. Anything else that events compete for,
 * such as an extra register, gets a bit too.
 */
#ifndef RAWPMU_BACKEND_H
#define RAWPMU_BACKEND_H

#include <linux/cpumask.h>
#include <linux/types.h>

#include <uapi/rawpmu_data.h>
#include <uapi/rawpmu_netlink.h>

#define RAWPMU_COUNTER_BITS 64

struct mm_struct;
struct perf_event;
struct rawpmu_pmu;
struct rawpmu_unit;

/* The words that go with an error, for the user who caused it. */
struct rawpmu_refusal {
	char text[256];
};

/* Returns @error, so that a refusal is one statement. */
__printf(3, 4) int rawpmu_refuse(struct rawpmu_refusal *why, int error,
				 const char *format, ...);

struct rawpmu_counter {
	/* From the request. */
	u32 index;
	u32 modes;
	u64 config;
	u64 config1;
	/* From encode(). */
	u64 uses; /* all that it occupies; nothing if it runs freely */
	u64 needs; /* other counters of its set that its value comes from */
	u64 control; /* for the backend's own use */
	u64 wrap; /* the largest value of the register */
	u64 selector; /* as in struct rawpmu_slot_entry */
};

/* Counters of one PMU that start and stop together. Constant once built. */
struct rawpmu_set {
	struct rawpmu_pmu *pmu;
	u64 uses;
	unsigned int nr_counters;
	struct rawpmu_counter counter[RAWPMU_SET_MAX];
};

#define rawpmu_for_each_counter_in(entry, set) \
	for (entry = (set)->counter;           \
	     entry < (set)->counter + (set)->nr_counters; entry++)

/* Each bit of a mask, lowest first. */
#define for_each_counter(n, rest, mask) \
	for (rest = (mask); rest && (n = __ffs64(rest), true); rest &= rest - 1)

/*
 * Only encode() and read() are needed for counters that run freely.
 *
 * These may sleep, and rawpmu_lock serializes them:
 * @encode: check the event of the set's newest counter and complete it. The
 *	caller has checked the index, and the configuration against the masks.
 * @reserve: keep perf off the PMU, machine-wide. Optional, as is @unreserve.
 * @reserve_cpu: the same for one online CPU. Optional, as is @unreserve_cpu.
 *
 * These run on the CPU in question with interrupts off:
 * @save: remember the registers, and change none. Comes before @reserve_cpu.
 * @take: stop and zero the idle counters, and report in @held those that
 *	someone else is using. Fails if writes have no effect.
 * @release: put back what @save found, except where someone else has written.
 * @wake: as @take, after the registers lost power.
 * @program: give the stopped counters in @mask their events, and zero them.
 * @clear: undo @program, except where someone else has written.
 * @start: let the counters in @mask count. Others must not miss an event.
 * @stop: stop them. Returns those that someone else had already stopped.
 * @read: store the value of each of the set's counters, in the set's order.
 * @check: return the counters in @mask whose controls are not as we left them.
 */
struct rawpmu_ops {
	int (*encode)(const struct rawpmu_set *set,
		      struct rawpmu_counter *counter,
		      struct rawpmu_refusal *why);
	int (*reserve)(struct rawpmu_pmu *pmu, struct rawpmu_refusal *why);
	void (*unreserve)(struct rawpmu_pmu *pmu);
	int (*reserve_cpu)(struct rawpmu_pmu *pmu, unsigned int cpu,
			   struct rawpmu_refusal *why);
	void (*unreserve_cpu)(struct rawpmu_pmu *pmu, unsigned int cpu);

	void (*save)(const struct rawpmu_pmu *pmu);
	int (*take)(const struct rawpmu_pmu *pmu, u64 *held);
	void (*release)(const struct rawpmu_pmu *pmu);
	void (*wake)(const struct rawpmu_pmu *pmu);
	void (*program)(const struct rawpmu_set *set, u64 mask);
	void (*clear)(const struct rawpmu_pmu *pmu, u64 mask);
	void (*start)(u64 mask);
	u64 (*stop)(u64 mask);
	void (*read)(const struct rawpmu_set *set, u64 *values);
	u64 (*check)(const struct rawpmu_pmu *pmu, u64 mask);
};

/* One type of core has one of these for its programmable counters. */
struct rawpmu_pmu {
	const struct rawpmu_ops *ops;
	const char *design;
	const char *model; /* optional, as is erratum */
	const char *erratum; /* why counters are left out, in under 128 bytes */
	char name[32];
	char cpuid[48];
	unsigned int width; /* of a general counter */
	u64 counters;
	u64 general;
	u64 config_mask;
	u64 config_system; /* bits that show more than the thread's own work */
	u64 config1_mask;
	u64 events[2];
	u64 idle_selector; /* one that every CPU can read, for stopped counts */

	/* Under rawpmu_lock. */
	struct cpumask cpus;
	u64 user_readable;

	/* The rest belongs to kmod/. */
	unsigned int id;
	unsigned int users; /* under rawpmu_lock */
	atomic64_t foreign; /* counters that someone else uses, on any CPU */
	struct rawpmu_unit __percpu *units;
};

/*
 * For rawpmu_arch_probe_cpu(): give @cpu to the PMU that is the same as @pmu,
 * or else to @pmu itself. That is from kzalloc(), and becomes ours either way.
 */
int rawpmu_pmu_add(struct rawpmu_pmu *pmu, unsigned int cpu,
		   bool (*is_same)(const struct rawpmu_pmu *known,
				   const struct rawpmu_pmu *pmu));
struct rawpmu_pmu *rawpmu_pmu_get(unsigned int id);

#define rawpmu_for_each_pmu(pmu) \
	for (pmu = rawpmu_pmu_get(0); pmu; pmu = rawpmu_pmu_get(pmu->id + 1))

/* Keeping perf off a PMU that has no reservation call. */
struct rawpmu_placeholder {
	u32 type; /* perf's, as is config */
	u64 config;
	unsigned int counter; /* where perf puts it, again if it reschedules */
};

int rawpmu_perf_refuse(struct rawpmu_refusal *why, const char *where, int id);
int rawpmu_perf_check_tasks(struct rawpmu_refusal *why);
int rawpmu_placeholder_place(const struct rawpmu_placeholder *wanted,
			     struct rawpmu_pmu *pmu, unsigned int cpu,
			     bool harmless, struct perf_event **placeholder,
			     struct rawpmu_refusal *why);
void rawpmu_placeholder_remove(struct perf_event **placeholder);
void rawpmu_placeholder_hold(struct perf_event *placeholder, bool hold);

/*
 * Each architecture supplies the rest.
 *
 * Runs on each CPU as it comes online, under rawpmu_lock: add the CPU to its
 * PMUs, or add new ones. A refusal tells users why the CPU has no PMU.
 */
int rawpmu_arch_probe_cpu(unsigned int cpu, struct rawpmu_refusal *why);

/* Let user mode read this CPU's counters, or not. Interrupts are off. */
void rawpmu_arch_user_reads(bool allow);

/*
 * For architectures that give that right to a whole address space. The first
 * two may sleep. The third must not: it takes the right from a forked copy.
 */
bool rawpmu_arch_allow_mm(struct mm_struct *mm);
void rawpmu_arch_forbid_mm(struct mm_struct *mm);
void rawpmu_arch_forked_mm(struct mm_struct *mm);

#endif
