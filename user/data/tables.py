# SPDX-License-Identifier: LGPL-2.1-or-later
"""What each architecture's importer shares: reading sources, writing tables.

Only names, numbers and formulas are carried over, never a description.
"""

import argparse
import json
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Iterator, NamedTuple

Entry = dict[str, str]
Rows = dict[str, str]

REMOVED = "-"
BASE = "!base"  # sorts before every name
MAX_BASES = 3  # a look-up may have to search each


class Encoding(NamedTuple):
    config: int
    config1: int = 0
    counters: int = 0

    def __str__(self) -> str:
        return re.sub("( 0)+$", "", " ".join(f"{n:x}" for n in self))


class LikwidEvent(NamedTuple):
    name: str
    code: int
    counter: str
    umask: list[int]  # the mask, then any bits that go with it
    options: dict[str, int]


@dataclass
class Table:
    """One kind of core."""
    events: dict[str, Encoding] = field(default_factory=dict)
    likwid: dict[str, Encoding] = field(default_factory=dict)
    metrics: Rows = field(default_factory=dict)

    def add_metric(self, entry: Entry) -> None:
        words = [entry["MetricName"], entry.get("ScaleUnit", "1"),
                 entry.get("MetricGroup", "").replace(";", ",") or "-",
                 entry["MetricExpr"]]
        self.metrics[words[0].lower()] = ";".join(
            " ".join(word.split()) for word in words)

    def add_likwid(self, name: str, encoding: Encoding) -> None:
        """Leave out a name that the library finds among the vendor's."""
        if name in self.events:
            return
        dotted = (f"{name[:at.start()]}.{name[at.end():]}"
                  for at in re.finditer("_", name))
        same = next((self.events[n] for n in dotted if n in self.events), None)
        if not same or same[:2] != encoding[:2]:
            self.likwid[name] = encoding


def arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("linux", type=Path,
                        help="Debian's linux-source, unpacked")
    parser.add_argument("likwid", type=Path,
                        help="Debian's likwid source package, unpacked")
    return parser.parse_args()


def entries(*paths: Path) -> Iterator[Entry]:
    for path in sorted(paths):
        content = json.loads(path.read_text())
        if isinstance(content, list):
            yield from content


def cpu_map(folder: Path) -> Iterator[tuple[str, str]]:
    """The pattern of each CPU's identifier, with its folder of events."""
    for line in (folder / "mapfile.csv").read_text().splitlines():
        if line.endswith(",core") and not line.startswith("#"):
            pattern, _, name, _ = line.split(",")
            yield pattern, name


def likwid_events(source: Path, name: str) -> Iterator[LikwidEvent]:
    text = (source / f"src/includes/perfmon_{name}_events.txt").read_text()
    lines = [line.partition("#")[0].split() for line in text.splitlines()]
    defaults: dict[str, dict[str, int]] = {
        words[0].removeprefix("DEFAULT_OPTIONS_"): {
            option.lower(): int(value, 16) for option, value in
            re.findall(r"EVENT_OPTION_(\w+)=(\w+)", "".join(words[1:]))}
        for words in lines if words and words[0].startswith("DEFAULT_")}
    code, counter = 0, ""
    for first, *rest in filter(None, lines):
        kind, _, event = first.partition("_")
        if kind == "EVENT":
            code, counter = int(rest[0], 16), "".join(rest[1:2])
        elif kind == "UMASK" and re.match(r"PMC|FIXC", counter):
            yield LikwidEvent(event.lower(), code, counter,
                              [int(word, 16) for word in rest],
                              defaults.get(event, {}))


def difference(rows: Rows, base: Rows) -> Rows:
    return ({key: REMOVED for key in base.keys() - rows.keys()} |
            dict(rows.items() - base.items()))


def size(rows: Rows) -> int:
    return sum(len(key) + len(value) for key, value in rows.items())


def write_kind(folder: Path, suffix: str, tables: dict[str, Rows]) -> None:
    """Write each table as its difference from the closest earlier one."""
    depths: dict[str, int] = {}
    for name, rows in sorted(tables.items()):
        if not rows:
            continue
        choices = [(rows, 0)] + [
            ({BASE: base} | difference(rows, tables[base]), depth + 1)
            for base, depth in depths.items() if depth < MAX_BASES]
        best, depths[name] = min(choices, key=lambda choice: size(choice[0]))
        path = folder / f"{name}.{suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        text = "".join(f"{key} {best[key]}\n" for key in sorted(best))
        path.write_text(text, encoding="ascii")


def write(folder: Path, cpus: list[str], tables: dict[str, Table]) -> None:
    def encodings(pick: Callable[[Table], dict[str, Encoding]]
                  ) -> dict[str, Rows]:
        return {name: {key: str(value) for key, value in pick(table).items()}
                for name, table in tables.items()}

    shutil.rmtree(folder, ignore_errors=True)
    write_kind(folder, "events", encodings(lambda table: table.events))
    write_kind(folder, "likwid", encodings(lambda table: table.likwid))
    write_kind(folder, "metrics",
               {name: table.metrics for name, table in tables.items()})
    (folder / "cpus").write_text(
        "# Generated, like all of this folder, by ../import.\n" +
        "".join(f"{row}\n" for row in cpus))
