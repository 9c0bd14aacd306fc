# SPDX-License-Identifier: GPL-2.0
"""The ways in which the PMU model can be told to misbehave."""

import argparse
from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    meaning: str
    default: int | None = None
    values: range | None = None  # None: it takes no value
    is_list: bool = False


KINDS = {
    "late-nmi": Kind("the overflow interrupt comes when a counter is stopped,"
                     " or N instructions late", 10_000, range(1, 1 << 32)),
    "skid": Kind("the overflow interrupt comes N instructions late",
                 20, range(1, 1 << 32)),
    "overcount": Kind("each entry to the kernel adds N user instructions",
                      1, range(1, 1 << 16)),
    "near-wrap": Kind("counters come out of reset N short of their wrap",
                      1000, range(1, 1 << 64)),
    "fast": Kind("synthetic events run N times as fast, and so wrap sooner",
                 1 << 20, range(1, (1 << 20) + 1)),
    "firmware-counter": Kind("firmware holds counter N", 1, range(64)),
    "idle-loss": Kind("the PMU loses its state when its CPU idles"),
    "only-events": Kind("only these raw encodings count",
                        None, range(1 << 64), is_list=True),
    "overwrite": Kind("an event select is rewritten after N instructions of"
                      " counting", 1_000_000, range(1, 1 << 64)),
    "no-pmu": Kind("a hypervisor hides the PMU"),
    "ignore-writes": Kind("a hypervisor lists a PMU, but drops all writes"),
    "unknown-model": Kind("the CPU has a model number that nobody knows"),
    "no-full-width": Kind("Intel's counters take only sign-extended writes"),
}


def summary() -> str:
    return "faults:\n" + "".join(f"  {name:17} {kind.meaning}\n"
                                 for name, kind in KINDS.items())


def numbers(kind: Kind, text: str | None) -> list[int]:
    if text is None and kind.values is None:
        return []
    if text is None and kind.default is not None:
        return [kind.default]
    if kind.values is None:
        raise ValueError("takes no value")
    try:
        found = [int(word, 0) for word in (text or "").split(",")]
    except ValueError:
        found = []
    if (not found or len(found) > 1 and not kind.is_list
            or any(number not in kind.values for number in found)):
        raise ValueError(f"takes {'numbers' if kind.is_list else 'a number'} "
                         f"from {kind.values[0]} to {kind.values[-1]}")
    return found


def parse(text: str) -> str:
    """NAME[=VALUE], as the environment variable that the model reads."""
    name, equals, value = text.partition("=")
    if name not in KINDS:
        raise argparse.ArgumentTypeError(
            f"{name} is not one of {', '.join(KINDS)}")
    try:
        found = numbers(KINDS[name], value if equals else None)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{name} {error}")
    return f"lab_fault_{name.replace('-', '_')}={','.join(map(str, found))}"
