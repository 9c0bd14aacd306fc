/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RAWPMU_DEVICE_H
#define RAWPMU_DEVICE_H

#include <linux/fs.h>
#include <linux/mutex.h>

/* An open /dev/rawpmu. It becomes a session or a joined thread, once. */
struct rawpmu_file {
	struct mutex lock; /* held to set either; they are read without it */
	struct rawpmu_session *session;
	struct rawpmu_reader *reader;
};

static inline struct rawpmu_session *rawpmu_file_session(struct file *file)
{
	struct rawpmu_file *own = file->private_data;

	/* Pairs with the release that follows a successful configure. */
	return smp_load_acquire(&own->session);
}

struct file *rawpmu_file_get(u32 fd);
int rawpmu_device_init(void);
void rawpmu_device_exit(void);

#endif
