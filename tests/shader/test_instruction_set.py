"""On lavapipe, each test of the instruction set passes, or says why it need not."""

import unittest

from support import product
from test_devices import BASIC_FAMILIES

SETTLED = {
    "skip": "lacks? |lists no|a known defect",
    "warn": "a known defect|Vulkan (permits|allows)",
}


def run_families(selection="shader.*", **options):
    """With a fixed seed, since some defects of drivers show only with some data."""
    arguments = ("--test", selection, "--skip", BASIC_FAMILIES, "--seed", "1")
    return product.run("--allow-software", *arguments, validate=True, **options)


class InstructionSetTest(unittest.TestCase):
    def assert_all_settled(self, run, at_least):
        self.assertEqual(run.status, 0, run.stdout)
        for name, test in run.tests.items():
            if test["status"] != "pass":
                self.assertRegex(test["reason"], SETTLED[test["status"]], name)
            if test["status"] != "skip":
                self.assertGreater(test["cases"], 0, name)
        self.assertGreater(len(run.with_status("pass")), at_least)


class Lavapipe(InstructionSetTest):
    def test_all_are_settled_and_the_validation_layer_is_silent(self):
        self.assert_all_settled(run_families(), at_least=2000)


if __name__ == "__main__":
    unittest.main()
