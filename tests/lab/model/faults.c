// SPDX-License-Identifier: GPL-2.0
/* Each fault arrives as an environment variable that holds its numbers. */
#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "lab/faults.h"

struct lab_faults lab_faults;

static char **only_events;

static struct lab_fault read_fault(const char *variable)
{
	const char *text = getenv(variable);

	return (struct lab_fault){ text,
				   text ? g_ascii_strtoull(text, NULL, 0) : 0 };
}

#define READ_FAULT(name) (lab_faults.name = read_fault("lab_fault_" #name))

static void __attribute__((constructor)) read_faults(void)
{
	const char *events = getenv("lab_fault_only_events");

	READ_FAULT(late_nmi);
	READ_FAULT(skid);
	READ_FAULT(overcount);
	READ_FAULT(near_wrap);
	READ_FAULT(fast);
	READ_FAULT(firmware_counter);
	READ_FAULT(idle_loss);
	READ_FAULT(overwrite);
	READ_FAULT(no_pmu);
	READ_FAULT(ignore_writes);
	READ_FAULT(unknown_model);
	READ_FAULT(no_full_width);
	if (events)
		only_events = g_strsplit(events, ",", 0);
}

bool lab_event_responds(uint64_t encoding)
{
	for (char **event = only_events; event && *event; event++)
		if (g_ascii_strtoull(*event, NULL, 0) == encoding)
			return true;
	return !only_events;
}

void lab_refuse_firmware_counter(void)
{
	error_report("firmware-counter: this CPU has no counter %" PRIu64,
		     lab_faults.firmware_counter.value);
	exit(EXIT_FAILURE);
}
