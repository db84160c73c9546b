"""The simulator's faults change what the manual says, and nothing else."""

import functools
import unittest

from support import product, sim
from support.sim import fault

PROBE = sim.LAYER_DIR / "probe" / "sim_probe"
SIDE, SLOTS = 8, 16
LACKS_FEATURE = 3

# One invocation: the probe's shaders give it the pixel (5, 6).
ONE = {"group": 6, "invocation": 5}


def probe(scenario, *items, **options):
    return sim.run(items, scenario, program=PROBE, report=False, **options)


@functools.lru_cache(maxsize=None)
def words(scenario, *items):
    """The words that the scenario stored, by (x, y, slot)."""
    run = probe(scenario, *items)
    if run.status == LACKS_FEATURE:
        raise unittest.SkipTest(f"this lavapipe cannot run the scenario {scenario}")
    assert run.status == 0, run.stderr
    assert [event["leaked"] for event in run.events("close")] == [0]
    return {
        (i // SLOTS % SIDE, i // SLOTS // SIDE, i % SLOTS): int(line)
        for i, line in enumerate(run.stdout.split())
    }


def changes(scenario, *items):
    """The bits that differ from a healthy run's, by (x, y, slot)."""
    good, bad = words(scenario), words(scenario, *items)
    return {at: good[at] ^ bad[at] for at in good if good[at] != bad[at]}


class Case(unittest.TestCase):
    def assert_one_pixel_changes(self, scenario, cases):
        """Each case is a fault, and the bits that it flips at (5, 6), by slot."""
        for item, slots in cases:
            with self.subTest(item):
                expected = {(5, 6, slot): bits for slot, bits in slots.items()}
                self.assertEqual(changes(scenario, item), expected)


class WrongValues(Case):
    def test_a_result_of_any_type_can_be_wrong_once(self):
        cases = [
            ({"op": "IMul", "turn": 2}, 1),
            ({"op": "UMulExtended", "component": 0}, 3),
            ({"op": "UMulExtended", "component": 1}, 4),
            ({"op": "UMulExtended", "component": 1, "member": 1}, 5),
            ({"op": "ISub", "type": "u8"}, 6),
            ({"op": "FConvert", "type": "f16"}, 7),
            ({"op": "FDiv", "type": "f64", "xor": 1 << 32}, 8),
            ({"op": "UDot"}, 9),
            ({"op": "GroupNonUniformShuffle*"}, 10),
            ({"op": "GroupNonUniformBallot", "component": 0}, 11),
            ({"op": "Atomic*"}, 12),
        ]
        self.assert_one_pixel_changes(
            "values",
            [(fault("result", **{"xor": 1, **ONE, **s}), {n: 1}) for s, n in cases],
        )

    def test_an_access_to_any_storage_can_be_wrong_once(self):
        cases = [
            ("buffer", {"turn": 3}, {2: 1}),
            ("buffer", {"index": 9}, {9: 1}),
            ("shared", {"access": "load"}, {13: 1}),
            ("register", {}, {14: 1, 15: 1}),
            ("register", {"variable": "held", "index": 1}, {15: 1}),
            ("register", {"variable": "cells"}, {}),
        ]
        self.assert_one_pixel_changes(
            "values", [(fault(k, xor=1, **ONE, **s), slots) for k, s, slots in cases]
        )

    def test_a_core_runs_the_groups_whose_coordinates_add_up_to_it(self):
        wrong = changes("values", fault("result", op="UDot", xor=1, core=2))
        self.assertEqual(wrong, {(x, y, 9): 1 for x in range(SIDE) for y in (3, 5, 6)})


if __name__ == "__main__":
    unittest.main()
