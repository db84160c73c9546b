"""Saved reports with chosen figures, made without running anything."""

import json
import tempfile
import unittest
from pathlib import Path

GIB = 1 << 30
KINDS = {"bandwidth": "bandwidth", "link": "link", "memory": "memory"}
KINDS |= {"shader": "shader", "stress": "compute", "unit": "compute"}
CAUSES = {"fail": "wrong-data", "device-error": "lost", "not-tested": "busy"}


def result(name, status="pass", errors=0, **fields):
    kind = KINDS[name.split(".")[0]]
    counts = {"bytes_verified": GIB, "word_errors": errors, "bit_errors": errors}
    if kind in ("shader", "compute"):
        counts = {"cases": 1000, "wrong_cases": errors}
    return {"name": name, "kind": kind, "status": status, **counts, **fields}


def copy_at(gigabytes):
    return result("bandwidth.copy", bytes_per_second=gigabytes * 1e9)


def sensors(**readings):
    """Each is a list of values, a second apart."""
    series = {
        name: {
            **{"min": min(values), "max": max(values), "last": values[-1]},
            **{"at": list(range(len(values))), "values": values},
        }
        for name, values in readings.items()
    }
    return {"source": "hwmon", "series": series}


def outcome(verdict):
    reason = "" if verdict == "pass" else f"the reason for {verdict}"
    return {"verdict": verdict, "cause": CAUSES.get(verdict, ""), "reason": reason}


def gpu(*tests, index=0, size=8 * GIB, verdict=None, **fields):
    tests = list(tests or [copy_at(400)])
    failed = any(test["status"] == "fail" for test in tests)
    return {
        "index": index,
        "name": "Radeon",
        "type": "discrete",
        "uuid": f"{index:08}-0000-0000-0000-000000000000",
        "pci": f"0000:{index + 1:02x}:00.0",
        "driver": {"id": "radv", "version": "24.1"},
        **outcome(verdict or ("fail" if failed else "pass")),
        "passes": 1,
        "seconds": 60,
        "memory": {"heap_bytes": 16 * GIB, "tested_bytes": size},
        "tests": tests,
        **fields,
    }


def report(*devices, **fields):
    """Of one sound GPU, unless others are given. Reading it lowers a false pass."""
    return {
        "schema": 1,
        "tool": {"name": "gpuvet", "version": "0.1.0"},
        "profile": "standard",
        "host": "bench",
        "started": "2026-01-31T08:00:00Z",
        "seed": "0x0000000000000007",
        "injected": False,
        "complete": True,
        **outcome("pass"),
        "devices": list(devices or [gpu()]),
        **fields,
    }


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def save(self, name, content):
        path = self.folder / name
        path.write_text(json.dumps(content))
        return path
