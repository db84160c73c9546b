"""A healthy simulated GPU has none of lavapipe's defects, and so no excuse."""

import unittest

from support import sim
from test_devices import BASIC_FAMILIES
from test_instruction_set import InstructionSetTest

TESTS = ("--test", "shader.*", "--skip", BASIC_FAMILIES, "--seed", "1")


class Healthy(InstructionSetTest):
    def test_the_usual_card_passes(self):
        self.assert_all_settled(sim.run([], *TESTS), at_least=2000)

    def test_the_minimum_device_skips_what_it_lacks(self):
        run = sim.run([sim.gpu(model="minimum")], *TESTS, validate=True)
        self.assert_all_settled(run, at_least=700)

    def test_a_program_that_lavapipe_22_gets_wrong(self):
        run = sim.run([], "-t", "shader.program.09", "--seed", "7", "--first-pass", "5")
        self.assertEqual(run.with_status("pass"), ["shader.program.09"])


if __name__ == "__main__":
    unittest.main()
