"""Wrong cases are run again on other cores, which tells a core from the driver."""

import re
import unittest

from support import sim
from support.sim import fault

# A test of each family, and a fault that spoils it but not its receipts.
FAMILIES = {
    "shader.int.u32.xor.w3": {"op": "BitwiseXor"},
    "shader.geometry.f64.length.w2": {"op": "GLSL.Length", "xor": 1 << 51},
    "shader.subgroup.reduce-add": {"op": "GroupNonUniformIAdd"},
    "exhaustive.int.u16.xor": {"op": "BitwiseXor", "type": "u16"},
    "logic.signature": {"op": "IMul", "function": "main"},
    "unit.special": {"op": "GLSL.Sin", "xor": 1 << 22},
}


def run(tests, *faults, validate=False, **card):
    card = {"cores": 4, "core_ids": "hidden", **card}
    options = ("--test", tests, "--seed", "1", "--size", "1M")
    if tests.startswith("exhaustive"):
        options += ("--stop-on-error",)
    return sim.run([sim.gpu(**card), *faults], *options, validate=validate)


def wrong(name, **where):
    return fault("result", **{"xor": 4, **FAMILIES[name], **where})


def kinds(done):
    return [finding["kind"] for finding in done.device["diagnosis"]]


def wrong_share_of_copies(done):
    evidence = done.device["diagnosis"][0]["evidence"].replace(",", "")
    found = re.search(r"again in (\d+) work groups and were wrong in (\d+)", evidence)
    return int(found[2]) / int(found[1])


class MovedCases(unittest.TestCase):
    def test_an_error_on_all_cores_is_the_drivers(self):
        for name in FAMILIES:
            with self.subTest(name):
                done = run(name, wrong(name), validate=True)
                self.assertEqual(kinds(done), ["driver"], done.output)
                self.assertEqual(wrong_share_of_copies(done), 1)

    def test_the_same_error_on_one_core_is_not_though_it_repeats(self):
        for name in FAMILIES:
            with self.subTest(name):
                done = run(name, wrong(name, core=1))
                self.assertEqual(kinds(done), ["compute-unit"], done.output)
                self.assertEqual(done.tests[name]["errors"][0]["repeats"], "same")
                self.assertTrue(0 < wrong_share_of_copies(done) < 0.6)

    def test_an_error_on_all_cores_that_passes_is_the_chips(self):
        for name in ("shader.int.u32.xor.w3", "logic.signature"):
            with self.subTest(name):
                done = run(name, wrong(name, nth=1))
                self.assertEqual(kinds(done), ["unstable-chip"], done.output)

    def test_copies_are_not_counted(self):
        name = "shader.int.u32.xor.w3"
        test = run(name, wrong(name)).tests[name]
        self.assertEqual((test["cases"], test["wrong_cases"]), (65536, 65536))

    def test_work_groups_of_every_shape_are_judged_by_their_own_ids(self):
        """A wider tile with wrong expectations would be wrong on all cores."""
        for shape in ("1d", "3d", "offset"):
            with self.subTest(shape):
                broken = fault(
                    "result", op="IMul", function="report_ids", xor=1, core=0
                )
                done = run(f"shader.workgroup.{shape}.basic", broken)
                self.assertEqual(kinds(done), ["unknown"], done.output)
                self.assertAlmostEqual(wrong_share_of_copies(done), 0.25, delta=0.05)

    def test_a_broken_barrier_is_the_drivers(self):
        done = run("shader.workgroup.1d.barriers", fault("remove", op="ControlBarrier"))
        self.assertEqual(kinds(done), ["driver"], done.output)

    def test_a_core_and_the_driver_are_both_named(self):
        names = ("unit.special", "shader.int.u32.xor.w3")
        faults = (wrong(names[0], core=2), wrong(names[1], shader="int_*"))
        done = run(",".join(names), *faults, core_ids="nv", rotate=1)
        self.assertEqual(kinds(done), ["compute-unit", "driver"], done.output)
        core, driver = done.device["diagnosis"]
        self.assertIn("special-function units, on core 2.", core["summary"])
        self.assertIn(f"in {names[0]},", core["evidence"])
        self.assertIn(f"in {names[1]}.", driver["evidence"])


class AlwaysWrong(unittest.TestCase):
    TESTS = "memory.address,logic.signature"

    def test_a_core_that_spoils_its_receipts_is_named(self):
        for op in ("IMul", "IAdd"):
            with self.subTest(op):
                broken = fault("result", op=op, xor=1 << 20, core=3)
                done = run(self.TESTS, broken, core_ids="nv")
                self.assertEqual((done.status, kinds(done)), (1, ["compute-unit"]))
                summary = done.device["diagnosis"][0]["summary"]
                self.assertIn("integer units, on core 3.", summary)

    def test_work_that_no_core_finishes_is_not_wrong_data(self):
        for broken in (fault("result", op="IAdd", xor=1 << 20), fault("cut", keep=0.9)):
            with self.subTest(broken):
                done = run(self.TESTS, broken)
                self.assertEqual(done.report["cause"], "work-not-done")


if __name__ == "__main__":
    unittest.main()
