/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_ACCESS_H
#define RAWPMU_ACCESS_H

#include <backend.h>

struct file;

bool rawpmu_access_is_administrator(const struct file *file);
u32 rawpmu_access_grants(const struct file *file);
int rawpmu_access_require(u32 held, u32 needed, const char *action,
			  struct rawpmu_refusal *why);

#endif
