// SPDX-License-Identifier: GPL-2.0
/* The x86 CPUs, as data. An encoding is perf's raw one. */
#include "qemu/osdep.h"
#include "lab/x86/x86.h"

/* clang-format off */
#define INTEL_EVENTS(loads, stores)				\
	{ 0x003c, LAB_STEPS, LAB_CYCLES_PER_STEP },		\
	{ 0x013c, LAB_STEPS, 1 },				\
	{ 0x0300, LAB_STEPS, 1 },				\
	{ 0x00c0, LAB_INSTRUCTIONS, 1 },			\
	{ 0x00c4, LAB_BRANCHES, 1 },				\
	{ loads, LAB_LOADS, 1 },				\
	{ stores, LAB_STORES, 1 }

#define SLOTS(width)						\
	{ 0x0400, LAB_STEPS, (width) * LAB_CYCLES_PER_STEP },	\
	{ 0x01a4, LAB_STEPS, (width) * LAB_CYCLES_PER_STEP }

static const struct lab_event knl_events[] = {
	INTEL_EVENTS(0x4004, 0x8004), {}
};

static const struct lab_event core_events[] = {
	INTEL_EVENTS(0x81d0, 0x82d0), {}
};

static const struct lab_event icelake_events[] = {
	INTEL_EVENTS(0x81d0, 0x82d0), SLOTS(5), {}
};

static const struct lab_event golden_cove_events[] = {
	INTEL_EVENTS(0x81d0, 0x82d0), SLOTS(6), {}
};

static const struct lab_event lion_cove_events[] = {
	INTEL_EVENTS(0x81d0, 0x82d0), SLOTS(8), {}
};

static const struct lab_event zen_events[] = {
	{ 0x0076, LAB_STEPS, LAB_CYCLES_PER_STEP },
	{ 0x00c0, LAB_INSTRUCTIONS, 1 },
	{ 0x00c2, LAB_BRANCHES, 1 },
	{ 0x0129, LAB_LOADS, 1 },
	{ 0x0229, LAB_STORES, 1 },
	{ 0x0329, LAB_LOADS, 1 },
	{ 0x0329, LAB_STORES, 1 },
	{}
};

#define OFFCORE(first, second, valid) \
	{ 0x1a6, first, valid }, { 0x1a7, second, valid }
#define LOAD_LATENCY(event)	{ 0x3f6, event, 0xffff }
#define FRONT_END(event, valid)	{ 0x3f7, event, valid }

static const struct x86_extra knl_extras[] = {
	{ 0x1a6, 0x01b7, 0x799ffbb6e7 }, { 0x1a7, 0x02b7, 0x399ffbffe7 }, {}
};

static const struct x86_extra skylake_extras[] = {
	OFFCORE(0x01b7, 0x01bb, 0x3fffff8fff),
	LOAD_LATENCY(0x01cd), FRONT_END(0x01c6, 0x7fff17), {}
};

static const struct x86_extra icelake_extras[] = {
	OFFCORE(0x01b7, 0x01bb, 0x3fffffbfff),
	LOAD_LATENCY(0x01cd), FRONT_END(0x01c6, 0x7fff17), {}
};

static const struct x86_extra golden_cove_extras[] = {
	OFFCORE(0x012a, 0x012b, 0x3fffffffff),
	LOAD_LATENCY(0x01cd), FRONT_END(0x01c6, 0x7fff1f),
	FRONT_END(0x40ad, 0x7fff1f), FRONT_END(0x04c2, 0x7fff1f), {}
};

static const struct x86_extra lion_cove_extras[] = {
	OFFCORE(0x012a, 0x012b, 0xfffffffffff),
	LOAD_LATENCY(0x01cd), FRONT_END(0x02c6, 0x7fff1f),
	FRONT_END(0x03c6, 0x7fff1f), FRONT_END(0x40ad, 0x7fff1f),
	FRONT_END(0x04c2, 0x7fff1f), {}
};

static const struct x86_extra gracemont_extras[] = {
	OFFCORE(0x01b7, 0x02b7, 0x3fffffffff), LOAD_LATENCY(0x05d0), {}
};

static const struct x86_extra skymont_extras[] = {
	{ 0x1a6, 0x01b7, 0x800ff3ffffffffff },
	{ 0x1a7, 0x02b7, 0x000ff3ffffffffff },
	LOAD_LATENCY(0x05d0),
	{ 0x1328, 0x0127, UINT64_MAX }, { 0x1329, 0x0227, UINT64_MAX }, {}
};

#define ATOM 0x20
#define CORE 0x40

#define ZEN(weight) { { .general = 6, .events = zen_events, .fp_weight = weight } }

/*
 * Name, vendor, family, model, stepping, version, width; then for each core
 * type: general counters, fixed counters, metrics, hybrid type, events.
 */
const struct x86_model x86_models[] = {
	{ "knl", &x86_intel, 6, 0x57, 1, 3, 40, {
	  { 2, 0x07, 0, 0, knl_events, knl_extras } } },
	{ "skylake", &x86_intel, 6, 0x55, 4, 4, 48, {
	  { 4, 0x07, 0, 0, core_events, skylake_extras, intel_fp_weight } } },
	{ "icelake", &x86_intel, 6, 0x6a, 6, 5, 48, {
	  { 8, 0x0f, 4, 0, icelake_events, icelake_extras,
	    intel_fp_weight } } },
	{ "spr", &x86_intel, 6, 0x8f, 8, 5, 48, {
	  { 8, 0x0f, 8, 0, golden_cove_events, golden_cove_extras,
	    intel_fp_weight } } },
	{ "alderlake", &x86_intel, 6, 0x97, 2, 5, 48, {
	  { 8, 0x0f, 8, CORE, golden_cove_events, golden_cove_extras,
	    intel_fp_weight },
	  { 6, 0x07, 0, ATOM, core_events, gracemont_extras } } },
	{ "lunarlake", &x86_intel, 6, 0xbd, 1, 6, 48, {
	  { 10, 0x0f, 8, CORE, lion_cove_events, lion_cove_extras },
	  { 8, 0x77, 0, ATOM, core_events, skymont_extras } } },
	{ "zen2", &x86_amd, 0x17, 0x31, 0, 1, 48, ZEN(zen_fp_weight) },
	{ "zen3", &x86_amd, 0x19, 0x01, 1, 1, 48, ZEN(zen_fp_weight) },
	{ "zen4", &x86_amd, 0x19, 0x11, 1, 2, 48, ZEN(zen_fp_weight) },
	{ "zen5", &x86_amd, 0x1a, 0x02, 1, 2, 48, ZEN(zen5_fp_weight) },
	{}
};
/* clang-format on */
