# SPDX-License-Identifier: GPL-2.0
"""The machines that each arch/*/tests/machines.toml describes."""

import tomllib
from dataclasses import dataclass

from common import TOP


@dataclass(frozen=True)
class Machine:
    name: str
    arch: str  # as the kernel's arch/ folder spells it
    debian: str  # as Debian spells it
    triplet: str
    emulator: str
    board: str
    cpu: str
    append: str


def machines() -> dict[str, Machine]:
    found = {}
    for path in sorted(TOP.glob("arch/*/tests/machines.toml")):
        table = tomllib.loads(path.read_text())
        for name, row in table["machine"].items():
            found[name] = Machine(name=name, arch=path.parents[1].name,
                                  **(table["arch"] | row))
    return found
