# SPDX-License-Identifier: GPL-2.0
"""What every part of the lab needs: its folders, its cache, its errors."""

import contextlib
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, Callable, Iterator

LAB = Path(__file__).resolve().parent
TOP = LAB.parent.parent
BUILD = TOP / "build" / "lab"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache",
             "rawpmu").absolute()
JOBS = f"-j{len(os.sched_getaffinity(0))}"


class LabError(Exception):
    """The lab failed, as opposed to the command that it ran."""


class Unavailable(LabError):
    """This machine cannot run the guest, through no fault of anyone's."""


def say(text: str) -> None:
    """Show progress on a terminal; a captured stderr is the command's."""
    if sys.stderr.isatty():
        print(f"lab: {text}", file=sys.stderr)


def call(*argv: str | Path, **options: Any) -> str:
    """Run a host tool and return its output, which only a failure shows."""
    # A calling make would hand down its own ARCH, CFLAGS and job server.
    env = {name: value for name, value in os.environ.items()
           if name not in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "CC", "CFLAGS",
                           "LDFLAGS", "ARCH", "CROSS_COMPILE")}
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run(argv, capture_output=True, text=True,
                          env=env | options.pop("env", {}), **options)
    if done.returncode:
        raise LabError(f"{' '.join(map(str, argv))} failed:\n"
                       f"{done.stdout[-4000:]}{done.stderr[-12000:]}")
    return str(done.stdout)


def install(job: str) -> None:
    """Install the Debian packages that a job needs on this machine."""
    call(TOP / "tests" / "install-packages", job)


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other runs of the lab away from a path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{path}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def cached(name: str, inputs: object, fill: Callable[[Path], None]) -> Path:
    """Return the folder for these inputs, which fill() makes once."""
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]
    folder = CACHE / f"{name}-{digest}"
    complete = Path(f"{folder}.complete")
    with locked(folder):
        if not (complete.exists() and folder.exists()):
            say(f"preparing {name}")
            complete.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            fill(folder)
            complete.touch()
    return folder
