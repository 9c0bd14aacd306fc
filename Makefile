# SPDX-License-Identifier: GPL-2.0

VERSION := 0.1.0

O ?= build
ARCH ?= $(shell uname -m)
KERNEL_ARCH := $(patsubst aarch64,arm64,$(patsubst x86_64,x86,$(ARCH)))
KDIR ?= /lib/modules/$(shell uname -r)/build
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
LIBEXECDIR ?= $(PREFIX)/libexec
DATADIR ?= $(PREFIX)/share

KBUILD = $(MAKE) -C $(KDIR) M=$(CURDIR) ARCH=$(KERNEL_ARCH) O=

.PHONY: all module install install-module clean
.DELETE_ON_ERROR:

all: module user

module:
	@test -d $(KDIR) || { echo "No kernel headers in $(KDIR). Install them," \
		"set KDIR, or run 'make user' or 'make demo'." >&2; exit 1; }
	+$(KBUILD) modules

install: install-user

# User space alone can be installed where there are no kernel headers.
ifneq ($(wildcard $(KDIR)),)
install: install-module
endif

install-module: module
	+$(KBUILD) INSTALL_MOD_PATH=$(DESTDIR) modules_install
	$(if $(DESTDIR),,depmod -a $$(cat $(KDIR)/include/config/kernel.release))

clean:
	$(if $(wildcard $(KDIR)),$(KBUILD) clean)
	rm -rf $(O)

include user/build.mk
include tests/build.mk
