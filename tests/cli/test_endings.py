"""Signals, the deadline and crashes: the process ends, and says how.

The times allowed are far above what it takes, and far below the waits cut short.
"""

import os
import signal
import time
import unittest

from running import ENDLESS, SMALL, STUCK_BIT, UNHURRIED, RunningTest
from support import sim

PATIENT = ("--hang-timeout", "10m")
# At a steady speed, the 60th dispatch and submission are the test's on any machine.
FRAGILE = sim.gpu(name="Fragile", speed="1G")


class Signals(RunningTest):
    def test_a_signal_stops_a_hung_run_with_reports(self) -> None:
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            with self.subTest(number):
                self.log.unlink(missing_ok=True)
                process = self.start(
                    [sim.fault("hang", call="vkQueueSubmit")],
                    *(*SMALL, *PATIENT, "--json", self.path),
                    preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
                )
                self.wait_for_fault("hang")
                process.send_signal(number)
                text, errors = process.communicate(timeout=20)
                self.assertEqual((process.returncode, errors), (128 + number, ""))
                self.assertEqual(self.saved()["verdict"], "interrupted")
                self.assertIn("interrupted", text.lower())

    def test_a_signal_hides_no_failure(self) -> None:
        process = self.start([STUCK_BIT, UNHURRIED], *ENDLESS, "--json", self.path)
        self.wait_until(lambda: self.saved().get("verdict") == "fail")
        process.terminate()
        self.assertEqual(process.wait(20), 1)

    def test_nohup_is_honoured(self) -> None:
        process = self.start(
            [UNHURRIED],
            *SMALL,
            "--passes=5",
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
        )
        self.wait_for_fault("delay")
        process.send_signal(signal.SIGHUP)
        self.assertEqual(process.wait(60), 0)

    def test_a_second_signal_ends_it_at_once(self) -> None:
        os.mkfifo(self.path)  # with no reader, the final report blocks
        process = self.start([UNHURRIED], *ENDLESS, "--json", self.path)
        self.wait_for_fault("delay")
        process.send_signal(signal.SIGTERM)
        while process.poll() is None:
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
        self.assertEqual(process.returncode, 128 + signal.SIGINT)


class Deadline(RunningTest):
    def test_it_holds_while_the_driver_hangs(self) -> None:
        for call in "vkCreateInstance", "vkQueueSubmit":
            with self.subTest(call):
                hang = sim.fault("hang", call=call)
                run = sim.run([hang], *SMALL, *PATIENT, "--deadline=4", timeout=20)
                self.assertTrue(run.faults("hang"))
                self.assertEqual((run.status, run.report["cause"]), (3, "deadline"))

    def test_it_holds_while_the_output_blocks(self) -> None:
        _, writer = self.full_pipe()
        process = self.start([], *SMALL, "--deadline=1", stdout=writer, stderr=writer)
        self.assertEqual(process.wait(20), 3)

    def test_a_blocked_report_hides_no_failure(self) -> None:
        os.mkfifo(self.path)
        run = sim.run([STUCK_BIT], *SMALL, "--deadline=5", f"--html={self.path}")
        self.assertEqual((run.status, run.report["verdict"]), (1, "fail"))
        self.assertIn("the deadline has passed", run.stderr)


class Crashes(RunningTest):
    def test_a_crash_names_the_device_and_the_test(self) -> None:
        for crash in (
            sim.fault("crash", call=call, from_=60) for call in (None, "vkQueueSubmit")
        ):
            for verbosity in "-q", "-v":
                with self.subTest(crash=crash, verbosity=verbosity):
                    run = sim.run([FRAGILE, crash], *ENDLESS, verbosity)
                    self.assertEqual((run.status, run.report["cause"]), (4, "lost"))
                    self.assertRegex(run.stderr, "Fragile.*memory.ones-zeros")
                    self.assertIn("SIGSEGV", run.stderr)

    def test_a_crash_at_the_start_or_the_end_does_not_pass(self) -> None:
        for call in "vkCreateInstance", "vkDestroyDevice", "vkDestroyInstance":
            with self.subTest(call):
                run = sim.run([sim.fault("crash", call=call)], *SMALL)
                self.assertEqual(run.status, 4, run.output)
                self.assertNotEqual(run.report["verdict"], "pass")
                self.assertIn("crashed", run.stderr)

    def test_a_crash_while_listing_devices(self) -> None:
        run = sim.run([sim.fault("crash", call="vkCreateInstance")], "--list-devices")
        self.assertEqual(run.status, 4)
        self.assertIn("crashed", run.stderr)

    def test_the_crash_message_when_the_reports_cannot_be_written(self) -> None:
        os.mkfifo(self.path)
        items = [FRAGILE, UNHURRIED, sim.fault("crash", from_=60)]
        run = sim.run(items, *ENDLESS, f"--html={self.path}", timeout=60)
        self.assertEqual(run.status, 4)
        self.assertRegex(run.stderr, "Fragile.*memory.ones-zeros")


if __name__ == "__main__":
    unittest.main()
