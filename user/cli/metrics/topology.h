/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef RAWPMU_METRICS_TOPOLOGY_H
#define RAWPMU_METRICS_TOPOLOGY_H

/* A fact about this machine, such as "#smt_on" or "#sockets"; else -1. */
int topology_constant(const char *name);

#endif
