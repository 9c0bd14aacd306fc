/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_LANE_H
#define RAWPMU_LANE_H

#include <linux/list.h>

#include <backend.h>

struct rawpmu_bank;
struct rawpmu_context;
struct rawpmu_reader;
struct rawpmu_target;

/*
 * One target on one CPU. Only that CPU touches it, with interrupts off, unless
 * it is offline.
 *
 * Counts gather here and not in each thread. So a switch between two threads
 * of a target touches no register, and an exit has nothing to hand over.
 */
struct rawpmu_lane {
	struct rawpmu_target *target;
	struct rawpmu_bank *banks;
	struct rawpmu_row *row; /* where counts are collected */
	struct task_struct *task; /* whose faults are counted, if anyone's */
	struct rawpmu_reader *reader; /* if that task has joined */
	struct rawpmu_context *incoming; /* only during a switch */
	struct list_head node; /* in the CPU's list, while it measures a CPU */
	unsigned int cpu;
	bool running;
	bool rotates;
	bool announced; /* in the target's mask of CPUs */
	bool uncovered; /* running, but this CPU has none of its PMUs */
	unsigned long minor_faults; /* the task's, at the last fold */
	unsigned long major_faults;
	unsigned long arrivals; /* the CPU's, likewise */
	u64 since;
	u64 software[RAWPMU_SOFTWARE_COUNT]; /* not yet collected */
};

/* Interrupts are off for all of these. */
void rawpmu_lanes_switch(struct task_struct *next, bool switched);
void rawpmu_lane_start(struct rawpmu_lane *lane);
void rawpmu_lane_stop(struct rawpmu_lane *lane);
void rawpmu_lane_follow(struct rawpmu_lane *lane, struct task_struct *task);
bool rawpmu_lane_start_banks(struct rawpmu_lane *lane);
void rawpmu_lane_fold(struct rawpmu_lane *lane);
void rawpmu_lane_rotate(struct rawpmu_lane *lane);
void rawpmu_lane_update(struct rawpmu_lane *lane);
void rawpmu_lane_collect(struct rawpmu_lane *lane);

#endif
