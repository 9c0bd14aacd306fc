/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_REQUEST_H
#define RAWPMU_REQUEST_H

#include <net/genetlink.h>

#include <backend.h>

struct rawpmu_session;

/* One netlink request, on its sender's stack. */
struct rawpmu_request {
	struct genl_info *info;
	struct file *file;
	u32 grants;
	unsigned int nr_sets, nr_values; /* decoded so far */
	struct rawpmu_refusal why;
};

int rawpmu_request_check_repeats(struct rawpmu_request *request);
int rawpmu_request_decode(struct rawpmu_request *request,
			  struct rawpmu_session *session);

#endif
