#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Perf, in the same guest, as the judge. Needs the lab's --peers.
# shellcheck source=tests/selftests/tap.sh
. "${0%/*}/tap.sh"

test_user_mode_counts_equal_perfs() {
	for event in instructions:u cycles:u; do
		[ "$(value_from rawpmu -e $event million)" = \
			"$(value_from perf -e $event million)" ]
	done
}

test_software_events_are_close_to_perfs() {
	set -- workload children 10 100000
	ours=$(value_from rawpmu -e page-faults "$@")
	theirs=$(value_from perf -e page-faults "$@")
	[ $((ours * 100 / theirs)) -ge 95 ] && [ $((ours * 100 / theirs)) -le 105 ]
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
