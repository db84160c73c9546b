"""What a failure shows, and that work which was not done is never judged."""

import re
import shlex
import unittest

from support import sim
from support.sim import fault

ONE_OF_EACH = (
    "shader.int.u32.add.w1",
    "shader.geometry.f32.dot.w1",
    "shader.workgroup.1d.basic",
    "shader.subgroup.ids",
    "exhaustive.int.u16.add",
)


def run_test(name, *items, options=()):
    run = sim.run(items, "--test", name, *options)
    return run, run.tests[name]


def hex_numbers(text):
    return [int(digits, 16) for digits in re.findall(r"0x([0-9a-f]+)", text)]


class Failures(unittest.TestCase):
    def test_the_count_is_exact_and_the_values_are_the_devices(self):
        swapped = fault("swap", op="ISub")
        _, test = run_test("shader.int.u8.sub.w1", swapped)
        # a - b = b - a only where they differ by 0 or 128.
        self.assertEqual((test["cases"], test["wrong_cases"]), (65536, 65536 - 512))
        self.assertEqual(len(test["errors"]), 8)
        for error in test["errors"]:
            a, b = hex_numbers(error["inputs"])
            self.assertEqual(hex_numbers(error["expected"]), [(a - b) % 256])
            self.assertEqual(hex_numbers(error["actual"]), [(b - a) % 256])
            self.assertEqual(error["repeats"], "same")

    def test_floats_are_shown_in_hex_with_their_error(self):
        off = fault("result", op="GLSL.Length", xor=64)
        _, test = run_test("shader.geometry.f32.length.w1", off)
        self.assertEqual(test["worst_ulp"], 64)
        error = test["errors"][0]
        a = float.fromhex(error["inputs"].removeprefix("a="))
        self.assertEqual(float.fromhex(error["expected"]), abs(a))
        self.assertAlmostEqual(float.fromhex(error["actual"]) / abs(a), 1, delta=1e-5)
        self.assertEqual(error["ulp"], 64)

    def test_a_passing_fault_does_not_repeat(self):
        once = fault("result", op="BitwiseXor", xor=1, nth=1)
        run, test = run_test("shader.int.u32.xor.w1", once)
        self.assertEqual(run.status, 1)
        self.assertEqual(test["errors"][0]["repeats"], "different")

    def test_a_low_bit_of_a_double_fails_if_it_does_not_repeat(self):
        once = fault("result", op="GLSL.Length", xor=256, nth=1)
        run, test = run_test("shader.geometry.f64.length.w1", once)
        self.assertEqual((run.status, test["status"]), (1, "fail"))
        self.assertEqual(test["errors"][0]["ulp"], 256)

    def test_a_stop_does_not_turn_that_failure_into_a_warning(self):
        # The time runs out within the spoilt dispatch. That stops any pass but the
        # first, which a crowded machine needs more time to get behind it.
        for seconds in (2, 8, 32):
            once = {"after": seconds / 2, "count": 1}
            run, test = run_test(
                "shader.geometry.f64.length.w1",
                fault("delay", seconds=seconds, **once),
                fault("result", op="GLSL.Length", xor=256, **once),
                options=(f"--duration={seconds}s", "--hang-timeout=1m"),
            )
            if run.faults("result") and all(e["pass"] > 1 for e in test["errors"]):
                break
        self.assertTrue(run.faults("result"))
        self.assertEqual((run.status, test["status"]), (1, "fail"))
        self.assertGreater(test["errors"][0]["pass"], 1)

    def test_one_test_alone_sees_the_same_inputs(self):
        name = "shader.int.i32.mul.w2"
        wrong = fault("result", op="IMul", lanes=2, xor=1, match="0xff:0x35")

        def findings(*arguments):
            run = sim.run([wrong], *arguments)
            test = run.tests[name]
            return run, (test["wrong_cases"], [e["inputs"] for e in test["errors"]])

        run, together = findings("--seed", "5", "--test", "shader.int.i32.*.w2")
        self.assertEqual(findings("--seed", "5", "--test", name)[1], together)
        self.assertEqual(findings(*shlex.split(run.device["replay"])[1:])[1], together)
        self.assertNotEqual(findings("--seed", "6", "--test", name)[1], together)


class UndoneWork(unittest.TestCase):
    def assert_not_done(self, run):
        self.assertTrue(run.faults())
        self.assertEqual((run.status, run.report["cause"]), (4, "work-not-done"))
        for name, test in run.tests.items():
            self.assertEqual((test["status"], test["wrong_cases"]), ("error", 0), name)

    def test_dropped_and_shortened_dispatches(self):
        for item in (fault("drop"), fault("cut", keep=0.99)):
            with self.subTest(item):
                self.assert_not_done(sim.run([item], "--test", ",".join(ONE_OF_EACH)))

    def test_one_dropped_dispatch_after_good_ones(self):
        for name in ONE_OF_EACH[1:]:
            with self.subTest(name):
                self.assert_not_done(run_test(name, fault("drop", nth=2))[0])

    def test_a_dropped_fill_or_copy(self):
        for command in ("fill", "download"):
            with self.subTest(command):
                dropped = fault("drop", on=command)
                self.assert_not_done(run_test("shader.workgroup.1d.basic", dropped)[0])

    def test_a_loop_that_ends_early(self):
        early = fault("replace", op="SGreaterThanEqual", with_="SGreaterThan")
        self.assert_not_done(run_test("exhaustive.int.u16.add", early)[0])

    def test_a_comparison_that_sees_no_error(self):
        blind = fault("remove", op="INotEqual", function="main")
        run, test = run_test("exhaustive.int.u16.add", blind)
        self.assert_not_done(run)
        self.assertIn("self-check", test["reason"])

    def test_what_was_found_outlives_the_device(self):
        run, test = run_test(
            "shader.int.u32.sub.w1", fault("swap", op="ISub"), fault("lost", nth=2)
        )
        self.assertEqual((run.status, test["status"]), (1, "fail"))
        self.assertEqual(test["errors"][0]["repeats"], "unknown")


class Exhaustive(unittest.TestCase):
    def test_a_rare_wrong_result_is_counted_exactly(self):
        rare = fault("result", op="IAdd", type="u16", xor=1, match="0xffff:0x1234")
        run, test = run_test("exhaustive.int.u16.add", rare)
        self.assertEqual(run.status, 1)
        self.assertEqual((test["cases"], test["wrong_cases"]), (2**32, 65536))
        error = test["errors"][0]
        self.assertEqual(sum(hex_numbers(error["inputs"])[:2]) % 65536, 0x1234)
        self.assertEqual(hex_numbers(error["actual"]), [0x1235, 0x1235])

    def first_error(self, item):
        name = "exhaustive.int.i16.xor"
        run, test = run_test(name, item, options=["--stop-on-error"])
        self.assertEqual(run.status, 1)
        self.assertNotEqual(test["errors"][0]["expected"], test["errors"][0]["actual"])
        return test["errors"][0]

    def test_the_host_sees_both_widths_wrong_alike(self):
        self.first_error(fault("replace", op="BitwiseXor", with_="BitwiseOr"))

    def test_a_wrong_32_bit_result_is_named_as_such(self):
        wide = fault("result", op="BitwiseXor", xor=1, function="operate_wide")
        self.assertIn("32 bits", self.first_error(wide)["inputs"])

    def test_every_operator_starts_right_with_junk_for_undefined_results(self):
        """All pairs would take minutes here, so each test's dispatches end early."""
        ends = [
            fault("drop", shader=f"exhaustive_{type_}", constant=f"1:{op}", from_=4)
            for type_ in ("i16", "u16")
            for op in range(23)
        ]
        run = sim.run([fault("undefined"), *ends], "--test", "exhaustive.int.*")
        self.assertEqual(len(run.with_status("error")), 46)
        for name, test in run.tests.items():
            self.assertGreater(test["cases"], 0, name)
            self.assertEqual(test["wrong_cases"], 0, name)


if __name__ == "__main__":
    unittest.main()
