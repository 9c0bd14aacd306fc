/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_ARM64_PMUV3_H
#define RAWPMU_ARM64_PMUV3_H

#include <backend.h>

/* User mode's reader takes a selector of 0 as the end of its list. */
#define PMUV3_SELECTOR(counter) ((counter) + 1)

extern const struct rawpmu_ops pmuv3_ops;

bool pmuv3_firmware_describes(unsigned int cpu);

#endif
