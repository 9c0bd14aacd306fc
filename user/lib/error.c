// SPDX-License-Identifier: LGPL-2.1-or-later
/* What the library says about itself. */

#include <stdarg.h>
#include <stdio.h>

#include <rawpmu.h>

#include "util.h"

static __thread char last_error[512];

void set_error(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(last_error, sizeof(last_error), format, arguments);
	va_end(arguments);
}

int fail_errno(const char *action)
{
	int error = errno;

	return fail(error, "cannot %s: %m", action);
}

const char *rawpmu_error(void)
{
	return last_error;
}

const char *rawpmu_version(void)
{
	return RAWPMU_VERSION;
}
