/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_NETLINK_H
#define RAWPMU_NETLINK_H

int rawpmu_netlink_init(void);
void rawpmu_netlink_exit(void);

#endif
