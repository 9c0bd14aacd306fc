/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_READER_H
#define RAWPMU_READER_H

#include <linux/list.h>

#include <backend.h>

struct rawpmu_context;
struct rawpmu_lane;
struct rawpmu_process;

/* A thread that has joined a session, to read its own counts. */
struct rawpmu_reader {
	struct task_struct *task;
	struct rawpmu_slot *slot;
	size_t row_size;
	bool readable; /* user mode can read every one of its counters */

	/* Under rawpmu_lock. */
	struct rawpmu_process *process;
	struct list_head node; /* in the process */
	unsigned int users; /* open files */
	bool direct; /* user mode may read its counters; read locklessly too */

	/* Written under tasks_lock. */
	struct rawpmu_context *context; /* NULL once the thread is let go */
	bool cut_short; /* because the session ended */

	/* Used by the CPU that the thread is on, with interrupts off. */
	unsigned int epoch;
	bool inexact;
	struct rawpmu_row row; /* must be last */
};

/* Under rawpmu_lock_all(). */
struct rawpmu_reader *rawpmu_reader_get(struct rawpmu_context *context,
					u32 grants);
void rawpmu_reader_put(struct rawpmu_reader *reader);

int rawpmu_reader_read(struct rawpmu_reader *reader, void *buffer);

/* On the thread's CPU, with interrupts off. */
bool rawpmu_reader_load(struct rawpmu_lane *lane, struct rawpmu_reader *reader);
void rawpmu_reader_unload(struct rawpmu_lane *lane);
void rawpmu_reader_add_time(struct rawpmu_lane *lane, u64 elapsed);
void rawpmu_reader_publish(struct rawpmu_lane *lane);

#endif
