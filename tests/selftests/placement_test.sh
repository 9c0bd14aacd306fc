#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# --pin, and rows for cores and sockets. It needs two CPUs or more.
# shellcheck source=tests/selftests/tap.sh
. "${0%/*}/tap.sh"

allowed() {
	"$@" awk '/^Cpus_allowed_list/ { print $2 }' /proc/self/status 2>out
}

test_affinity_is_left_alone_unless_pinned() {
	[ "$(allowed rawpmu stat)" = "$(allowed env)" ]
	[ "$(allowed taskset -c 1 rawpmu stat)" = 1 ]
	[ "$(allowed rawpmu stat --pin 1)" = 1 ]
	[ "$(allowed taskset -c 1 rawpmu stat --pin N:0)" = 1 ]
	expect 125 'outside this process' taskset -c 1 rawpmu stat --pin 0 true
}

test_openmp_threads_get_one_cpu_each_in_order() {
	[ "$(rawpmu stat --pin 1,0 openmp 2>out)" = '1 0' ]
	[ "$(GOMP_CPU_AFFINITY=0 OMP_NUM_THREADS=1 \
		rawpmu stat --pin 1,0 openmp 2>out)" = 1 ]
	rawpmu sweep --param n=1,2 --pin 'E:N:{n}' openmp >out
	[ "$(head -n 2 out | tr '\n' /)" = '0/0 1/' ]
}

test_cores_and_sockets_add_up_their_cpus() {
	rawpmu stat -C 0,1 --per-core -e instructions:u -o cores.json \
		--pin 1 workload children 1 20000000
	rawpmu report -x, cores.json >out
	grep -E '^S[0-9]+-D[0-9]+-C[0-9]+,[12],4[0-9]{7},,instructions:u,' out
	rawpmu report -x, --per cpu cores.json >cpus
	rawpmu report -x, --per total cores.json >total
	[ "$(awk -F, '{ sum += $2 } END { print sum }' cpus)" = \
		"$(cut -d, -f1 total)" ]
	rawpmu stat -x, -C 0,1 --per-socket -e cycles true 2>out
	grep -Ex 'S[0-9]+,[12],[0-9]+,,cycles,[0-9]+,100.00,,' out
}

run_tests
