# SPDX-License-Identifier: GPL-2.0
"""Writing result files, running the command on them, and printing TAP."""

import csv
import io
import json
import os
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
RAWPMU = os.environ.get("RAWPMU", TOP / "build/host/bin/rawpmu")


def count(value):
    return value if isinstance(value, dict) else {"value": value, "time_ns": 9}


def scaled(value, share, error):
    return {"value": value, "time_ns": int(1000 * share), "status": ["scaled"],
            "share": share, "error": error}


def run(*places, **ending):
    """Each place is a list with a count for each event."""
    return {"passes": [{"elapsed_ns": 2 * 10**9, **ending}],
            "counts": [[count(value) for value in row] for row in places]}


def step(*runs, **more):
    return {"command": ["job"], "places": [{}], "runs": list(runs), **more}


def result(events, *steps, **more):
    return {"format": "rawpmu-result", "version": 1, "steps": list(steps),
            "events": [{"name": name, "generic": name} for name in events],
            **more}


def sweep(events, rows, name="n"):
    return result(events, *(step(run(row), values=[str(value)])
                            for value, row in rows.items()), parameters=[name])


def save(content, name="result.json"):
    Path(name).write_text(json.dumps(content, indent=1))
    return name


def rawpmu(*arguments, status=0, **options):
    """Its output if it is to succeed or to fail a threshold, else its errors."""
    done = subprocess.run([RAWPMU, *arguments], capture_output=True, text=True,
                          **options)
    assert done.returncode == status, (arguments, done.returncode, done.stderr)
    assert "Sanitizer" not in done.stderr, done.stderr
    return done.stdout if status < 125 else done.stderr


def report(content, *options, **more):
    return rawpmu("report", save(content), *options, **more)


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def lines_of(text):
    """With single blanks between the words."""
    return [" ".join(line.split()) for line in text.splitlines()]


def run_tests(names):
    tests = [(name, test) for name, test in names.items()
             if name.startswith("test_")]
    failed = False
    for number, (name, test) in enumerate(tests, 1):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            try:
                test()
                print(f"ok {number} {name[5:]}")
            except Exception:
                for line in traceback.format_exc().splitlines():
                    print("#", line)
                print(f"not ok {number} {name[5:]}")
                failed = True
    print(f"1..{len(tests)}")
    sys.exit(failed)
