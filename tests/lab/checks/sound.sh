#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A machine without faults, on two CPUs. The architecture's checks.sh sets the
# events and what a round of the loop holds.
# shellcheck disable=SC2154

check_counts() {
	is "instructions" $((round_instructions * rounds)) count "$instructions"
	is "branches" "$rounds" count "$branches"
	is "loads" "$rounds" count "$loads"
	is "stores" $((round_stores * rounds)) count "$stores"
	is "cycles" $((2 * round_steps * rounds)) count "$cycles"
	[ -z "$fp" ] || is "floating point" $((round_fp * rounds)) count "$fp"
	# shellcheck disable=SC2046 # a list of numbers
	holds "each encoding has its own rate" all_differ $(
		for event in "$instructions" $synthetic; do count "$event"; done
	)
	is "a direct read" $((round_instructions * rounds)) \
		probe direct "$rounds" "$instructions" "$direct_config"
}

check_sampling() {
	for event in "$instructions" "$branches"; do
		is "the overflow of $event comes on time" 0 \
			probe skid "$rounds" "$event" 100003
	done
	is "no overflow is lost" $((round_instructions * rounds / 100000)) \
		probe samples "$rounds" "$instructions" 100000
}

perf_count() {
	perf stat -x, -e instructions:u probe spin "$1" 2>&1 |
		awk -F, '/^[0-9]+,.*instructions/ { print $1 }'
}

perf_samples() {
	perf record -q -B -N --no-bpf-event -o /tmp/perf.data -c 100000 \
		-e instructions:u probe spin "$rounds" >/dev/null &&
		perf script -i /tmp/perf.data -F ip | wc -l
}

# Starting the probe takes some thousands of instructions.
check_perf() {
	near "perf stat" $((round_instructions * rounds)) 50000 \
		perf_count "$rounds"
	near "perf record" $((round_instructions * rounds / 100000)) 1 \
		perf_samples
}

check_cpus() {
	taskset -c 1 sh -c 'while :; do :; done' &
	is "a busy neighbour adds nothing" $((round_instructions * rounds)) \
		count "$instructions"
	kill $!
	taskset -c 0 sh -c 'while :; do :; done' &
	holds "a CPU goes off and on" replug_cpu 1
	is "it counts, and is not starved" $((round_instructions * rounds)) \
		env PMU_TYPE="$second_pmu" timeout 1 \
		taskset -c 1 probe count "$rounds" "$instructions"
	kill $!
}

check_tally() {
	before=$(probe tally 2)
	probe direct 1 "$instructions" "$direct_config" >/dev/null
	holds "accesses are tallied" test $(($(probe tally 2) - before)) -ge 4
	holds "so are writes" test "$(probe tally 1)" -gt 0
}

check_sound() {
	holds "Linux's driver accepts the PMU" logged "$driver"
	holds "it has no complaint" fails logged \
		'Firmware Bug|unchecked MSR|Broken (PMU|BIOS)|unsupported p6'
	check_counts
	check_sampling
	check_perf
	check_tally
	check_cpus
	check_architecture
	holds "suspend to RAM" suspend_to_ram
	check_resumed
	is "it counts after that" "$rounds" count "$branches"
}
