# SPDX-License-Identifier: GPL-2.0
"""The guests' kernels, and the few tools that only the kernel's source has."""

import shutil
import struct
from dataclasses import dataclass
from pathlib import Path

import debian
from common import JOBS, LAB, LabError, cached, call, install
from machine import Machine

# The meta-packages that follow each series, as a suffix to linux-image-.
STOCK = {"6.1": "{}", "6.12": "6.12-{}"}
NAMES = [*STOCK, "debug"]

# What the guest's init needs to reach the host.
MODULES = ["virtio_pci", "virtio_console", "9p", "9pnet_virtio"]

# How Debian packs a bzImage, by the payload's first bytes.
UNPACKERS = {b"\xfd7zX": "xz", b"\x28\xb5\x2f\xfd": "zstd"}

SOURCE = "linux-source-6.12"
TOOLS = ["scripts/checkpatch.pl", "scripts/spelling.txt",
         "scripts/const_structs.checkpatch", "tools/net/ynl",
         "Documentation/netlink/genetlink-legacy.yaml",
         "tools/testing/selftests/kselftest.h",
         "tools/testing/selftests/kselftest_harness.h"]


@dataclass(frozen=True)
class Kernel:
    folder: Path

    @property
    def image(self) -> Path:
        return self.folder / "image"

    @property
    def headers(self) -> Path:
        return self.folder / "headers"

    @property
    def files(self) -> Path:
        """A tree for the guest's root: the in-tree modules that it loads."""
        return self.folder / "files"


def bzimage_payload(image: bytes) -> bytes:
    """The packed vmlinux, as the x86 boot protocol locates it, if any."""
    if image[0x202:0x206] != b"HdrS":
        return b""
    offset, length = struct.unpack_from("<II", image, 0x248)
    # The unpacked size follows the stream, in four bytes.
    return image[(image[0x1f1] + 1) * 512 + offset:][:length - 4]


def unpacked(linux: Kernel) -> Path:
    """An image that spares the guest the seconds of unpacking itself."""
    payload = bzimage_payload(linux.image.read_bytes())
    if payload[:4] not in UNPACKERS:
        return linux.image

    def fill(folder: Path) -> None:
        (folder / "packed").write_bytes(payload)
        call("sh", "-c", '"$0" -dc <packed >vmlinux && rm packed',
             UNPACKERS[payload[:4]], cwd=folder)

    return cached("vmlinux", linux.image.resolve(), fill) / "vmlinux"


def keep_modules(root: Path, release: str, names: list[str],
                 files: Path) -> None:
    call("/sbin/depmod", "-b", root, release)
    listing = call("/sbin/modprobe", "-d", root, "-S", release, "-C",
                   "/dev/null", "--show-depends", "-a", *names)
    source = root / "lib" / "modules" / release
    target = files / "usr" / "lib" / "modules" / release
    wanted = [Path(line.removeprefix("insmod ").strip())
              for line in listing.splitlines() if line.startswith("insmod ")]
    for path in wanted + list(source.glob("modules.*")):
        copy = target / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    call("/sbin/depmod", "-b", files / "usr", release)
    shutil.rmtree(source)


def relocate_headers(root: Path, release: str) -> Path:
    """Debian's headers expect to be in /usr/src, beside native tools."""
    headers = root / "usr" / "src" / f"linux-headers-{release}"
    makefile = headers / "Makefile"
    makefile.write_text(
        makefile.read_text().replace(" /usr/src/", f" {root}/usr/src/"))
    # This one would ask for pahole, to give the module type information.
    (headers / "vmlinux").unlink(missing_ok=True)
    return headers


def stock(machine: Machine, series: str) -> Kernel:
    modules = MODULES + machine.modules

    def fill(folder: Path) -> None:
        arch, root = machine.debian, folder / "root"
        image = debian.dependency(
            arch, "linux-image-" + STOCK[series].format(arch), "linux-image-")
        release = image.removeprefix("linux-image-")
        headers = f"linux-headers-{release}"
        common = debian.dependency(arch, headers, "linux-headers-")
        kbuild = debian.dependency(arch, headers, "linux-kbuild-")
        debian.unpack(arch, [image, headers, common], root, False)
        debian.unpack(debian.host_architecture(), [kbuild], root, False)
        (folder / "image").symlink_to(root / "boot" / f"vmlinuz-{release}")
        (folder / "headers").symlink_to(relocate_headers(root, release))
        keep_modules(root, release, modules, folder / "files")

    return Kernel(cached(f"linux-{series}-{machine.debian}", modules, fill))


def extract_source(folder: Path, paths: list[str]) -> None:
    """These paths of the kernel's source; all of it if there are none."""
    root = folder / "root"
    debian.unpack(debian.host_architecture(), [SOURCE], root, False)
    call("tar", "-xf", root / "usr" / "src" / f"{SOURCE}.tar.xz", "-I",
         "xz -T0", "-C", folder, "--strip-components=1",
         *(f"{SOURCE}/{path}" for path in paths))
    shutil.rmtree(root)


def debug_options(machine: Machine) -> list[str]:
    return [line for folder in (LAB, machine.folder)
            for line in (folder / "debug.config").read_text().splitlines()
            if line.startswith("CONFIG_")]


def debug(machine: Machine) -> Kernel:
    """A small kernel with the sanitizers, built from source."""
    options, modules = debug_options(machine), MODULES + machine.modules

    def fill(folder: Path) -> None:
        install("debug-kernel")
        source = cached(SOURCE, SOURCE, lambda to: extract_source(to, []))
        build, root = folder / "headers", folder / "root"

        def make(*arguments: str) -> str:
            return call("make", "-s", JOBS, "-C", source, f"O={build}",
                        f"ARCH={machine.arch}",
                        f"CROSS_COMPILE={machine.triplet}-", *arguments)

        (folder / "wanted").write_text("\n".join(options) + "\n")
        make(f"KCONFIG_ALLCONFIG={folder / 'wanted'}", "allnoconfig")
        # Kconfig drops an option with an unmet dependency in silence.
        lost = set(options) - set((build / ".config").read_text().split())
        if lost:
            raise LabError(f"the kernel refuses {' '.join(sorted(lost))}")
        make(Path(machine.image).name, "modules")
        make(f"INSTALL_MOD_PATH={root}", "modules_install")
        (folder / "image").symlink_to(build / machine.image)
        keep_modules(root, make("kernelrelease").strip(), modules,
                     folder / "files")

    return Kernel(cached(f"linux-debug-{machine.debian}",
                         (SOURCE, options, modules), fill))


def get(machine: Machine, name: str) -> Kernel:
    return stock(machine, name) if name in STOCK else debug(machine)


def tools() -> Path:
    """kselftest's harness, checkpatch and the netlink generator."""
    return cached("kernel-tools", (SOURCE, TOOLS),
                  lambda folder: extract_source(folder, TOOLS))


if __name__ == "__main__":
    print(tools())
