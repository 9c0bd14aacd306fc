# SPDX-License-Identifier: GPL-2.0
"""The machines that each arch/*/tests/machines.toml describes."""

import platform
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

from common import TOP

HOST = "host"


@dataclass(frozen=True)
class Machine:
    name: str
    arch: str  # as the kernel's arch/ folder spells it
    debian: str  # as Debian spells it
    triplet: str
    target: str  # as QEMU and uname spell it
    board: str
    cpu: str  # QEMU's CPU, to which the model gives a PMU and an identity
    host_board: str  # the board under KVM
    append: str
    image: str  # what a kernel build boots from
    modules: list[str]  # in-tree modules that a guest may load
    peers: list[str]  # counter tools that only this architecture has
    bios: dict[str, str]  # package: its folder of ROMs, under /usr/share
    uefi: dict[str, str]  # package: its firmware, under /usr/share

    @property
    def folder(self) -> Path:
        return TOP / "arch" / self.arch / "tests"

    @property
    def emulated(self) -> bool:
        return self.name != HOST


def machines() -> dict[str, Machine]:
    found = {}
    for path in sorted(TOP.glob("arch/*/tests/machines.toml")):
        table = tomllib.loads(path.read_text())
        for name, row in table["machine"].items():
            found[name] = Machine(name=name, arch=path.parents[1].name,
                                  **(table["arch"] | row))
    for native in found.values():
        if native.target == platform.machine():
            return found | {HOST: replace(native, name=HOST, cpu="host,pmu=on",
                                          board=native.host_board)}
    return found
