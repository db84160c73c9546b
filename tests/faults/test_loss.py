"""The device is lost, hangs, or its driver crashes."""

import unittest

from matrix import ABANDONS, ADDRESS, DEVICE_ERROR, FAIL, PASS, SMALL
from matrix import STEADY, Case, compile_shaders, in_parallel, spread
from support import mock_nvml, sim, waiting
from support.sim import fault

HANG_TIMEOUT = 2
ALLOWED_SECONDS = HANG_TIMEOUT + 5

# One test before the trouble, the one that meets it, and one after.
BEFORE, DURING, AFTER = "memory.ones-zeros", "memory.modulo", "memory.idle-burst"
THREE_TESTS = (
    *SMALL,
    *("--test", f"{BEFORE},{DURING},{AFTER}", "--shifts", "1"),
    *("--retention", "0.01s"),
)
IN_THE_MIDDLE = {"shader": "sweep_write_others"}
STUCK = fault("stuck", offset=4096, bit=9, value=1)


def setUpModule():
    compile_shaders(*ADDRESS)
    compile_shaders(*THREE_TESTS)


def run_hanging(items, *arguments):
    """Also gives the seconds from the hang to the exit, and a little for start-up."""
    timeout = ("--hang-timeout", f"{HANG_TIMEOUT}s")
    run = waiting.run(items, *arguments, *timeout, env=ABANDONS)
    return run, run.seconds - run.faults("hang")[0]["at"]


class Trouble(Case):
    def assert_shows_how_far_it_came(self, run, first_status="pass"):
        statuses = [run.tests[name]["status"] for name in (BEFORE, DURING, AFTER)]
        self.assertEqual(statuses, [first_status, "error", "not-run"], run.output)
        self.assertEqual(run.device["running_test"], DURING)
        self.assertIn(DURING, run.output)


class Loss(Trouble):
    def test_loss_at_any_submit_wait_or_dispatch(self):
        clean = sim.run([STEADY, fault("trace", calls=1, commands=1)], *ADDRESS)
        submits = len(clean.events("call", call="vkQueueSubmit"))
        dispatches = len(clean.events("command", on="dispatch"))
        # A wait that succeeds on a lost device may come after its work was really done.
        cases = [
            ({"call": call, "nth": nth, "silent": silent}, cause)
            for call, count, silent, cause in (
                ("vkQueueSubmit", submits, 0, "lost"),
                ("vkQueueSubmit", submits, 1, "work-not-done"),
                ("vkWaitForFences", submits, 0, "lost"),
                ("vkWaitForFences", 1, 1, "work-not-done"),
                (None, dispatches, 0, "lost"),
                (None, dispatches, 1, "work-not-done"),
            )
            for nth in spread(count, 6)
        ]

        def attempt(case):
            return sim.run([STEADY, fault("lost", **case[0])], *ADDRESS)

        for (settings, cause), run in in_parallel(attempt, cases):
            with self.subTest(**settings):
                self.assertTrue(run.faults("lost"))
                self.assert_outcome(run, DEVICE_ERROR, cause)
                self.assertEqual(run.with_status("fail"), [])
                self.assert_released(run)

    def test_the_report_keeps_the_tests_before_and_names_the_one_running(self):
        run = sim.run([fault("lost", **IN_THE_MIDDLE)], *THREE_TESTS)
        self.assert_outcome(run, DEVICE_ERROR, "lost")
        self.assert_shows_how_far_it_came(run)
        self.assertEqual(run.device["fault"], "")

    def test_the_diagnosis_tells_the_load_and_the_readings(self):
        # Long after the few rounds of set-up, and long before the steady load ends.
        gpu = sim.gpu(model="minimum", **mock_nvml.CARD)  # few units to compile
        items = [gpu, fault("lost", shader="stress_*", from_=24)]
        options = ("--test", "stress.compute", "--profile", "stress")
        env = mock_nvml.environment(celsius="71", milliwatts="312000")
        (finding,) = sim.run(items, *options, env=env).device["diagnosis"]
        self.assertEqual(finding["kind"], "lost-device")
        self.assertIn("steady full load, in stress.compute", finding["summary"])
        self.assertRegex(finding["evidence"], "312 W.* 71 C")

    def test_errors_found_before_a_loss_are_kept(self):
        run = sim.run([STUCK, fault("lost", **IN_THE_MIDDLE)], *THREE_TESTS)
        self.assert_outcome(run, FAIL, "wrong-data")
        self.assert_shows_how_far_it_came(run, "fail")
        self.assertEqual(run.tests[BEFORE]["errors"][0]["offset"], 4096)
        self.assertIn("lost", run.output)

    def test_the_drivers_account_of_the_loss_is_passed_on(self):
        items = [sim.gpu(device_fault=1), fault("lost", **IN_THE_MIDDLE)]
        run = sim.run(items, *THREE_TESTS)
        self.assert_outcome(run, DEVICE_ERROR, "lost")
        for detail in ("simulated page fault", "0xdead0000", "simulated MMU fault"):
            self.assertIn(detail, run.device["fault"])
            self.assertIn(detail, " ".join(run.output.split()))

    def test_a_loss_stands_when_its_account_cannot_be_had(self):
        items = [
            sim.gpu(device_fault=1),
            fault("lost"),
            fault("fail", call="vkGetDeviceFaultInfoEXT"),
        ]
        run = sim.run(items, *ADDRESS)
        self.assertTrue(run.faults("fail"))
        self.assert_outcome(run, DEVICE_ERROR, "lost")


class Hang(Trouble, waiting.Overlapping):
    def test_a_hung_dispatch(self):
        run, seconds = run_hanging([fault("hang", **IN_THE_MIDDLE)], *THREE_TESTS)
        self.assert_outcome(run, DEVICE_ERROR, "hung")
        self.assert_shows_how_far_it_came(run)
        self.assertLess(seconds, ALLOWED_SECONDS)

    def test_errors_found_before_a_hang_are_kept(self):
        run, _ = run_hanging([STUCK, fault("hang", **IN_THE_MIDDLE)], *THREE_TESTS)
        self.assert_outcome(run, FAIL, "wrong-data")
        self.assert_shows_how_far_it_came(run, "fail")

    def test_a_call_that_never_returns(self):
        calls = [
            fault("hang", call="vkCreateInstance"),
            fault("hang", call="vkCreateDevice"),
            fault("hang", call="vkQueueSubmit", nth=2),
            fault("hang", call="vkWaitForFences", nth=2),
        ]
        for call, (run, seconds) in waiting.together(
            lambda call: run_hanging([call], *ADDRESS), calls
        ):
            with self.subTest(call):
                self.assert_outcome(run, DEVICE_ERROR, "hung")
                self.assertLess(seconds, ALLOWED_SECONDS)

    def test_a_hang_in_clean_up(self):
        calls = ["vkDestroyPipeline", "vkDestroyDevice", "vkDestroyInstance"]
        for call, (run, seconds) in waiting.together(
            lambda call: run_hanging([fault("hang", call=call)], *ADDRESS), calls
        ):
            with self.subTest(call):
                self.assert_outcome(run, DEVICE_ERROR, "hung")
                self.assertEqual(run.with_status("pass"), ["memory.address"])
                self.assertLess(seconds, ALLOWED_SECONDS)

    def test_a_dispatch_that_is_slow_but_in_time_is_no_hang(self):
        slow = fault("delay", seconds=1, **IN_THE_MIDDLE, nth=1)
        run = waiting.run([slow], *THREE_TESTS)
        self.assertTrue(run.faults("delay"))
        self.assert_outcome(run, PASS)


class Crash(Trouble):
    GPU = sim.gpu(name="Crashing Card")

    def test_on_the_drivers_own_thread(self):
        items = [self.GPU, fault("crash", **IN_THE_MIDDLE)]
        run = sim.run(items, *THREE_TESTS, env=ABANDONS)
        self.assert_outcome(run, DEVICE_ERROR, "lost")
        self.assert_shows_how_far_it_came(run)
        self.assertIn("crashed", run.output)
        self.assertIn("Crashing Card", run.output)

    def test_inside_a_call(self):
        items = [self.GPU, fault("crash", call="vkQueueSubmit", nth=3)]
        run = sim.run(items, *ADDRESS, env=ABANDONS)
        self.assert_outcome(run, DEVICE_ERROR, "lost")
        self.assertEqual(run.device["running_test"], "memory.address")
        for words in ("crashed", "Crashing Card", "memory.address"):
            self.assertIn(words, run.output)

    def test_at_the_start_and_in_clean_up(self):
        for call in ("vkCreateInstance", "vkDestroyDevice", "vkDestroyInstance"):
            with self.subTest(call):
                run = sim.run([fault("crash", call=call)], *ADDRESS, env=ABANDONS)
                self.assertEqual(run.status, DEVICE_ERROR, run.output)
                self.assertEqual(run.report["verdict"], "device-error")
                self.assertIn("crashed", run.output)


if __name__ == "__main__":
    unittest.main()
