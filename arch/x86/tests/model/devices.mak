# SPDX-License-Identifier: GPL-2.0
# The board. tests/lab/model/devices.mak has what every board needs.
CONFIG_Q35=y
CONFIG_SERIAL_ISA=y
