#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Perf, in the same guest, as the judge. Needs the lab's --peers.
# shellcheck source=tests/selftests/tap.sh
. "${0%/*}/tap.sh"

test_user_mode_counts_equal_perfs() {
	# On a hybrid, perf prints a line for each type of core, the big first.
	taskset -pc 0 $BASHPID
	for event in instructions:u cycles:u; do
		[ "$(value_from rawpmu -e $event million)" = \
			"$(value_from perf -e $event million)" ]
	done
}

# On each type of core. A synthetic count may keep a fraction from before.
test_raw_encodings_equal_perfs_on_every_pmu() {
	rawpmu list | sed -En 's/^ *([a-z0-9_]+): [1-9][0-9]* general.*CPUs ([0-9]+).*/\1 \2/p' >pmus
	[ -s pmus ]
	while read -r pmu cpu; do
		taskset -pc "$cpu" $BASHPID
		for code in 0x40 0xc4; do
			ours=$(value_from rawpmu -e "$pmu/event=$code/u" million)
			event=r${code#0x}:u
			[ ! -d "/sys/bus/event_source/devices/$pmu" ] ||
				event=$pmu/event=$code/u
			theirs=$(value_from perf -e "$event" million)
			[ "$ours" -gt 0 ]
			[ $(((ours - theirs) ** 2)) -le 16 ]
		done
	done <pmus
}

test_software_events_are_close_to_perfs() {
	# One process: copy-on-write faults would depend on who runs when.
	set -- dd if=/dev/zero of=/dev/null bs=1900k count=1 status=none
	ours=$(value_from rawpmu -e page-faults "$@")
	theirs=$(value_from perf -e page-faults "$@")
	[ $((ours * 100 / theirs)) -ge 95 ]
	[ $((ours * 100 / theirs)) -le 105 ]
}

test_perf_inside_rawpmu_reports_no_count() {
	rawpmu stat -x, -e instructions:u \
		perf stat -x, -e instructions:u million 2>out || true
	grep -E '<not counted>|busy' out
}

test_rawpmu_inside_perf_is_refused() {
	expect 125 'perf_event is using' perf stat -e cycles rawpmu stat true
}

run_tests
