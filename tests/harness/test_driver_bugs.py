"""A driver's bug is put on the driver, and a card's fault is not."""

import json
import os
import tempfile
import unittest
from pathlib import Path

from support import product, sim
from support.sim import fault

ABANDONS = {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"}
SUSPECTED = "The driver, not the card, is suspected."
HARDWARE_ADVICE = "(?i)reseat|clocks|cooling|power|return the card|GPU reset"
COMPILE = {"call": "vkCreateComputePipelines"}
QUICK = ("--size", "1M", "--profile", "quick")
MEMORY = ("--size", "1M", "--test", "memory.address,memory.march")
ONE_SHADER = "shader.int.i32.add.w1"


def kinds(run):
    return [finding["kind"] for finding in run.device["diagnosis"]]


def last_line(run):
    return " ".join(run.stdout.strip().rsplit("\n\n", 1)[-1].split())


class Case(unittest.TestCase):
    def assert_blames_driver(self, run, shader):
        self.assertEqual(kinds(run), ["driver"], run.output)
        self.assertIn(f"shader {shader}", run.device["diagnosis"][0]["evidence"])
        self.assertNotRegex(run.output, HARDWARE_ADVICE)
        self.assertTrue(last_line(run).endswith(SUSPECTED), run.output)


class Compiler(Case):
    def test_a_refusal_a_crash_and_a_stall_name_the_shader(self):
        for kind, settings, cause in (
            ("fail", {"result": -13}, "work-not-done"),
            # Intel's drivers call any failure to compile a lack of host memory.
            ("fail", {"result": -1}, "work-not-done"),
            ("crash", {}, "lost"),
            ("hang", {}, "hung"),
        ):
            for shader, tests in (
                ("int_i32_1", ("--test", "shader.int.i32.add.*")),
                ("signature", QUICK),
            ):
                with self.subTest(kind=kind, shader=shader):
                    bug = fault(kind, **COMPILE, shader=shader, **settings)
                    limit = ("--hang-timeout", "3") if kind == "hang" else ()
                    run = sim.run([bug], *tests, *limit, env=ABANDONS)
                    self.assertEqual((run.status, run.device["cause"]), (4, cause))
                    self.assert_blames_driver(run, shader)

    def test_a_refusal_before_any_test_is_the_drivers_too(self):
        run = sim.run([fault("fail", **COMPILE, result=-3)], *QUICK)
        self.assertEqual(run.status, 3)
        self.assert_blames_driver(run, "sweep_write")

    def test_a_crash_or_a_hang_elsewhere_is_not_the_compilers(self):
        for kind in ("crash", "hang"):
            with self.subTest(kind):
                bug = fault(kind, call="vkQueueSubmit", nth=6)
                run = sim.run([bug], *QUICK, "--hang-timeout", "3", env=ABANDONS)
                self.assertEqual((run.status, kinds(run)), (4, ["lost-device"]))
                self.assertNotIn(SUSPECTED, last_line(run))

    def test_a_refusal_hides_no_fault_of_the_card(self):
        refusal = fault("fail", **COMPILE, shader="signature", result=-13)
        tests = ("--size", "1M", "--test", "memory.address,logic.signature,link.*")
        for trouble, status, first in (
            (fault("stuck", offset=64, bit=3, value=1), 1, "stuck-bit"),
            (fault("drop", shader="link_transfer"), 4, "skipped-work"),
            (fault("lost", shader="link_transfer"), 4, "lost-device"),
        ):
            with self.subTest(trouble):
                run = sim.run([refusal, trouble], *tests)
                self.assertEqual((run.status, kinds(run)), (status, [first, "driver"]))
                self.assertNotIn(SUSPECTED, last_line(run))

    def test_in_a_profile_a_refused_shader_test_warns(self):
        refusal = fault("fail", **COMPILE, shader="subgroup_vote", result=-13)
        skipped = "memory.*,bandwidth.*,logic.*,unit.*,chip.*,link.*,stress.*,"
        skipped += "shader.int.*,"
        skipped += "shader.geometry.*,shader.workgroup.*,shader.subgroup.*-*"
        run = sim.run([refusal], "--skip", skipped)
        self.assertEqual(run.status, 0, run.output)
        warned = run.with_status("warn")
        self.assertEqual(warned, ["shader.subgroup.all", "shader.subgroup.any"])
        passed = len(run.with_status("pass"))
        self.assertIn(f"{passed} tests found no error", run.device["reason"])
        self.assertIn(f"({passed} of {passed + 2} tests)", run.stdout)
        self.assertTrue(last_line(run).endswith(SUSPECTED), run.output)

        strict = sim.run([refusal], "--skip", skipped, "--strict")
        self.assertEqual(strict.status, 1)
        self.assert_blames_driver(strict, "subgroup_vote")
        self.assertEqual(sim.run([refusal], "--shader-test=subgroup.all").status, 4)

    def test_the_fleet_view_has_no_hardware_advice_either(self):
        crash = fault("crash", **COMPILE, shader="int_i32_1")
        run = sim.run([crash], "--test", ONE_SHADER, env=ABANDONS)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a.json").write_text(json.dumps(run.report))
            fleet = product.run("report", "-v", folder, report=False)
        self.assertEqual(fleet.status, 4)
        self.assertNotRegex(fleet.stdout, HARDWARE_ADVICE)
        advice = run.device["diagnosis"][0]["advice"]
        self.assertIn(advice, " ".join(fleet.stdout.split()))

    def test_the_last_line_of_several_gpus(self):
        refusal = fault("fail", **COMPILE, gpu=0, shader="int_*", result=-13)
        cards = [sim.gpu(), sim.gpu(), refusal]
        self.assertIn(SUSPECTED, last_line(sim.run(cards, "--test", ONE_SHADER)))
        both = sim.run([*cards, fault("lost", gpu=1)], "--test", ONE_SHADER)
        self.assertNotIn(SUSPECTED, last_line(both))


class WrongResults(Case):
    def test_a_miscompiled_operator_ends_with_the_driver(self):
        bug = fault("replace", op="SDiv", with_="UDiv")
        run = sim.run([bug], "--test", "shader.int.i32.div.w1")
        self.assertEqual((run.status, kinds(run)), (1, ["driver"]))
        self.assertTrue(last_line(run).endswith(SUSPECTED), run.output)


class SubgroupSums(Case):
    WRONG_SUMS = fault("bypass", op="GroupNonUniformIAdd", operand=2)

    def test_the_plain_form_takes_over_and_says_so(self):
        refusal = fault("fail", **COMPILE, shader="sweep_*_subgroup", result=-13)
        for bug in (self.WRONG_SUMS, refusal):
            with self.subTest(bug):
                run = sim.run([bug], *MEMORY, "--passes", "2")
                self.assertEqual(run.status, 0, run.output)
                (warning,) = run.device["warnings"]
                self.assertIn("subgroup sums", warning)
                self.assertIn("sweep_verify_subgroup", warning)
                strict = sim.run([bug], *MEMORY, "--strict")
                self.assertEqual((strict.status, kinds(strict)), (1, ["driver"]))

    def test_every_kind_of_verify_has_a_plain_form(self):
        for shader in "verify", "invert", "verify_kept":
            bug = f"{self.WRONG_SUMS} shader=sweep_{shader}_subgroup"
            run = sim.run(
                [bug], "--size=1M", "--test=memory.modulo,memory.march", "--shifts=1"
            )
            self.assertEqual(run.status, 0, run.output)
            self.assertIn(f"(sweep_{shader}_subgroup)", run.device["warnings"][0])

    def test_the_plain_form_finds_bad_memory(self):
        cell = fault("stuck", offset=0x1040, bit=9, value=1)
        run = sim.run([self.WRONG_SUMS, cell], *MEMORY)
        self.assertEqual((run.status, kinds(run)), (1, ["stuck-bit"]))

    def test_one_bad_core_is_not_worked_around(self):
        for cores, core in (4, 1), (3, 0), (2, 1), (132, 2):
            with self.subTest(cores=cores, core=core):
                bad = fault("result", op="GroupNonUniformIAdd", xor=1, core=core)
                run = sim.run([sim.gpu(cores=cores), bad], *QUICK)
                self.assertEqual((run.status, run.device["warnings"]), (4, []))
                self.assertNotIn(SUSPECTED, last_line(run))

    def test_a_passing_fault_is_not_worked_around(self):
        for trouble in (
            fault("bypass", op="GroupNonUniformIAdd", operand=2, nth=1),
            fault("drop", shader="sweep_verify*", count=1),
            fault("drop", shader="sweep_verify*", count=3),
            fault("drop", shader="sweep_verify*"),
        ):
            with self.subTest(trouble):
                run = sim.run([trouble], *MEMORY)
                self.assertEqual((run.status, run.device["warnings"]), (4, []))


class KnownDefects(Case):
    COUNT = ("--test", "shader.subgroup.count,shader.subgroup.elect")
    # The simulated GPU mends lavapipe's own count with this division.
    WRONG_COUNT = fault("result", op="UDiv", shader="subgroup_basic", xor=64)

    @staticmethod
    def driver(version, name="llvmpipe"):
        return sim.gpu(driver_name=name, driver_info=f"Mesa {version} (LLVM 15.0.6)")

    def test_a_known_defect_warns_and_strict_fails_it(self):
        items = [self.driver("22.3.6"), self.WRONG_COUNT]
        run = sim.run(items, *self.COUNT)
        self.assertEqual(run.status, 0, run.output)
        self.assertEqual(run.with_status("warn"), ["shader.subgroup.count"])
        self.assertRegex(run.stdout, r"known defect[^.]*gl_NumSubgroups")
        strict = sim.run(items, *self.COUNT, "--strict")
        self.assertEqual((strict.status, kinds(strict)), (1, ["driver"]))
        self.assertTrue(last_line(strict).endswith(SUSPECTED), strict.output)

    def test_it_excuses_no_other_driver_or_version(self):
        for card in (
            self.driver("20.3.5"),
            self.driver("25.0.7"),
            self.driver("25.0.10"),
            self.driver("26.0.0"),
            self.driver("22.3.6", name="radv"),
            sim.gpu(driver_name="llvmpipe", driver_info="unknown"),
        ):
            with self.subTest(card):
                run = sim.run([card, self.WRONG_COUNT], *self.COUNT)
                self.assertEqual(run.with_status("fail"), ["shader.subgroup.count"])

    def test_it_excuses_no_result_that_changes(self):
        once = f"{self.WRONG_COUNT} nth=1"
        run = sim.run([self.driver("22.3.6"), once], "--test", "shader.subgroup.count")
        self.assertEqual(run.status, 1, run.output)

    def test_but_for_a_defect_whose_results_are_known_to_change(self):
        card = sim.gpu(driver_name="NVIDIA", driver_info="580.178.04")
        for sign, status in ("u", "warn"), ("i", "fail"):
            once = fault("result", op="?DotAccSat", xor=1, nth=1)
            name = f"shader.builtin.{sign}64.dot-sat.w4"
            run = sim.run([card, once], "--test", name)
            self.assertEqual(run.with_status(status), [name], run.output)

    def test_a_pipeline_that_is_known_to_crash_is_skipped(self):
        crash = fault("crash", **COMPILE, shader="per_lane_inverse_ballot")
        tests = "--shader-test=subgroup.inverse-ballot,per-lane.inverse-ballot"
        run = sim.run([self.driver("25.0.7", name="radv"), crash], tests)
        self.assertEqual(run.status, 0, run.output)
        self.assertEqual(run.with_status("pass"), ["shader.subgroup.inverse-ballot"])
        skipped = run.tests["shader.per-lane.inverse-ballot"]
        self.assertEqual(skipped["status"], "skip")
        self.assertRegex(skipped["reason"], "known defect.*subgroupInverseBallot")
        strict = sim.run([self.driver("25.0.7", name="radv"), crash], tests, "--strict")
        self.assertEqual((strict.status, kinds(strict)), (1, ["driver"]))
        other = sim.run(
            [self.driver("26.0.0", name="radv"), crash], tests, env=ABANDONS
        )
        self.assertEqual(other.status, 4)
        self.assert_blames_driver(other, "per_lane_inverse_ballot")

    def test_no_profile_runs_the_per_lane_forms(self):
        def count(*options):
            listing = product.run("--list-tests", "-q", *options, report=False)
            return listing.stdout.count("shader.per-lane.")

        self.assertEqual([count("--profile", x) for x in ("standard", "soak")], [0, 0])
        self.assertEqual([count(), count("--shader-test")], [7, 7])

    def test_the_real_lavapipe_never_fails_it(self):
        self.assertEqual(product.run("--allow-software", *self.COUNT).status, 0)


class Opening(Case):
    def test_one_gpu_of_several_that_will_not_open(self):
        refusal = fault("fail", gpu=1, call="vkCreateDevice", result=-3)
        run = sim.run([sim.gpu(), sim.gpu(), refusal], *QUICK)
        verdicts = [device["verdict"] for device in run.report["devices"]]
        self.assertEqual((run.status, verdicts), (3, ["pass", "not-tested"]))
        text = " ".join(run.stdout.split())
        self.assertIn("lists this GPU but could not set it up", text)
        self.assertIn("Advice: Close the programs that use this GPU", text)
        self.assertNotIn("no working Vulkan driver", text)


if __name__ == "__main__":
    unittest.main()
