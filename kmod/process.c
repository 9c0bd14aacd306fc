// SPDX-License-Identifier: GPL-2.0
/*
 * Which processes may read the registers themselves.
 *
 * The hardware lets user mode read all of a CPU's counters or none. So without
 * the system grant, a process has that right only while everything that counts
 * its threads is its own user's, and others' leftovers are zeroed before it
 * runs. A process without the right still gets its counts, from read().
 */

#include <linux/cred.h>
#include <linux/hashtable.h>
#include <linux/sched/mm.h>
#include <linux/slab.h>
#include <linux/smp.h>

#include "cpu.h"
#include "process.h"
#include "reader.h"
#include "session.h"
#include "sharing.h"
#include "target.h"
#include "task.h"

/* An address space with joined threads. Under rawpmu_lock. */
struct rawpmu_process {
	struct hlist_node hash; /* also read with interrupts off */
	struct mm_struct *mm;
	struct list_head readers;
	kuid_t uid;
	bool trusted;
	bool allowed;
	bool watched; /* also read with interrupts off */
	struct rcu_head rcu;
};

static DEFINE_HASHTABLE(processes, 6);
unsigned int rawpmu_nr_watched;

static struct rawpmu_process *find_process(const struct mm_struct *mm)
{
	struct rawpmu_process *process;

	hash_for_each_possible_rcu_notrace(processes, process, hash,
					   (unsigned long)mm)
		if (process->mm == mm)
			return process;
	return NULL;
}

bool rawpmu_mm_is_watched(const struct mm_struct *mm)
{
	struct rawpmu_process *process = find_process(mm);

	return process && READ_ONCE(process->watched);
}

static void set_watched(struct rawpmu_process *process, bool watched)
{
	if (watched == process->watched)
		return;
	WRITE_ONCE(process->watched, watched);
	WRITE_ONCE(rawpmu_nr_watched, rawpmu_nr_watched + (watched ? 1 : -1));
	if (watched)
		on_each_cpu(rawpmu_cpu_refresh, NULL, true);
}

static bool would_see_others(const struct rawpmu_process *process)
{
	struct rawpmu_session *session;
	struct rawpmu_target *target;

	if (rawpmu_sharing_has_outsiders())
		return true;
	rawpmu_for_each_live_target(session, target) {
		if (!target->nr_values ||
		    (!session->trusted && uid_eq(session->uid, process->uid)))
			continue;
		if (rawpmu_target_is_cpus(target) ||
		    rawpmu_tasks_use_mm(target, process->mm))
			return true;
	}
	return false;
}

static bool deserves_direct_reads(const struct rawpmu_process *process)
{
	const struct rawpmu_reader *reader;

	list_for_each_entry(reader, &process->readers, node)
		if (reader->readable && READ_ONCE(reader->context))
			return process->trusted || !would_see_others(process);
	return false;
}

static void set_readers(struct rawpmu_process *process, bool allowed)
{
	struct rawpmu_reader *reader;

	list_for_each_entry(reader, &process->readers, node) {
		WRITE_ONCE(reader->direct, allowed && reader->readable);
		rawpmu_cpu_refresh_task(reader->task);
	}
	process->allowed = allowed;
}

void rawpmu_process_review(struct rawpmu_process *process)
{
	bool deserved = deserves_direct_reads(process);

	if (deserved && !process->allowed) {
		set_watched(process, !process->trusted);
		if (rawpmu_arch_allow_mm(process->mm))
			set_readers(process, true);
	} else if (!deserved && process->allowed) {
		set_readers(process, false);
		rawpmu_arch_forbid_mm(process->mm);
	}
	if (!process->allowed)
		set_watched(process, false);
}

/* Call when a session has come or gone, before a new one can count. */
void rawpmu_processes_review(void)
{
	struct rawpmu_process *process;
	unsigned int bucket;

	hash_for_each(processes, bucket, process, hash)
		rawpmu_process_review(process);
}

int rawpmu_process_add(struct rawpmu_reader *reader, u32 grants)
{
	struct rawpmu_process *process = find_process(current->mm);

	if (!process) {
		process = kzalloc(sizeof(*process), GFP_KERNEL_ACCOUNT);
		if (!process)
			return -ENOMEM;
		mmgrab(current->mm);
		process->mm = current->mm;
		process->uid = current_euid();
		process->trusted = grants & RAWPMU_GRANT_SYSTEM;
		INIT_LIST_HEAD(&process->readers);
		hash_add_rcu(processes, &process->hash,
			     (unsigned long)process->mm);
	}
	reader->process = process;
	reader->direct = process->allowed && reader->readable;
	list_add(&reader->node, &process->readers);
	return 0;
}

void rawpmu_process_remove(struct rawpmu_reader *reader)
{
	struct rawpmu_process *process = reader->process;

	list_del(&reader->node);
	rawpmu_process_review(process);
	if (!list_empty(&process->readers))
		return;
	hash_del_rcu(&process->hash);
	mmdrop(process->mm);
	kfree_rcu(process, rcu);
}
