#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# A scaling study as it is typed for perf on Zen 3: ten events, six counters.
# shellcheck source=tests/selftests/tap.sh
. "${0%/*}/tap.sh"

generic=cache-references,cache-misses,cycles,instructions,branches,branch-misses
generic+=,faults,page-faults,L1-dcache-load-misses,L1-icache-load-misses
generic+=,dTLB-load-misses,iTLB-load-misses
vendor=stalled-cycles-backend,stalled-cycles-frontend,ls_l1_d_tlb_miss.all
vendor+=,l1_dtlb_misses,l1_data_cache_fills_all,bp_l1_tlb_miss_l2_tlb_miss.if2m
vendor+=,bp_l1_tlb_miss_l2_tlb_miss,l2_dtlb_misses,l2_itlb_misses

# Field NUMBER of the row for KEY in the sweep's CSV.
field() {
	rawpmu report --format csv sweep.json | grep "^$1," | cut -d, -f"$2"
}

test_one_sweep_gives_the_table_and_its_ratios() {
	rawpmu sweep --param n=8,120 -e "$generic" -o sweep.json \
		workload children '{n}' 5000000 >out
	[ "$(field n 2-13)" = "$generic" ]
	field 120 2-13 | grep -Ex '([0-9]+,){11}[0-9]+'
	[ "$(field 120 8)" = "$(field 120 9)" ]
	field 'ratio 120/8' 5 | grep -E '^1[45]\.'
	grep -E '^ +instructions +scaled: [0-9.]+% of the time' out
}

test_the_vendors_names_run_over_120_children() {
	rawpmu stat -x, -e "$vendor" workload children 120 500000 2>out
	grep '^<not supported>,,stalled-cycles-backend,' out
	[ "$(grep -Ec '^[0-9]+,,' out)" = 8 ]
	# Two names for one encoding share a counter, and so agree.
	[ "$(grep -E ',(ls_l1_d_tlb_miss.all|l1_dtlb_misses),' out |
		cut -d, -f1,4,5 | uniq | wc -l)" = 1 ]
}

run_tests
