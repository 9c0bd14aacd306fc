/* SPDX-License-Identifier: GPL-2.0 */
/* What the Intel and AMD models have in common. */
#ifndef LAB_X86_H
#define LAB_X86_H

#include "lab/pmu.h"

#define X86_MOST_GENERAL 16
#define X86_MOST_EXTRAS 8
#define X86_METRICS 8
#define X86_FIRST_FIXED 32

/* Counters that no enable bit and no status bit belongs to. */
enum { X86_MPERF = 44, X86_APERF, X86_IRPERF };

#define SELECT_USER BIT_ULL(16)
#define SELECT_KERNEL BIT_ULL(17)
#define SELECT_PIN BIT_ULL(19)
#define SELECT_INTERRUPT BIT_ULL(20)
#define SELECT_ANY_THREAD BIT_ULL(21)
#define SELECT_ENABLE BIT_ULL(22)

/* A register that qualifies an event. MSR 0 ends a list. */
struct x86_extra {
	uint32_t msr;
	uint16_t event; /* with its umask */
	uint64_t valid;
};

struct x86_core {
	unsigned int general;
	unsigned int fixed_mask;
	unsigned int metrics; /* bytes in PERF_METRICS */
	unsigned int hybrid_type;
	const struct lab_event *events;
	const struct x86_extra *extras;
	lab_fp_weight *fp_weight;
};

struct x86_model {
	const char *name;
	const struct x86_vendor *vendor;
	unsigned int family, model, stepping;
	unsigned int version;
	unsigned int width;
	/* A hybrid has the second type on its odd CPUs. */
	struct x86_core core[2];
};

struct x86_pmu {
	struct lab_pmu lab;
	const struct x86_model *model;
	const struct x86_core *core;
	uint64_t hardware_config;

	/* Lost with the power. */
	struct x86_controls {
		uint64_t select[X86_MOST_GENERAL];
		uint64_t extra[X86_MOST_EXTRAS];
		uint64_t fixed, global, status, debug;
		uint64_t metrics;
		/* Each metric's slots times 255, as of slots_seen. */
		uint64_t metric_slots[X86_METRICS], slots_seen;
	} controls;
};

enum x86_write {
	X86_STORE = LAB_STORE,
	X86_SET_BITS = LAB_SET_BITS,
	X86_CLEAR_BITS = LAB_CLEAR_BITS,
	X86_READ_ONLY,
	X86_TRUNCATE, /* invalid bits are dropped, and do not fault */
	X86_SIGN_EXTEND,
};

/* How an MSR behaves at this moment. */
struct x86_register {
	bool exists;
	enum x86_write write;
	uint64_t reads;
	uint64_t *stored;
	uint64_t valid;
	void (*written)(struct x86_pmu *pmu);
};

struct x86_cpuid {
	uint32_t eax, ebx, ecx, edx;
};

struct x86_vendor {
	uint32_t last_leaf, last_extended_leaf;
	uint64_t cycles, mispredictions;
	unsigned int unknown_family, unknown_model;
	bool masks_lvt;
	void (*cpuid)(struct x86_pmu *pmu, uint32_t leaf, uint32_t subleaf,
		      struct x86_cpuid *out);
	struct x86_register (*msr)(struct x86_pmu *pmu, uint32_t msr);
	struct x86_register (*rdpmc)(struct x86_pmu *pmu, uint32_t index);
	/* Start and stop the counters as the controls say. */
	void (*configure)(struct x86_pmu *pmu);
	void (*overflow)(struct x86_pmu *pmu, int index, uint64_t times);
	void (*interrupt)(struct x86_pmu *pmu); /* optional */
};

extern const struct x86_model x86_models[];
extern const struct x86_vendor x86_intel, x86_amd;

lab_fp_weight intel_fp_weight, zen_fp_weight, zen5_fp_weight;

void intel_cpuid(struct x86_pmu *pmu, uint32_t leaf, uint32_t subleaf,
		 struct x86_cpuid *out);
void intel_update_metrics(struct x86_pmu *pmu);
struct x86_register intel_metrics(struct x86_pmu *pmu);

#define INTEL_SLOTS (X86_FIRST_FIXED + 3)
#define INTEL_METRICS_BIT BIT_ULL(48)

static inline struct x86_pmu *x86_pmu_of(CPUState *cpu)
{
	return container_of(lab_pmu_of(cpu), struct x86_pmu, lab);
}

#define X86_ABSENT ((struct x86_register){})

struct x86_register x86_constant(uint64_t value);
struct x86_register x86_control(uint64_t *stored, uint64_t valid,
				enum x86_write write);
struct x86_register x86_counter(struct x86_pmu *pmu, int index,
				enum x86_write write);

/* A select's event: all of it but the bits that say when to count. */
uint64_t x86_encoding(uint64_t select);

/* Run a counter by its select. Returns its rate, if it has one to fill in. */
struct lab_rate *x86_run(struct x86_pmu *pmu, int index, uint64_t select,
			 bool enabled);
void x86_flag_overflow(struct x86_pmu *pmu, int index);

#endif
