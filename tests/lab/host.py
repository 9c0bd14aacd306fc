# SPDX-License-Identifier: GPL-2.0
"""Whether this machine can lend its own PMU to a guest."""

import os
from pathlib import Path

from common import Unavailable

# Linux lists the CPUs of a core PMU, unless it is the only one on x86.
CORE_PMUS = ["cpu", "*/cpus"]
KVM_SWITCH = Path("/sys/module/kvm/parameters/enable_pmu")


def require_pmu() -> None:
    devices = Path("/sys/bus/event_source/devices")
    if not any(any(devices.glob(pattern)) for pattern in CORE_PMUS):
        raise Unavailable("this machine's kernel has found no PMU")
    if not os.access("/dev/kvm", os.R_OK | os.W_OK):
        raise Unavailable("/dev/kvm is missing, or closed to this user")
    if KVM_SWITCH.exists() and KVM_SWITCH.read_text().startswith("N"):
        raise Unavailable(f"KVM gives its guests no PMU: see {KVM_SWITCH}")
