#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What the checks share. They run in the guest, with the probe on the PATH.

rounds=1000000

# holds NAME COMMAND...
holds() {
	name=$1
	shift
	if output=$("$@" 2>&1); then
		echo "ok $name"
	else
		printf '%s\n' "failed: $*" "$output" | sed 's/^/# /'
		echo "not ok $name"
	fi
}

# is NAME EXPECTED COMMAND...
is() {
	name=$1 expected=$2
	shift 2
	holds "$name" test "$("$@" 2>&1)" = "$expected"
}

between() {
	[ "$1" -le "$2" ] && [ "$2" -le "$3" ]
}

# near NAME EXPECTED TOLERANCE COMMAND...
near() {
	name=$1 low=$(($2 - $3)) high=$(($2 + $3))
	shift 3
	holds "$name" between "$low" "$("$@" 2>&1)" "$high"
}

fails() {
	! "$@"
}

logged() {
	dmesg | grep -E "$1"
}

count() {
	probe count "$rounds" "$@"
}

all_differ() {
	[ "$(printf '%s\n' "$@" | grep -x '[1-9][0-9]*' | sort -u | wc -l)" = $# ]
}

suspend_to_ram() {
	echo deep >/sys/power/mem_sleep &&
		echo +3 >/sys/class/rtc/rtc0/wakealarm &&
		echo mem >/sys/power/state
}

replug_cpu() {
	echo 0 >"/sys/devices/system/cpu/cpu$1/online" &&
		echo 1 >"/sys/devices/system/cpu/cpu$1/online"
}
