// SPDX-License-Identifier: GPL-2.0
/* However a session ends, the machine is left as it was found. */

#include <pthread.h>
#include <sys/syscall.h>

#include <kselftest_harness.h>

#include "support.h"

static int rounds(int quick)
{
	return quick * atoi(getenv("STRESS") ?: "1");
}

static void use_everything(void)
{
	static unsigned int turn;
	bool cpus = ++turn % 3 == 0;
	struct rawpmu_session *session = open_on(
		"instructions,cycles:u,cs", cpus ? RAWPMU_CPUS : RAWPMU_THREADS,
		cpus ? 0 : RAWPMU_INHERIT, -1);
	struct rawpmu_thread *thread = cpus ? NULL : join(session);

	must(rawpmu_start(session));
	known_loop(100000);
	first_count(session);
	rawpmu_leave(thread);
	rawpmu_close(session);
}

TEST(killed_at_any_moment)
{
	char found[4096];
	int round;

	pin(0);
	strcpy(found, read_file(INSPECT "controls"));
	for (round = 0; round < rounds(50); round++) {
		pid_t client = start_child(use_everything);

		usleep(200 + round * 173 % 9000);
		kill(client, SIGKILL);
		ASSERT_EQ(WTERMSIG(wait_for(client)), SIGKILL);
		ASSERT_STREQ(read_file(INSPECT "controls"), found);
	}
	EXPECT_EQ(module_info().nr_sessions, 0);
}

TEST(nothing_is_hooked_a_second_later)
{
	use_everything();
	use_everything();
	use_everything();
	EXPECT_GT(module_info().nr_hooks, 0);
	sleep(1);
	EXPECT_EQ(module_info().nr_hooks, 0);
}

static void *join_and_exit(void *unused)
{
	struct rawpmu_thread *thread;
	uint64_t values[2];

	if (!rawpmu_join(NULL, &thread)) {
		must(rawpmu_thread_read(thread, values));
		rawpmu_leave(thread);
	}
	return NULL;
}

static void churn(void)
{
	pthread_t thread;
	pid_t child = fork();

	if (!child)
		_exit(execlp("million", "million", NULL));
	pthread_create(&thread, NULL, join_and_exit, NULL);
	pthread_join(thread, NULL);
	wait_for(child);
}

TEST(closing_races_with_fork_exec_and_exit)
{
	pid_t busy[2] = { start_child(churn), start_child(churn) };
	int round;

	for (round = 0; round < rounds(200); round++) {
		struct rawpmu_session *session =
			open_on("instructions,cycles", RAWPMU_PROCESSES,
				RAWPMU_INHERIT, busy[round % 2]);

		must(rawpmu_start(session));
		usleep(round % 100 ? round % 7 * 100 : 51000);
		ASSERT_EQ(first_count(session).status, 0);
		rawpmu_close(session);
	}
	for (round = 0; round < 2; round++) {
		kill(busy[round], SIGKILL);
		EXPECT_EQ(WTERMSIG(wait_for(busy[round])), SIGKILL);
	}
	usleep(100000);
}

TEST(unloading_waits_for_the_last_file_but_not_for_hooks)
{
	struct rawpmu_session *session = open_own("instructions:u");
	struct rawpmu_thread *thread = join(session);
	int round;

	EXPECT_EQ(syscall(SYS_delete_module, "rawpmu", 0), -1);
	rawpmu_close(session);
	EXPECT_EQ(syscall(SYS_delete_module, "rawpmu", 0), -1);
	rawpmu_leave(thread);
	for (round = 0; round < rounds(2); round++) {
		ASSERT_EQ(syscall(SYS_delete_module, "rawpmu", 0), 0);
		EXPECT_EQ(try_open("cs", RAWPMU_THREADS, 0, -1, &session),
			  -ENODEV);
		ASSERT_EQ(system("modprobe rawpmu"), 0);
		use_everything();
	}
}

TEST_HARNESS_MAIN
