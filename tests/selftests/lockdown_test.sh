#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Lockdown lasts until the next boot, so this comes last, and in the lab only.
# shellcheck source=tests/selftests/tap.sh
. "${0%/*}/tap.sh"

mount -t securityfs securityfs /sys/kernel/security
echo integrity >/sys/kernel/security/lockdown

test_1_a_loaded_module_keeps_working() {
	[ "$(value_from rawpmu -e instructions:u million)" = 1000000 ]
}

test_2_doctor_names_signing() {
	rmmod rawpmu
	expect 1 rawpmu modprobe rawpmu
	expect 1 'PROBLEM*not signed' rawpmu doctor
}

run_tests
