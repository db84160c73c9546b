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


class Benchmark(unittest.TestCase):
    def test_each_family_gets_its_diagnosis(self):
        for seed, family in enumerate(FAMILIES):
            with self.subTest(family.name):
                outcome = diagnosis.try_fault(seed)
                wanted = ["right" if family.right else "unknown"]
                if family.add in DEPEND_ON_TIMING:
                    wanted += ["unknown", "hidden"]
                self.assertIn(outcome.grade, wanted, outcome.details)

    def test_a_healthy_card_gets_none(self):
        for seed in range(2):
            self.assertIsNone(diagnosis.try_clean(seed))


if __name__ == "__main__":
    unittest.main()
