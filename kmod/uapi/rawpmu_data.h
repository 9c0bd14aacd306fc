/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/* What read() and mmap() of /dev/rawpmu give. */
#ifndef _UAPI_RAWPMU_DATA_H
#define _UAPI_RAWPMU_DATA_H

#include <linux/types.h>

#define RAWPMU_DATA_VERSION 1

#define RAWPMU_SET_MAX 32 /* counters in a set */
#define RAWPMU_SLOT_MAX 96 /* counters in a target that follows threads */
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
	__u64 status;
};

/* One CPU, or the sum over a target's threads, or one joined thread. */
struct rawpmu_row {
	__s32 cpu; /* -1 for threads */
	__u32 nr_values;
	__u64 status; /* applies to the whole row */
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
