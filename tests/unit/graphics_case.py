"""What the tests of unit.texture, unit.raster and unit.ray share."""

import unittest

from support import sim

CORES = 8
ARGUMENTS = ("--seed", "1", "--size", "1M")  # the size shortens the tests

# One value, once. Even the smallest round has four groups, and group 3 is on core 3.
# With this seed, a ray of that invocation hits something.
ONCE = {"xor": 1, "nth": 2, "group": 3, "invocation": 2, "turn": 1}


class GraphicsCase(unittest.TestCase):
    name = ""  # of the test of gpuvet

    def run_on(self, *faults, validate=False, **card):
        items = [sim.gpu(cores=CORES, **card), *faults]
        return sim.run(items, "--test", self.name, *ARGUMENTS, validate=validate)

    def passed(self, done):
        self.assertEqual(done.status, 0, done.output)
        result = done.tests[self.name]
        self.assertEqual((result["status"], result["wrong_cases"]), ("pass", 0))
        self.assertGreater(result["cases"], 0)
        self.assertGreater(result["operations_per_second"], 0)
        self.assertEqual([event["leaked"] for event in done.events("close")], [0])
        return result

    def failed(self, fault):
        done = self.run_on(fault)
        self.assertTrue(done.faults(), "the fault did not strike")
        self.assertEqual(done.status, 1, done.output)
        result = done.tests[self.name]
        self.assertEqual(result["status"], "fail")
        return result

    def assert_caught_on_core_3(self, fault):
        result = self.failed(fault)
        self.assertEqual(result["wrong_cases"], 1)
        (error,) = result["errors"]
        self.assertEqual((error["core"], error["repeats"]), (3, "different"))

    def assert_caught_by_host(self, fault, expected):
        """For a fault on which all groups agree, so that no vote can find it."""
        result = self.failed(fault)
        self.assertRegex(result["errors"][0]["expected"], expected)
        return result

    def assert_skipped(self, done, reason):
        result = done.tests[self.name]
        self.assertEqual(result["status"], "skip")
        self.assertIn(reason, result["reason"])
