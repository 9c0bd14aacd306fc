/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_SESSION_H
#define RAWPMU_SESSION_H

#include <linux/mutex.h>
#include <linux/sched.h>
#include <linux/wait.h>

#include <backend.h>

struct rawpmu_session {
	/* Constant once configured. */
	struct list_head targets;
	u32 needs; /* the grants that starting it takes */
	bool trusted; /* its maker had the system grant */
	kuid_t uid;
	struct pid *process;
	char name[TASK_COMM_LEN];
	u64 serial;
	unsigned long hooks;
	size_t reading_size;
	void *label;
	size_t label_size;

	struct list_head node; /* under rawpmu_lock, until it ends */
	struct mutex lock; /* one command or read at a time */
	bool ended; /* written under both locks */
};

extern struct list_head rawpmu_sessions;
extern wait_queue_head_t rawpmu_session_wait;

/* Under rawpmu_lock. Nested loops: leave them with return, not break. */
#define rawpmu_for_each_live_target(session, target)         \
	list_for_each_entry(session, &rawpmu_sessions, node) \
		list_for_each_entry(target, &session->targets, node)

struct rawpmu_session *rawpmu_session_alloc(u32 grants);
void rawpmu_session_free(struct rawpmu_session *session);
int rawpmu_session_open(struct rawpmu_session *session, bool force,
			struct rawpmu_refusal *why);
void rawpmu_session_close(struct rawpmu_session *session);
int rawpmu_session_control(struct rawpmu_session *session, u8 command,
			   struct rawpmu_refusal *why);
void rawpmu_session_read(struct rawpmu_session *session, void *buffer);
bool rawpmu_session_is_over(struct rawpmu_session *session);
void rawpmu_sessions_online(unsigned int cpu);

#endif
