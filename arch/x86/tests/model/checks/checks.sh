#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The x86 part of the model's checks: see tests/lab/check.
# shellcheck disable=SC2034,SC2154

modprobe msr allow_writes=on

round_instructions=10 round_steps=12 round_stores=2
instructions=0xc0 direct_config=0 long_config=0 second_pmu=4
unknown_model='^(model[[:space:]]*: 250|cpu family[[:space:]]*: 31)$'

case $machine in
zen*)
	vendor=amd driver='Fam17h\+ core perfctr, AMD PMU driver'
	cycles=0x76 branches=0xc2 loads=0x129 stores=0x229 fp=0x0f03 round_fp=8
	synthetic='0xc3 0x1000000c3 0x1c3 0x10000c0 0x18000c0 0x10400c0'
	select=0xc0010202 counter=0xc0010203
	;;
*)
	vendor=intel driver='Events: .*Intel PMU driver'
	cycles=0x3c branches=0xc4 loads=0x81d0 stores=0x82d0 fp=0x10c7
	synthetic='0xc5 0x1c5 0x412e 0x10000c0 0x18000c0 0x10400c0' round_fp=2
	select=0x187 counter=0xc2 offcore=0x12a
	;;
esac
case $machine in
knl) loads=0x4004 stores=0x8004 fp='' offcore=0x1b7 ;;
skylake | icelake) offcore=0x1b7 ;;
lunarlake) fp='' ;;
esac
atom=/sys/bus/event_source/devices/cpu_atom/type
[ ! -e "$atom" ] || read -r second_pmu <"$atom"

faults() {
	[ "$(probe register "$@" 2>&1)" = "probe: fault" ]
}

# write_and_read WRITTEN_MSR VALUE READ_MSR
write_and_read() {
	probe register "$1" "$2" >/dev/null && probe register "$3"
}

# Out of 255, as perf reads it from PERF_METRICS.
retiring_share() {
	pmu=$(cd /sys/bus/event_source/devices && ls -d cpu cpu_core 2>/dev/null)
	perf stat -x, -e "{$pmu/slots/,$pmu/topdown-retiring/}" \
		probe spin "$rounds" 2>&1 | awk -F, '/slots/ { slots = $1 }
		/retiring/ && $1 { printf "%.0f\n", 255 * $1 / slots }'
}

driver_offers() {
	cat /sys/bus/event_source/devices/cpu*/"$1" >/dev/null 2>&1
}

check_intel() {
	if driver_offers format/offcore_rsp; then
		holds "the offcore register sets the rate" all_differ \
			"$(count "$offcore" 0x10001)" \
			"$(count "$offcore" 0x10002)"
	fi
	holds "a reserved offcore bit faults" faults 0x1a6 $((1 << 50))
	holds "a counter too wide faults" faults 0x4c2 $((1 << 48))
	holds "an absent counter faults" faults 0x18e
	holds "an absent enable bit faults" faults 0x38f $((1 << 12))
	holds "AMD's registers fault" faults 0xc0010200
	is "a full-width write" $((1 << 39)) \
		write_and_read 0x4c2 $((1 << 39)) "$counter"
	holds "a legacy write extends its sign" test \
		"$(write_and_read "$counter" $((1 << 31)) 0x4c2)" -gt $((1 << 39))
	if driver_offers events/slots; then
		is "top-down metrics" 102 retiring_share
	fi
	case $machine in alderlake | lunarlake)
		holds "a big core has more counters" probe register 0x30c
		CPU=1 holds "than a small one" faults 0x30c
		;;
	esac
}

check_amd() {
	is "the legacy registers are aliases" 12345 \
		write_and_read 0xc0010005 12345 "$counter"
	holds "an absent counter faults" faults 0xc001020c
	holds "Intel's registers fault" faults 0x38f
	case $machine in
	zen[23]) holds "there is no global control" faults 0xc0000301 ;;
	*) holds "an absent enable bit faults" faults 0xc0000301 64 ;;
	esac
	# Unless all may use rdpmc, Linux wipes the odd counter as a leftover.
	echo 2 >/sys/bus/event_source/devices/cpu/rdpmc
	is "a merged pair overflows" $((round_fp * rounds / 300000)) \
		probe samples "$rounds" "$fp" 300000
	holds "RDPRU reads APERF" between \
		"$(probe register 0xe8)" "$(probe register 1)" \
		"$(probe register 0xe8)"
}

check_architecture() {
	holds "the NMI watchdog is on" grep -x 1 /proc/sys/kernel/nmi_watchdog
	holds "APERF and MPERF are listed" grep -w aperfmperf /proc/cpuinfo
	holds "a reserved select bit faults" faults "$select" $((1 << 62))
	"check_$vendor"
	probe register "$select" 0x1234 >/dev/null
}

check_resumed() {
	is "it reset the PMU" 0 probe register "$select"
}

# Linux clears no counter at boot, but may probe or use one.
check_near_wrap() {
	holds "a counter starts near its wrap" test \
		$(($(probe register "$counter") >> 16 & 0xffffff)) = $((0xffffff))
	is "counting is unharmed" "$rounds" count "$branches"
}

check_firmware_counter() {
	holds "Linux sees firmware at work" logged 'BIOS has corrupted hw-PMU'
	holds "the counter is enabled" \
		test $(($(probe register "$select") >> 22 & 1)) = 1
}

check_idle_loss() {
	is "a select keeps its value" 4660 \
		write_and_read "$select" 0x1234 "$select"
	sleep 0.1
	is "until the CPU halts" 0 probe register "$select"
}

check_no_full_width() {
	holds "Linux finds no full width" fails logged 'full-width counters'
	holds "the alias faults" faults 0x4c1
	is "counting is unharmed" "$rounds" count "$branches"
}
