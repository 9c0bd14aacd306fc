// SPDX-License-Identifier: GPL-2.0
/*
 * Count a known loop through Linux's own PMU driver, in user mode only.
 *
 *   probe spin ROUNDS
 *   probe count|direct ROUNDS CONFIG [CONFIG1]    events in so many rounds
 *   probe samples|skid ROUNDS CONFIG PERIOD       how many, or how late
 *   probe tally KIND
 *   probe register NUMBER [VALUE]
 *
 * $PMU_TYPE names a PMU other than the default one.
 */
#include <err.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define BUFFER_WORDS (1 << 16)
#define RING_PAGES 64

#include "arch.h"

struct event {
	int fd;
	volatile struct perf_event_mmap_page *page;
};

struct sample {
	struct perf_event_header header;
	uint64_t count;
};

static void *map(size_t size, int flags, int fd)
{
	void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, fd, 0);

	if (memory == MAP_FAILED)
		err(1, "mmap");
	return memory;
}

/* On fresh memory, so that page faults interrupt it. */
static void work(uint64_t rounds)
{
	size_t size = BUFFER_WORDS * sizeof(uint64_t);

	known_loop(rounds, map(size, MAP_PRIVATE | MAP_ANONYMOUS, -1));
}

static struct event open_event(uint64_t config, uint64_t config1,
			       uint64_t period)
{
	const char *type = getenv("PMU_TYPE");
	struct perf_event_attr attr = {
		.type = type ? atoi(type) : PERF_TYPE_RAW,
		.size = sizeof(attr),
		.config = config,
		.config1 = config1,
		.sample_period = period,
		.sample_type = PERF_SAMPLE_READ,
		.exclude_kernel = 1,
		.exclude_hv = 1,
	};
	int fd = syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0);

	if (fd < 0)
		err(1, "perf_event_open");
	return (struct event){
		fd, map((1 + RING_PAGES) * getpagesize(), MAP_SHARED, fd)
	};
}

static uint64_t read_by_call(const struct event *event)
{
	uint64_t count;

	if (read(event->fd, &count, sizeof(count)) != sizeof(count))
		err(1, "read");
	return count;
}

static uint64_t read_directly(const struct event *event)
{
	int unused = 64 - event->page->pmc_width;
	int64_t count;

	if (!event->page->cap_user_rdpmc || !event->page->index)
		errx(1, "the counter cannot be read directly");
	count = read_counter(event->page->index - 1) << unused;
	return event->page->offset + (count >> unused);
}

typedef uint64_t reader(const struct event *event);

static __attribute__((noipa)) uint64_t measure(const struct event *event,
					       reader *get, uint64_t rounds)
{
	uint64_t before = get(event);

	work(rounds);
	return get(event) - before;
}

static uint64_t count(struct event event, reader *get, uint64_t rounds)
{
	uint64_t overhead = measure(&event, get, 1);

	return measure(&event, get, rounds + 1) - overhead;
}

static const struct sample *take_samples(struct event event, uint64_t rounds,
					 uint64_t *number)
{
	work(rounds);
	ioctl(event.fd, PERF_EVENT_IOC_DISABLE, 0);
	*number = event.page->data_head / sizeof(struct sample);
	if (!*number)
		errx(1, "no samples");
	return (const void *)((const char *)event.page + getpagesize());
}

static uint64_t answer(const char *verb, const uint64_t *n, int given)
{
	uint64_t result = 0;

	if (!strcmp(verb, "spin"))
		work(n[0]);
	else if (!strcmp(verb, "count"))
		result = count(open_event(n[1], n[2], 0), read_by_call, n[0]);
	else if (!strcmp(verb, "direct"))
		result = count(open_event(n[1], n[2], 0), read_directly, n[0]);
	else if (!strcmp(verb, "samples"))
		take_samples(open_event(n[1], 0, n[2]), n[0], &result);
	else if (!strcmp(verb, "skid"))
		return take_samples(open_event(n[1], 0, n[2]), n[0], &result)
			       ->count -
		       n[2];
	else if (!strcmp(verb, "tally"))
		result = read_tally(n[0]);
	else if (!strcmp(verb, "register"))
		result = access_register(n[0], given > 1 ? &n[1] : NULL);
	else
		errx(2, "unknown verb %s", verb);
	return result;
}

int main(int argc, char **argv)
{
	uint64_t numbers[3] = {};

	if (argc < 3 || argc > 5)
		errx(2, "usage: probe VERB NUMBER...");
	for (int i = 2; i < argc; i++)
		numbers[i - 2] = strtoull(argv[i], NULL, 0);
	printf("%" PRId64 "\n", answer(argv[1], numbers, argc - 2));
	return 0;
}
