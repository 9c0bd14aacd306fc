/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_SHARING_H
#define RAWPMU_SHARING_H

#include <backend.h>

struct rawpmu_session;
struct rawpmu_target;

bool rawpmu_sharing_collides(const struct rawpmu_target *one,
			     const struct rawpmu_target *other);

/* Under rawpmu_lock. The survey prepares the other two for that target. */
void rawpmu_sharing_survey(struct rawpmu_target *target);
u64 rawpmu_sharing_busy(const struct rawpmu_target *target,
			const struct rawpmu_pmu *pmu);
struct rawpmu_session *
rawpmu_sharing_holder(const struct rawpmu_target *target);

/* Under rawpmu_lock. */
bool rawpmu_sharing_has_outsiders(void);

#endif
