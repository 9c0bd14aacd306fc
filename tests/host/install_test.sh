#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# What `make install` leaves is enough to build and run the manual's example.
top=$PWD
# shellcheck source=tests/selftests/tap.sh
. "$top/tests/selftests/tap.sh"

MAKEFLAGS='' make -s -C "$top" O=build/plain PREFIX="$scratch/usr" install-user
export PKG_CONFIG_PATH=$scratch/usr/lib/pkgconfig LD_LIBRARY_PATH=$scratch/usr/lib

test_the_example_builds_as_c_and_as_cpp() {
	# shellcheck disable=SC2016 # the backticks are Markdown's
	sed -n '/^```c$/,/^```$/{/```/d;p}' "$top/Documentation/library.md" >example.c
	read -ra flags < <(pkg-config --cflags --libs rawpmu)
	cc -Wall -Wextra -Werror -o example example.c "${flags[@]}"
	cc -Wall -Wextra -Werror -fsyntax-only -x c++ example.c "${flags[@]}"
	./example 2>&1 | grep -E 'instructions|modprobe rawpmu|no permission'
}

test_the_library_exports_its_header_and_no_more() {
	diff <(nm -D --defined-only -j usr/lib/librawpmu.so | sed -n 's/@@.*//p' |
		grep -v '^RAWPMU' | sort) \
		<(cc -E -P usr/include/rawpmu.h | grep -oE '\brawpmu_\w+\(' |
			tr -d '(' | sort -u)
}

test_the_library_needs_only_libc_and_libnl() {
	[ "$(readelf -d usr/lib/librawpmu.so | grep NEEDED |
		grep -cvE 'libnl-|libc\.|ld-linux')" = 0 ]
}

run_tests
