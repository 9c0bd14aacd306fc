#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Names, event files and group files, through `rawpmu list` and with no module.

group=$PWD/tests/unit/groups/FLOPS.txt
# shellcheck source=tests/selftests/tap.sh
. tests/selftests/tap.sh

export HOME=$scratch
zen2=AuthenticAMD-23-71-0
zen3=AuthenticAMD-25-1-1
icelake=GenuineIntel-6-6A-6
n1=0x00000000414fd0c1

# A function's trace would get into the output that is being checked.
printf '#!/bin/sh\nexec "%s" list --cpuid "$@"\n' "$RAWPMU" >on
chmod +x on
PATH=$scratch:$PATH

# The command exits at once, and leaves its memory to the kernel.
refused() {
	ASAN_OPTIONS=detect_leaks=0 expect 125 "$@"
}

# On CPU, each EVENT encodes as the TEXT after it.
encodes() {
	local cpu=$1 events=() wanted=()

	shift
	while [ $# -gt 0 ]; do
		events+=("$1")
		wanted+=("$1 config=$2")
		shift 2
	done
	diff <(printf '%s\n' "${wanted[@]}") <(on "$cpu" --encode "${events[@]}")
}

test_the_names_of_a_scaling_study_on_milan() {
	encodes $zen3 cycles 0x76 instructions 0xc0 branches 0xc2 \
		branch-misses 0xc3 cache-references 0xff60 cache-misses 0x964 \
		L1-dcache-load-misses 0xc860 L1-icache-load-misses 0x81 \
		ls_l1_d_tlb_miss.all 0xff45 l1_dtlb_misses 0xff45 \
		l2_dtlb_misses 0xf045 dTLB-load-misses 0xf045 \
		l1_data_cache_fills_all 0xff44 bp_l1_tlb_miss_l2_tlb_miss 0xff85 \
		iTLB-load-misses 0xff85 bp_l1_tlb_miss_l2_tlb_miss.if2m 0x285 \
		L2_ITLB_Misses 0x785 stalled-cycles-frontend 0xa9
	refused 'not supported*r0187*cycles config' \
		on $zen3 --encode stalled-cycles-backend cycles
}

test_terms_fill_and_replace_fields() {
	encodes $zen3 cpu/event=0x1c2,umask=3/ 0x1000003c2 \
		cpu/ls_l1_d_tlb_miss.all,umask=010,inv,cmask=2/ 0x2800a45 \
		cpu/r1c0/u 0x1c0 cpu/config=0x76,period=1000/ 0x76
	encodes $icelake \
		ocr.demand_rfo.l3_miss/offcore_rsp=0x10002/ \
		'0x1b7 config1=0x10002 counters=0xf' \
		OFFCORE_RESPONSE_1_OPTIONS:PMC1:MATCH0=0x81:MATCH1=0x1 \
		'0x1bb config1=0x10081 counters=0x2' \
		UOPS_ISSUED_ANY:THRESHOLD=0x10:INVERT 0x1080010e \
		INSTR_RETIRED_ANY:FIXC0 '0xc0 counters=0x100000000'
	encodes $n1 L2D_CACHE_REFILL 0x17 armv8_pmuv3/event=0x4001/ 0x4001 \
		L1D_CACHE_LD:PMC0 '0x40 counters=0x1'
}

test_a_model_and_its_stepping_choose_the_table() {
	encodes $zen2 RETIRED_SSE_AVX_FLOPS_ALL 0xf03 fp_ret_sse_avx_ops.all 0xff03
	encodes AuthenticAMD-25-11-1 fp_ret_sse_avx_ops.all 0x1f03
	on GenuineIntel-6-55-7 --encode ocr.demand_data_rd.any_response
	refused unknown on GenuineIntel-6-55-4 \
		--encode ocr.demand_data_rd.any_response
	encodes GenuineIntel-6-FE-0 cycles 0x3c
	refused "'zen3' names no CPU" on zen3
	expect 0 '0x1ae pmu=cpu_core*0xe pmu=cpu_atom' \
		on GenuineIntel-6-97-2 --encode uops_issued.any
}

test_a_preset_may_be_a_weighted_sum() {
	[ "$(on $icelake --encode PAPI_DP_OPS | cut -d' ' -f2- | xargs)" = \
		"config=0x1c7 config=0x4c7 weight=2 config=0x10c7 weight=4 config=0x40c7 weight=8" ]
	refused 'not supported' on $n1 --encode PAPI_DP_OPS
}

test_mistakes_are_named() {
	refused 'did you mean l1_dtlb_misses?' on $zen3 --encode l1_dtbl_misses
	refused 'mean ls_dispatch.ld_dispatch or' on $zen3 --encode ls_dispatch
	refused "'qqqqqq'; \`rawpmu" on $zen3 --encode qqqqqq
	refused '0x100 is too large for cmask' on $zen3 --encode cpu/cmask=256/
	refused "no term*'ldlat'" on $zen3 --encode cpu/event=1,ldlat=3/
	refused "'0xzz' is not*number" on $zen3 --encode cpu/event=0xzz/
	refused 'no PMU named amd_l3' on $zen3 --encode amd_l3/event=1/
	refused 'outside the cores' on $icelake --encode UNC_M_CAS_COUNT.RD
	refused '64 bits' on $zen3 --encode r10000000000000000
	refused 'on that counter' on $icelake --encode L1D_REPLACEMENT:PMC5
	refused 'did you mean FLOPS_DP' on $zen3 -g FLOPS-D
	refused 'did you mean TopdownL1' on $icelake -M TopdwnL1
	refused 'lacks the events of L3' on GenuineIntel-6-57-1 -g L3
	refused 'needs UNC_*nothing of' on $icelake -M memory_bandwidth_read
}

test_search_by_word_or_glob() {
	expect 0 'dTLB-load-misses*l2_itlb_misses*Groups*TLB' on $zen3 TLB
	[ "$(on $zen3 'L2_?tlb_m*s' | xargs)" = \
		"Vendor events l2_dtlb_misses l2_itlb_misses" ]
	expect 1 'nothing matches' on $zen3 qqqqqq
}

test_every_modelled_cpu_has_the_groups() {
	for cpu in $zen2 $zen3 AuthenticAMD-25-11-1 AuthenticAMD-26-2-1 $icelake \
		GenuineIntel-6-55-4 GenuineIntel-6-8F-8 $n1 0x00000000410fd490; do
		on "$cpu" -M FLOPS_DP,FLOPS_SP,BRANCH,CACHE,L2,L3,TLB,CLOCK,TOPDOWN \
			>out 2>errors
		[ ! -s errors ]
		grep -q 'Front end' out
	done
}

test_event_files_add_and_replace() {
	mkdir 'new [cpu]'
	cat >'new [cpu]/a.json' <<-EOF
		{"Header": {}, "Events": [
		 {"EventName": "NEW.THING", "EventCode": "0x2A,0x2B", "UMask": "0x01",
		  "UMaskExt": "0x02", "CounterMask": "10", "Invert": "1",
		  "MSRIndex": "0x1a6,0x1a7", "MSRValue": "0x10001",
		  "Counter": "0,1", "BriefDescription": "Counts gadgets."},
		 {"EventName": "l1d.replacement", "EventCode": 7},
		 {"EventName": "BOX_X", "EventCode": "1", "Unit": "CHA"}]}
	EOF
	cat >'new [cpu]/b.json' <<-EOF
		[{"MetricName": "Gadgets", "MetricExpr": "new.thing / duration_time",
		  "ScaleUnit": "1e-3k/s"},
		 {"MetricName": "Loop", "MetricExpr": "Loop + 1"}]
	EOF
	set -- $icelake --events 'new [cpu]'
	expect 0 'config=0x2000a80012a config1=0x10001 counters=0x3' \
		on "$@" --encode new.thing
	expect 0 'config=0x7' on "$@" --encode L1D.REPLACEMENT
	refused 'unknown event' on "$@" --encode box_x
	expect 0 'new.thing*Counts gadgets.' on "$@" gadgets
	expect 0 'Gadgets ?k/s? = new.thing / (1e-9 ? duration_time) ? 1e-3' \
		on "$@" -M gadgets
	refused 'needs Loop' on "$@" -M loop
}

test_an_event_file_may_point_to_standard_events() {
	mkdir -p arch/vendor/core
	echo '[{"ArchStdEvent": "shared"}]' >arch/vendor/core/a.json
	set -- 0x00000000410fdff0 --events arch/vendor/core --encode shared
	refused 'entry 1 *ArchStdEvent shared' on "$@"
	echo '[{"EventName": "SHARED", "EventCode": "0x8123"}]' >arch/common.json
	expect 0 'shared config=0x8123' on "$@"
}

test_a_bad_event_file_is_named() {
	printf '[\n{"EventName": "a",\n "EventCode" 1}]' >syntax.json
	echo '[{"EventName": "a", "EventCode": "0xZZ"}]' >number.json
	echo '{"a": 1}' >other.json
	refused 'syntax.json:3: not JSON' on $zen3 --events syntax.json
	refused "entry 1 (a): EventCode is '0xZZ'" on $zen3 --events number.json
	refused 'other.json defines no' on $zen3 --events other.json
	refused 'cannot read absent' on $zen3 --events absent
	refused 'larger than the limit' on $zen3 --events /dev/zero
}

test_untidy_group_files_read_like_clean_ones() {
	on $zen2 -g "$group" >clean
	for edit in 's/$/\r/' 's/ /\t/g' '1s/^/\xef\xbb\xbf/' 's/$/ \t/' \
		's/^/  /' '/^$/d' '/^PMC1/i# a remark' 's|PMC1/PMC0|PMC1 / PMC0|'; do
		sed "$edit" "$group" >FLOPS.txt
		on $zen2 -g FLOPS.txt 2>&1 | diff clean -
	done
}

# With EDIT, the group file is reported as PATTERN, and keeps its last metric.
survives() {
	sed "$1" "$group" >g.txt
	expect 0 "$2*Speed ?MFLOP/s? = " on $zen2 -g g.txt
}

test_one_defect_costs_one_metric() {
	survives 's|PMC1/PMC0|PMC1/PMC7|' "g.txt:14: *'PMC7' is not in the EVENTSET"
	survives 's|PMC1/PMC0|(PMC1/PMC0|' 'g.txt:14: *missing )'
	survives 's|PMC1/PMC0|1,5*PMC0|' "g.txt:14: *at ',5"
	survives 's|^Cycles per.*|PMC0|' 'g.txt:14: *a name, then a formula'
	survives 's|_INSTRUCTIONS|_INSTRUCTOINS|' \
		'g.txt:6: *did you mean retired_instructions*g.txt:14: '
	survives 's|PMC0|DFC0|' 'g.txt:14: *the DFC unit'
	survives 's|^PMC3.*|PMC0 cycles|' 'g.txt:14: *PMC0 is listed again at g.txt:9'
}

test_what_is_no_group_file_is_refused() {
	echo 'Dear reader' >letter.txt
	printf 'EVENTSET\nPMC0\n' >half.txt
	: >empty.txt
	refused "letter.txt:1: *'Dear reader'" on $zen2 -g letter.txt
	refused "half.txt:2: *COUNTER EVENT" on $zen2 -g half.txt
	refused 'no EVENTSET' on $zen2 -g empty.txt
	refused 'limit of 256 KiB' on $zen2 -g /dev/zero
}

test_groups_are_found_where_likwid_keeps_them() {
	mkdir -p .likwid/groups/zen2
	cp "$group" .likwid/groups/zen2/MINE.txt
	expect 0 'MINE: Arithmetic on Zen 2' on $zen2 -g MINE
	refused 'unknown group' on $zen3 -g MINE
	expect 0 'Events*{RETIRED_INSTRUCTIONS:PMC0,cycles:PMC1}' \
		on $zen2 -g RETIRED_INSTRUCTIONS:PMC0,cycles:PMC1
}

run_tests
