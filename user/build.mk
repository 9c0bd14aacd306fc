# SPDX-License-Identifier: LGPL-2.1-or-later

ifeq ($(origin CC),default)
CC := $(CROSS_COMPILE)gcc
endif
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

# SYSROOT is a tree with the target's libraries, for a cross build.
ifdef SYSROOT
PKG_CONFIG := PKG_CONFIG_SYSROOT_DIR=$(SYSROOT) \
	PKG_CONFIG_LIBDIR=$(SYSROOT)/usr/lib/$(CROSS_COMPILE:-=)/pkgconfig \
	$(PKG_CONFIG)
endif

# Asked once, and only by targets that compile.
lazy = $(eval $(1) := $$(shell $(PKG_CONFIG) $(2)))$($(1))
PACKAGE_FLAGS = $(call lazy,PACKAGE_FLAGS,--cflags libnl-genl-3.0 smartcols \
	json-c hwloc)
NETLINK_LIBS = $(call lazy,NETLINK_LIBS,--libs libnl-genl-3.0)
CLI_PACKAGES = $(call lazy,CLI_PACKAGES,--libs smartcols json-c)
CLI_LIBS = $(CLI_PACKAGES) -lm

WARNINGS := -Wall -Wextra -Wshadow -Wmissing-prototypes -Wformat=2 -Wvla \
	-Wno-unused-parameter -Wno-missing-field-initializers \
	$(if $(WERROR),-Werror)
COMMON_FLAGS = -std=gnu11 -D_GNU_SOURCE -Iuser/include \
	$(PACKAGE_FLAGS:-I%=-isystem %) $(if $(SYSROOT),--sysroot=$(SYSROOT))
PRIVATE_FLAGS := -Iuser/lib -Ikmod -I$(O)/generated -DRAWPMU_VERSION='"$(VERSION)"'
COMPILE = $(CC) $(COMMON_FLAGS) $(WARNINGS) $(OWN_FLAGS) -MMD -MP $(CPPFLAGS) \
	$(CFLAGS) -c -o $@ $<
LINK = $(CC) $(if $(SYSROOT),--sysroot=$(SYSROOT)) $(CFLAGS) $(LDFLAGS) -o $@

objects = $(patsubst %,$(O)/obj/%.o,$(basename $(1)))
LIB_SOURCES := $(wildcard user/lib/*.[cS] arch/$(KERNEL_ARCH)/user/*.[cS] \
	arch/$(KERNEL_ARCH)/common/*.c)
CLI_SOURCES := $(wildcard user/cli/*.c user/cli/*/*.c)
LIB_OBJECTS := $(call objects,$(LIB_SOURCES))
CLI_OBJECTS := $(call objects,$(CLI_SOURCES))
SONAME := librawpmu.so.0

.PHONY: user install-user
user: $(O)/bin/rawpmu $(O)/lib/librawpmu.so

$(LIB_OBJECTS): OWN_FLAGS = $(PRIVATE_FLAGS) -fPIC -fno-semantic-interposition \
	-fno-math-errno
$(CLI_OBJECTS): OWN_FLAGS = -Iuser/cli

$(O)/obj/%.o: %.c Makefile user/build.mk
	@mkdir -p $(@D)
	$(COMPILE)

$(O)/obj/%.o: %.S Makefile user/build.mk
	@mkdir -p $(@D)
	$(COMPILE)

# Every architecture's data is compiled in, so that any host knows every CPU.
DATA_FILES := $(foreach folder,$(sort $(wildcard arch/*/data)) user/data, \
	$(sort $(wildcard $(addprefix $(folder)/, \
		cpus names formulas groups imported/cpus imported/*/*))))

$(O)/obj/user/lib/embed.o: $(O)/generated/data_files.h
$(O)/obj/user/lib/generic.o: $(O)/generated/arch_events.h

$(O)/generated/data_files.h: $(DATA_FILES) $(sort $(dir $(DATA_FILES)))
	@mkdir -p $(@D)
	@printf '%s\n' $(DATA_FILES) | \
		sed 's,.*/data/\(.*\),embed "\1"\, "&",' >$@

$(O)/generated/arch_events.h: $(wildcard arch/*/data/generic.h)
	@mkdir -p $(@D)
	cat $(sort $^) >$@

# Never unloaded: the kernel may hold a pointer to its restartable sequence.
$(O)/lib/$(SONAME): $(LIB_OBJECTS) user/lib/librawpmu.map
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,-soname,$(SONAME),-z,nodelete,-z,defs,-Bsymbolic \
		-Wl,--version-script=user/lib/librawpmu.map \
		$(LIB_OBJECTS) $(NETLINK_LIBS)

$(O)/lib/librawpmu.so: $(O)/lib/$(SONAME)
	ln -sf $(SONAME) $@

# With the library inside, it starts sooner and runs from anywhere.
$(O)/bin/rawpmu: $(CLI_OBJECTS) $(LIB_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $^ $(NETLINK_LIBS) $(CLI_LIBS)

install-user: user
	install -D -t $(DESTDIR)$(BINDIR) $(O)/bin/rawpmu
	install -D -m 644 -t $(DESTDIR)$(LIBDIR) $(O)/lib/$(SONAME)
	ln -sf $(SONAME) $(DESTDIR)$(LIBDIR)/librawpmu.so
	install -D -m 644 -t $(DESTDIR)$(INCLUDEDIR) user/include/*.h
	install -D -m 644 -t $(DESTDIR)$(DATADIR)/rawpmu user/data/result.schema.json
	install -d $(DESTDIR)$(LIBDIR)/pkgconfig
	sed -e 's,@LIBDIR@,$(LIBDIR),' -e 's,@INCLUDEDIR@,$(INCLUDEDIR),' \
		-e 's,@VERSION@,$(VERSION),' user/lib/rawpmu.pc.in \
		>$(DESTDIR)$(LIBDIR)/pkgconfig/rawpmu.pc

-include $(LIB_OBJECTS:.o=.d) $(CLI_OBJECTS:.o=.d)
