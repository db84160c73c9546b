"""--stop-on-error saves time, and costs none of the evidence for the first error."""

import unittest

from support import sim
from support.sim import MIB, fault

STUCK = fault("stuck", offset=0x1000, bit=13, value=1)
# So slow by its clock that a sweep takes many submissions, and the stop falls into one.
SLOW = {"speed": "4M"}
REGION = "memory.address,memory.march"
WRONG_PRODUCT = {"op": "IMul", "function": "main", "clear": 1 << 20}

# The diagnosis, the tests, the GPU and its fault.
CASES = (
    ("stuck-bit", REGION, {}, STUCK),
    ("stuck-bit", REGION, SLOW, STUCK),
    ("stuck-bit", "stress.memory,memory.modulo", SLOW, STUCK),
    ("data-lane", REGION, SLOW, fault("lane", size=2 * MIB, bit=77, value=1)),
    ("address-fault", REGION, SLOW, fault("address-line", bit=14)),
    ("bad-range", REGION, SLOW, fault("dead", offset="640K", size="16K")),
    ("transient", REGION, SLOW, fault("flip", offset=64, bit=3, nth=2)),
    (
        "retention",
        "memory.retention,memory.idle-burst",
        SLOW,
        fault("fade", offset=64, bit=3, value=0, idle=0.1),
    ),
    ("driver", "logic.signature,chip.*", {}, fault("result", **WRONG_PRODUCT)),
    ("driver", "logic.signature", {"cores": 8}, fault("result", **WRONG_PRODUCT)),
    ("driver", "shader.int.u32.*.w1", {}, fault("swap", op="ISub")),
    (
        "compute-unit",
        "logic.signature",
        {"cores": 8},
        fault("result", core=1, **WRONG_PRODUCT),
    ),
    ("link", "memory.address,link.*", {}, fault("transfer", on="upload", min="64K")),
)


def run(tests, gpu, broken, *options):
    options += ("--size", "2M", "--seed", "1", "--retention", "0.2s", "--test", tests)
    return sim.run([sim.gpu(**gpu), broken], *options)


def kinds(done):
    return [finding["kind"] for finding in done.device["diagnosis"]]


class StopOnError(unittest.TestCase):
    def test_the_diagnosis_is_that_of_the_whole_run(self):
        for kind, *case in CASES:
            with self.subTest(kind, case=case):
                self.assertEqual(kinds(run(*case)), [kind])
                stopped = run(*case, "--stop-on-error")
                self.assertEqual((stopped.status, kinds(stopped)), (1, [kind]))

    def test_the_first_test_of_the_classic_profile_names_a_stuck_bit(self):
        for value in (0, 1):
            with self.subTest(value):
                stuck = fault("stuck", offset=0x1000, bit=13, value=value)
                options = ("--size", "2M", "--seed", "1", "--profile", "classic")
                done = sim.run([stuck], *options, "--stop-on-error")
                self.assertEqual(kinds(done), ["stuck-bit"])
                self.assertIn("0x1000", done.device["diagnosis"][0]["summary"])

    def test_it_ends_between_sweeps_so_that_no_range_is_blamed_for_the_whole(self):
        dead = fault("dead", size=2 * MIB, value="random")
        done = run("memory.walk32-ones", SLOW, dead, "--stop-on-error")
        test = done.tests["memory.walk32-ones"]
        self.assertIn(test["bytes_verified"], (2 * MIB, 4 * MIB))
        self.assertEqual(kinds(done), kinds(run("memory.ones-zeros", {}, dead)))

    def test_a_bit_that_is_wrong_both_ways_is_not_called_stuck(self):
        for kind in ("misread", "flip"):
            with self.subTest(kind):
                broken = fault(kind, offset=0x1000, bit=3)
                done = run("memory.random-blocks", {}, broken, "--stop-on-error")
                self.assertEqual(kinds(done), ["weak-cell"])

    def test_an_error_that_clears_is_not_put_on_the_memory_before_the_cores_are_tested(
        self,
    ):
        once = fault("flip", offset=64, bit=3, nth=2)
        done = run("memory.address,logic.signature", {}, once, "--stop-on-error")
        self.assertIn("the memory or a core", done.device["diagnosis"][0]["summary"])

    def test_cores_are_not_blamed_for_the_bad_data_that_they_read(self):
        stuck = fault("stuck", offset=0x100, bit=13, value=1)
        options = ("--size", "64M", "--seed", "1", "--test", "stress.compute")
        done = sim.run([sim.gpu(cores=8), stuck], *options, "--stop-on-error")
        self.assertEqual(kinds(done), ["unknown"])

    def test_the_replay_has_only_the_passes_that_ran(self):
        done = run("memory.address", {}, STUCK, "--passes", "5", "--stop-on-error")
        self.assertNotIn("--passes", done.device["replay"])

    def test_a_wait_is_not_sat_out_after_an_error(self):
        options = (
            "--size",
            "2M",
            "--seed",
            "1",
            "--retention",
            "1h",
            "--test",
            "memory.retention",
        )
        dead = fault("dead", size="4K")
        done = sim.run([dead], *options, "--stop-on-error", timeout=120)
        self.assertEqual(done.status, 1)

    def test_sustained_tests_end_early(self):
        wrong_sum = fault("result", op="GLSL.Fma", xor=1)
        for name, broken in (("stress.memory", STUCK), ("stress.compute", wrong_sum)):
            with self.subTest(name):
                options = ("--size", "256M", "--test", name, "--stop-on-error")
                done = sim.run([broken], *options)
                # One that ran to its end would have completed the pass.
                self.assertEqual((done.status, done.device["passes"]), (1, 0))


if __name__ == "__main__":
    unittest.main()
