// SPDX-License-Identifier: GPL-2.0
/* A session's counts are exact, whatever it follows. */

#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

#include <kselftest_harness.h>

#include "support.h"

#define TURNS 1000000

TEST(loop_of_known_length)
{
	struct rawpmu_session *session = open_own("instructions:u");
	uint64_t overhead;
	int run;

	count_loop(session, 1);
	overhead = count_loop(session, 1) - 2;
	EXPECT_LT(overhead, 200);
	for (run = 0; run < 100; run++)
		EXPECT_COUNT(count_loop(session, TURNS / 2), overhead + TURNS);
}

TEST(modes_add_up)
{
	struct rawpmu_session *session =
		open_own("instructions:u,instructions:k,instructions");
	struct rawpmu_count counts[3];

	must(rawpmu_start(session));
	known_loop(TURNS);
	usleep(1000);
	must(rawpmu_stop(session));
	ASSERT_EQ(rawpmu_read(session, counts), 0);
	EXPECT_GT(counts[0].value, 2 * TURNS);
	EXPECT_LT(counts[0].value, 2 * TURNS + 5000);
	EXPECT_GT(counts[1].value, 1000);
	/* Some PMUs start their counters one after another. */
	EXPECT_LT(llabs((long long)(counts[0].value + counts[1].value -
				    counts[2].value)),
		  counts[1].value / 10);
}

TEST(start_stop_and_reset)
{
	struct rawpmu_session *session = open_own("instructions:u");
	uint64_t once;

	EXPECT_EQ(first_count(session).status, RAWPMU_NOT_COUNTED);
	once = count_loop(session, TURNS);
	known_loop(TURNS);
	EXPECT_EQ(first_count(session).value, once);

	must(rawpmu_start(session));
	must(rawpmu_start(session));
	known_loop(TURNS);
	EXPECT_GT(first_count(session).value, once + 2 * TURNS);
	must(rawpmu_reset(session));
	EXPECT_LT(first_count(session).value, 1000);
	EXPECT_EQ(first_count(session).status, 0);
}

/* Every call must run the same instructions. */
static __attribute__((__noipa__)) uint64_t
count_yields(struct rawpmu_session *session, int yields)
{
	must(rawpmu_reset(session));
	must(rawpmu_start(session));
	while (yields--)
		sched_yield();
	must(rawpmu_stop(session));
	return first_count(session).value;
}

static void work_and_yield(void)
{
	known_loop(50);
	sched_yield();
}

TEST(busy_neighbour_adds_nothing)
{
	struct rawpmu_session *session = open_own("instructions:u,cs");
	struct rawpmu_count counts[2];
	uint64_t alone;
	pid_t neighbour;

	pin(0);
	alone = count_yields(session, 10000);
	neighbour = start_child(work_and_yield);
	/* Silicon may count each system call as one more, in both runs. */
	EXPECT_COUNT(count_yields(session, 10000), alone);
	must(rawpmu_read(session, counts));
	EXPECT_GT(counts[1].value, 1000);
	end_child(neighbour);
}

TEST(faults_and_switches)
{
	struct rawpmu_session *session =
		open_own("minor-faults,faults,cs,task-clock,duration_time");
	long page = sysconf(_SC_PAGESIZE), i;
	char *memory = mmap(NULL, 100 * page, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	struct rawpmu_count counts[5];

	count_loop(session, 1);
	usleep(1);
	must(rawpmu_reset(session));
	must(rawpmu_start(session));
	for (i = 0; i < 100; i++)
		memory[i * page] = 1;
	for (i = 0; i < 10; i++)
		usleep(10000);
	must(rawpmu_stop(session));
	ASSERT_EQ(rawpmu_read(session, counts), 0);
	EXPECT_EQ(counts[0].value, 100);
	EXPECT_EQ(counts[1].value, 100);
	EXPECT_GE(counts[2].value, 10);
	EXPECT_LT(counts[2].value, 20);
	EXPECT_GT(counts[3].value, 0);
	EXPECT_LT(counts[3].value, counts[4].value / 2);
	EXPECT_GE(counts[4].value, 100000000);
}

TEST(children_count_only_on_request)
{
	struct rawpmu_session *alone = open_own("instructions:u");
	struct rawpmu_session *family =
		open_on("instructions:u", RAWPMU_THREADS, RAWPMU_INHERIT, -1);
	pid_t child;

	must(rawpmu_start(alone));
	must(rawpmu_start(family));
	child = fork();
	if (!child) {
		known_loop(TURNS);
		_exit(0);
	}
	wait_for(child);
	EXPECT_LT(first_count(alone).value, TURNS / 10);
	EXPECT_GT(first_count(family).value, 2 * TURNS);
}

TEST(childrens_faults_equal_the_kernels_own_tally)
{
	struct rawpmu_session *family =
		open_on("minor-faults", RAWPMU_THREADS, RAWPMU_INHERIT, -1);
	struct rusage children, before, after;
	long difference;
	int i;

	count_loop(family, 1);
	getrusage(RUSAGE_SELF, &before);
	must(rawpmu_reset(family));
	must(rawpmu_start(family));
	for (i = 0; i < 10; i++)
		if (!fork())
			_exit(execlp("million", "million", NULL));
	while (wait(NULL) > 0)
		;
	must(rawpmu_stop(family));
	getrusage(RUSAGE_SELF, &after);
	getrusage(RUSAGE_CHILDREN, &children);
	difference = children.ru_minflt + after.ru_minflt - before.ru_minflt -
		     first_count(family).value;
	/* We may fault once more ourselves, between the stop and the tally. */
	EXPECT_GE(difference, 0);
	EXPECT_LE(difference, 2);
}

static pthread_barrier_t *go;

static void *loop_on_cue(void *last_words)
{
	pthread_barrier_wait(go);
	pthread_barrier_wait(go);
	known_loop(TURNS);
	pthread_barrier_wait(go);
	/* An exec by a thread that is not the leader changes its id. */
	if (last_words)
		execlp("million", "million", NULL);
	pause();
	return NULL;
}

static pid_t start_four_threads(void)
{
	pthread_barrierattr_t shared;
	pthread_t thread;
	pid_t child;
	long i;

	go = mmap(NULL, sizeof(*go), PROT_READ | PROT_WRITE,
		  MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	pthread_barrierattr_init(&shared);
	pthread_barrierattr_setpshared(&shared, PTHREAD_PROCESS_SHARED);
	pthread_barrier_init(go, &shared, 5);
	child = fork();
	if (!child) {
		for (i = 0; i < 3; i++)
			pthread_create(&thread, NULL, loop_on_cue,
				       i == 2 ? "" : NULL);
		loop_on_cue(NULL);
	}
	pthread_barrier_wait(go);
	return child;
}

TEST(running_process_to_its_end)
{
	pid_t child = start_four_threads();
	struct rawpmu_session *session =
		open_on("instructions:u", RAWPMU_PROCESSES, 0, child);
	struct pollfd end = { rawpmu_fd(session) };
	struct rawpmu_count count;

	must(rawpmu_start(session));
	EXPECT_EQ(poll(&end, 1, 0), 0);
	pthread_barrier_wait(go);
	pthread_barrier_wait(go);
	EXPECT_EQ(poll(&end, 1, 10000), 1);
	count = first_count(session);
	EXPECT_EQ(count.status, 0);
	EXPECT_GT(count.value, 4 * 2 * TURNS + 1000000);
	EXPECT_LT(count.value, 4 * 2 * TURNS + 1000000 + 50000);
	/* A zombie is as gone as a process can be. */
	EXPECT_EQ(try_open("cs", RAWPMU_PROCESSES, 0, child, &session), -ESRCH);
	wait_for(child);
	EXPECT_EQ(try_open("cs", RAWPMU_PROCESSES, 0, child, &session), -ESRCH);
}

TEST(one_thread_of_a_process)
{
	pid_t child = start_four_threads();
	struct rawpmu_session *session =
		open_on("instructions:u", RAWPMU_THREADS, 0, child);

	must(rawpmu_start(session));
	pthread_barrier_wait(go);
	pthread_barrier_wait(go);
	wait_for(child);
	EXPECT_GT(first_count(session).value, 2 * TURNS);
	EXPECT_LT(first_count(session).value, 2 * TURNS + 5000);
}

TEST(whole_cpu)
{
	struct rawpmu_session *session =
		open_on("instructions:u,cs", RAWPMU_CPUS, 0, 0);
	struct rawpmu_count counts[2];
	uint64_t overhead;

	pin(0);
	count_loop(session, 1);
	overhead = count_loop(session, 1) - 2;
	EXPECT_COUNT(count_loop(session, TURNS), overhead + 2 * TURNS);
	must(rawpmu_start(session));
	usleep(1000);
	ASSERT_EQ(rawpmu_read_cpus(session, counts), 0);
	EXPECT_GE(counts[1].value, 2);
	EXPECT_EQ(rawpmu_nr_cpus(session), 1);
}

TEST(every_counter_and_no_more)
{
	unsigned int count = nr_general_counters();
	struct rawpmu_session *session = open_own(general_events(count));
	struct rawpmu_count counts[32];

	count_loop(session, TURNS);
	EXPECT_EQ(rawpmu_read(session, counts), 0);
	rawpmu_close(session);
	EXPECT_EQ(try_open(general_events(count + 1), RAWPMU_THREADS,
			   RAWPMU_EXACT, -1, &session),
		  -ENOSPC);
}

TEST_HARNESS_MAIN
