"""Wrong data is found, counted exactly, and placed."""

import random
import unittest

from matrix import FAIL, PASS, SEED, SMALL, Case, in_parallel
from support import sim
from support.sim import GIB, KIB, MIB, fault

ONES_ZEROS = "memory.ones-zeros"

# The ways in which the same region can be cut up and counted.
LAYOUTS = {
    "one allocation": sim.gpu(),
    "four allocations": sim.gpu(max_allocation="256K"),
    "short ranges": sim.gpu(max_range="256K"),
    "no subgroup sums": sim.gpu(model="minimum"),
}


def stuck(offset, bit, value):
    return fault("stuck", offset=offset, bit=bit, value=value)


def counts(test):
    return test["bit_errors"], test["word_errors"]


class Counts(Case):
    def ones_zeros(self, items, *size):
        run = sim.run(items, *(size or SMALL), "--test", ONES_ZEROS)
        self.assert_outcome(run, FAIL, "wrong-data")
        return run.tests[ONES_ZEROS]

    def test_stuck_bits_are_placed_at_the_edges_of_allocations(self):
        offsets = [0, 256 * KIB - 4, 256 * KIB, MIB - 4]
        faults = [stuck(offset, 31 - i, i % 2) for i, offset in enumerate(offsets)]
        wanted = [
            (0, 0xFFFFFFFF, 0x7FFFFFFF),
            (256 * KIB - 4, 0, 0x40000000),
            (256 * KIB, 0xFFFFFFFF, 0xDFFFFFFF),
            (MIB - 4, 0, 0x10000000),
        ]
        for name, layout in LAYOUTS.items():
            with self.subTest(name):
                test = self.ones_zeros([layout, *faults])
                self.assertEqual(counts(test), (4, 4))
                found = {
                    (e["offset"], int(e["expected"], 16), int(e["actual"], 16))
                    for e in test["errors"]
                }
                self.assertEqual(sorted(found), wanted)

    def test_many_errors_are_counted_the_same_in_every_layout(self):
        dead_words, value = 75_001, 0x00FF0F01
        faults = [
            fault("dead", offset=1004, size=4 * dead_words, value=value),
            fault("lane", offset="512K", bit=77, value=1),
        ]
        # Each bit of a dead word is wrong in one of the two sweeps.
        lane_words = 512 * KIB // 32
        wanted = (32 * dead_words + lane_words, 2 * dead_words + lane_words)
        for name, layout in LAYOUTS.items():
            with self.subTest(name):
                test = self.ones_zeros([layout, *faults])
                self.assertEqual(counts(test), wanted)
                self.assertLess(len(test["errors"]), 1000)

    def test_one_sweep_can_hold_more_than_2_to_the_32_wrong_bits(self):
        size = 513 * MIB
        test = self.ones_zeros([fault("dead", value=0)], "--size", "513M")
        self.assertGreater(8 * size, 2**32)
        self.assertEqual(counts(test), (8 * size, size // 4))

    def test_offsets_beyond_4_gib_are_exact(self):
        # The first 4 GiB share a few pages, which constant patterns cannot notice.
        offset, shared = 4 * GIB + 0x1234, 64 * MIB
        aliases = [
            fault("alias", offset=at, target=0, size=shared)
            for at in range(shared, 4 * GIB, shared)
        ]
        run = sim.run(
            [sim.gpu(heap="5G"), *aliases, stuck(offset, 20, 1)],
            *("--size", "4097M", "--test", "memory.walk32-ones", "--shifts", "1"),
        )
        self.assert_outcome(run, FAIL, "wrong-data")
        test = run.tests["memory.walk32-ones"]
        self.assertEqual(counts(test), (1, 1))
        self.assertEqual({error["offset"] for error in test["errors"]}, {offset})

    def test_passes_add_up(self):
        test = self.ones_zeros([stuck(64, 3, 0)], *SMALL, "--passes", "5")
        self.assertEqual(counts(test), (5, 5))

    def test_a_bit_that_flips_once_in_a_run_is_counted_once(self):
        # Every write of these tests changes every word, and is verified once. The
        # first change is left out: it is the write that times the allocations.
        tests = "memory.ones-zeros,memory.address,memory.scatter"
        draw = random.Random(3)
        flips = [
            (4 * draw.randrange(MIB // 4), draw.randrange(32), nth)
            for nth in range(2, 9)
        ]

        def attempt(flip):
            offset, bit, nth = flip
            items = [fault("flip", offset=offset, bit=bit, nth=nth)]
            return sim.run(items, *SMALL, "--test", tests)

        for (offset, bit, nth), run in in_parallel(attempt, flips):
            with self.subTest(offset=offset, bit=bit, nth=nth):
                self.assertEqual(len(run.faults("flip")), 1)
                self.assert_outcome(run, FAIL, "wrong-data")
                (name,) = run.with_status("fail")
                self.assertEqual(counts(run.tests[name]), (1, 1))
                error = run.tests[name]["errors"][0]
                wrong = int(error["expected"], 16) ^ int(error["actual"], 16)
                self.assertEqual((error["offset"], wrong), (offset, 1 << bit))

    def test_a_fault_outside_the_region_is_not_blamed(self):
        run = sim.run([stuck(MIB, 0, 1)], *SMALL, "--test", ONES_ZEROS)
        self.assert_outcome(run, PASS)

    def test_stop_on_error_leaves_the_later_tests(self):
        run = sim.run(
            [stuck(64, 3, 0)], *SMALL, "--profile", "classic", "--stop-on-error"
        )
        self.assert_outcome(run, FAIL, "wrong-data")
        self.assertEqual(len(run.with_status("fail")), 1)
        self.assertIn("memory.modulo", run.with_status("not-run"))


WORD = 600 * KIB + 40
LCG_STEP = {"function": "run_generator", "op": "IMul", "clear": 1 << 30}
LCG_SHARED = {"function": "run_generator", "access": "load", "set": 0x10000}

# For each test, a fault of the kind that it is there to find.
OWN_FAULTS = {
    "bandwidth.copy": fault("flip", offset=WORD, bit=4, on="copy"),
    "memory.ones-zeros": stuck(WORD, 4, 0),
    "memory.walk8-memtest86": stuck(WORD, 12, 1),
    "memory.walk8-zeros": stuck(WORD, 20, 1),
    "memory.walk8-ones": stuck(WORD, 20, 0),
    "memory.random-inversions": stuck(WORD, 7, 0),
    "memory.walk32-zeros": stuck(WORD, 29, 1),
    "memory.walk32-ones": stuck(WORD, 29, 0),
    "memory.random-blocks": fault("alias", offset="512K", target=0, size="4K"),
    "memory.modulo": fault("coupling", offset=WORD + 4, bit=5, victim=WORD, edge="any"),
    "memory.address": fault("address-line", bit=19),
    "memory.march": fault("coupling", offset=8, bit=5, victim=WORD, value=0),
    "memory.block-move": fault("flip", offset=WORD, bit=4, on="copy", nth=1),
    "memory.scatter": fault("address-line", bit=13),
    "memory.retention": fault("fade", offset=WORD, bit=4, value=0, idle=0.1),
    "memory.idle-burst": fault("flip", offset=MIB - 4, bit=4, idle=0.05),
    "stress.memory": fault("flip", offset=WORD, bit=4, nth=3),
    "logic.lcg-short": fault("result", **LCG_STEP),
    "logic.lcg-long": fault("result", **LCG_STEP),
    "logic.lcg-shared-short": fault("shared", **LCG_SHARED),
    "logic.lcg-shared-long": fault("shared", **LCG_SHARED),
}


class OwnFaults(Case):
    def test_no_test_is_without_a_fault(self):
        globs = "bandwidth.*,memory.*,logic.lcg-*,stress.memory"
        listing = sim.run([], "--list-tests", "--test", globs, report=False)
        names = [line.split()[0] for line in listing.stdout.splitlines()]
        self.assertCountEqual(names, OWN_FAULTS)

    def test_each_test_catches_its_fault(self):
        def attempt(name):
            options = ("--test", name, "--retention", "0.2s")
            return sim.run([OWN_FAULTS[name]], *SMALL, *options)

        for name, run in in_parallel(attempt, OWN_FAULTS):
            with self.subTest(name):
                self.assertTrue(run.faults())
                self.assert_outcome(run, FAIL, "wrong-data")
                self.assertEqual(run.with_status("fail"), [name])

    def test_only_a_march_sees_a_victim_that_a_fill_writes_afterwards(self):
        items = [fault("coupling", offset=8, bit=5, victim=WORD, edge="any")]
        run = sim.run(items, *SMALL, "--test", "memory.march,memory.walk*,*-inversions")
        self.assertEqual(run.with_status("fail"), ["memory.march"])

    def test_a_heap_that_wraps_is_caught_at_the_default_size(self):
        # Within one dispatch, two writes to the same cells could mix their halves.
        items = [sim.gpu(heap="32M", max_range="8M"), fault("wrap")]
        run = sim.run(items, *SEED, "--test", "memory.address")
        self.assert_outcome(run, FAIL, "wrong-data")
        errors = run.tests["memory.address"]["errors"]
        distances = {error["source_offset"] - error["offset"] for error in errors}
        self.assertEqual({abs(distance) for distance in distances}, {16 * MIB})


if __name__ == "__main__":
    unittest.main()
