/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_MAIN_H
#define RAWPMU_MAIN_H

#include <linux/mutex.h>

/*
 * Guards the PMUs, the list of sessions and the joined threads. It nests
 * inside the CPU hotplug lock, and outside every other lock of ours.
 */
extern struct mutex rawpmu_lock;

void rawpmu_lock_all(void);
void rawpmu_unlock_all(void);

#endif
