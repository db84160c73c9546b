"""Runs a gpuvet that was packaged, or built for another system, on lavapipe.

GPUVET_COMMAND is the program, GPUVET_EMULATOR what runs it, and GPUVET_DRIVER the
manifest of a lavapipe for another processor.
"""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import product

COMMAND = Path(os.environ["GPUVET_COMMAND"])
EMULATOR = os.environ.get("GPUVET_EMULATOR", "")
DRIVER = os.environ.get("GPUVET_DRIVER") or product.lavapipe_manifest()


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, program, *arguments, env=None, report="report.json"):
        """Runs it in self.folder, and reads the report that matches `report`."""
        started = time.monotonic()
        done = subprocess.run(
            [*EMULATOR.split(), program, *arguments],
            cwd=self.folder,
            env=product.environment({"VK_ICD_FILENAMES": DRIVER, **(env or {})}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=900,
            check=False,
        )
        seconds = time.monotonic() - started
        saved = [json.loads(path.read_bytes()) for path in self.folder.glob(report)]
        found = saved[0] if saved else None
        return product.Run(done.returncode, done.stdout, done.stderr, seconds, found)

    def gpuvet(self, *arguments, env=None, report="report.json"):
        options = ["--allow-software", "--hang-timeout", "5m", "--json", report]
        options += product.seeded(arguments)
        return self.start(COMMAND, *options, env=env, report=report)

    def assert_ends(self, run, status, verdict):
        self.assertEqual(run.status, status, run.output)
        self.assertEqual(run.report["verdict"], verdict, run.output)
