// SPDX-License-Identifier: LGPL-2.1-or-later
/* A thread's view of its own counts: all but the assembly's fast path. */

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <linux/rseq.h>

#include "arch.h"
#include "transport.h"
#include "util.h"
#include "view.h"

#define CHECK_OFFSET(type, field, offset) \
	_Static_assert(offsetof(struct type, field) == (offset), #offset)

CHECK_OFFSET(direct, thread, DIRECT_THREAD);
CHECK_OFFSET(direct, slot, DIRECT_SLOT);
CHECK_OFFSET(direct, rseq, DIRECT_RSEQ);
CHECK_OFFSET(direct, entry, DIRECT_ENTRY);
CHECK_OFFSET(rawpmu_slot, sequence, SLOT_SEQUENCE);
CHECK_OFFSET(rawpmu_slot, direct, SLOT_DIRECT);
CHECK_OFFSET(rawpmu_slot, entry, SLOT_ENTRIES);
CHECK_OFFSET(rawpmu_slot, entry[1], SLOT_ENTRIES + ENTRY_SIZE);
CHECK_OFFSET(rawpmu_slot_entry, selector, ENTRY_SELECTOR);
CHECK_OFFSET(rawpmu_slot_entry, total, ENTRY_TOTAL);
CHECK_OFFSET(rawpmu_slot_entry, base, ENTRY_BASE);
CHECK_OFFSET(rawpmu_slot_entry, mask, ENTRY_MASK);

/* From glibc 2.35. With an older one, every read is a system call. */
extern const ptrdiff_t __rseq_offset __attribute__((__weak__));
extern const unsigned int __rseq_size __attribute__((__weak__));

/* The handle's first page, which a forked child finds zeroed. */
struct rawpmu_thread {
	struct direct direct; /* serves if each event is the next slot entry */
	bool is_outer;
	struct rawpmu_thread *gather; /* serves if events are sums of entries */
	void *slot;
};

/* Its second page, which a child keeps so that it can clean up. */
struct membership {
	struct rawpmu_thread gather;
	struct transport transport;
	struct view view;
};

static size_t page_size(void)
{
	return sysconf(_SC_PAGESIZE);
}

static struct membership *membership_of(const struct rawpmu_thread *thread)
{
	return (void *)((char *)thread + page_size());
}

static struct rseq *own_rseq(void)
{
	struct rseq *rseq;

	if (!&__rseq_size || !__rseq_size)
		return NULL;
	rseq = (void *)((char *)arch_thread_pointer() + __rseq_offset);
	return (int32_t)rseq->cpu_id >= 0 ? rseq : NULL;
}

static void choose_fast_path(struct rawpmu_thread *thread)
{
	struct membership *membership = membership_of(thread);
	const struct view *view = &membership->view;
	size_t i, nr_values = view_row(view, 0)->nr_values;
	bool in_order = view->nr_events == nr_values;
	struct rseq *rseq = own_rseq();
	struct direct direct = {
		.thread = arch_thread_pointer(),
		.slot = thread->slot,
		.rseq = rseq ? &rseq->rseq_cs : NULL,
	};

	/* A slot with no entries never serves. */
	if (!rseq || direct.slot->size == sizeof(*direct.slot))
		return;
	direct.entry = arch_read_entry(direct.slot, nr_values);
	for (i = 0; i < view->nr_events; i++) {
		const struct column *column = &view->columns[i];

		if (!column->nr_values || !column->everywhere)
			return;
		in_order &= column->nr_values == 1 && column->value[0] == i &&
			    column->weight[0] == 1;
	}
	if (in_order) {
		thread->direct = direct;
	} else {
		thread->gather = &membership->gather;
		thread->gather->direct = direct;
	}
}

static int map_slot(struct rawpmu_thread *thread, int device)
{
	void *slot = mmap(NULL, page_size(), PROT_READ, MAP_SHARED, device, 0);

	if (slot == MAP_FAILED)
		return fail_errno("map the thread's counts");
	thread->slot = slot;
	if (((struct rawpmu_slot *)slot)->version != RAWPMU_DATA_VERSION)
		return fail(EPROTO, "the module and the library do not match");
	return 0;
}

static int join(struct rawpmu_thread *thread, int session_fd)
{
	struct membership *membership = membership_of(thread);
	struct transport *transport = &membership->transport;
	void *label = NULL;
	int result;

	result = transport_open(transport) ?:
			 transport_join(transport, session_fd, &label);
	transport_disconnect(transport);
	if (result < 0)
		return result;
	result =
		view_init(&membership->view, transport->device, label, result) ?:
			map_slot(thread, transport->device);
	free(label);
	if (result)
		return result;
	if (madvise(thread, page_size(), MADV_WIPEONFORK))
		return fail_errno("protect the handle from fork");
	thread->is_outer = true;
	choose_fast_path(thread);
	return 0;
}

int rawpmu_join(struct rawpmu_session *session, struct rawpmu_thread **result)
{
	struct rawpmu_thread *thread = mmap(NULL, 2 * page_size(),
					    PROT_READ | PROT_WRITE,
					    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	int error;

	*result = NULL;
	if (thread == MAP_FAILED)
		return out_of_memory();
	error = join(thread, session ? rawpmu_fd(session) : -1);
	if (error)
		rawpmu_leave(thread);
	else
		*result = thread;
	return error;
}

void rawpmu_leave(struct rawpmu_thread *thread)
{
	if (!thread)
		return;
	if (thread->slot)
		munmap(thread->slot, page_size());
	transport_close(&membership_of(thread)->transport);
	view_free(&membership_of(thread)->view);
	munmap(thread, 2 * page_size());
}

static int read_through_module(struct rawpmu_thread *thread)
{
	if (!thread->is_outer)
		return fail(EPERM, "the handle is the parent's; join again");
	return view_read(&membership_of(thread)->view);
}

int rawpmu_thread_read_counts(struct rawpmu_thread *thread,
			      struct rawpmu_count *counts)
{
	return read_through_module(thread) ?:
		       view_counts(&membership_of(thread)->view, 0, 1, counts);
}

static bool gather(struct rawpmu_thread *inner, uint64_t *values)
{
	const struct view *view = &((struct membership *)inner)->view;
	uint64_t entries[RAWPMU_SLOT_MAX];
	size_t i, j;

	if (rawpmu_thread_read(inner, entries))
		return false;
	for (i = 0; i < view->nr_events; i++) {
		const struct column *column = &view->columns[i];

		values[i] = 0;
		for (j = 0; j < column->nr_values; j++)
			values[i] +=
				entries[column->value[j]] * column->weight[j];
	}
	return true;
}

int thread_read_slow(struct direct *direct, uint64_t *values)
{
	struct rawpmu_thread *thread = (struct rawpmu_thread *)direct;
	const struct view *view;
	int result;
	size_t i;

	/* This is gather()'s own call, which has its caller to fall back on. */
	if (!thread->is_outer && thread->direct.thread)
		return -EAGAIN;
	if (thread->gather && gather(thread->gather, values))
		return 0;
	result = read_through_module(thread);
	if (result)
		return result;
	view = &membership_of(thread)->view;
	for (i = 0; i < view->nr_events; i++) {
		struct rawpmu_count count = view_count(view, i, 0, 1);

		values[i] = count.value;
		/* Before the start, the fast path gives plain zeros too. */
		if (count.status != RAWPMU_NOT_COUNTED)
			result |= (int)count.status;
	}
	return result;
}

size_t rawpmu_thread_nr_events(const struct rawpmu_thread *thread)
{
	return membership_of(thread)->view.nr_events;
}

const struct rawpmu_event *
rawpmu_thread_event(const struct rawpmu_thread *thread, size_t index)
{
	return view_event(&membership_of(thread)->view, index);
}
