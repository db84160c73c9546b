"""A failure is put on the tests that met it, in whichever pass, and on no others."""

import os
import unittest

from support import sim
from support.sim import fault

ABANDONS = {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"}
FIRST, SECOND, THIRD = (f"shader.int.{kind}.add.w1" for kind in ("i16", "i32", "u32"))
FAMILY = ("--test", f"{FIRST},{SECOND},{THIRD}")
# A run that tests memory does not go on in a fresh process.
ONE_PROCESS = ("--test", "memory.ones-zeros", "--size", "256K")


def statuses(run):
    return [run.tests[name]["status"] for name in (FIRST, SECOND, THIRD)]


class RefusedPipelines(unittest.TestCase):
    def test_only_the_tests_of_that_pipeline_are_lost(self):
        refusal = fault("fail", call="vkCreateComputePipelines", nth=3, result=-13)
        run = sim.run([refusal], "--test", "shader.int.i32.*")
        self.assertEqual(run.status, 4, run.output)
        lost = run.with_status("error")
        self.assertEqual((len(lost), len(run.with_status("pass"))), (23, 115))
        (width,) = {int(name.rsplit(".w")[1]) for name in lost}
        lanes = min(width, 4)
        shader = f"shader int_i32_{lanes} with constants 64, {width // lanes}, 0:"
        for text in (run.device["reason"], *(run.tests[n]["reason"] for n in lost)):
            self.assertIn(shader, text)
        self.assertIn(shader, " ".join(run.output.split()))
        self.assertEqual([event["leaked"] for event in run.events("close")], [0])

    def test_every_runner_names_the_shader_and_the_next_test_runs(self):
        # The first pipeline of a run with a region times its allocations.
        for name, nth, shader in (
            ("memory.address", 2, "sweep_verify_subgroup"),
            ("logic.signature", 1, "signature"),
            ("link.transfer", 1, "link_relay"),
            ("link.transfer", 2, "link_transfer"),
        ):
            with self.subTest(name):
                refusal = fault(
                    "fail", call="vkCreateComputePipelines", nth=nth, result=-13
                )
                run = sim.run([refusal], "--size", "1M", "--test", f"{name},{THIRD}")
                self.assertEqual(run.with_status("error"), [name])
                self.assertRegex(run.tests[name]["reason"], rf"shader {shader}\b")
                self.assertEqual(run.with_status("pass"), [THIRD])


class OneAtATime(unittest.TestCase):
    """On one processor a family's tests do not overlap, so only one can be running."""

    def setUp(self):
        allowed = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, allowed)
        os.sched_setaffinity(0, {min(allowed)})

    def test_trouble_in_a_later_pass(self):
        for kind, cause in (
            ("lost", "lost"),
            ("hang", "hung"),
            ("crash", "lost"),
            ("drop", "work-not-done"),
        ):
            with self.subTest(kind):
                trouble = fault(kind, shader="int_i32_1", from_=2)
                options = (*ONE_PROCESS, "--passes", "3", "--hang-timeout", "5s")
                run = sim.run([trouble], *FAMILY, *options, env=ABANDONS)
                self.assertEqual((run.status, run.device["cause"]), (4, cause))
                self.assertEqual(run.device["passes"], 1)
                self.assertEqual(statuses(run), ["pass", "error", "pass"])

    def test_a_test_that_never_began_is_not_in_error(self):
        run = sim.run([fault("lost", shader="int_i32_1")], *FAMILY, *ONE_PROCESS)
        self.assertEqual(run.status, 4)
        self.assertEqual(statuses(run), ["pass", "error", "not-run"])

    def test_a_crash_of_the_compiler(self):
        crash = fault("crash", call="vkCreateComputePipelines", shader="int_i32_1")
        run = sim.run([crash], *FAMILY, *ONE_PROCESS, env=ABANDONS)
        self.assertEqual(run.status, 4)
        self.assertEqual(statuses(run), ["not-run", "error", "not-run"])


class SecondRuns(unittest.TestCase):
    def test_wrong_results_stand_when_the_driver_crashes_in_the_second_run(self):
        for name, wrong in (
            ("shader.int.u32.sub.w1", fault("swap", op="ISub")),
            ("logic.signature", fault("result", op="IMul", function="main", set=64)),
        ):
            with self.subTest(name):
                run = sim.run(
                    [wrong, fault("crash", nth=2)], "--test", name, env=ABANDONS
                )
                self.assertTrue(run.faults("crash"))
                self.assertEqual((run.status, run.with_status("fail")), (1, [name]))
                self.assertEqual(run.tests[name]["errors"][0]["repeats"], "unknown")


if __name__ == "__main__":
    unittest.main()
