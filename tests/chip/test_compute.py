"""logic.signature, chip.* and stress.compute pass on sound GPUs and catch faults."""

import unittest

from support import product, sim

SHADERS = {
    "logic.signature": "signature",
    "chip.shared-memory": "shared_memory",
    "chip.cache": "cache",
    "stress.compute": "stress_compute",
}
ALL = ",".join(SHADERS)
LANES = 128
CORES = 3
MINIMUM = {"model": "minimum"}
ARGUMENTS = ("--seed", "1", "--size", "1M")  # the size shortens stress.compute


def run(tests, *faults, gpu=None, **options):
    card = sim.gpu(**(gpu or {}))
    return sim.run([card, *faults], "--test", tests, *ARGUMENTS, **options)


def groups_run(done, shader):
    return sum(event["groups"] for event in done.events("command", shader=shader))


class Sound(unittest.TestCase):
    def assert_passed(self, done, names=tuple(SHADERS)):
        self.assertEqual(done.status, 0, done.output)
        self.assertCountEqual(done.with_status("pass"), names)
        for name in names:
            self.assertGreater(done.tests[name]["cases"], 0)
            self.assertEqual(done.tests[name]["wrong_cases"], 0)

    def test_lavapipe(self):
        self.assert_passed(
            product.run("--allow-software", "--test", ALL, *ARGUMENTS, validate=True)
        )

    def test_minimum_device(self):
        self.assert_passed(run(ALL, gpu=MINIMUM, validate=True))

    def test_cores_are_counted(self):
        for ids in ("nv", "arm"):
            with self.subTest(ids):
                done = run("logic.signature", gpu={"cores": CORES, "core_ids": ids})
                self.assert_passed(done, ["logic.signature"])
                self.assertEqual(done.tests["logic.signature"]["cores_seen"], CORES)

    def test_a_slow_device_still_has_every_core_tested(self):
        slow = sim.fault("delay", seconds=0.02)
        done = run("chip.*,logic.signature", slow, gpu={"cores": 24})
        self.assertEqual([t["cores_seen"] for t in done.tests.values()], [24] * 3)

    def test_every_invocation_is_a_case(self):
        done = run("chip.shared-memory", sim.fault("trace", commands=1))
        self.assertEqual(
            done.tests["chip.shared-memory"]["cases"],
            LANES * groups_run(done, "shared_memory"),
        )

    def test_cache_set_shrinks_to_what_can_be_had(self):
        done = run("chip.cache", sim.fault("refuse", above="100K"), validate=True)
        self.assert_passed(done, ["chip.cache"])
        self.assertTrue(done.events("allocate", refused=True))


class Faulty(unittest.TestCase):
    def caught(self, name, fault, gpu=None):
        done = run(name, fault, gpu=gpu)
        self.assertTrue(done.faults())
        self.assertEqual(done.status, 1, done.output)
        test = done.tests[name]
        self.assertEqual(test["status"], "fail")
        self.assertGreater(test["wrong_cases"], 0)
        self.assertTrue(test["errors"])
        for error in test["errors"]:
            self.assertNotEqual(error["expected"], error["actual"])
        return test

    def test_signature_catches_a_stuck_multiplier_bit(self):
        for stuck in ({"clear": 1 << 31}, {"set": 1 << 20}):
            with self.subTest(stuck):
                fault = sim.fault("result", op="IMul", function="main", **stuck)
                test = self.caught("logic.signature", fault)
                self.assertEqual(test["wrong_cases"], test["cases"])
                self.assertEqual({e["repeats"] for e in test["errors"]}, {"same"})

    def test_signature_catches_a_sum_that_is_rarely_wrong(self):
        fault = sim.fault("result", op="IAdd", xor=4, match="0xffff0000:0xa5c30000")
        test = self.caught("logic.signature", fault)
        self.assertLess(test["wrong_cases"], test["cases"] / 10)

    def test_a_one_off_fault_does_not_repeat(self):
        fault = sim.fault("result", op="IMul", function="main", xor=1 << 20, nth=2)
        test = self.caught("logic.signature", fault)
        self.assertEqual({e["repeats"] for e in test["errors"]}, {"different"})

    def test_march_reaches_the_first_and_the_last_word(self):
        for index, stuck in ((0, {"set": 1}), (16 * 256 - 1, {"clear": 1 << 31})):
            with self.subTest(index):
                fault = sim.fault("shared", index=index, **stuck)
                test = self.caught("chip.shared-memory", fault, MINIMUM)
                self.assertGreaterEqual(test["wrong_cases"], test["cases"] // LANES)

    def test_march_crosses_lanes(self):
        self.caught("chip.shared-memory", sim.fault("remove", op="ControlBarrier"))

    def test_cache_holds_each_bit_both_ways(self):
        for value in (0, 1):
            with self.subTest(value):
                fault = sim.fault("stuck", offset=0x1FFC, bit=31, value=value)
                self.caught("chip.cache", fault)

    def test_cache_names_the_size_of_a_set_that_was_misread(self):
        test = self.caught("chip.cache", sim.fault("misread", offset=0x7FFC, bit=3))
        self.assertTrue(test["errors"])
        for error in test["errors"]:
            self.assertRegex(error["inputs"], r"a set of (32|64|128|256|512) KiB|MiB")

    def test_stress_catches_the_last_bit_of_a_float(self):
        self.caught("stress.compute", sim.fault("result", op="GLSL.Fma", xor=1))

    def test_stress_catches_a_wrong_integer_product(self):
        fault = sim.fault("result", op="IMul", lanes=4, clear=1 << 30)
        self.caught("stress.compute", fault)

    def test_stress_catches_a_fault_on_waking(self):
        fault = sim.fault("result", op="GLSL.Fma", xor=1 << 12, idle=0.002)
        self.caught("stress.compute", fault)

    def test_the_faulty_core_is_named(self):
        """Eight cores: with one bad in three, a vote can fall short of two thirds."""
        faults = {
            "logic.signature": sim.fault("result", op="BitwiseXor", xor=8, core=1),
            "chip.shared-memory": sim.fault("shared", index=77, set=8, core=1),
            "chip.cache": sim.fault("result", op="BitwiseOr", xor=8, core=1),
            "stress.compute": sim.fault("result", op="GLSL.Fma", xor=8, core=1),
        }
        for name, fault in faults.items():
            with self.subTest(name):
                test = self.caught(name, fault, {"cores": 8})
                self.assertEqual(
                    test["faulty_cores"], [{"core": 1, "errors": test["wrong_cases"]}]
                )
                self.assertEqual({e["core"] for e in test["errors"]}, {1})


class Idle(unittest.TestCase):
    def assert_not_done(self, names, *items):
        done = run(",".join(names), *items)
        self.assertEqual(done.status, 4, done.output)
        self.assertEqual(done.device["cause"], "work-not-done")
        self.assertCountEqual(done.with_status("error"), names)
        for name in names:
            self.assertEqual(done.tests[name]["wrong_cases"], 0)

    def test_every_dispatch_dropped(self):
        self.assert_not_done(SHADERS, sim.fault("drop"))

    def test_a_late_dispatch_dropped_or_cut_short(self):
        for kind in ("drop", "cut"):
            with self.subTest(kind):
                faults = [sim.fault(kind, shader=s, nth=4) for s in SHADERS.values()]
                self.assert_not_done(SHADERS, *faults)

    def test_a_set_that_was_not_filled_is_not_wrong_data(self):
        self.assert_not_done(["chip.cache"], sim.fault("drop", nth=3))

    def test_a_loop_that_ends_early(self):
        fault = sim.fault("replace", op="ULessThan", with_="UGreaterThan")
        self.assert_not_done(["logic.signature"], fault)


if __name__ == "__main__":
    unittest.main()
