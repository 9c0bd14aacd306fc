# SPDX-License-Identifier: GPL-2.0
"""Debian's QEMU, built from source with the PMU model in it."""

import shutil
from pathlib import Path

import debian
from common import JOBS, LAB, cached, call, install, locked
from machine import Machine, machines

CONFIGURE = ["--without-default-features", "--without-default-devices",
             "--enable-tcg", "--enable-kvm", "--enable-fdt=system",
             "--enable-virtfs", "--enable-attr", "--enable-cap-ng",
             "--disable-debug-info", "--disable-qom-cast-debug",
             "--disable-stack-protector", "--disable-install-blobs",
             "--disable-werror", "--with-git-submodules=ignore"]


def model_files(targets: dict[str, Machine]) -> dict[str, str]:
    """What we add to QEMU's source: the text for each path."""
    def read(folder: Path, prefix: str) -> dict[str, str]:
        return {f"{prefix}/{path.name}": path.read_text()
                for path in sorted(folder.iterdir())
                if path.suffix in (".c", ".h", ".mak", ".patch")}

    shared = read(LAB / "model", "lab")
    files, rules = dict(shared), ""
    for target, machine in targets.items():
        own = read(machine.folder / "model", f"lab/{machine.arch}")
        files |= own
        files[f"configs/devices/{target}-softmmu/lab.mak"] = "".join(
            text for path, text in (shared | own).items()
            if path.endswith(".mak"))
        sources = [path.removeprefix("lab/") for path in shared | own
                   if path.endswith(".c")]
        rules += (f"specific_ss.add(when: 'TARGET_{target.upper()}', "
                  f"if_true: files({sources}))\n")
    return files | {"lab/meson.build": rules}


def update(source: Path, files: dict[str, str]) -> None:
    """Touch only what changed, so that ninja rebuilds no more than that."""
    for name, text in files.items():
        path = source / name
        if path.exists() and path.read_text() == text:
            continue
        if path.suffix == ".patch":
            if path.exists():
                call("patch", "-p1", "-R", "-i", path, cwd=source)
                path.unlink()
            for trial in (["--dry-run"], []):
                call("patch", "-p1", "-f", *trial, input=text, cwd=source)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def get(machine: Machine) -> Path:
    """The emulator for a machine. One build makes them all."""
    targets = {each.target: each for each in machines().values()}
    files = model_files(targets)
    programs = [f"qemu-system-{target}" for target in targets]
    options = CONFIGURE + [
        "--target-list=" + ",".join(f"{name}-softmmu" for name in targets),
        *(f"--with-devices-{name}=lab" for name in targets)]

    def fill(folder: Path) -> None:
        install("emulator")
        tree = cached("qemu-tree", options,
                      lambda to: debian.source("qemu", to / "source"))
        build = tree / "objects"
        with locked(build):
            update(tree / "source", files)
            if not (build / "build.ninja").exists():
                build.mkdir(exist_ok=True)
                call(tree / "source" / "configure", *options, cwd=build)
            call("ninja", JOBS, "--quiet", *programs, cwd=build)
            for program in programs:
                shutil.copy(build / program, folder)

    return (cached("qemu", (options, files), fill)
            / f"qemu-system-{machine.target}")


def firmware(package: str) -> Path:
    """The /usr/share of a package that holds a machine's firmware."""
    def fill(root: Path) -> None:
        debian.unpack(debian.host_architecture(), [package], root, False)

    return cached(f"firmware-{package}", package, fill) / "usr" / "share"
