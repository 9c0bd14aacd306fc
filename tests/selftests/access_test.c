// SPDX-License-Identifier: GPL-2.0
/* Closed by default, and each grant opens only what it says. */

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <linux/capability.h>

#include <kselftest_harness.h>

#include "client.h"
#include "support.h"

#define SETUID_PROGRAM "/tmp/rawpmu-setuid"

static struct client client;

FIXTURE(access){};

FIXTURE_SETUP(access)
{
}

/* In the parent, which is still root. */
FIXTURE_TEARDOWN_PARENT(access)
{
	write_file(PARAMETERS "grant_self", "\n");
	write_file(PARAMETERS "grant_system", "\n");
	unlink(SETUID_PROGRAM);
}

static int refusal(const char *events, enum rawpmu_scope scope,
		   unsigned int flags, int id)
{
	struct rawpmu_session *session;
	int error = try_open(events, scope, flags, id, &session);

	rawpmu_close(session);
	return error;
}

static void expect_no_access(struct __test_metadata *_metadata)
{
	struct rawpmu_machine *machine;
	struct rawpmu_thread *thread;

	EXPECT_EQ(refusal("instructions:u", RAWPMU_THREADS, 0, -1), -EACCES);
	EXPECT_NE(strstr(rawpmu_error(), "grant_self"), NULL);
	EXPECT_EQ(refusal("task-clock", RAWPMU_THREADS, 0, -1), -EACCES);
	EXPECT_EQ(refusal("cs", RAWPMU_CPUS, 0, -1), -EACCES);
	EXPECT_EQ(rawpmu_machine_open(&machine), -EACCES);
	EXPECT_LT(rawpmu_join(NULL, &thread), 0);
}

static void keep_only(int capability)
{
	struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct data[2] = {};

	data[CAP_TO_INDEX(capability)].effective = CAP_TO_MASK(capability);
	data[CAP_TO_INDEX(capability)].permitted = CAP_TO_MASK(capability);
	prctl(PR_SET_KEEPCAPS, 1);
	become_nobody();
	if (syscall(SYS_capset, &header, data))
		abort();
}

TEST_F(access, ordinary_user)
{
	must(rawpmu_start(open_own("instructions:u")));
	become_nobody();
	expect_no_access(_metadata);
}

TEST_F(access, network_administrator)
{
	keep_only(CAP_NET_ADMIN);
	expect_no_access(_metadata);
}

TEST_F(access, root_of_a_user_namespace)
{
	become_nobody();
	ASSERT_EQ(unshare(CLONE_NEWUSER | CLONE_NEWNET), 0);
	expect_no_access(_metadata);
}

TEST_F(access, perfmon_is_enough)
{
	keep_only(CAP_PERFMON);
	EXPECT_EQ(refusal("cycles:k", RAWPMU_CPUS, RAWPMU_FORCE, -1), 0);
}

TEST_F(access, self_is_own_user_mode_only)
{
	struct rawpmu_session *session;

	write_file(PARAMETERS "grant_self", "uid:7, gid:65534\r\n");
	EXPECT_STREQ(read_file(PARAMETERS "grant_self"), "uid:7,gid:65534\n");
	become_nobody();
	EXPECT_EQ(refusal("cycles:k", RAWPMU_THREADS, 0, -1), -EACCES);
	EXPECT_NE(strstr(rawpmu_error(), "grant_system"), NULL);
	EXPECT_EQ(refusal("cycles:u", RAWPMU_CPUS, 0, -1), -EACCES);
	EXPECT_EQ(refusal("cs", RAWPMU_PROCESSES, 0, 1), -EACCES);
	EXPECT_EQ(refusal("cycles", RAWPMU_THREADS, RAWPMU_FORCE, -1), -EACCES);

	session = open_own("instructions");
	EXPECT_STREQ(rawpmu_event(session, 0)->name, "instructions:u");
	EXPECT_LT(count_loop(session, 1000), 3000);
	join(session);
	EXPECT_TRUE(can_read_registers());
}

TEST_F(access, system_is_all_but_force)
{
	write_file(PARAMETERS "grant_system", "uid:65534");
	become_nobody();
	EXPECT_EQ(refusal("cycles:k", RAWPMU_CPUS, 0, -1), 0);
	EXPECT_EQ(refusal("cycles", RAWPMU_PROCESSES, 0, 1), 0);
	EXPECT_EQ(refusal("cycles", RAWPMU_CPUS, RAWPMU_FORCE, -1), -EACCES);
}

TEST_F(access, a_bad_grant_changes_nothing)
{
	int fd = open(PARAMETERS "grant_self", O_WRONLY);

	write_file(PARAMETERS "grant_self", "uid:7");
	EXPECT_EQ(write(fd, "uid:8,nobody", 12), -1);
	EXPECT_EQ(write(fd, "uid:4294967296", 14), -1);
	EXPECT_STREQ(read_file(PARAMETERS "grant_self"), "uid:7\n");
}

TEST_F(access, a_lost_grant_still_lets_one_stop)
{
	struct rawpmu_session *session;

	write_file(PARAMETERS "grant_system", "uid:65534");
	ASSERT_EQ(seteuid(NOBODY), 0);
	session = open_own("instructions");
	must(rawpmu_start(session));
	ASSERT_EQ(seteuid(0), 0);
	write_file(PARAMETERS "grant_system", "\n");
	ASSERT_EQ(seteuid(NOBODY), 0);
	EXPECT_EQ(rawpmu_stop(session), 0);
	EXPECT_EQ(rawpmu_start(session), -EACCES);
	EXPECT_GT(first_count(session).value, 0);
}

TEST_F(access, a_descriptor_lends_nothing)
{
	int roots_session = rawpmu_fd(open_own("cycles"));
	uint8_t command;

	/* Opened by nobody and used by root, then the other way round. */
	ASSERT_EQ(seteuid(NOBODY), 0);
	client_open(&client);
	ASSERT_EQ(seteuid(0), 0);
	EXPECT_EQ(client_configure(&client, 0, NULL, 0), -EACCES);
	client_open(&client);
	become_nobody();
	EXPECT_EQ(client_configure(&client, 0, NULL, 0), -EACCES);
	client.device = roots_session;
	for (command = RAWPMU_CMD_START; command <= RAWPMU_CMD_RESET; command++)
		EXPECT_EQ(client_command(&client, command), -EACCES);
}

static struct rawpmu_count count_setuid_program(void)
{
	struct rawpmu_session *session =
		open_on("instructions:u", RAWPMU_THREADS, RAWPMU_ON_EXEC, -1);
	struct rawpmu_count count;
	pid_t child;

	must(rawpmu_start(session));
	child = fork();
	if (!child)
		_exit(execl(SETUID_PROGRAM, "million", NULL));
	wait_for(child);
	count = first_count(session);
	rawpmu_close(session);
	return count;
}

TEST_F(access, self_ends_at_a_setuid_exec)
{
	struct rawpmu_count count;

	ASSERT_EQ(
		system("install -m 4755 -o 1 $(command -v million) " SETUID_PROGRAM),
		0);
	EXPECT_COUNT(count_setuid_program().value, 1000000);
	write_file(PARAMETERS "grant_self", "uid:65534");
	become_nobody();
	count = count_setuid_program();
	EXPECT_EQ(count.value, 0);
	EXPECT_EQ(count.status, RAWPMU_PARTIAL | RAWPMU_NOT_COUNTED);
}

TEST_F(access, no_register_shows_what_its_reader_may_not_see)
{
	struct rawpmu_session *roots = open_own("instructions:k"), *own;
	struct rawpmu_thread *thread;
	uint64_t value;

	write_file(PARAMETERS "grant_self", "uid:65534");
	must(rawpmu_start(roots));
	become_nobody();
	EXPECT_EQ(rawpmu_join(NULL, &thread), -EACCES);
	own = open_own("instructions");
	thread = join(own);
	EXPECT_FALSE(can_read_registers());
	count_loop(own, 1000);
	EXPECT_EQ(rawpmu_thread_read(thread, &value), 0);
	EXPECT_EQ(value, first_count(own).value);
	rawpmu_close(roots);
	EXPECT_TRUE(can_read_registers());
}

static void count_cycles(void)
{
	struct rawpmu_session *session = open_own("instructions,cycles");

	must(rawpmu_start(session));
	for (;;)
		sched_yield();
}

TEST_F(access, others_leave_nothing_in_the_registers)
{
	pid_t stranger;
	int round;

	pin(0);
	stranger = start_child(count_cycles);
	write_file(PARAMETERS "grant_self", "uid:65534");
	ASSERT_EQ(seteuid(NOBODY), 0);
	prctl(PR_SET_DUMPABLE, 1);
	join(open_own(general_events(1)));
	for (round = 0; round < 20; round++) {
		usleep(1000);
		ASSERT_EQ(read_a_counter(), 0);
	}
	ASSERT_EQ(seteuid(0), 0);
	end_child(stranger);
}

TEST_HARNESS_MAIN
