#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Repeats, delays, output files, saved results and sweeps, with real counts.
# shellcheck disable=SC2016 # the inner shells expand these
# shellcheck source=tests/selftests/tap.sh
. "${0%/*}/tap.sh"

# The value of NAME in a saved FILE.
saved() {
	rawpmu report --format csv "$2" | awk -F, -v n="$1" '$3 == n { print $4 }'
}

# COMMAND refuses with PATTERN, and before the program starts.
refused() {
	expect 125 "$1" rawpmu "${@:2}" touch 'ran{n}'
	[ -z "$(compgen -G 'ran*')" ]
}

test_repeats_give_the_mean_and_perfs_variance() {
	rawpmu stat -x, -r 3 -e instructions:u million 2>out
	grep -Ex '1000000,,instructions:u,0.00%,[0-9]+,100.00,,' out
	echo 1 >turn
	rawpmu stat -x, -r 3 -e instructions:u sh -c 'read -r n <turn
		echo $((n + 1)) >turn; exec workload children 1 ${n}0000000' 2>out
	grep -Ex '40[0-9]{6},,instructions:u,28\.[0-9]{2}%,.*' out
}

test_a_failed_repeat_is_named() {
	expect 3 '1 of 3 runs*exit status 3' rawpmu stat -r 3 \
		sh -c '[ -e again ] || { : >again; exit 3; }'
}

test_an_interrupt_ends_the_repeats() {
	expect 143 'mean of 2 runs*Incomplete' rawpmu stat -r 9 \
		sh -c 'echo >>lines; [ "$(wc -l <lines)" != 3 ] || kill $PPID'
	[ "$(wc -l <lines)" = 3 ]
}

test_json_lines_have_perfs_keys() {
	rawpmu stat -j -e instructions:u million 2>out
	grep -F '{ "counter-value": "1000000.000000", "unit": "", "event": "instructions:u", "event-runtime": ' out
}

test_a_delay_leaves_out_the_start() {
	rawpmu stat -x, -D 500 -e instructions:u \
		sh -c 'workload children 1 5000000; sleep 1; exec million' 2>out
	[ $(($(cut -d, -f1 out) / 100000)) = 10 ]
	rawpmu stat -x, -D 5000 -e instructions:u million 2>out
	grep '^<not counted>' out
}

test_a_timeout_ends_the_program_or_the_wait() {
	expect 0 ' 0.[12][09]???? seconds elapsed*stopped by --timeout' \
		rawpmu stat --timeout 200 sleep 100
	expect 0 'mean of 2 runs* 0.[01][09]???? seconds' rawpmu stat -a -r 2 --timeout 100
	expect 4 'seconds' rawpmu stat --timeout 9000 sh -c 'exit 4'
}

test_details_add_cache_events() {
	expect 0 'cycles*L1-dcache-loads*LLC-load-misses' rawpmu stat -d true
	expect 0 'iTLB-loads*L1-dcache-prefetches' rawpmu stat -e cs -ddd true
}

test_each_thread_has_a_row() {
	workload threads 2 900000000 &
	sleep 0.05
	rawpmu stat -x, --per-thread -p $! -e instructions:u --timeout 40 2>out
	kill $!
	grep -x "workload-$!,0,,instructions:u,0,100.00,," out
	[ "$(grep -Ec '^workload-[0-9]+,[0-9]{7,},' out)" = 2 ]
}

# More than any PMU has counters for. Those that count something come last.
crowd=$(echo r{40..51} | tr ' ' ,),instructions:u,instructions:k

test_events_take_turns_and_say_so() {
	set -- -e "$crowd" workload children 1 100000000
	rawpmu stat -o turns.json "$@"
	value=$(saved instructions:u turns.json)
	((value > 196000000 && value < 204000000))
	expect 0 'r40*scaled: *% of the time, error*Scaled:' rawpmu report turns.json
	rawpmu report -x, turns.json | grep -E ',r40,[0-9]+,[0-9]{2}\.[0-9]{2},'
	expect 0 '<not counted>' rawpmu stat -e "$crowd" true
	refused 'more events than counters' stat --exact -e "$crowd"
}

test_passes_are_exact_and_follow_the_plan() {
	rawpmu stat --passes -r 2 -e "$crowd" -o passes.json million
	[ "$(saved instructions:u passes.json)" = 1000000 ]
	[ "$(rawpmu report -x, passes.json | grep -c '^[0-9].*,100.00,')" = 14 ]
	rawpmu stat --plan --format csv -e "cs,$crowd" -o plan.json touch ran >plan
	[ ! -e ran ]
	[ ! -e plan.json ]
	grep -x 'all,cs,,software,,' plan
	grep -Ex '1,r40,[^,]+,general [0-9],0x40,' plan
	sets=$(tail -n 1 plan | cut -d, -f1)
	[ "$sets" -gt 1 ]
	[ "$(rawpmu stat --passes -e "$crowd" echo pass 2>out | wc -l)" = "$sets" ]
	[ "$(rawpmu stat --passes -e cycles echo pass 2>out)" = pass ]
}

test_a_saved_result_reports_like_the_run() {
	[ "$(rawpmu stat -e instructions:u -o exact.json million 2>&1)" = '' ]
	[ "$(saved instructions:u exact.json)" = 1000000 ]
	expect 0 '1,000,000*by root*Linux' rawpmu report exact.json
	grep -E '"cpuid": ".+"' exact.json
	rawpmu stat -e instructions:u -o more.json workload children 1 900000
	expect 1 FAILS rawpmu diff --threshold +5 exact.json more.json
}

test_metrics_are_saved_with_their_formulas() {
	printf '%s\n' 'SHORT test' '' EVENTSET 'PMC0 INSTRUCTIONS' '' METRICS \
		'Thousands PMC0/1000' 'Nothing PMC0/(PMC0-PMC0)' >group.txt
	rawpmu stat -e cs -g ./group.txt -o metrics.json million
	[ "$(saved Thousands metrics.json)" = 1000 ]
	expect 0 'n/a*Nothing' rawpmu report metrics.json
	expect 0 '[0-9].[0-9]*[iI][pP][cC]' rawpmu stat -M IPC million
}

test_an_earlier_file_outlives_a_failed_run() {
	mkdir keep
	echo earlier >keep/r.json
	chmod 600 keep/r.json
	expect 127 'cannot run' rawpmu stat -o keep/r.json nonesuch
	expect 137 '' rawpmu stat -o keep/r.json sh -c 'kill -KILL $PPID'
	[ "$(ls -A keep)" = r.json ]
	[ "$(cat keep/r.json)" = earlier ]
	expect 1 'kept as*r.json.old' rawpmu stat -o keep/r.json false
	[ "$(cat keep/r.json.old)" = earlier ]
	[ "$(stat -c %a keep/r.json)" = 600 ]
	expect 0 'exit status 1' rawpmu report keep/r.json
}

test_a_full_disk_loses_neither_file_nor_counts() {
	mkdir small
	mount -t tmpfs -o size=4k tmpfs small
	trap 'umount small' EXIT
	echo earlier >small/r.json
	expect 125 'No space*instructions' rawpmu stat -o small/r.json true
	[ "$(cat small/r.json)" = earlier ]
}

test_output_to_streams_and_appending() {
	rawpmu stat -x, -e cs -o /dev/stdout echo own >both
	[ "$(head -n 1 both)" = own ]
	rawpmu stat -x, -e cs -o both --append true
	[ "$(grep -c ',cs,' both)" = 2 ]
	[ "$(rawpmu stat -o log --append ls /proc/self/fd)" = "$(ls /proc/self/fd)" ]
}

test_bad_options_are_refused_before_the_program_starts() {
	refused 'cannot write missing/r.json' stat -o missing/r.json
	refused 'Is a directory' stat -o /tmp
	refused '-r takes a whole number' stat -r 0
	refused "not '1s'" stat --timeout 1s
	refused "not '-1'" stat -D -1
	refused 'one of -x, -j' stat -j -x,
	refused 'needs -p or -t' stat --per-thread
	refused 'needs -a or -C' stat --per-socket
	refused 'no CPU 999' stat --pin 999
	refused NONESUCH stat -g NONESUCH
	refused nonesuch.json stat --events nonesuch.json
	refused 'needs 1 to 8 parameters' sweep
	refused '{m} appears neither' sweep --param n=1 --param m=1
	refused 'empty value' sweep --param n=1,,2
	refused 'at most 4096 steps' sweep --param n=1..99999999999
	refused "--pin 'E:N:999'" sweep --param n=1,999 --pin 'E:N:{n}'
	refused 'cannot run gnuplot' sweep --param n=1 --plot p.svg
}

test_a_sweep_has_a_row_for_each_value() {
	rawpmu sweep --param n=1,2,8 -e instructions:u -o sweep.json \
		--plot sweep.gp -- workload children '{n}' 5000000 >out
	grep -E '^ *8 +80,[0-9]{3},[0-9]{3} ' out
	grep -E '^ *ratio 8/1 +7\.[89]' out
	grep 'No event' out
	grep -E '^8 80[0-9]{6} ' sweep.gp
	[ ! -e sweep.json.partial ]
	rawpmu report sweep.json | grep -v ^Measured | diff -B - out
}

test_a_sweep_names_the_event_that_stops_scaling() {
	rawpmu sweep --param n=1..3 -e instructions:u \
		workload children '{n}' '{n}000000' >out
	grep -E 'instructions:u +n=2 +2\.[0-9]{2}' out
}

test_parameters_combine_and_other_braces_stay() {
	rawpmu sweep --param a=1,2 --param 'b=x y,{a}' -e cs -o all.csv \
		echo '<{a}{b}{c}>' >out
	[ "$(grep '^<' out | tr -d '\n')" = '<1x y{c}><2x y{c}><1{a}{c}><2{a}{c}>' ]
	[ "$(grep -c '^ratio 2/1' all.csv)" = 2 ]
}

test_a_sweep_that_ends_early_keeps_its_rows() {
	set -- rawpmu sweep --param n=1..5 -e cs
	expect 143 'ratio 2/1*Incomplete' "$@" -o term.json \
		sh -c '[ {n} != 3 ] || kill $PPID'
	expect 0 'ratio 2/1*Incomplete' rawpmu report term.json
	expect 137 '' "$@" -o kill.json sh -c '[ {n} != 4 ] || kill -KILL $PPID'
	expect 0 'ratio 3/1*Incomplete' rawpmu report kill.json.partial
	expect 9 'exit status 9*ratio 4/1' "$@" sh -c '[ {n} != 5 ] || exit 9'
	ln -s /bin/true job1
	expect 127 "cannot run './job2'*Incomplete" "$@" './job{n}'
}

run_tests
