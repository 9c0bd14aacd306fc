// SPDX-License-Identifier: ((GPL-2.0 WITH Linux-syscall-note) OR BSD-3-Clause)
/* Do not edit directly, auto-generated from: */
/*	Documentation/netlink/specs/rawpmu.yaml */
/* YNL-GEN kernel source */

#include <net/netlink.h>
#include <net/genetlink.h>

#include "policy.h"

#include <uapi/rawpmu_netlink.h>

/* Common nested types */
const struct nla_policy rawpmu_counter_nl_policy[RAWPMU_A_COUNTER_CONFIG1 + 1] = {
	[RAWPMU_A_COUNTER_INDEX] = NLA_POLICY_MAX(NLA_U32, 63),
	[RAWPMU_A_COUNTER_MODES] = NLA_POLICY_MASK(NLA_U32, 0x3),
	[RAWPMU_A_COUNTER_CONFIG] = { .type = NLA_U64, },
	[RAWPMU_A_COUNTER_CONFIG1] = { .type = NLA_U64, },
};

const struct nla_policy rawpmu_set_nl_policy[RAWPMU_A_SET_COUNTER + 1] = {
	[RAWPMU_A_SET_PMU] = { .type = NLA_U32, },
	[RAWPMU_A_SET_ROTATES] = { .type = NLA_FLAG, },
	[RAWPMU_A_SET_COUNTER] = NLA_POLICY_NESTED(rawpmu_counter_nl_policy),
};

const struct nla_policy rawpmu_target_nl_policy[RAWPMU_A_TARGET_SET + 1] = {
	[RAWPMU_A_TARGET_KIND] = NLA_POLICY_MAX(NLA_U32, 2),
	[RAWPMU_A_TARGET_FLAGS] = NLA_POLICY_MASK(NLA_U32, 0x7),
	[RAWPMU_A_TARGET_IDS] = { .type = NLA_BINARY, },
	[RAWPMU_A_TARGET_SET] = NLA_POLICY_NESTED(rawpmu_set_nl_policy),
};

/* RAWPMU_CMD_INFO_GET - do */
const struct nla_policy rawpmu_info_get_nl_policy[RAWPMU_A_FD + 1] = {
	[RAWPMU_A_FD] = { .type = NLA_U32, },
};

/* RAWPMU_CMD_PMU_GET - do */
const struct nla_policy rawpmu_pmu_get_nl_policy[RAWPMU_A_TARGET + 1] = {
	[RAWPMU_A_FD] = { .type = NLA_U32, },
	[RAWPMU_A_TARGET] = NLA_POLICY_NESTED(rawpmu_target_nl_policy),
};

/* RAWPMU_CMD_CONFIGURE - do */
const struct nla_policy rawpmu_configure_nl_policy[RAWPMU_A_FORCE + 1] = {
	[RAWPMU_A_FD] = { .type = NLA_U32, },
	[RAWPMU_A_TARGET] = NLA_POLICY_NESTED(rawpmu_target_nl_policy),
	[RAWPMU_A_LABEL] = { .type = NLA_BINARY, },
	[RAWPMU_A_FORCE] = { .type = NLA_FLAG, },
};

/* RAWPMU_CMD_START - do */
const struct nla_policy rawpmu_start_nl_policy[RAWPMU_A_FD + 1] = {
	[RAWPMU_A_FD] = { .type = NLA_U32, },
};

/* RAWPMU_CMD_STOP - do */
const struct nla_policy rawpmu_stop_nl_policy[RAWPMU_A_FD + 1] = {
	[RAWPMU_A_FD] = { .type = NLA_U32, },
};

/* RAWPMU_CMD_RESET - do */
const struct nla_policy rawpmu_reset_nl_policy[RAWPMU_A_FD + 1] = {
	[RAWPMU_A_FD] = { .type = NLA_U32, },
};

/* RAWPMU_CMD_JOIN - do */
const struct nla_policy rawpmu_join_nl_policy[RAWPMU_A_SESSION_FD + 1] = {
	[RAWPMU_A_FD] = { .type = NLA_U32, },
	[RAWPMU_A_SESSION_FD] = { .type = NLA_U32, },
};

/* Ops table for rawpmu */
const struct genl_ops rawpmu_nl_ops[7] = {
	{
		.cmd		= RAWPMU_CMD_INFO_GET,
		.doit		= rawpmu_nl_info_get_doit,
		.policy		= rawpmu_info_get_nl_policy,
		.maxattr	= RAWPMU_A_FD,
	},
	{
		.cmd		= RAWPMU_CMD_PMU_GET,
		.doit		= rawpmu_nl_pmu_get_doit,
		.policy		= rawpmu_pmu_get_nl_policy,
		.maxattr	= RAWPMU_A_TARGET,
	},
	{
		.cmd		= RAWPMU_CMD_CONFIGURE,
		.doit		= rawpmu_nl_configure_doit,
		.policy		= rawpmu_configure_nl_policy,
		.maxattr	= RAWPMU_A_FORCE,
	},
	{
		.cmd		= RAWPMU_CMD_START,
		.doit		= rawpmu_nl_start_doit,
		.policy		= rawpmu_start_nl_policy,
		.maxattr	= RAWPMU_A_FD,
	},
	{
		.cmd		= RAWPMU_CMD_STOP,
		.doit		= rawpmu_nl_stop_doit,
		.policy		= rawpmu_stop_nl_policy,
		.maxattr	= RAWPMU_A_FD,
	},
	{
		.cmd		= RAWPMU_CMD_RESET,
		.doit		= rawpmu_nl_reset_doit,
		.policy		= rawpmu_reset_nl_policy,
		.maxattr	= RAWPMU_A_FD,
	},
	{
		.cmd		= RAWPMU_CMD_JOIN,
		.doit		= rawpmu_nl_join_doit,
		.policy		= rawpmu_join_nl_policy,
		.maxattr	= RAWPMU_A_SESSION_FD,
	},
};
