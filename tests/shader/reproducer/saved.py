"""What the tests of reproducers share."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import product, sim

NOT_TESTED = 3
USAGE = 2


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def save(self, items, tests, *arguments, **options):
        arguments += ("--seed", "1", "--reproducers", str(self.folder))
        return sim.run(items, "-t", tests, *arguments, **options)

    def reproduce(self, items, path, **options):
        return sim.run(items, "--reproduce", str(path), **options)

    def check_shader(self, folder):
        """It is valid, and its listing assembles to a module of the same size."""
        shader = folder / "shader.spv"
        subprocess.run(["spirv-val", "--target-env", "vulkan1.2", shader], check=True)
        listing = (folder / "shader.spvasm").read_text()
        command = listing.split("\n")[0].split()[1:] + ["-", "-o", "-"]
        again = subprocess.run(
            command, input=listing.encode(), stdout=subprocess.PIPE, check=True
        )
        self.assertEqual(len(again.stdout), shader.stat().st_size)
        return listing

    def check_amber(self, items, folder, fails):
        """Only if GPUVET_AMBER names the program, which no distribution has."""
        script = folder / "test.amber"
        self.assertTrue(script.read_text().startswith("#!amber\n"))
        if "GPUVET_AMBER" in os.environ:
            done = subprocess.run(
                [os.environ["GPUVET_AMBER"], "-d", "-v", "1.2", script],
                env=product.environment(sim.environment(items) if items else {}),
                capture_output=True,
                text=True,
                timeout=20,
            )
            self.assertEqual(done.returncode, fails, done.stderr)
            self.assertEqual("Verifier failed" in done.stderr, fails, done.stderr)
