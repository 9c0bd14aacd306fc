# SPDX-License-Identifier: GPL-2.0
"""Debian's packages for any architecture, unpacked and never installed."""

import functools
import os
import platform
import re
import tempfile
from pathlib import Path
from typing import Iterable

from common import CACHE, LabError, cached, call, locked

SUITE = "bookworm"
SOURCE = "source"  # in place of an architecture
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


@functools.cache
def host_architecture() -> str:
    return call("dpkg", "--print-architecture").strip()


def sources(kind: str) -> str:
    """Our suite, from the mirrors that this machine's own apt uses."""
    own = platform.freedesktop_os_release().get("VERSION_CODENAME", SUITE)
    found = re.findall(rf"'(\S+)/dists/{own}(|-updates|-security)/InRelease'",
                       call("apt-get", "update", "--print-uris"))
    if not found:
        raise LabError("apt has no Debian mirror; the lab needs Debian")
    # Only this pocket has Linux 6.12, and minimal installations leave it out.
    if not any(pocket == "-security" for _, pocket in found):
        found.append((f"{found[0][0]}-security", "-security"))
    return "".join(f"{kind} [signed-by={KEYRING}] {uri} {SUITE}{pocket} "
                   "main\n" for uri, pocket in found)


@functools.cache
def apt_config(architecture: str) -> Path:
    """A fresh, private apt that believes that nothing is installed."""
    kind = "deb-src" if architecture == SOURCE else "deb"
    state = CACHE / f"apt-{architecture}"
    with locked(state):
        (state / "lists" / "partial").mkdir(parents=True, exist_ok=True)
        (state / "status").touch()
        (state / "sources.list").write_text(sources(kind))
        (state / "apt.conf").write_text(f"""
            Dir::State "{state}";
            Dir::State::status "{state}/status";
            Dir::Cache "{state}";
            Dir::Etc::sourcelist "{state}/sources.list";
            Dir::Etc::sourceparts "{state}/none";
            #clear APT::Architectures;
            #clear APT::Update::Post-Invoke;
            #clear APT::Update::Post-Invoke-Success;
            APT::Architecture "{architecture}";
            APT::Architectures {{ "{architecture}"; }};
            APT::Install-Recommends "false";
            Acquire::Languages "none";
            Acquire::Retries "3";
            Debug::NoLocking "true";
            """)
        call("apt-get", "-c", state / "apt.conf", "update", "--error-on=any")
    return state / "apt.conf"


def dependency(architecture: str, package: str, prefix: str) -> str:
    """The name of the package's dependency that begins with prefix."""
    text = call("apt-cache", "-c", apt_config(architecture), "depends",
                package)
    found = re.search(rf"Depends: ({re.escape(prefix)}\S*)", text)
    if not found:
        raise LabError(f"{package} does not depend on {prefix}*")
    return found[1]


def unpack(architecture: str, packages: Iterable[str], root: Path,
           dependencies: bool = True) -> None:
    """Unpack packages under root, with /usr merged as on a real system."""
    for name in ("bin", "sbin", "lib", "lib64"):
        (root / "usr" / name).mkdir(parents=True, exist_ok=True)
        if not (root / name).is_symlink():
            (root / name).symlink_to(f"usr/{name}")
    with tempfile.TemporaryDirectory(dir=CACHE) as debs:
        verb = ["install", "-dy"] if dependencies else ["download"]
        call("apt-get", "-c", apt_config(architecture), "-o",
             f"Dir::Cache::archives={debs}", *verb, "--", *packages, cwd=debs)
        for deb in Path(debs).glob("*.deb"):
            call("bash", "-o", "pipefail", "-c", 'dpkg-deb --fsys-tarfile "$0"'
                 ' | tar -xp --keep-directory-symlink -C "$1"', deb, root)


def source(package: str, folder: Path) -> None:
    """Unpack a source package, with Debian's patches applied."""
    with tempfile.TemporaryDirectory(dir=CACHE) as files:
        call("apt-get", "-c", apt_config(SOURCE), "source", "--download-only",
             "--only-source", package, cwd=files)
        call("dpkg-source", "--no-copy", "-x", *Path(files).glob("*.dsc"),
             folder)


def sysroot(architecture: str, packages: list[str]) -> Path:
    """Libraries and headers to build a guest's programs against."""
    def fill(root: Path) -> None:
        unpack(architecture, packages, root)
        # An absolute link would lead the linker to the host's library.
        for link in (root / "usr" / "lib").rglob("*.so"):
            if link.is_symlink() and link.readlink().is_absolute():
                target = root / link.readlink().relative_to("/")
                link.unlink()
                link.symlink_to(os.path.relpath(target, link.parent))

    return cached(f"sysroot-{architecture}", packages, fill)
