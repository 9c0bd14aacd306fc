/* SPDX-License-Identifier: ((GPL-2.0 WITH Linux-syscall-note) OR BSD-3-Clause) */
/* Do not edit directly, auto-generated from: */
/*	Documentation/netlink/specs/rawpmu.yaml */
/* YNL-GEN kernel header */

#ifndef _LINUX_RAWPMU_GEN_H
#define _LINUX_RAWPMU_GEN_H

#include <net/netlink.h>
#include <net/genetlink.h>

#include <uapi/rawpmu_netlink.h>

/* Common nested types */
extern const struct nla_policy rawpmu_counter_nl_policy[RAWPMU_A_COUNTER_CONFIG1 + 1];
extern const struct nla_policy rawpmu_set_nl_policy[RAWPMU_A_SET_COUNTER + 1];
extern const struct nla_policy rawpmu_target_nl_policy[RAWPMU_A_TARGET_SET + 1];

extern const struct nla_policy rawpmu_info_get_nl_policy[RAWPMU_A_FD + 1];

extern const struct nla_policy rawpmu_pmu_get_nl_policy[RAWPMU_A_TARGET + 1];

extern const struct nla_policy rawpmu_configure_nl_policy[RAWPMU_A_FORCE + 1];

extern const struct nla_policy rawpmu_start_nl_policy[RAWPMU_A_FD + 1];

extern const struct nla_policy rawpmu_stop_nl_policy[RAWPMU_A_FD + 1];

extern const struct nla_policy rawpmu_reset_nl_policy[RAWPMU_A_FD + 1];

extern const struct nla_policy rawpmu_join_nl_policy[RAWPMU_A_SESSION_FD + 1];

/* Ops table for rawpmu */
extern const struct genl_ops rawpmu_nl_ops[7];

int rawpmu_nl_info_get_doit(struct sk_buff *skb, struct genl_info *info);
int rawpmu_nl_pmu_get_doit(struct sk_buff *skb, struct genl_info *info);
int rawpmu_nl_configure_doit(struct sk_buff *skb, struct genl_info *info);
int rawpmu_nl_start_doit(struct sk_buff *skb, struct genl_info *info);
int rawpmu_nl_stop_doit(struct sk_buff *skb, struct genl_info *info);
int rawpmu_nl_reset_doit(struct sk_buff *skb, struct genl_info *info);
int rawpmu_nl_join_doit(struct sk_buff *skb, struct genl_info *info);

#endif /* _LINUX_RAWPMU_GEN_H */
