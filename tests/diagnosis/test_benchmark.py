"""A seeded sample of bench/diagnosis.py: one fault of each family, and healthy runs."""

import sys
import unittest

from support import product

sys.path.insert(0, str(product.SOURCE_DIR / "bench"))

import diagnosis  # noqa: E402
from random_faults import FAMILIES, compute, memory  # noqa: E402

# Where these strike depends on how the work was paced, so their evidence may be thin.
DEPEND_ON_TIMING = (
    memory.one_flip,
    memory.one_misread,
    compute.bad_multiplier,
    compute.broken_synchronization,
)


def family(add):
    return next(family for family in FAMILIES if family.add is add)


class Benchmark(unittest.TestCase):
    def test_each_family_gets_its_diagnosis(self):
        for seed, single in enumerate(FAMILIES):
            with self.subTest(single.name):
                outcome = diagnosis.try_families((single,), seed, None)
                wanted = ["right"]
                if single.add in DEPEND_ON_TIMING:
                    wanted += ["unknown", "hidden"]
                self.assertIn(outcome.grade, wanted, outcome.details)

    def test_both_faults_of_a_pair_are_named_and_no_third(self):
        pairs = [
            (memory.stuck, memory.dead_chip),
            (memory.wrap, memory.byte_lane),
            (memory.overclock, compute.miscompile),
        ]
        for seed, pair in enumerate(pairs):
            with self.subTest(seed):
                outcome = diagnosis.try_families(tuple(map(family, pair)), seed, None)
                self.assertEqual(outcome.kinds, outcome.wanted, outcome.details)

    def test_a_healthy_card_gets_none(self):
        for seed in range(2):
            outcome = diagnosis.try_families((), seed, None)
            self.assertTrue(outcome.passed and not outcome.kinds, outcome.details)


if __name__ == "__main__":
    unittest.main()
