#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The arm64 part of the model's checks: see tests/lab/check.
# shellcheck disable=SC2034,SC2154

switch=/proc/sys/kernel/perf_user_access
[ ! -e "$switch" ] || echo 1 >"$switch"

round_instructions=6 round_steps=6 round_stores=1 round_fp=1
instructions=0x08 cycles=0x11 branches=0x21 loads=0x70 stores=0x71 fp=0x74
synthetic='0x03 0x04 0x10 0x17 0x40 0x140'
long_config=1 direct_config=2 second_pmu=4
driver='armv8_pmuv3.* PMU driver, 7 .*counters available'
unknown_model='CPU part.*0xfff'

# With CHAIN, or from PMUv3.5 on with one long counter.
check_long_counter() {
	is "a 64-bit count" $((round_instructions * rounds)) \
		count "$instructions" "$long_config"
}

check_architecture() {
	check_long_counter
	is "an event that PMCEID omits stays at zero" 0 count 0x1f
}

check_resumed() {
	holds "the core was powered down" logged 'PM: suspend entry \(deep\)'
}

# Linux zeroes the counters at boot, so this shows only that it can.
check_near_wrap() {
	is "counting is unharmed" "$rounds" count "$branches"
}

check_firmware_counter() {
	holds "Linux gets one counter and cycles" logged 'driver, 2 .*counters'
}

check_idle_loss() {
	before=$(cat /sys/devices/system/cpu/cpu0/cpuidle/state1/usage)
	sleep 0.1
	holds "Linux powers the core down" test \
		"$(cat /sys/devices/system/cpu/cpu0/cpuidle/state1/usage)" \
		-gt "$before"
	is "it counts after that" "$rounds" count "$branches"
}

check_no_full_width() {
	is "counting is unharmed" "$rounds" count "$branches"
}
