# SPDX-License-Identifier: GPL-2.0
# The board. tests/lab/model/devices.mak has what every board needs.
CONFIG_ARM_VIRT=y
CONFIG_ARM_GICV3_TCG=y
# QEMU does not link without these.
CONFIG_ARM_V7M=y
CONFIG_SEMIHOSTING=y
CONFIG_ARM_COMPATIBLE_SEMIHOSTING=y
