/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/* What read() and mmap() of /dev/rawpmu give. */
#ifndef _UAPI_RAWPMU_DATA_H
#define _UAPI_RAWPMU_DATA_H

#include <linux/types.h>

#define RAWPMU_DATA_VERSION 1

#define RAWPMU_SET_MAX 32 /* counters in a set */
#define RAWPMU_SLOT_MAX 96 /* counters that a thread can read by itself */
#define RAWPMU_VALUES_MAX 1024 /* counters in all of a session's sets */
#define RAWPMU_SETS_MAX 512 /* sets in a session */
#define RAWPMU_TARGET_MAX 16 /* targets in a session */
#define RAWPMU_NEST_MAX 8 /* sessions on one thread */

/* Part of what was asked for went unmeasured. */
#define RAWPMU_DATA_PARTIAL 0x1
/* Someone else wrote the counter's registers. */
#define RAWPMU_DATA_DISTURBED 0x2

enum rawpmu_software {
	/* Nanoseconds that the threads ran, or that the CPU was measured. */
	RAWPMU_SOFTWARE_TIME,
	RAWPMU_SOFTWARE_MINOR_FAULTS,
	RAWPMU_SOFTWARE_MAJOR_FAULTS,
	RAWPMU_SOFTWARE_SWITCHES,
	RAWPMU_SOFTWARE_MIGRATIONS,
	/* Nanoseconds of wall time for which the session was started. */
	RAWPMU_SOFTWARE_DURATION,
	RAWPMU_SOFTWARE_COUNT,
};

struct rawpmu_value {
	__u64 count;
	__u64 time; /* the part of RAWPMU_SOFTWARE_TIME that count covers */
	__u64 waited; /* the part in which other sets had their turn */
	__u64 status;
};

/*
 * Sums over a value's finished turns, each with a count c and a time t. They
 * have 128 bits, the low half first.
 */
struct rawpmu_spread {
	__u64 turns;
	__u64 cc[2];
	__u64 ct[2];
	__u64 tt[2];
};

/* One CPU, or the sum over a target's threads, or one joined thread. */
struct rawpmu_row {
	__s32 cpu; /* -1 for threads */
	__u32 nr_values;
	__u32 nr_spreads; /* after the values: one for each if sets rotate */
	__u32 status; /* applies to the whole row */
	__u64 complete; /* if partial: the duration before the first loss */
	__u64 software[RAWPMU_SOFTWARE_COUNT];
	struct rawpmu_value value[]; /* in the order of the request */
};

/* read() gives this, then each target's rows, cut to the buffer's size. */
struct rawpmu_reading {
	__u32 size; /* of the whole reading */
	__u32 version;
};

/* A counter's value is total + ((the register - base) & mask). */
struct rawpmu_slot_entry {
	__u64 selector; /* names the register; see the architecture's reader */
	__u64 total;
	__u64 base;
	__u64 mask;
};

/*
 * A joined thread's read-only page. It changes only on the thread's own CPU,
 * between two of its instructions: read again if sequence has moved. When the
 * module takes away the right to read registers, it aborts any restartable
 * sequence. So a reader must be one, and begin by testing direct.
 */
struct rawpmu_slot {
	__u32 size;
	__u32 version;
	__u32 sequence;
	__u32 direct; /* 0: use read(), which also gives the statuses */
	struct rawpmu_slot_entry entry[]; /* one of zeros follows the last */
};

#endif
