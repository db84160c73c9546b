"""A base for tests that act on the command while it runs."""

import fcntl
import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, Callable, Iterable

from support import product, sim

SMALL = ("--size", "256K", "--test", "memory.ones-zeros")
ENDLESS = (*SMALL, "--duration", "1h")
# Keeps an endless run from using the processor.
UNHURRIED = sim.fault("delay", call="vkQueueSubmit", seconds=0.02)
STUCK_BIT = sim.fault("stuck", offset=64, bit=1, value=1)


class RunningTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.path = self.folder / "report.json"
        self.log = self.folder / "sim.log"

    def start(
        self, items: Iterable[str], *arguments: object, **options: Any
    ) -> "subprocess.Popen[str]":
        variables = {**sim.environment(items, self.log), **options.pop("env", {})}
        process = subprocess.Popen(
            [product.GPUVET, *product.seeded(arguments)],
            env=product.environment(variables),
            encoding="utf-8",
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition: Callable[[], object]) -> None:
        limit = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), limit, "it did not happen")
            time.sleep(0.02)

    def wait_for_fault(self, kind: str) -> None:
        self.wait_until(
            lambda: any(e.get("kind") == kind for e in sim.read_log(self.log))
        )

    def full_pipe(self) -> tuple[int, int]:
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        os.write(writer, b"x" * fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ))
        return reader, writer

    def saved(self) -> Any:
        return json.loads(self.path.read_text()) if self.path.exists() else {}
