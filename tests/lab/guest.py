# SPDX-License-Identifier: GPL-2.0
"""The guest's root file system, as an initramfs."""

import shlex
import shutil
from pathlib import Path

import debian
import kernel
import project
from common import LAB, cached, call
from machine import Machine

BASE = ["base-files", "bash", "coreutils", "dash", "diffutils", "findutils",
        "grep", "kmod", "libpam-modules", "mawk", "mount", "procps", "sed",
        "util-linux", "libnl-genl-3-200", "libsmartcols1", "libjson-c5",
        "libhwloc15", "libgomp1"]
PEERS = ["linux-perf", "papi-tools"]

# The guest unpacks every byte at each boot.
UNUSED = ["usr/share/doc", "usr/share/info", "usr/share/locale",
          "usr/share/man", "usr/lib/*/gconv"]

# What the packages' installation scripts would have written.
ETC = {
    "passwd": "root:x:0:0:root:/root:/bin/sh\n"
              "nobody:x:65534:65534:nobody:/tmp:/bin/sh\n",
    "group": "root:x:0:\nnogroup:x:65534:\n",
    "pam.d/su": "auth sufficient pam_rootok.so\n"
                "account required pam_permit.so\n"
                "session required pam_permit.so\n",
    "pam.d/other": "auth required pam_deny.so\n",
}


def pack(root: Path, archive: Path) -> None:
    call("bash", "-o", "pipefail", "-c",
         'find . -mindepth 1 -print0 | cpio -0 -o -H newc -R 0:0 -O "$0"',
         archive, cwd=root)


def debian_archive(machine: Machine, extra: list[str]) -> Path:
    packages = sorted(set(BASE + extra))

    def fill(folder: Path) -> None:
        root = folder / "root"
        debian.unpack(machine.debian, packages, root)
        for pattern in UNUSED:
            for path in root.glob(pattern):
                shutil.rmtree(path)
        for name, text in ETC.items():
            (root / "etc" / name).write_text(text)
        (root / "usr" / "bin" / "awk").symlink_to("mawk")
        pack(root, folder / "root.cpio")
        shutil.rmtree(root)

    return cached(f"root-{machine.debian}", (packages, UNUSED, ETC),
                  fill) / "root.cpio"


def initramfs(machine: Machine, linux: kernel.Kernel, packages: list[str],
              command: list[str], bare: bool, scratch: Path) -> Path:
    """Debian's files, followed by this run's: the kernel unpacks both."""
    root = scratch / "root"
    if bare:
        shutil.copytree(linux.files, root)
    else:
        project.install(machine, linux, root)
    shutil.copy(LAB / "init", root)
    (root / "command").write_text(f"exec {shlex.join(command)}\n",
                                  errors="surrogateescape")
    call("chmod", "-R", "a+rX", root)
    pack(root, scratch / "run.cpio")
    image = scratch / "initramfs"
    shutil.copy(debian_archive(machine, packages), image)
    with image.open("ab") as output:
        output.write((scratch / "run.cpio").read_bytes())
    return image
