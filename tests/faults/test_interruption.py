"""Signals, deadlines, and a machine that goes down."""

import signal
import time
import unittest

from matrix import ABANDONS, ADDRESS, FAIL, NOT_TESTED, PASS, SMALL, Background, Case
from matrix import DEVICE_ERROR, compile_shaders, in_parallel
from support import sim, waiting
from support.sim import fault

STUCK = fault("stuck", offset=4096, bit=9, value=1)
FIRST, SECOND = "memory.ones-zeros", "memory.modulo"
TWO_TESTS = (*SMALL, "--test", f"{FIRST},{SECOND}")
PATIENT = ("--hang-timeout", "10m")
IN_SECOND = {"shader": "sweep_write_others"}
# Makes the second test last for some seconds, without loading the machine.
CRAWL = fault("delay", seconds=0.05, **IN_SECOND)
DAWDLE = fault("delay", seconds=0.01)


def passes(report):
    return sum(device["passes"] for device in report["devices"]) if report else 0


def statuses(report):
    return {test["name"]: test["status"] for test in report["devices"][0]["tests"]}


class Signals(Case):
    def assert_interrupted(self, run, number):
        status, seconds = run.stop(number)
        self.assertEqual(status, 128 + number, run.output)
        self.assertLess(seconds, 1)
        self.assertEqual(run.report["verdict"], "interrupted")

    def test_a_signal_stops_the_work_and_the_report_is_written(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(number), Background([CRAWL], *TWO_TESTS) as run:
                run.wait_until(lambda: run.struck("delay"))
                self.assert_interrupted(run, number)
                self.assertEqual(statuses(run.report)[FIRST], "pass")
                self.assertNotEqual(statuses(run.report)[SECOND], "pass")

    def test_a_signal_is_heard_while_the_driver_hangs(self):
        for hang in (
            fault("hang", call="vkCreateInstance"),
            fault("hang", call="vkAllocateMemory"),
            fault("hang", **IN_SECOND),
        ):
            with self.subTest(hang), Background([hang], *TWO_TESTS, *PATIENT) as run:
                run.wait_until(lambda: run.struck("hang"))
                self.assert_interrupted(run, signal.SIGTERM)

    def test_a_signal_ends_a_pause(self):
        # The fault marks the start: it strikes at the test's first write.
        marker = fault("delay", seconds=0, shader="sweep_write")
        options = ("--test", "memory.retention", "--retention", "10m")
        with Background([marker], *SMALL, *options) as run:
            run.wait_until(lambda: run.struck("delay"))
            time.sleep(0.3)
            self.assert_interrupted(run, signal.SIGINT)

    def test_errors_outrank_the_signal(self):
        with Background([STUCK, CRAWL], *TWO_TESTS) as run:
            run.wait_until(lambda: run.struck("delay"))
            status, _ = run.stop(signal.SIGINT)
            self.assertEqual((status, run.report["verdict"]), (FAIL, "fail"))

    def test_a_signal_is_the_normal_end_of_an_open_run(self):
        with Background([DAWDLE], *ADDRESS, "--profile", "soak") as run:
            run.wait_until(lambda: passes(run.report) > 0)
            status, _ = run.stop(signal.SIGINT)
            self.assertEqual((status, run.report["verdict"]), (PASS, "pass"))
            self.assertNotIn("ended_early", run.report["devices"][0])

    def test_a_burn_in_that_a_signal_cuts_short_says_so(self):
        for limit, words in ("--duration=8h", "8 h 0 min"), ("--passes=9999", "9,999"):
            with Background([DAWDLE], *ADDRESS, "--profile=soak", limit) as run:
                run.wait_until(lambda: passes(run.report) > 0)
                self.assertEqual(run.stop(signal.SIGTERM)[0], PASS)
                self.assertTrue(run.report["devices"][0]["ended_early"])
                self.assertRegex(
                    run.output.splitlines()[-1], f"early, after .* {words}"
                )

    def test_time_spent_stopped_is_not_load(self):
        pause, duration = 6, 4
        options = ("--size=1M", "--profile=stress", f"--duration={duration}")
        marker = fault("delay", seconds=0, shader="stress_compute*", nth=1)
        with Background([marker], *options, "--hang-timeout=5") as run:
            run.wait_until(lambda: run.struck("delay"))
            run.process.send_signal(signal.SIGSTOP)
            time.sleep(pause)
            self.assertEqual(run.stop(signal.SIGCONT)[0], PASS, run.output)
            (device,) = run.report["devices"]
            load = sum(test["seconds"] for test in device["tests"])
            self.assertGreater(device["paused_seconds"], pause - 0.5)
            self.assertGreaterEqual(device["seconds"], duration)
            self.assertLessEqual(load, device["seconds"])
            self.assertLess(device["seconds"], run.report["seconds"] - pause + 0.5)
            self.assertNotIn("ended_early", device)
            self.assertIn("does not count as testing", run.output)

    def test_a_second_signal_ends_it_at_once(self):
        with Background([fault("hang", **IN_SECOND)], *TWO_TESTS, *PATIENT) as run:
            run.wait_until(lambda: run.struck("hang"))
            run.process.send_signal(signal.SIGINT)
            time.sleep(0.15)
            status, _ = run.stop(signal.SIGTERM)
            # The first signal alone would have given its own status, after a wait.
            self.assertEqual(status, 128 + signal.SIGTERM, run.output)
            self.assertNotEqual(run.report["verdict"], "pass")


class Deadline(Case):
    SECONDS = 3
    START_UP = 0.5  # before the process has a clock, and after it has exited

    def test_it_holds_while_the_driver_hangs(self):
        hangs = [
            fault("hang", call="vkCreateInstance"),
            fault("hang", call="vkCreateComputePipelines"),
            fault("hang", call="vkWaitForFences"),
            fault("hang"),
        ]
        compile_shaders(*ADDRESS)

        def attempt(hang):
            deadline = ("--deadline", f"{self.SECONDS}s")
            return sim.run([hang], *ADDRESS, *PATIENT, *deadline, env=ABANDONS)

        for hang, run in in_parallel(attempt, hangs):
            with self.subTest(hang):
                self.assertTrue(run.faults("hang"))
                self.assertLess(run.seconds, self.SECONDS + self.START_UP)
                self.assert_outcome(run, NOT_TESTED, "deadline")

    def test_it_holds_while_clean_up_hangs(self):
        items = [STUCK, fault("hang", call="vkDestroyDevice")]
        run = sim.run(items, *ADDRESS, *PATIENT, "--deadline", "4s", env=ABANDONS)
        self.assertTrue(run.faults("hang"))
        self.assertLess(run.seconds, 4 + self.START_UP)
        self.assert_outcome(run, FAIL, "wrong-data")


class DeadlineAlone(Case, waiting.Overlapping):
    """Without --hang-timeout, as in a prolog."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        compile_shaders(*ADDRESS)

    def run_all(self, cases, deadline, *options):
        def attempt(items):
            limit = f"--deadline={deadline}"
            return waiting.run(items, *ADDRESS, limit, *options, env=ABANDONS)

        return waiting.together(attempt, cases)

    def test_a_hang_is_a_device_error(self):
        calls = ["vkCreateInstance", "vkCreateDevice", "vkAllocateMemory"]
        calls += ["vkMapMemory", "vkQueueSubmit", "vkDestroyDevice"]
        cases = [[fault("hang", call=call)] for call in (*calls, None)]
        cases += [[fault("delay", call="vkCreateDevice", seconds=3), fault("hang")]]
        for items, run in self.run_all(cases, 10):
            with self.subTest(items):
                self.assert_outcome(run, DEVICE_ERROR, "hung")

    def test_so_is_one_after_a_slow_start(self):
        slow = fault("delay", call="vkCreateInstance", seconds=3.2)
        cases = [
            [slow, fault("hang", call=call)]
            for call in ("vkCreateDevice", "vkAllocateMemory")
        ]
        for items, run in self.run_all(cases, 10):
            with self.subTest(items):
                self.assert_outcome(run, DEVICE_ERROR, "hung")

    def test_a_long_compile_is_no_hang(self):
        calls = ("vkCreateShaderModule", "vkCreateComputePipelines")
        cases = [[fault("delay", call=call, seconds=20)] for call in calls]
        for items, run in self.run_all(cases, 10):
            with self.subTest(items):
                self.assert_outcome(run, NOT_TESTED, "deadline")

    def test_a_clean_up_that_is_stuck_at_the_end_is_a_warning(self):
        cases = [
            [fault("hang", call=c)] for c in ("vkDestroyDevice", "vkDestroyInstance")
        ]
        for items, run in self.run_all(cases, 10, *PATIENT):
            with self.subTest(items):
                self.assert_outcome(run, PASS)
                self.assertIn("clean-up was cut short", run.stdout)
                self.assertIn("read the warnings", run.stdout.splitlines()[-1])

    def test_only_the_hung_gpu_is_blamed(self):
        cases = [
            [sim.gpu(), sim.gpu(), sim.gpu(), fault("hang", gpu=1, call=call)]
            for call in (None, "vkCreateDevice", "vkDestroyDevice")
        ]
        for items, run in self.run_all(cases, 10):
            with self.subTest(items):
                hung = [d["verdict"] == "device-error" for d in run.report["devices"]]
                self.assertEqual(hung, [False, True, False])

    def test_a_slow_card_is_no_device_error(self):
        def slow(call, seconds):
            return fault("delay", call=call, seconds=seconds, nth=1)

        in_time = [
            [slow(call, 7)] for call in ("vkCreateInstance", "vkCreateDevice", None)
        ]
        too_late = [[slow("vkCreateInstance", 5), slow("vkCreateDevice", 6)]]
        for items, run in self.run_all(in_time + too_late, 10):
            with self.subTest(items):
                self.assertIn(run.status, (PASS, NOT_TESTED), run.output)
                if items in too_late:
                    self.assert_outcome(run, NOT_TESTED, "deadline")

    def test_a_short_one_proves_no_hang_at_start_up(self):
        ((_, run),) = self.run_all([[fault("hang", call="vkCreateDevice")]], 4)
        self.assert_outcome(run, NOT_TESTED, "deadline")


class DeadlineOfABurnIn(Case):
    def test_a_burn_in_that_is_stuck_at_the_end_is_no_pass(self):
        calls = ("vkAllocateMemory", "vkCreateComputePipelines")
        cases = [[fault("hang", call=call, after=4)] for call in calls]
        options = ("--duration=1h", "--test=logic.signature", *PATIENT)
        compile_shaders(*ADDRESS)

        def attempt(items):
            return sim.run(items, *ADDRESS, "--deadline=10", *options, env=ABANDONS)

        for items, run in in_parallel(attempt, cases):
            with self.subTest(items):
                self.assertTrue(run.faults("hang"))
                self.assert_outcome(run, NOT_TESTED, "deadline")
                self.assertIn("was not answering", run.device["reason"])

    def test_a_burn_in_that_it_cuts_short_says_so(self):
        run = sim.run([DAWDLE], *ADDRESS, "--duration=1h", "--deadline=5")
        self.assert_outcome(run, PASS)
        self.assertEqual(run.device["planned_seconds"], 3600)
        self.assertTrue(run.device["ended_early"])
        self.assertIn("the deadline ended the run early", run.device["reason"])
        self.assertIn("ended early", run.stdout.splitlines()[-1])


class Killed(Case):
    def test_the_report_and_the_text_show_how_far_it_came(self):
        with Background([fault("hang", **IN_SECOND)], *TWO_TESTS, *PATIENT) as run:

            def saved_in_second_test():
                devices = run.report["devices"] if run.report else []
                return [device["running_test"] for device in devices] == [SECOND]

            run.wait_until(saved_in_second_test)
            run.stop(signal.SIGKILL)
            self.assertEqual(run.report["verdict"], "running")
            self.assertFalse(run.report["complete"])
            self.assertEqual(statuses(run.report)[FIRST], "pass")
            self.assertIn(FIRST, run.output)

    def test_the_first_error_is_saved_at_once(self):
        items = [STUCK, fault("hang", **IN_SECOND)]
        with Background(items, *TWO_TESTS, *PATIENT) as run:
            run.wait_until(lambda: run.report and run.report["verdict"] != "running")
            run.stop(signal.SIGKILL)
            self.assertEqual(run.report["verdict"], "fail")
            self.assertFalse(run.report["complete"])
            error = run.report["devices"][0]["tests"][0]["errors"][0]
            self.assertEqual(error["offset"], 4096)
            self.assertLess(run.report["seconds"] - error["at"], 1)

    def test_the_report_always_parses_and_never_passes_early(self):
        with Background([DAWDLE], *ADDRESS, "--duration", "10m") as run:
            seen = {}

            def saved_after_some_passes():
                report = run.report
                if report:
                    seen[report["seconds"]] = report
                return passes(report) > 1

            run.wait_until(saved_after_some_passes)
            for report in seen.values():
                verdicts = {part["verdict"] for part in (report, *report["devices"])}
                self.assertEqual((verdicts, report["complete"]), ({"running"}, False))

    def test_it_does_not_pass_while_clean_up_may_still_hang(self):
        with Background([fault("hang", call="vkDestroyDevice")], *ADDRESS) as run:
            run.wait_until(lambda: run.struck("hang"))
            run.stop(signal.SIGKILL)
            self.assertEqual(statuses(run.report), {"memory.address": "pass"})
            self.assertNotEqual(run.report["verdict"], "pass")


if __name__ == "__main__":
    unittest.main()
