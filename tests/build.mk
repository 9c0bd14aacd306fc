# SPDX-License-Identifier: GPL-2.0

.PHONY: demo test test-full test-host test-hardware bench lint format tidy regenerate \
	lint-packages unit-programs install-tests

KERNEL_TOOLS ?= $(shell python3 tests/lab/kernel.py)

demo:
	@tests/install-packages lab
	@echo "Booting the lab. The first run also fetches and builds it."
	@tests/lab/run --peers -- demo

test test-full test-host:
	@tests/install-packages lab unit
	@$(MAKE) -s -j$$(nproc) O=build/host WERROR=1 \
		CFLAGS='-O1 -g $(SANITIZE)' user unit-programs
	@tests/run $(if $(filter test-%,$@),--$(@:test-%=%)) $(ONLY)

# The same tests on this machine's own PMU, still safely inside a guest.
test-hardware:
	@tests/install-packages lab
	@mkdir -p $(O)
	tests/lab/run --machine host --cpus 2 --peers -- hardware-report \
		>$(O)/hardware-report.txt
	@echo "Please send in $(O)/hardware-report.txt."

bench:
	@tests/install-packages lab
	@tests/bench/run $(MACHINES)

# A recipe is expanded before it runs, and KERNEL_TOOLS needs these.
lint-packages:
	@tests/install-packages lab unit lint

lint: lint-packages
	tests/lint/run $(KERNEL_TOOLS)
	tests/lint/types

format: lint-packages
	tests/lint/run $(KERNEL_TOOLS) --fix

regenerate: lint-packages
	tests/lint/generate-netlink $(KERNEL_TOOLS) .

TIDY_STAMPS := $(patsubst %.c,$(O)/obj/%.tidy, \
	$(filter $(TIDY_UNDER)%.c,$(LIB_SOURCES) $(CLI_SOURCES)))

tidy: $(TIDY_STAMPS)

$(O)/obj/%.tidy: %.c $(O)/obj/%.o .clang-tidy
	clang-tidy --quiet $< -- $(COMMON_FLAGS) $(PRIVATE_FLAGS) -Iuser/cli \
		$(if $(CROSS_COMPILE),--target=$(CROSS_COMPILE:-=))
	@touch $@

# Unit tests run on the host. Each takes what it needs from an archive of all
# of our code, so it may also stand in for a file by defining its functions.
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
UNIT_SOURCES := $(wildcard tests/unit/*.c arch/$(KERNEL_ARCH)/tests/unit/*.c)
UNIT_OBJECTS := $(call objects,$(UNIT_SOURCES))

unit-programs: $(UNIT_OBJECTS:.o=)

$(UNIT_OBJECTS): OWN_FLAGS = $(PRIVATE_FLAGS) -Iuser/cli -Itests/unit

$(O)/obj/all.a: $(LIB_OBJECTS) $(filter-out %/main.o,$(CLI_OBJECTS))
	rm -f $@
	$(AR) qcs $@ $^

$(UNIT_OBJECTS:.o=): %: %.o $(O)/obj/all.a
	$(LINK) $^ $(NETLINK_LIBS) $(CLI_LIBS) -lcmocka

# The rest run in a guest, or on a machine that has the module loaded.
GUEST_SOURCES := $(wildcard tests/selftests/*_test.c tests/bench/*.c \
	arch/$(KERNEL_ARCH)/tests/*_test.c) tests/selftests/workload.c
SUPPORT_OBJECTS := $(call objects,tests/selftests/support.c \
	tests/selftests/client.c arch/$(KERNEL_ARCH)/tests/known.S)
GUEST_OBJECTS := $(call objects,$(GUEST_SOURCES))
GUEST_SCRIPTS := $(wildcard tests/selftests/*.sh arch/$(KERNEL_ARCH)/tests/*.sh) \
	tests/selftests/selftests tests/selftests/demo \
	tests/selftests/hardware-report
EXACT := $(O)/obj/million

$(GUEST_OBJECTS) $(SUPPORT_OBJECTS): OWN_FLAGS = -Ikmod -Itests/selftests \
	-Iarch/$(KERNEL_ARCH)/tests -Wno-sign-compare -Wno-shadow \
	-Wno-missing-prototypes \
	-isystem $(KERNEL_TOOLS)/tools/testing/selftests

$(GUEST_OBJECTS:.o=): %: %.o $(SUPPORT_OBJECTS) $(O)/lib/librawpmu.so
	$(LINK) $< $(SUPPORT_OBJECTS) -L$(O)/lib -lrawpmu -pthread \
		-Wl,-z,now,--as-needed -lm

$(EXACT): $(call objects,arch/$(KERNEL_ARCH)/tests/known.S)
	$(LINK) -static -nostdlib -Wl,-e,million_instructions $<

$(O)/obj/openmp: tests/selftests/openmp.c
	@mkdir -p $(@D)
	$(LINK) -D_GNU_SOURCE -fopenmp $<

install-tests: $(GUEST_OBJECTS:.o=) $(EXACT) $(O)/obj/openmp
	install -D -t $(DESTDIR)$(LIBEXECDIR)/rawpmu $^ $(GUEST_SCRIPTS)

-include $(patsubst %.o,%.d,$(UNIT_OBJECTS) $(GUEST_OBJECTS) $(SUPPORT_OBJECTS))
