/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_X86_H
#define RAWPMU_X86_H

#include <linux/percpu.h>

#include <backend.h>

#include "../common/rules.h"
#include "regs.h"

#define GENERAL_COUNTERS GENMASK_ULL(INTEL_FIXED - 1, 0)
#define FIXED_COUNTERS GENMASK_ULL(INTEL_METRICS - 1, INTEL_FIXED)
#define METRIC_COUNTERS GENMASK_ULL(INTEL_EXTRA - 1, INTEL_METRICS)
#define NR_METRICS (INTEL_EXTRA - INTEL_METRICS)

enum x86_quirk {
	/* BJ122, BV98, HSD29: events 0xd0 to 0xd3 spill into the sibling. */
	QUIRK_MEMORY_EVENTS_CORRUPT_SIBLING = BIT(0),
	/* Counters 4 to 7, which appear without SMT, miss user-only events. */
	QUIRK_UPPER_COUNTERS_MISS_USER = BIT(1),
	/* The microcode that can abort all transactions takes counter 3. */
	QUIRK_TSX_TAKES_COUNTER_3 = BIT(2),
	/* HSW11; BDM11 and BDM55. These limit sampling periods. */
	QUIRK_SHORT_PERIODS_FAIL = BIT(3),
	QUIRK_PERIODS_ARE_ROUNDED = BIT(4),
	/* CPUID leaf 0xa lists only what the small cores have too. */
	QUIRK_BIG_CORES_UNDERSTATED = BIT(5),
};

/* The models from @first to @last of a family. */
struct x86_model {
	u8 vendor, family, first, last;
	const char *core;
	const char *small_core; /* of a hybrid */
	u8 nr_metrics; /* of the core, not the small one */
	unsigned int quirks;
};

/* A core PMU of either vendor. */
struct x86_core {
	struct rawpmu_pmu pmu; /* first: kmod/ frees it */
	u32 select_msr, count_msr, fixed_count_msr, stride;
	u32 global_msr, status_clear_msr; /* 0 if there are none */
	u64 extras; /* the extra registers that exist, as bits */
	u64 fixed_wrap;
	const struct intel_core *rules;
	unsigned int quirks;
	bool needs_placeholder; /* perf may not honour a reservation */
};

/* Used by its CPU with interrupts off, or under rawpmu_lock while untaken. */
struct x86_cpu {
	u64 enabled; /* what we have started */
	u64 usable; /* the registers that were idle when we came */
	u64 control[RAWPMU_COUNTER_BITS]; /* what each should read */
	u64 found[RAWPMU_COUNTER_BITS];
	u64 found_global;
	u64 slots, metrics[NR_METRICS]; /* taken out of their registers */
	bool wiped; /* perf has no counter left that it means to zero */
	struct perf_event *placeholder;
};

DECLARE_PER_CPU(struct x86_cpu, x86_cpu);

static inline const struct x86_core *core_of(const struct rawpmu_pmu *pmu)
{
	return container_of(pmu, const struct x86_core, pmu);
}

static inline u64 select_modes(const struct rawpmu_counter *counter)
{
	return (counter->modes & RAWPMU_MODE_USER ? SELECT_USER : 0) |
	       (counter->modes & RAWPMU_MODE_KERNEL ? SELECT_KERNEL : 0);
}

/* Their bits in a global control register, where the metrics share one. */
static __always_inline u64 global_bits(u64 mask)
{
	return (mask & (GENERAL_COUNTERS | FIXED_COUNTERS)) |
	       (mask & METRIC_COUNTERS ? BIT_ULL(INTEL_METRICS) : 0);
}

/* Other bits are kept as they are, since they may be someone else's. */
static __always_inline void global_start(u32 msr, u64 mask)
{
	raw_cpu_ptr(&x86_cpu)->enabled |= mask;
	msr_put(msr, msr_get(msr) | global_bits(mask));
}

static __always_inline u64 global_stop(u32 msr, u64 mask)
{
	u64 bits = global_bits(mask), before = msr_get(msr);

	msr_put(msr, before & ~bits);
	raw_cpu_ptr(&x86_cpu)->enabled &= ~mask;
	return unlikely(bits & ~before) ? mask : 0;
}

/* core.c: the operations that both vendors share, and their parts. */
u32 x86_control_msr(const struct x86_core *core, unsigned int n);
u32 x86_count_msr(const struct x86_core *core, unsigned int n);
void x86_set_control(const struct x86_core *core, unsigned int n, u64 value);
void x86_save(const struct rawpmu_pmu *pmu);
int x86_take(const struct rawpmu_pmu *pmu, u64 *held);
void x86_release(const struct rawpmu_pmu *pmu);
void x86_wake(const struct rawpmu_pmu *pmu);
void x86_clear(const struct rawpmu_pmu *pmu, u64 mask);
void x86_read(const struct rawpmu_set *set, u64 *values);
u64 x86_check(const struct rawpmu_pmu *pmu, u64 mask);

/* reserve.c */
int x86_reserve(struct rawpmu_pmu *pmu, struct rawpmu_refusal *why);
void x86_unreserve(struct rawpmu_pmu *pmu);
int x86_reserve_cpu(struct rawpmu_pmu *pmu, unsigned int cpu,
		    struct rawpmu_refusal *why);
void x86_unreserve_cpu(struct rawpmu_pmu *pmu, unsigned int cpu);

#define X86_SHARED_OPS                                                        \
	.reserve = x86_reserve, .unreserve = x86_unreserve, .save = x86_save, \
	.reserve_cpu = x86_reserve_cpu, .unreserve_cpu = x86_unreserve_cpu,   \
	.take = x86_take, .release = x86_release, .wake = x86_wake,           \
	.clear = x86_clear

/* rdpmc.c */
void x86_wipes_begin(void);
void x86_wipes_end(void);
void x86_doubt_wipe(unsigned int cpu);
void x86_let_perf_wipe(unsigned int cpu);

/* Each describes the calling CPU. False if it has no PMU that we can drive. */
const struct x86_model *x86_model_of(const struct cpuinfo_x86 *info);
bool intel_describe(struct x86_core *core, const struct x86_model *model);
bool amd_describe(struct x86_core *core, const struct x86_model *model);
bool clocks_describe(struct x86_core *core, const struct x86_model *model);

extern const struct rawpmu_ops intel_ops;

#endif
