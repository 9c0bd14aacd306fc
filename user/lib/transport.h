/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_TRANSPORT_H
#define RAWPMU_TRANSPORT_H

#include <rawpmu.h>

#include "layout.h"

struct nl_msg;
struct nl_sock;

/* An open /dev/rawpmu, and a socket through which to speak of it. */
struct transport {
	int device;
	struct nl_sock *socket;
	int family;
	struct nl_msg *control; /* ready to send, but for its command */
};

/* Close it even if this fails. */
int transport_open(struct transport *transport);
void transport_disconnect(struct transport *transport);
void transport_close(struct transport *transport);

int transport_get_info(struct transport *transport,
		       struct rawpmu_module_info *info);
int transport_get_pmus(struct transport *transport,
		       const struct rawpmu_options *options,
		       struct pmu_list *pmus);
void pmu_list_free(struct pmu_list *pmus);
int transport_configure(struct transport *transport,
			const struct rawpmu_options *options,
			const struct layout *layout);
int transport_control(struct transport *transport, uint8_t command);

/* Returns the size of *@label, which is for free(). */
int transport_join(struct transport *transport, int session_fd, void **label);

#endif
