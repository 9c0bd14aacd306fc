#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The command: exact, transparent, and clear when it refuses.
# shellcheck disable=SC2016 # the inner shells expand these
# shellcheck source=tests/selftests/tap.sh
. "${0%/*}/tap.sh"

user_instructions() {
	value_from rawpmu -e instructions:u "$@"
}

test_counting_starts_at_the_exec() {
	[ "$(user_instructions -- million)" = 1000000 ]
}

test_100_children_add_up_exactly() {
	# At random addresses, the C library's start-up varies.
	set -- setarch -R rawpmu stat -x, -e instructions:u workload children 100
	short=$("$@" 100000 2>&1 | cut -d, -f1)
	long=$("$@" 300000 2>&1 | cut -d, -f1)
	[ $((long - short)) = 40000000 ]
	[ "$(user_instructions -i workload children 2 9000000)" -lt 1000000 ]
}

test_threads_add_up() {
	[ $(($(user_instructions workload threads 20 1000000) / 1000000)) = 40 ]
}

test_stat_nests_in_stat() {
	rawpmu stat -x, -e cycles rawpmu stat -x, -e instructions:u million 2>out
	[ "$(head -n 1 out | cut -d, -f1)" = 1000000 ]
	[ "$(grep -c ',100.00,' out)" = 2 ]
}

test_csv_has_perfs_fields() {
	rawpmu stat -x ';' -e task-clock,instructions -e cycles,duration_time \
		million 2>out
	grep -Ex '[0-9]+\.[0-9]{2};msec;task-clock;[0-9]+;100.00;[0-9.]+;CPUs utilized' out
	grep -Ex '[0-9]+;;instructions;[0-9]+;100.00;[0-9.]+;insn per cycle' out
	grep -Ex '[0-9]+;ns;duration_time;[0-9]+;100.00;;' out
	[ "$(wc -l <out)" = 4 ]
	rawpmu stat -x, -a -A -e cycles true 2>out
	grep -Ex 'CPU0,[0-9]+,,cycles,[0-9]+,100.00,,' out
}

test_no_ratio_across_modes() {
	rawpmu stat -x, -e instructions:u,cycles million 2>out
	grep -Ex '1000000,,instructions:u,[0-9]+,100.00,,' out
}

test_the_default_table_goes_to_standard_error() {
	[ "$(rawpmu stat echo own 2>out)" = own ]
	for event in task-clock page-faults cycles instructions elapsed; do
		grep -E "[0-9] .*$event" out
	done
}

test_arguments_environment_and_streams_pass_through() {
	[ "$(rawpmu stat printf '<%s>' -e '' 'a b' -- 2>out)" = '<-e><><a b><-->' ]
	[ "$(env -i A=b /usr/bin/rawpmu stat /usr/bin/env 2>out)" = A=b ]
	[ "$(echo text | rawpmu stat cat 2>out)" = text ]
	[ "$(rawpmu stat ls /proc/self/fd 2>out)" = "$(ls /proc/self/fd)" ]
	printf 'echo bare script\n' >script
	chmod +x script
	[ "$(rawpmu stat ./script 2>out)" = 'bare script' ]
}

test_signal_settings_pass_through() {
	set -- env --ignore-signal=CHLD,HUP --block-signal=USR1
	[ "$("$@" rawpmu stat grep '^Sig[BI]' /proc/self/status 2>out)" = \
		"$("$@" grep '^Sig[BI]' /proc/self/status)" ]
	grep instructions out
}

test_the_exit_status_is_the_programs() {
	expect 42 instructions rawpmu stat sh -c 'exit 42'
	# Only a real death by signal makes xargs exit with 125.
	expect 125 'signal 11' xargs rawpmu stat sh -c 'kill -SEGV $$'
}

test_signals_reach_the_program() {
	mkfifo ready
	rawpmu stat sh -c 'trap "exit 7" TERM; : >ready; while sleep 0.1; do :; done' 2>out &
	: <ready
	kill -TERM $!
	wait $! || [ $? = 7 ]
	grep instructions out
}

test_a_process_is_counted_to_its_end() {
	mkfifo go
	sh -c 'read -r line <go; exec million' &
	rawpmu stat -x, -e instructions:u -p $! 2>out &
	sleep 0.5
	echo >go
	wait
	[ $(($(cut -d, -f1 out) / 1000000)) = 1 ]
}

test_an_interrupt_ends_a_count_of_cpus() {
	expect 0 'CPU 0' timeout --preserve-status -s INT 0.5 rawpmu stat -C 0
}

refused() {
	expect 125 "$1" rawpmu stat "${@:2}" touch ran
	[ ! -e ran ]
}

test_bad_input_is_refused_before_the_program_starts() {
	refused "unknown event 'cylces'" -e cylces
	refused 'modifier' -e cycles:x
	refused 'does not allow' -e rffffffffffffffff
	refused 'no CPU 999' -C 999
	refused "'0-' is not a list" -C 0-
	refused 'no process or thread 99999' -p 99999
	refused 'more events than counters' -e "{$(echo r{40..59} | tr ' ' ,)}"
	refused 'needs -a or -C' -A
	refused 'choose one of' -a -p 1
	refused "unknown option '--nonesuch'" --nonesuch
	expect 125 'nothing to count' rawpmu stat
	expect 127 "cannot run 'nonesuch'" rawpmu stat nonesuch
	expect 126 "cannot run '/etc/passwd'" rawpmu stat /etc/passwd
}

test_without_a_grant_every_command_gives_the_remedy() {
	expect 125 grant_self su nobody -c 'rawpmu stat touch ran'
	[ ! -e ran ]
	expect 125 grant_self su nobody -c 'rawpmu list'
	expect 1 'PROBLEM*grant_self' su nobody -c 'rawpmu doctor'
}

test_list_and_doctor() {
	expect 0 'general counters*instructions*page-faults' rawpmu list
	expect 0 'ok*counting' rawpmu doctor
}

test_force_shows_in_the_victims_report() {
	rawpmu stat -x, -e cycles sleep 2 2>out &
	sleep 1
	refused "process $! (rawpmu" -a
	expect 1 'PROBLEM*held by' rawpmu stat -a --force rawpmu doctor
	wait
	grep -Ex '[0-9]+,,cycles,[0-9]+,[0-9]{2}\.[0-9]{2},,' out
}

test_without_the_module() {
	rmmod rawpmu
	trap 'modprobe rawpmu' EXIT
	refused 'modprobe rawpmu'
	expect 1 'PROBLEM*modprobe rawpmu' rawpmu doctor
}

run_tests
