"""What the cases of the fault matrix share."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import product, sim

SEED = ("--seed", "0x5eed")
SMALL = ("--size", "1M", *SEED)
ADDRESS = (*SMALL, "--test", "memory.address")

# With a steady clock, gpuvet cuts the work into the same dispatches in every run.
STEADY_SPEED = "1G"
STEADY = sim.gpu(speed=STEADY_SPEED)

PASS, FAIL, NOT_TESTED, DEVICE_ERROR = 0, 1, 3, 4
VERDICTS = {
    PASS: "pass",
    FAIL: "fail",
    NOT_TESTED: "not-tested",
    DEVICE_ERROR: "device-error",
}

# Set GPUVET_EVERY_CASE=1 to try every call and dispatch instead of a sample.
EVERY_CASE = os.environ.get("GPUVET_EVERY_CASE") == "1"

# For a process that rightly leaves a hung thread, and all that it holds, behind.
ABANDONS = {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"}


def spread(count, most):
    """At most `most` of the numbers 1 to `count`, evenly spaced, with both ends."""
    if EVERY_CASE or count <= most:
        return list(range(1, count + 1))
    return sorted({1 + (count - 1) * i // (most - 1) for i in range(most)})


def in_parallel(function, cases):
    """Pairs each case with its result. Two at a time, since many cases mostly wait."""
    cases = list(cases)
    with ThreadPoolExecutor(2) as pool:
        return list(zip(cases, pool.map(function, cases)))


def compile_shaders(*arguments):
    """Fills lavapipe's cache. It compiles in a dispatch, which may look like a hang."""
    sim.run([], *arguments)


class Case(unittest.TestCase):
    def assert_outcome(self, run, status, cause=""):
        """The exit status and the final report agree on it."""
        self.assertEqual(run.status, status, run.output)
        self.assertEqual(run.report["verdict"], VERDICTS[status], run.output)
        self.assertEqual(run.report["cause"], cause, run.output)
        self.assertTrue(run.report["complete"])

    def assert_released(self, run):
        """Each device was destroyed, after all of its objects."""
        leaks = [event["leaked"] for event in run.events("close")]
        self.assertEqual(leaks, [0] * len(run.events("open")), run.output)


class Background:
    """A run that the test watches and signals. Use it in a `with` statement."""

    PATIENCE = 120

    def __init__(self, items, *arguments):
        self.folder = tempfile.TemporaryDirectory()
        self.report_path = Path(self.folder.name, "report.json")
        self.log_path = Path(self.folder.name, "sim.log")
        self.text_path = Path(self.folder.name, "output.txt")
        variables = {**sim.environment(items, self.log_path), **ABANDONS}
        with self.text_path.open("wb") as text:
            self.process = subprocess.Popen(
                [
                    product.GPUVET,
                    *product.seeded(["--json", self.report_path, *arguments]),
                ],
                env=product.environment(variables),
                stdin=subprocess.DEVNULL,
                stdout=text,
                stderr=subprocess.STDOUT,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.folder.cleanup()

    @property
    def output(self):
        return self.text_path.read_text(errors="replace")

    @property
    def report(self):
        """None until there is one. A report that does not parse is an error."""
        if not self.report_path.exists():
            return None
        return json.loads(self.report_path.read_bytes())

    def struck(self, kind):
        return any(event.get("kind") == kind for event in sim.read_log(self.log_path))

    def wait_until(self, condition):
        deadline = time.monotonic() + self.PATIENCE
        while not condition():
            assert self.process.poll() is None, f"it ended first:\n{self.output}"
            assert time.monotonic() < deadline, f"it never happened:\n{self.output}"
            time.sleep(0.02)

    def stop(self, signal):
        """Returns the exit status, and the seconds from the signal to the exit."""
        sent = time.monotonic()
        self.process.send_signal(signal)
        status = self.process.wait(self.PATIENCE)
        return status, time.monotonic() - sent
