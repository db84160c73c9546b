"""On a shared heap, a test's buffers fit into the little that the region leaves."""

import unittest

from support import sim
from support.sim import KIB, MIB, fault

GPU = sim.gpu(model="integrated", cores=64)
SMALL = ("--size", "1M", "--seed", "1")


class SharedHeap(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        done = sim.run([GPU], *SMALL, "--test", "memory.ones-zeros")
        *kept, _ = done.events("allocate")  # the last is freed when the test ends
        cls.held = sum(event["bytes"] for event in kept)

    def run_with(self, left, test, *faults):
        items = [GPU, fault("refuse", total=self.held + left), *faults]
        done = sim.run(items, *SMALL, "--test", f"memory.ones-zeros,{test}")
        self.assertTrue(done.faults("refuse"), "there was room for everything")
        return done

    def test_a_buffer_that_takes_what_it_can_leaves_room_for_the_others(self):
        """Each amount is a little more than such a buffer takes."""
        for test, left in (
            ("stress.compute", MIB),
            ("chip.cache", MIB),
            ("link.transfer", 4 * MIB),
            ("unit.raster", 16 * MIB),
        ):
            with self.subTest(test):
                done = self.run_with(left + 16 * KIB, test)
                self.assertEqual(done.status, 0, done.output)

    def test_a_vote_is_not_cut_down_to_one_group(self):
        """Nothing could disagree with that one, and the wrong bit is within bounds."""
        wrong = fault("result", op="FAdd", function="run_step", xor=1, group=1)
        for left, status in ((100 * KIB, "error"), (300 * KIB, "fail")):
            with self.subTest(left=left):
                done = self.run_with(left, "unit.f32", wrong)
                self.assertEqual(done.tests["unit.f32"]["status"], status, done.output)


if __name__ == "__main__":
    unittest.main()
