# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# For tests in shell. Each test is a function that fails at its first error.

number=0
failures=0
scratch=$(mktemp -d)
chmod 777 "$scratch"
cd "$scratch" || exit
trap 'rm -rf "$scratch"' EXIT

# Run every function whose name begins with test_.
run_tests() {
	local name status

	for name in $(compgen -A function test_); do
		number=$((number + 1))
		(
			set -ex
			"$name"
		) >"$scratch/.log" 2>&1
		status=$?
		if [ $status = 0 ]; then
			echo "ok $number ${name#test_}"
		else
			tail -n 25 "$scratch/.log" | sed 's/^/# /'
			echo "not ok $number ${name#test_}"
			failures=$((failures + 1))
		fi
	done
	echo "1..$number"
	[ $failures = 0 ]
}

# The first value that TOOL stat -x, ARGUMENT... reports.
value_from() {
	local report

	report=$("$1" stat -x, "${@:2}" 2>&1 >/dev/null)
	echo "${report%%,*}"
}

# COMMAND exits with STATUS, and says PATTERN.
expect() {
	local status=0 said

	said=$("${@:3}" 2>&1) || status=$?
	[ $status = "$1" ] && [[ $said == *$2* ]]
}
