// SPDX-License-Identifier: GPL-2.0
/* /dev/rawpmu: ownership, and the data that netlink would be too slow for. */

#include <linux/file.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/poll.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "compat/compat.h"
#include "device.h"
#include "main.h"
#include "reader.h"
#include "session.h"

static struct rawpmu_reader *file_reader(struct file *file)
{
	struct rawpmu_file *own = file->private_data;

	/* Pairs with the release that follows a successful join. */
	return smp_load_acquire(&own->reader);
}

static int device_open(struct inode *inode, struct file *file)
{
	struct rawpmu_file *own = kzalloc(sizeof(*own), GFP_KERNEL_ACCOUNT);

	if (!own)
		return -ENOMEM;
	mutex_init(&own->lock);
	file->private_data = own;
	return stream_open(inode, file);
}

static int device_release(struct inode *inode, struct file *file)
{
	struct rawpmu_file *own = file->private_data;

	if (own->session)
		rawpmu_session_close(own->session);
	if (own->reader) {
		rawpmu_lock_all();
		rawpmu_reader_put(own->reader);
		rawpmu_unlock_all();
	}
	kfree(own);
	return 0;
}

/* The copy comes after all locks are dropped: the user can stall it at will. */
static ssize_t device_read(struct file *file, char __user *buffer, size_t count,
			   loff_t *position)
{
	struct rawpmu_session *session = rawpmu_file_session(file);
	struct rawpmu_reader *reader = file_reader(file);
	struct rawpmu_reading *reading;
	ssize_t result = 0;
	size_t size;

	if (!session && !reader)
		return -EBADFD;
	size = session ? session->reading_size :
			 sizeof(*reading) + reader->row_size;
	reading = kvmalloc(size, GFP_KERNEL);
	if (!reading)
		return -ENOMEM;
	reading->size = size;
	reading->version = RAWPMU_DATA_VERSION;
	count = min(count, size);
	if (count > sizeof(*reading) && session)
		rawpmu_session_read(session, reading + 1);
	else if (count > sizeof(*reading))
		result = rawpmu_reader_read(reader, reading + 1);
	if (!result)
		result = copy_to_user(buffer, reading, count) ? -EFAULT : count;
	kvfree(reading);
	return result;
}

static int device_mmap(struct file *file, struct vm_area_struct *vma)
{
	struct rawpmu_reader *reader = file_reader(file);

	if (!reader)
		return -EBADFD;
	if (vma->vm_pgoff || vma_pages(vma) != 1)
		return -EINVAL;
	if (vma->vm_flags & VM_WRITE || reader->task != current)
		return -EPERM;
	vm_flags_mod(vma, VM_DONTCOPY | VM_DONTEXPAND, VM_MAYWRITE);
	return vm_insert_page(vma, vma->vm_start, virt_to_page(reader->slot));
}

static __poll_t device_poll(struct file *file, poll_table *table)
{
	struct rawpmu_session *session = rawpmu_file_session(file);

	if (!session)
		return EPOLLERR;
	poll_wait(file, &rawpmu_session_wait, table);
	return rawpmu_session_is_over(session) ? EPOLLHUP : 0;
}

static const struct file_operations device_ops = {
	.owner = THIS_MODULE,
	.open = device_open,
	.release = device_release,
	.read = device_read,
	.mmap = device_mmap,
	.poll = device_poll,
};

/* Returns NULL unless @fd is the caller's descriptor of our device. */
struct file *rawpmu_file_get(u32 fd)
{
	struct file *file = fget(fd);

	if (file && file->f_op != &device_ops) {
		fput(file);
		return NULL;
	}
	return file;
}

/* Anyone may open it; each request is checked against the grants. */
static struct miscdevice device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "rawpmu",
	.fops = &device_ops,
	.mode = 0666,
};

int rawpmu_device_init(void)
{
	return misc_register(&device);
}

void rawpmu_device_exit(void)
{
	misc_deregister(&device);
}
