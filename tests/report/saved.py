"""Saved reports to work on, and `gpuvet report` to read them with."""

import copy
import functools
import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import mock_nvml, product, sim

FIXTURE = Path(__file__).with_name("schema-1.json")
SHORT = ("--size", "1M", "--test", "bandwidth.copy,memory.ones-zeros")
FORMATS = ("json", "junit", "prometheus", "html")
HOSTILE = "</title><script>alert(1)</script>\"'&$%s\\\n\x1b[2J\x9b\u202e]]>\U0001f422"


@functools.cache
def _run(*faults):
    sensors = mock_nvml.environment(celsius="50 55 60", milliwatts="250000")
    return sim.run([sim.gpu(**mock_nvml.CARD), *faults], *SHORT, env=sensors).report


def passing(**fields):
    """A real report of a healthy simulated card, with these fields replaced."""
    return {**copy.deepcopy(_run()), **fields}


def lost(**fields):
    return {**copy.deepcopy(_run(sim.fault("lost", nth=12))), **fields}


def failing(**fields):
    return {**json.loads(FIXTURE.read_text()), **fields}


def with_device(report, **fields):
    report["devices"][0].update(fields)
    return report


def with_verdict(report, verdict, cause=""):
    fields = {"verdict": verdict, "cause": cause}
    return with_device({**report, **fields}, **fields)


def card(index=0, gbs=1000, tflops=40, link=25, cores=80, celsius=60, **fields):
    """A healthy device of a minute's run, with every figure that is compared."""
    device = passing()["devices"][0]
    device["memory"].update(heap_bytes=16 << 30, tested_bytes=15 << 30)
    copied = next(test for test in device["tests"] if test["name"] == "bandwidth.copy")
    copied["bytes_per_second"] = gbs * 1e9
    passed = {"status": "pass", "seconds": 1}
    device["tests"] += [
        {"name": "unit.f32", "kind": "unit", "operations_per_second": tflops * 1e12},
        {"name": "link.transfer", "kind": "link", "bytes_per_second": link * 1e9},
    ]
    for test in device["tests"]:
        test.update(passed)
    device["sensors"]["series"]["celsius"]["max"] = celsius
    device.update(index=index, pci=f"0000:{index + 1:02x}:00.0", name="Model A")
    # Like Mesa's, the UUID is the same in that slot of every host.
    device.update(uuid=uuid(index), vendor_id="0x1002", notes=[])
    return {**device, "cores": cores, "seconds": 60, **fields}


def broken(index=0, **fields):
    """The same, with errors in its first test."""
    device = card(
        index, verdict="fail", cause="wrong-data", reason="3 errors", **fields
    )
    device["tests"][0].update(status="fail", word_errors=3, bit_errors=3)
    return device


def uuid(number):
    return f"00000000-0000-0000-0000-{number:012x}"


def node(host, *devices, day=1, **fields):
    """The report of a run on those devices, on that day of January."""
    started = f"2026-01-{day:02}T08:00:00Z"
    run = {"host": host, "started": started, "seconds": 60, "command": ["gpuvet"]}
    return passing(**{**run, "devices": list(devices), **fields})


def sample():
    """A report that holds every field that the writer knows."""
    program = product.BUILD_DIR / "tests" / "report" / "report_print_sample"
    return json.loads(subprocess.check_output([program]))


def hostile(value=None, key=""):
    """The sample, with HOSTILE in every field that holds free text."""
    fixed = {"seed", "vendor_id", "device_id", "expected", "actual", "worst_ulp"}
    fixed |= {"verdict", "cause", "type", "kind", "status", "bytes_verified"}
    fixed |= {"subsystem_vendor_id", "subsystem_id"}
    value = sample() if value is None else value
    if isinstance(value, dict):
        return {name: hostile(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [hostile(item, key) for item in value]
    is_free = isinstance(value, str) and key not in fixed
    return HOSTILE if is_free and (key, value) != ("name", "gpuvet") else value


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def save(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_raw = isinstance(content, bytes)
        path.write_bytes(content if is_raw else json.dumps(content).encode())
        return path

    def save_all(self, *reports):
        for number, report in enumerate(reports):
            self.save(f"{number}.json", report)

    def report(self, *arguments):
        """With no Vulkan driver to be found, since reading needs none."""
        no_driver = {"VK_ICD_FILENAMES": str(self.folder / "none")}
        words = map(str, arguments)
        return product.run("report", *words, report=False, env=no_driver)

    def render(self, format_name, *paths):
        return self.report(f"--{format_name}", "-", *paths).stdout

    def as_json(self, *paths):
        return json.loads(self.render("json", *paths))
