// SPDX-License-Identifier: GPL-2.0
/* Who holds which grant. */

#include <linux/capability.h>
#include <linux/cred.h>
#include <linux/fs.h>
#include <linux/module.h>
#include <linux/security.h>
#include <linux/slab.h>
#include <linux/sysfs.h>

#include "access.h"
#include "compat/compat.h"

#define HOLDERS_MAX 64
#define ALL_GRANTS                                                       \
	(RAWPMU_GRANT_SELF | RAWPMU_GRANT_UNCORE | RAWPMU_GRANT_SYSTEM | \
	 RAWPMU_GRANT_ENERGY)

/* Ids are those of the initial user namespace. */
struct holders {
	unsigned int count;
	struct holder {
		bool is_group;
		u32 id;
	} holder[HOLDERS_MAX];
};

/* In the order of the bits of enum rawpmu_grant. */
static const char *const grant_names[] = { "self", "uncore", "system",
					   "energy" };
static struct holders holders[ARRAY_SIZE(grant_names)]; /* holders_lock */
static DEFINE_SPINLOCK(holders_lock);

static bool has_group(const struct cred *cred, kgid_t group)
{
	int i;

	for (i = 0; i < cred->group_info->ngroups; i++)
		if (gid_eq(cred->group_info->gid[i], group))
			return true;
	return gid_eq(cred->egid, group);
}

static bool is_holder(const struct holders *list, const struct cred *cred)
{
	const struct holder *holder;

	for (holder = list->holder; holder < list->holder + list->count;
	     holder++)
		if (holder->is_group ?
			    has_group(cred, KGIDT_INIT(holder->id)) :
			    uid_eq(cred->euid, KUIDT_INIT(holder->id)))
			return true;
	return false;
}

static u32 listed_grants(const struct cred *cred)
{
	unsigned int i;
	u32 grants = 0;

	spin_lock(&holders_lock);
	for (i = 0; i < ARRAY_SIZE(holders); i++)
		if (is_holder(&holders[i], cred))
			grants |= BIT(i);
	spin_unlock(&holders_lock);
	return grants & RAWPMU_GRANT_SYSTEM ? grants | RAWPMU_GRANT_SELF :
					      grants;
}

static bool opener_is_capable(const struct file *file)
{
	return file_ns_capable(file, &init_user_ns, CAP_PERFMON) ||
	       file_ns_capable(file, &init_user_ns, CAP_SYS_ADMIN);
}

static bool caller_is_capable(void)
{
	return ns_capable_noaudit(&init_user_ns, CAP_PERFMON) ||
	       ns_capable_noaudit(&init_user_ns, CAP_SYS_ADMIN);
}

bool rawpmu_access_is_administrator(const struct file *file)
{
	return opener_is_capable(file) && caller_is_capable();
}

/*
 * Both the file's opener and the caller must hold a grant, so that neither a
 * passed descriptor nor a setuid program's write to a socket lends any.
 */
u32 rawpmu_access_grants(const struct file *file)
{
	u32 grants = ALL_GRANTS;

	if (!opener_is_capable(file))
		grants &= listed_grants(file->f_cred);
	if (!caller_is_capable())
		grants &= listed_grants(current_cred());
	/* The opener is not to measure a setuid program that it has become. */
	if (!(grants & RAWPMU_GRANT_SYSTEM) && file->f_cred != current_cred() &&
	    !compat_current_is_dumpable())
		grants &= ~RAWPMU_GRANT_SELF;
	return grants;
}

int rawpmu_access_require(u32 held, u32 needed, const char *action,
			  struct rawpmu_refusal *why)
{
	const char *name;

	if (!(needed & ~held))
		return 0;
	name = grant_names[__fls(needed & ~held)];
	return rawpmu_refuse(
		why, -EACCES,
		"no permission: %s needs CAP_PERFMON or the '%s' grant; root can add uid:%u to /sys/module/rawpmu/parameters/grant_%s",
		action, name, __kuid_val(current_euid()), name);
}

static int parse_holders(char *text, struct holders *list)
{
	char *word;

	while ((word = strsep(&text, ", \t\r\n"))) {
		struct holder *holder = &list->holder[list->count];

		if (!*word)
			continue;
		if (list->count == HOLDERS_MAX)
			return -E2BIG;
		holder->is_group = str_has_prefix(word, "gid:");
		if ((!holder->is_group && !str_has_prefix(word, "uid:")) ||
		    kstrtou32(word + strlen("uid:"), 10, &holder->id)) {
			pr_notice("a grant takes uid:N or gid:N, not '%.32s'\n",
				  word);
			return -EINVAL;
		}
		list->count++;
	}
	return 0;
}

static int set_holders(const char *value, const struct kernel_param *param)
{
	char *text = kstrdup(value, GFP_KERNEL);
	struct holders list = {};
	int error;

	if (!text)
		return -ENOMEM;
	error = parse_holders(text, &list);
	kfree(text);
	if (error)
		return error;

	spin_lock(&holders_lock);
	*(struct holders *)param->arg = list;
	spin_unlock(&holders_lock);
	return 0;
}

static int get_holders(char *buffer, const struct kernel_param *param)
{
	const struct holders *list = param->arg;
	unsigned int i;
	int length = 0;

	spin_lock(&holders_lock);
	for (i = 0; i < list->count; i++)
		length += sysfs_emit_at(buffer, length, "%s%cid:%u",
					i ? "," : "",
					list->holder[i].is_group ? 'g' : 'u',
					list->holder[i].id);
	spin_unlock(&holders_lock);
	return length + sysfs_emit_at(buffer, length, "\n");
}

static const struct kernel_param_ops holders_ops = {
	.set = set_holders,
	.get = get_holders,
};

#define HOLDERS_OF(grant) (&holders[const_ilog2(RAWPMU_GRANT_##grant)])

module_param_cb(grant_self, &holders_ops, HOLDERS_OF(SELF), 0644);
MODULE_PARM_DESC(grant_self, "uid:N,gid:N... who may count their own programs");
module_param_cb(grant_uncore, &holders_ops, HOLDERS_OF(UNCORE), 0644);
MODULE_PARM_DESC(grant_uncore, "who may count socket-wide events");
module_param_cb(grant_system, &holders_ops, HOLDERS_OF(SYSTEM), 0644);
MODULE_PARM_DESC(grant_system, "who may count the kernel, others and CPUs");
module_param_cb(grant_energy, &holders_ops, HOLDERS_OF(ENERGY), 0644);
MODULE_PARM_DESC(grant_energy, "who may read energy counters");
