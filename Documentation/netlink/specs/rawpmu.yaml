# SPDX-License-Identifier: ((GPL-2.0 WITH Linux-syscall-note) OR BSD-3-Clause)
---
name: rawpmu
# Only this level can describe the operation table that Linux 6.1 has.
protocol: genetlink-legacy
kernel-policy: per-op
uapi-header: uapi/rawpmu_netlink.h
version: 1

doc: Control of counting sessions. An open /dev/rawpmu owns each session.

definitions:
  - {type: const, name: label-max, value: 32768}
  - {type: const, name: ids-max, value: 8192}
  -
    type: flags
    name: grant
    entries: [self, uncore, system, energy]
  -
    type: enum
    name: target-kind
    entries:
      - {name: threads, doc: The listed threads or else the caller.}
      - {name: processes, doc: Every thread of the listed processes.}
      - {name: cpus, doc: The listed CPUs or else all of them.}
  -
    type: flags
    name: target-flag
    entries:
      - {name: inherit, doc: Follow new threads and child processes.}
      - name: on-exec
        doc: Leave each thread and its new children uncounted until they exec.
      - {name: software, doc: Count software events on CPUs as well.}
  -
    type: flags
    name: mode
    entries: [user, kernel]

attribute-sets:
  -
    name: rawpmu
    attributes:
      - {name: fd, type: u32, doc: The caller's descriptor of /dev/rawpmu.}
      - {name: target, type: nest, nested-attributes: target, multi-attr: true}
      - name: label
        type: binary
        doc: Kept unread and handed to each thread that joins.
      - {name: force, type: flag, doc: End the sessions that are in the way.}
      - name: session-fd
        type: u32
        doc: The session to join; by default, the newest on this thread.
      - {name: grants, type: u32, enum: grant, doc: What the caller holds.}
      - {name: sessions, type: u32, doc: Sessions that have not ended.}
      - {name: hooks, type: u32, doc: Kernel hooks that are registered.}
      - {name: obstacle, type: string, doc: Why a CPU has no usable PMU.}
      - {name: pmu, type: nest, nested-attributes: pmu, multi-attr: true}
  -
    name: target
    attributes:
      - {name: kind, type: u32, enum: target-kind}
      - {name: flags, type: u32, enum: target-flag}
      - name: ids
        type: binary
        sub-type: u32
      - {name: set, type: nest, nested-attributes: set, multi-attr: true}
  -
    name: set
    attributes:
      - {name: pmu, type: u32}
      - name: rotates
        type: flag
        doc: Take turns with the PMU's other sets that have this flag.
      - name: counter
        type: nest
        nested-attributes: counter
        multi-attr: true
  -
    name: counter
    attributes:
      - {name: index, type: u32, checks: {max: 63}}
      - {name: modes, type: u32, enum: mode}
      - {name: config, type: u64, doc: The event in perf's raw encoding.}
      - {name: config1, type: u64, doc: The value of its extra register.}
  -
    name: pmu
    attributes:
      - {name: pad, type: pad}
      - {name: id, type: u32}
      - {name: name, type: string}
      - {name: design, type: string, doc: Which register design it has.}
      - {name: model, type: string, doc: Which core it is if that matters.}
      - {name: erratum, type: string, doc: Why some counters are left out.}
      - {name: cpuid, type: string, doc: The CPU model as perf spells it.}
      - {name: cpus, type: string, doc: A list such as 0-3.}
      - {name: width, type: u32, doc: Bits in a general counter.}
      - {name: counters, type: u64, doc: The counters that exist.}
      - {name: general, type: u64, doc: Those that take any event.}
      - {name: busy, type: u64, doc: Those that the target cannot have.}
      - {name: config-mask, type: u64}
      - name: events
        type: binary
        sub-type: u64
        doc: A bitmap of architectural events, numbered by the design.

operations:
  list:
    -
      name: info-get
      doc: The module's state. Needs no grant.
      attribute-set: rawpmu
      do:
        request: {attributes: [fd]}
        reply: {attributes: [grants, sessions, hooks, obstacle]}
    -
      name: pmu-get
      doc: Describe the PMUs, and what a target would find free.
      attribute-set: rawpmu
      do:
        request: {attributes: [fd, target]}
        reply: {attributes: [grants, obstacle, pmu]}
    -
      name: configure
      doc: Make the file a stopped session, or change nothing.
      attribute-set: rawpmu
      do:
        request: {attributes: [fd, target, label, force]}
    -
      name: start
      doc: Start counting.
      attribute-set: rawpmu
      do: &control
        request: {attributes: [fd]}
    -
      name: stop
      doc: Stop counting and keep the totals.
      attribute-set: rawpmu
      do: *control
    -
      name: reset
      doc: Zero the totals, those of joined threads too.
      attribute-set: rawpmu
      do: *control
    -
      name: join
      doc: Make the file the calling thread's view of a session.
      attribute-set: rawpmu
      do:
        request: {attributes: [fd, session-fd]}
        reply: {attributes: [label]}
