# SPDX-License-Identifier: GPL-2.0
obj-m := rawpmu.o
rawpmu-y := $(addprefix kmod/, access.o bank.o cpu.o device.o hooks.o lane.o \
	main.o netlink.o perf.o pmu.o process.o reader.o request.o rotate.o session.o sharing.o \
	target.o task.o generated/policy.o)

ccflags-y := -I$(src)/kmod -I$(src)/kmod/include -I$(obj)/kmod \
	-D'pr_fmt(fmt)="rawpmu: " fmt'

include $(src)/arch/$(SRCARCH)/kmod/Kbuild
include $(src)/kmod/compat/Kbuild
