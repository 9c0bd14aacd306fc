/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What each architecture supplies to the library, from arch/NAME/user/. */
#ifndef RAWPMU_ARCH_H
#define RAWPMU_ARCH_H

/* Offsets for the assembly, which thread.c checks. */
#define DIRECT_THREAD 0
#define DIRECT_SLOT 8
#define DIRECT_RSEQ 16
#define DIRECT_ENTRY 24
#define SLOT_SEQUENCE 8
#define SLOT_DIRECT 12
#define SLOT_ENTRIES 16
#define ENTRY_SELECTOR 0
#define ENTRY_TOTAL 8
#define ENTRY_BASE 16
#define ENTRY_MASK 24
#define ENTRY_SIZE 32

#ifndef __ASSEMBLER__

#include <stdbool.h>

#include <uapi/rawpmu_data.h>

#include "events.h"

#define CHOICES_MAX 64

/* List the ways to count @encoding. None means that the PMU lacks it. */
size_t arch_choices(const struct pmu *pmu, const struct encoding *encoding,
		    struct choice choices[CHOICES_MAX]);

/* Whether @encoding needs another event, @first, before it in its set. */
bool arch_prerequisite(const struct pmu *pmu, const struct encoding *encoding,
		       struct encoding *first);

/*
 * rawpmu_thread_read() is in assembly, as a restartable sequence. Its handle
 * begins with this, and it passes whatever it cannot do to thread_read_slow().
 */
struct direct {
	void *thread; /* the thread pointer of the one caller that it serves */
	const struct rawpmu_slot *slot;
	void *rseq; /* where that thread announces a sequence to the kernel */
	const void *entry; /* from arch_read_entry() */
};

int thread_read_slow(struct direct *direct, uint64_t *values);
void *arch_thread_pointer(void);

/* What the assembly wants to know of this slot, which has entries. */
const void *arch_read_entry(const struct rawpmu_slot *slot, size_t nr_values);

#endif
#endif
