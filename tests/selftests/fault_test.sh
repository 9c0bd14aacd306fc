#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# A PMU that misbehaves. $FAULTS lists the lab's faults that are on.
# shellcheck source=tests/selftests/tap.sh
. "${0%/*}/tap.sh"

counts_exactly() {
	[ "$(value_from rawpmu -e "instructions:u$1" million)" = 1000000 ]
}

refuses_clearly() {
	expect 125 "$1" rawpmu stat touch ran
	[ ! -e ran ]
	expect 1 "PROBLEM*$1" rawpmu doctor
	expect 0 'msec' rawpmu stat -e task-clock true
}

fault_no-pmu() {
	refuses_clearly 'turn on its virtual PMU'
}

fault_ignore-writes() {
	refuses_clearly 'ignores writes'
}

fault_unknown-model() {
	counts_exactly ,cycles,branches,branch-misses
}

fault_no-full-width() {
	counts_exactly ,branches
}

fault_near-wrap() {
	counts_exactly ,cycles
}

# Firmware has counter 1, so one event fewer fits, and it keeps that counter.
fault_firmware-counter() {
	general=$(rawpmu list | grep -om1 '[0-9]* general')
	general=${general% *}
	before=$(cat /sys/module/rawpmu_inspect/parameters/controls)
	counts_exactly "$(printf ',r%x:u' $(seq 64 $((61 + general))))"
	expect 125 'counter 1 of*firmware' rawpmu stat --exact \
		-e "$(printf 'r%x:u,' $(seq 64 $((63 + general))))cs" true
	[ "$(cat /sys/module/rawpmu_inspect/parameters/controls)" = "$before" ]
}

fault_overwrite() {
	expect 0 '<not counted>*disturbed' \
		rawpmu stat -e branches:u workload threads 1 3000000
}

fault_idle-loss() {
	set -- sh -c 'million; sleep 0.3; million; sleep 0.3; million'
	for target in -i -a; do
		rawpmu stat -x, ${target#-i} -e instructions:u "$@" 2>out
		grep -Ex '3[0-9]{6},,instructions:u,[0-9]+,100.00,,' out
	done
}

# Ten times the work must give ten times the count, however often it wraps.
fault_fast() {
	short=$(value_from rawpmu -e r40:u workload threads 1 30000000)
	long=$(value_from rawpmu -e r40:u workload threads 1 300000000)
	width=$(rawpmu list | grep -om1 '[0-9]* bits')
	[ "$long" -gt $((1 << ${width% *})) ]
	[ $(((long * 10 + short / 2) / short)) = 100 ]
}

for fault in $FAULTS; do
	eval "test_${fault//-/_}() { fault_$fault; }"
done
run_tests
