# SPDX-License-Identifier: GPL-2.0
# How a guest reaches the host.
CONFIG_VIRTIO_PCI=y
CONFIG_VIRTIO_SERIAL=y
CONFIG_VIRTIO_9P=y
