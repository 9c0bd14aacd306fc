// SPDX-License-Identifier: LGPL-2.1-or-later
/* rawpmu doctor: try each step of counting, and stop at the first obstacle. */

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <rawpmu.h>

#include "cli.h"

#define LINE_SIZE 4096

static void passed(const char *step, const char *finding)
{
	printf("ok       %-9s %s\n", step, finding);
}

static int failed(const char *step, const char *obstacle)
{
	printf("PROBLEM  %-9s %s\n", step, obstacle);
	return EXIT_FAILURE;
}

static bool line_has(FILE *stream, const char *text)
{
	char line[LINE_SIZE];

	return stream && fgets(line, sizeof(line), stream) &&
	       strstr(line, text);
}

static bool file_has(const char *path, const char *text)
{
	FILE *file = fopen(path, "re");
	bool found = line_has(file, text);

	if (file)
		fclose(file);
	return found;
}

/* libkmod would do, but every run of `stat` would pay for loading it. */
static bool modinfo_has(const char *command, const char *text)
{
	/* NOLINTNEXTLINE(cert-env33-c): the command is a constant */
	FILE *output = popen(command, "re");
	bool found = line_has(output, text);

	if (output)
		pclose(output);
	return found;
}

#define MODINFO(field) "/sbin/modinfo -F " field " rawpmu 2>/dev/null"

static bool signature_is_required(void)
{
	static const char lockdown[] = "/sys/kernel/security/lockdown";

	return file_has("/sys/module/module/parameters/sig_enforce", "Y") ||
	       file_has(lockdown, "[integrity]") ||
	       file_has(lockdown, "[confidentiality]") ||
	       file_has("/proc/cmdline", "lockdown=integrity") ||
	       file_has("/proc/cmdline", "lockdown=confidentiality");
}

static const char *why_no_device(void)
{
	if (!access("/sys/module/rawpmu", F_OK))
		return "loaded, but /dev/rawpmu is missing; in a container, pass that device in";
	if (file_has("/proc/sys/kernel/modules_disabled", "1"))
		return "not loaded, and kernel.modules_disabled is set; load it earlier in the next boot";
	if (!modinfo_has(MODINFO("filename"), "rawpmu.ko"))
		return "not installed for this kernel; run make, then as root: make install && modprobe rawpmu";
	if (!signature_is_required())
		return "not loaded; as root, run: modprobe rawpmu";
	if (!modinfo_has(MODINFO("sig_id"), "PKCS"))
		return "not signed, and this kernel loads only signed modules (lockdown or Secure Boot); sign rawpmu.ko with the kernel's sign-file and a key enrolled by mokutil";
	return "not loaded; as root, run: modprobe rawpmu. If the signature is rejected, enroll its key with mokutil";
}

static int try_counting(void)
{
	struct rawpmu_session *session;
	struct rawpmu_count count = {};
	int status;

	status = rawpmu_open("instructions:u", NULL, &session) ?:
			 rawpmu_start(session)		       ?:
			 rawpmu_read(session, &count);
	rawpmu_close(session);
	if (status < 0)
		return failed("counting", rawpmu_error());
	if (status & RAWPMU_DISTURBED)
		return failed(
			"counting",
			"something else is writing the PMU's registers; stop other counter tools");
	if (status || !count.value)
		return failed(
			"counting",
			"the PMU does not count instructions; if this is a virtual machine, turn on its virtual PMU");
	passed("counting", "this process counted its own instructions");
	return EXIT_SUCCESS;
}

static int examine(const struct rawpmu_machine *machine)
{
	const struct rawpmu_module_info *module =
		rawpmu_machine_module(machine);
	const struct rawpmu_pmu_info *pmu;
	char finding[LINE_SIZE];
	size_t i;

	snprintf(finding, sizeof(finding),
		 "loaded, with %u sessions and %u hooks", module->nr_sessions,
		 module->nr_hooks);
	passed("module", finding);
	passed("grants", module->grants);
	for (i = 0; (pmu = rawpmu_machine_pmu(machine, i)); i++) {
		snprintf(finding, sizeof(finding), "%s on CPUs %s (%s)",
			 pmu->name, pmu->cpus, pmu->cpuid);
		passed("PMU", finding);
	}
	return *module->obstacle ? failed("PMU", module->obstacle) :
				   try_counting();
}

int command_doctor(int argc, char **argv)
{
	struct rawpmu_machine *machine;
	int result;

	expect_no_arguments(
		argc, argv,
		"Usage: rawpmu doctor\n\nTry to count. If that fails, name the obstacle and its remedy, and exit with 1.\n");
	result = rawpmu_machine_open(&machine);
	if (result == -ENODEV)
		return failed("module", why_no_device());
	if (result == -EACCES && !access("/dev/rawpmu", R_OK)) {
		passed("module", "loaded");
		return failed("grants", rawpmu_error());
	}
	if (result)
		return failed("module", rawpmu_error());
	result = examine(machine);
	rawpmu_machine_close(machine);
	return result;
}
