#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A function for each fault, with its default value, on one CPU. Those that
# differ by architecture are in its checks.sh.
# shellcheck disable=SC2154

# In cycles. The period is long enough for the page faults to be over.
lateness() {
	probe skid "$rounds" "$cycles" 3000000
}

check_skid() {
	is "the interrupt is 20 steps late" 40 lateness
}

check_late_nmi() {
	is "the interrupt is 10,000 steps late" 20000 lateness
}

# The loop touches 128 pages, and a few ticks interrupt it.
check_overcount() {
	near "page faults add instructions" \
		$((round_instructions * rounds + 200)) 100 count "$instructions"
	is "but no branches" "$rounds" count "$branches"
}

check_fast() {
	holds "a synthetic event runs fast" \
		test "$(probe count 100 "${synthetic%% *}" "$long_config")" \
		-gt $((100 << 16))
	is "a counted one does not" "$rounds" count "$branches"
}

check_only_events() {
	is "a listed event counts" "$rounds" count "$branches"
	is "another does not" 0 count "$instructions"
}

check_overwrite() {
	holds "the count is spoilt" test "$(count "$branches")" -ne "$rounds"
	is "only once" "$rounds" count "$branches"
}

check_no_pmu() {
	holds "Linux finds no PMU" fails count "$instructions"
}

check_ignore_writes() {
	holds "nothing counts" test "$(count "$branches" 2>&1)" != "$rounds"
}

check_unknown_model() {
	holds "the model is new" grep -E "$unknown_model" /proc/cpuinfo
	is "architectural events count" $((round_instructions * rounds)) \
		count "$instructions"
}
