"""A crash or a hang in a shader test costs one pipeline, and the run goes on."""

import json
import os
import shutil
import signal
import subprocess
import unittest

from running import RunningTest
from support import mock_nvml, product, sim, waiting
from support.sim import fault

ABANDONS = {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"}
COMPILE = {"call": "vkCreateComputePipelines"}
# Three pipelines, of which the second has two tests.
BEFORE, AFTER = ["shader.int.i16.add.w1"], ["shader.int.u32.add.w1"]
STRUCK = ["shader.int.i32.add.w1", "shader.int.i32.sub.w1"]
LATER_SUITE = ["shader.subgroup.elect"]
INNOCENT = [*BEFORE, *AFTER, *LATER_SUITE]
TESTS = ("--test", ",".join(INNOCENT + STRUCK))
PIPELINE = "shader int_i32_1 with constants 64, 1, 0"
CRASH = fault("crash", **COMPILE, shader="int_i32_1")


def run_with(items, *arguments):
    return sim.run(items, *arguments, env=ABANDONS)


def kinds(device):
    return [finding["kind"] for finding in device["diagnosis"]]


def named(device, status):
    return [test["name"] for test in device["tests"] if test["status"] == status]


class Case(unittest.TestCase):
    def assert_costs_one_pipeline(self, device, cause, failure):
        self.assertEqual((device["verdict"], device["cause"]), ("device-error", cause))
        self.assertEqual(named(device, "error"), STRUCK)
        self.assertEqual(named(device, "pass"), INNOCENT)
        for test in device["tests"]:
            if test["name"] in STRUCK:
                self.assertIn(PIPELINE, test["reason"])
                self.assertEqual(test["driver_failure"], failure)
        self.assertIn(PIPELINE, device["reason"])
        self.assertEqual(kinds(device), ["driver"])


class LongWaits(Case, waiting.Overlapping):
    def test_each_way_to_fail(self):
        ways = [
            ("hang", {}, "hung", "hang"),
            ("hang", COMPILE, "hung", "compiler-hang"),
            ("crash", COMPILE, "lost", "compiler-crash"),
            ("crash", {}, "lost", "crash"),
            ("lost", {}, "lost", "lost"),
        ]

        def attempt(way):
            kind, where, *_ = way
            limit = ("--hang-timeout", "5") if kind == "hang" else ()
            bug = fault(kind, **where, shader="int_i32_1")
            return waiting.run([bug], *TESTS, *limit, env=ABANDONS)

        for (kind, where, cause, failure), run in waiting.together(attempt, ways):
            with self.subTest(failure):
                self.assertEqual(run.status, 4, run.output)
                self.assert_costs_one_pipeline(run.device, cause, failure)
                self.assertEqual(run.device["restarts"], len(run.faults(kind)))
                self.assertLessEqual(run.device["restarts"], 1 if where else 2)

    def test_the_deadline_counts_from_the_first_process(self):
        slow = fault("delay", call="vkCreateInstance", seconds=6)
        bugs = [slow, fault("crash", **COMPILE)]
        run = waiting.run(bugs, *TESTS, "--deadline=11", env=ABANDONS)
        self.assertEqual((run.status, run.report["complete"]), (4, True), run.output)
        self.assertEqual(len(run.faults("delay")), 2)
        self.assertIn(LATER_SUITE[0], run.with_status("not-run"))


class OnePipeline(Case):
    def test_nothing_is_said_or_written_twice(self):
        run = sim.run([CRASH], *TESTS, "--json", "-", report=False, env=ABANDONS)
        report = json.loads(run.stdout)
        self.assertTrue(report["complete"])
        self.assertIn(report["seed"], report["devices"][0]["replay"])
        for text in (f"custom, seed {report['seed']}", ", driver ", "Replay:"):
            self.assertEqual(run.stderr.count(text), 1, run.stderr)
        for name in INNOCENT:
            self.assertEqual(run.stderr.count(f" {name} "), 1, run.stderr)

    def test_results_and_passes_carry_over(self):
        wrong = fault("swap", op="ISub", type="u16")
        early = ("--test", "logic.signature,shader.int.u16.sub.w1")
        options = (*TESTS, *early, "--passes", "2", "--seed", "7")
        plain = run_with([wrong], *options)
        run = run_with(
            [wrong, fault("crash", **COMPILE, shader="subgroup_*")], *options
        )
        self.assertEqual((run.status, run.device["passes"]), (1, 2))
        self.assertEqual(run.device["restarts"], len(run.faults("crash")))
        self.assertEqual(run.with_status("error"), LATER_SUITE)
        for name in (*BEFORE, "shader.int.u16.sub.w1"):
            for field in ("status", "cases", "wrong_cases"):
                self.assertEqual(run.tests[name][field], plain.tests[name][field])
        self.assertEqual(len(run.tests["shader.int.u16.sub.w1"]["errors"]), 8)

    def test_it_ends_when_every_pipeline_crashes(self):
        run = run_with([fault("crash", **COMPILE)], *TESTS, "--duration", "1h")
        self.assertEqual((run.status, kinds(run.device)), (4, ["driver"]))
        self.assertCountEqual(run.with_status("error"), INNOCENT + STRUCK)

    def test_the_other_devices_go_on(self):
        for bug, failure in (
            (fault("crash", **COMPILE, gpu=1, shader="int_i32_1"), "compiler-crash"),
            (fault("lost", gpu=1, shader="int_i32_1"), "lost"),
        ):
            with self.subTest(failure):
                slow = fault("delay", gpu=0, call="vkQueueSubmit", seconds=0.05)
                run = run_with([sim.gpu(), sim.gpu(), bug, slow], *TESTS)
                sound, struck = run.report["devices"]
                self.assertEqual((sound["verdict"], sound["passes"]), ("pass", 1))
                self.assert_costs_one_pipeline(struck, "lost", failure)

    def test_a_crash_that_may_be_either_devices(self):
        bug = fault("crash", shader="int_i32_1")
        run = run_with([sim.gpu(), sim.gpu(), bug], *TESTS)
        for device in run.report["devices"]:
            self.assert_costs_one_pipeline(device, "lost", "crash")


class DyingCard(RunningTest):
    def assert_blames_card(self, run, most_losses):
        self.assertEqual((run.status, kinds(run.device)), (4, ["lost-device"]))
        self.assertLessEqual(len(run.faults("lost")), most_losses)
        self.assertFalse([t for t in run.tests.values() if "driver_failure" in t])

    def test_one_that_is_lost_whatever_runs(self):
        self.assert_blames_card(run_with([fault("lost")], *TESTS), 2)

    def test_one_that_is_lost_after_some_work(self):
        now_and_then = fault("lost", shader="int_*", nth=12)
        run = run_with([now_and_then], "--shader-test=int.i32.*.w1", "--duration=1h")
        self.assert_blames_card(run, 3)

    def test_a_loss_that_does_not_come_back_is_no_pass(self):
        once = fault("lost", shader="int_*", nth=12)
        run = run_with([once], "--shader-test=int.i32.???.w1,int.i32.??.w1")
        self.assert_blames_card(run, 2)
        self.assertIn("not when that was tried again", run.device["reason"])

    def test_nor_is_any_test_that_was_under_way(self):
        slow = fault("delay", call="vkQueueSubmit", seconds=0.2)
        in_second_pass = fault("lost", shader="int_i32_1", nth=3)
        run = run_with([slow, in_second_pass], "-t", ",".join(STRUCK), "--passes=2")
        self.assert_blames_card(run, 1)
        self.assertTrue(run.with_status("error"), run.output)

    def test_a_drivers_crash_hides_no_skipped_work(self):
        bugs = [fault("drop", shader="int_i16_1"), fault("crash", shader="int_u32_1")]
        run = run_with(bugs, *TESTS)
        self.assertEqual(run.with_status("error"), [*BEFORE, *AFTER])
        self.assertEqual(kinds(run.device), ["skipped-work", "driver"])

    def test_one_that_is_gone_keeps_its_results(self):
        manifest = self.folder / "driver.json"
        shutil.copy(product.lavapipe_manifest(), manifest)
        process = self.start(
            [fault("hang", shader="subgroup_*")],
            *(*TESTS, "--hang-timeout=5", "--json", self.path),
            env={**ABANDONS, "VK_ICD_FILENAMES": str(manifest)},
        )
        self.wait_for_fault("hang")
        manifest.unlink()
        process.communicate(timeout=60)
        (device,) = self.saved()["devices"]
        self.assertEqual((process.returncode, kinds(device)), (4, ["lost-device"]))
        self.assertIn("the device was gone", device["reason"])
        self.assertEqual(named(device, "pass"), [*BEFORE, *STRUCK, *AFTER])

    def test_ecc_errors_add_up_and_uncorrected_ones_end_the_run(self):
        items = [sim.gpu(**mock_nvml.CARD), fault("lost", shader="int_i32_1")]
        run = sim.run(items, *TESTS, env=mock_nvml.environment(corrected="0 1"))
        counted = run.device["sensors"]["series"]["ecc_corrected"]["max"]
        self.assertEqual((run.device["restarts"], counted), (2, 3))
        run = sim.run(items, *TESTS, env=mock_nvml.environment(uncorrected="0 1"))
        self.assertEqual((run.device["cause"], len(run.faults("lost"))), ("ecc", 1))

    def test_a_loss_in_another_test_or_beside_memory_tests_ends_the_run(self):
        for shader, more in (
            ("signature*", ("--test", "logic.signature")),
            ("int_i32_1", ("--test", "memory.address", "--size", "256K")),
        ):
            with self.subTest(shader):
                run = run_with([fault("lost", shader=shader)], *TESTS, *more)
                self.assert_blames_card(run, 1)
                self.assertNotIn("restarts", run.device)


class Limits(RunningTest):
    def test_duration(self):
        run = run_with([CRASH], *TESTS, "--duration", "1")
        self.assertEqual((run.status, run.device["restarts"]), (4, 1))
        self.assertGreaterEqual(run.device["seconds"], 1)
        self.assertNotIn("ended_early", run.device)

    def test_stop_on_error_stops_at_a_wrong_result_only(self):
        wrong = fault("result", op="IAdd", type="u16", xor=1)
        more = ("--test", "shader.int.u16.add.w1", "--stop-on-error", "--passes=9")
        run = run_with([CRASH, wrong], *TESTS, *more)
        self.assertEqual((run.status, run.device["passes"]), (1, 0))
        self.assertEqual(run.with_status("not-run")[-1:], LATER_SUITE)
        self.assertRegex(run.stdout, r"FAIL +shader.int.u16.add.w1")

    def test_a_signal_reaches_the_fresh_process(self):
        slow = fault("delay", call="vkQueueSubmit", seconds=0.05)
        options = (*TESTS, "--duration", "1h", "--json", self.path)
        process = self.start([CRASH, slow], *options, env=ABANDONS)
        self.wait_until(
            lambda: any("restarts" in d for d in self.saved().get("devices", ()))
        )
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
        self.assertEqual((process.returncode, self.saved()["complete"]), (4, True))
        self.assertIn(STRUCK[0], named(self.saved()["devices"][0], "error"))

    def test_an_inherited_descriptor_stays_open(self):
        reader, writer = os.pipe()
        process = self.start(
            [CRASH],
            *(*TESTS, "--json", f"/dev/fd/{writer}"),
            env=ABANDONS,
            pass_fds=[writer],
            stdout=subprocess.DEVNULL,
        )
        os.close(writer)
        with open(reader, encoding="ascii") as report:
            self.assertEqual(json.load(report)["devices"][0]["restarts"], 1)
        self.assertEqual(process.wait(), 4)


if __name__ == "__main__":
    unittest.main()
