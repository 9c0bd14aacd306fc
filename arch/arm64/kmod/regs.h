/* SPDX-License-Identifier: GPL-2.0 */
/* The PMUv3 registers. */
#ifndef RAWPMU_ARM64_REGS_H
#define RAWPMU_ARM64_REGS_H

#include <linux/bits.h>

#include <asm/sysreg.h>

#define DFR0_VERSION GENMASK_ULL(11, 8)
#define VERSION_V3P1 4
#define VERSION_V3P5 6
#define VERSION_OTHER_DESIGN 15

#define PMCR_ENABLE BIT(0)
#define PMCR_DIVIDE_CYCLES BIT(3)
#define PMCR_COUNTERS GENMASK(15, 11)

#define TYPE_EVENT_V3 GENMASK(9, 0)
#define TYPE_EVENT GENMASK(15, 0)
#define TYPE_INCLUDE_EL2 BIT(27)
#define TYPE_EXCLUDE_EL0 BIT(30)
#define TYPE_EXCLUDE_EL1 BIT(31)

#define USERENR_READ_CYCLES BIT(2)
#define USERENR_READ_EVENTS BIT(3)

#define EVENT_SOFTWARE_INCREMENT 0x00
#define EVENT_CYCLES 0x11
#define EVENT_CHAIN 0x1e

#define CYCLE_COUNTER 31
#define NR_COUNTERS 32

/* A counter's number is part of the instruction that reaches it. */
/* clang-format off */
#define FOR_EACH_EVENT_COUNTER(f)					\
	f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) f(8) f(9) f(10) f(11)	\
	f(12) f(13) f(14) f(15) f(16) f(17) f(18) f(19) f(20) f(21)	\
	f(22) f(23) f(24) f(25) f(26) f(27) f(28) f(29) f(30)

#define READ_COUNT(n) case n: return read_sysreg(pmevcntr##n##_el0);
#define READ_TYPE(n) case n: return read_sysreg(pmevtyper##n##_el0);
#define WRITE_COUNT(n) case n: write_sysreg(value, pmevcntr##n##_el0); return;
#define WRITE_TYPE(n) case n: write_sysreg(value, pmevtyper##n##_el0); return;

static __always_inline u64 read_count(unsigned int counter)
{
	switch (counter) {
	FOR_EACH_EVENT_COUNTER(READ_COUNT)
	}
	return read_sysreg(pmccntr_el0);
}

static inline u64 read_type(unsigned int counter)
{
	switch (counter) {
	FOR_EACH_EVENT_COUNTER(READ_TYPE)
	}
	return read_sysreg(pmccfiltr_el0);
}

static inline void write_count(unsigned int counter, u64 value)
{
	switch (counter) {
	FOR_EACH_EVENT_COUNTER(WRITE_COUNT)
	}
	write_sysreg(value, pmccntr_el0);
}

static inline void write_type(unsigned int counter, u64 value)
{
	switch (counter) {
	FOR_EACH_EVENT_COUNTER(WRITE_TYPE)
	}
	write_sysreg(value, pmccfiltr_el0);
}
/* clang-format on */

#endif
