#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# What `rawpmu list` offers, the module counts.

# shellcheck source=tests/selftests/tap.sh
. "$(dirname "$0")/tap.sh"

rawpmu list >listing

# The names under each heading that matches PATTERN.
listed() {
	awk -v want="$1" '/^[^ ]/ { on = $0 ~ want } on && /^  / { print $1 }' listing
}

test_a_vendors_name_counts_what_the_generic_one_does() {
	name=$(listed Vendor | grep -xm1 -e inst_retired -e inst_retired.any_p \
		-e ex_ret_instr)
	rawpmu stat -x';' -e "{${name^^},cpu/$name/,PAPI_TOT_INS}:u,$name:PMC1" \
		million 2>out
	[ "$(cut -d';' -f1 out | xargs)" = '1000000 1000000 1000000 1000000' ]
}

# Linux too refuses some of Knights Landing's offcore events.
test_the_module_takes_every_listed_event() {
	listed 'events$|names$' | grep -v '^offcore_response' | xargs -n 100 |
		tr ' ' , >lists
	[ "$(wc -l <lists)" -gt 1 ]
	while read -r list; do
		rawpmu stat -x, -e "$list" true 2>>counts
	done <lists
	[ "$(grep -c 'not supported' counts)" = 0 ]
}

test_every_listed_group_is_counted() {
	for group in $(listed ^Groups); do
		rawpmu stat -g "$group" workload threads 1 20000000 2>>reports
	done
	[ "$(grep -c ' CPI' reports)" -ge 6 ]
	[ "$(grep -c -e 'not supported' -e 'cannot' reports)" = 0 ]
}

test_a_misspelt_name_stops_the_run() {
	expect 125 'did you mean instructions?' rawpmu stat -e instrctions touch ran
	[ ! -e ran ]
}

run_tests
