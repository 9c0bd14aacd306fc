/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Terms such as "umask=0x3,edge", by the formats in the "names" files. */
#ifndef RAWPMU_TERMS_H
#define RAWPMU_TERMS_H

#include "core.h"
#include "events.h"

/* Copy the first term that is neither a field nor has a value, or "". */
void terms_symbol(const struct core *core, const char *terms,
		  char symbol[EVENT_NAME_MAX + 1]);

/* Apply every term but @symbol. Errors speak of the event as @name. */
int terms_apply(const struct core *core, const char *terms, const char *symbol,
		const char *name, struct encoding *encoding);

#endif
