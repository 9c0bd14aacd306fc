# SPDX-License-Identifier: GPL-2.0
"""Boot a guest, relay its command's output, and judge how it ended."""

import os
import re
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path

import emulator
from common import LabError
from machine import Machine

APPEND = "loglevel=5 panic=-1 oops=panic cryptomgr.notests"
# Notices about speculation also say WARNING, but not at a line's start.
KERNEL_FAULT = re.compile(
    r"(?m)(^|\] )WARNING:|BUG:|Oops|Kernel panic|Call [Tt]race|UBSAN:"
    r"|unchecked MSR|NMI received for unknown|detected stall"
    r"|blocked for more than|unreferenced object")
TAINT_DIED_OR_WARNED = 1 << 7 | 1 << 9


@dataclass(frozen=True)
class Boot:
    machine: Machine
    image: Path
    initramfs: Path
    cpus: int
    append: str
    share: Path | None
    timeout: float
    faults: list[str]
    uefi: bool


def escaped(path: Path) -> str:
    return str(path).replace(",", ",,")


def processor(boot: Boot) -> list[str]:
    machine = boot.machine
    argv = [str(emulator.get(machine)), "-M", machine.board,
            "-cpu", machine.cpu, "-smp", str(boot.cpus)]
    if not machine.emulated:
        return argv + ["-accel", "kvm"]
    return ["env", f"lab_model={machine.name}", *boot.faults, *argv,
            "-icount", "shift=0,sleep=off", "-rtc", "clock=vm"]


def firmware(boot: Boot) -> list[str]:
    argv = []
    for package, folder in boot.machine.bios.items():
        argv += ["-L", str(emulator.firmware(package) / folder)]
    for package, image in boot.machine.uefi.items() if boot.uefi else []:
        argv += ["-bios", str(emulator.firmware(package) / image)]
    return argv


def command_line(boot: Boot, console: Path, ports: list[Path]) -> list[str]:
    machine = boot.machine
    append = f"{APPEND} {machine.append} {boot.append}"
    megabytes = 1024 + 3 * (boot.initramfs.stat().st_size >> 20)
    argv = [*processor(boot), *firmware(boot), "-nodefaults", "-no-reboot",
            "-no-user-config", "-display", "none", "-m", str(megabytes),
            "-kernel", str(boot.image), "-initrd", str(boot.initramfs),
            "-serial", f"file:{console}",
            "-device", "virtio-serial-pci,max_ports=4,ioeventfd=off"]
    for number, path in enumerate(ports, 1):
        argv += ["-chardev", f"file,id=port{number},path={escaped(path)}",
                 "-device", f"virtserialport,nr={number},chardev=port{number}"]
    if boot.share:
        argv += ["-virtfs", f"local,path={escaped(boot.share)},"
                 "mount_tag=share,security_model=none,multidevs=remap"]
        append = f"lab_share=1 {append}"
    return argv + ["-append", append]


def relay(source: int, target: int) -> None:
    with open(source, "rb", buffering=0) as pipe:
        while data := pipe.read(65536):
            try:
                while data:
                    data = data[os.write(target, data):]
            except BrokenPipeError:
                pass  # Our reader left; the guest must still finish.


def emulate(boot: Boot, console: Path, status: Path) -> str | None:
    """Run QEMU to its end. Returns what went wrong, if anything did."""
    pipes = [os.pipe(), os.pipe()]
    inputs = [write for _, write in pipes]
    relays = [threading.Thread(target=relay, args=(read, target))
              for target, (read, _) in enumerate(pipes, 1)]
    for thread in relays:
        thread.start()
    ports = [Path(f"/dev/fd/{fd}") for fd in inputs] + [status]
    try:
        # setpriv ends QEMU even if this process is killed outright.
        done = subprocess.run(["setpriv", "--pdeathsig", "KILL",
                               *command_line(boot, console, ports)],
                              stdin=subprocess.DEVNULL, capture_output=True,
                              text=True, pass_fds=inputs, timeout=boot.timeout)
        return f"QEMU failed: {done.stderr}" if done.returncode else None
    except subprocess.TimeoutExpired:
        return f"the guest did not finish in {boot.timeout:g} s"
    finally:
        for fd in inputs:
            os.close(fd)
        for thread in relays:
            thread.join()


def run(boot: Boot, scratch: Path) -> int:
    """Return the command's exit status, or raise if the guest misbehaved."""
    console, status = scratch / "console", scratch / "status"
    console.touch()
    status.touch()
    problem = emulate(boot, console, status)
    log = console.read_text(errors="replace")
    report = [int(word) for word in status.read_text().split()]
    if KERNEL_FAULT.search(log) or report and report[1] & TAINT_DIED_OR_WARNED:
        problem = "the guest's kernel reported a fault"
    elif not problem and not report:
        problem = "the guest stopped without a status"
    if problem:
        raise LabError(f"{problem}. Its console:\n{log[-20000:]}")
    return report[0]
