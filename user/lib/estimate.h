/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_ESTIMATE_H
#define RAWPMU_ESTIMATE_H

#include <stdint.h>

#include <uapi/rawpmu_data.h>

/* For a value that both ran and waited. */
uint64_t estimate_total(const struct rawpmu_value *value);

/* The total's standard error. NaN with no @spread, or too few turns. */
double estimate_error(const struct rawpmu_value *value,
		      const struct rawpmu_spread *spread);

#endif
