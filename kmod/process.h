/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_PROCESS_H
#define RAWPMU_PROCESS_H

#include <linux/types.h>

struct mm_struct;
struct rawpmu_process;
struct rawpmu_reader;

/* Processes that read the registers without the system grant. */
extern unsigned int rawpmu_nr_watched;
bool rawpmu_mm_is_watched(const struct mm_struct *mm);

/* Under rawpmu_lock_all(). */
int rawpmu_process_add(struct rawpmu_reader *reader, u32 grants);
void rawpmu_process_remove(struct rawpmu_reader *reader);
void rawpmu_process_review(struct rawpmu_process *process);
void rawpmu_processes_review(void);

#endif
