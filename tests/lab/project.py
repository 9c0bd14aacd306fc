# SPDX-License-Identifier: GPL-2.0
"""Build the checkout for a guest, with the same make rules that users run."""

import shutil
from pathlib import Path

import debian
import kernel
from common import BUILD, JOBS, TOP, call, locked
from machine import Machine

LIBRARIES = ["libc6-dev", "libnl-genl-3-dev", "libsmartcols-dev",
             "libjson-c-dev", "libhwloc-dev"]


def mirror(sources: list[Path], folder: Path) -> None:
    """Kbuild writes beside the sources, so give each kernel links to them."""
    for source in sources:
        link = folder / source.relative_to(TOP)
        if not link.is_symlink():
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(source)


def kbuild(machine: Machine, linux: kernel.Kernel, folder: Path,
           *arguments: str) -> None:
    call("make", JOBS, "-C", linux.headers, f"M={folder}", "KCFLAGS=-Werror",
         f"ARCH={machine.arch}", f"CROSS_COMPILE={machine.triplet}-",
         *arguments, "modules")


def module_sources(machine: Machine) -> list[Path]:
    trees = [TOP / "kmod", TOP / "arch" / machine.arch / "kmod",
             TOP / "arch" / machine.arch / "common"]
    return [TOP / "Kbuild"] + [
        path for tree in trees for path in tree.rglob("*")
        if (path.suffix in (".c", ".h") or path.name == "Kbuild")
        and path.name != "features.h"]


def install_modules(machine: Machine, linux: kernel.Kernel,
                    root: Path) -> None:
    """The module, and beside it the tests' own, which inspects registers."""
    folder = BUILD / linux.folder.name
    inspector = Path("arch", machine.arch, "tests", "inspect")
    with locked(folder):
        mirror(module_sources(machine) + list((TOP / inspector).glob("*"))
               + [TOP / "tests" / "selftests" / "inspect.h"],
               folder)
        kbuild(machine, linux, folder, "RAWPMU_INSPECT=m")
        release = next((linux.files / "usr/lib/modules").iterdir()).name
        extra = root / "usr" / "lib" / "modules" / release / "extra"
        extra.mkdir(parents=True)
        for module in folder.rglob("*.ko"):
            call(f"{machine.triplet}-strip", "-g", "-o", extra / module.name,
                 module)


def make_variables(machine: Machine) -> list[str]:
    sysroot = debian.sysroot(machine.debian, LIBRARIES)
    return [f"O={BUILD / machine.arch}", f"ARCH={machine.arch}", "WERROR=1",
            f"CROSS_COMPILE={machine.triplet}-", f"SYSROOT={sysroot}",
            f"KERNEL_TOOLS={kernel.tools()}"]


def install(machine: Machine, linux: kernel.Kernel, root: Path) -> None:
    shutil.copytree(linux.files, root, dirs_exist_ok=True)
    install_modules(machine, linux, root)
    for release in (root / "usr" / "lib" / "modules").iterdir():
        call("/sbin/depmod", "-b", root / "usr", release.name)
    with locked(BUILD / machine.arch):
        call("make", JOBS, "-C", TOP, *make_variables(machine), "PREFIX=/usr",
             f"DESTDIR={root}", "install-user", "install-tests")
