/* SPDX-License-Identifier: GPL-2.0 */
/* Misbehaviour on request. tests/lab/faults.py explains and checks it. */
#ifndef LAB_FAULTS_H
#define LAB_FAULTS_H

struct lab_fault {
	bool on;
	uint64_t value;
};

extern struct lab_faults {
	struct lab_fault late_nmi, skid, overcount, near_wrap, fast;
	struct lab_fault firmware_counter, idle_loss, overwrite;
	struct lab_fault no_pmu, ignore_writes, unknown_model, no_full_width;
} lab_faults;

bool lab_event_responds(uint64_t encoding);
void lab_refuse_firmware_counter(void);

#endif
