"""A seed gives the data that it gave in version 0.1.0, so old replay commands hold."""

import unittest

from support import sim
from support.sim import fault

# A fault that shows the data, and the first value that 0.1.0 expected under it.
FIRST_EXPECTED = {
    "memory.address": (fault("stuck", offset=64, bit=3, value=1), "0xb1b41e90"),
    "memory.random-blocks": (fault("dead", offset=0, size=16), "0x86a6a1c0"),
    "logic.signature": (
        fault("result", op="IMul", function="main", xor=64),
        "0xef1f1685",
    ),
    "link.transfer": (fault("transfer", at=64, bit=3), "0x5d1386d7"),
    "shader.geometry.f32.dot.w3": (
        fault("result", op="Dot", xor=1 << 22),
        "-0x1.01c306d69568fp+6",
    ),
}


class Seeds(unittest.TestCase):
    def test_each_runner_makes_the_released_data(self):
        for name, (broken, expected) in FIRST_EXPECTED.items():
            with self.subTest(name):
                options = ("--size", "1M", "--seed", "7", "--first-pass", "2")
                run = sim.run([broken], *options, "--test", name)
                self.assertEqual(run.tests[name]["errors"][0]["expected"], expected)


if __name__ == "__main__":
    unittest.main()
