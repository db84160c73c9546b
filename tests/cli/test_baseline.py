"""--baseline and --save-baseline."""

import json
import os
import unittest
from xml.etree import ElementTree

from running import RunningTest
from support import product, sim
from support.sim import fault

ABANDONS = {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"}
COMPILE = {"call": "vkCreateComputePipelines"}
ADD, SUB, WIDE = (f"shader.int.{x}.w1" for x in ("u32.add", "u32.sub", "u64.add"))
TESTS = ("--test", f"{ADD},{SUB},{WIDE}")
WRONG_SUB = fault("swap", op="ISub")
CRASH = fault("crash", **COMPILE, shader="int_u64_1")


def comparisons(run):
    return {n: t["comparison"] for n, t in run.tests.items() if "comparison" in t}


class Case(RunningTest):
    def setUp(self):
        super().setUp()
        self.file = self.folder / "baseline.csv"

    def compare(self, text, items, *options):
        self.file.write_text(text)
        options = (*TESTS, "--baseline", str(self.file), *map(str, options))
        return sim.run(items, *options, env=ABANDONS)


class Comparing(Case):
    def test_a_saved_baseline_excuses_its_failures_and_every_output_says_so(self):
        bugs = [WRONG_SUB, CRASH]
        first = sim.run(bugs, *TESTS, "--save-baseline", str(self.file), env=ABANDONS)
        self.assertEqual(first.status, 1)
        text = self.file.read_text()
        lines = [f"{ADD},Pass", f"{SUB},Fail", f"{WIDE},Crash"]
        self.assertEqual(text.splitlines()[1:], lines)

        xml, page = self.folder / "r.xml", self.folder / "r.html"
        outputs = ("--junit", xml, "--html", page, "--save-baseline", self.file)
        run = self.compare(text, bugs, *outputs, "--stop-on-error", "--passes", 2)
        self.assertEqual((run.status, run.device["passes"]), (0, 2), run.output)
        self.assertEqual(comparisons(run), dict.fromkeys([SUB, WIDE], "known-failure"))
        self.assertEqual(run.tests[SUB]["status"], "fail")
        self.assertEqual(self.file.read_text().splitlines()[1:], lines)
        self.assertIn(f"--baseline {self.file}", run.device["replay"])
        for output in (run.stdout, page.read_text()):
            self.assertIn("The baseline excuses 2 failed tests.", output)
            self.assertNotIn("No errors were found", output)
        suite = ElementTree.parse(xml).find("testsuite")
        counts = [suite.get(key) for key in ("failures", "errors", "skipped")]
        self.assertEqual(counts, ["0", "0", "2"])

        self.path.write_text(json.dumps(run.report))
        again = product.run("report", "-q", str(self.path), report=False)
        self.assertEqual(again.status, 0)
        self.assertIn("2 known failures", again.stdout)
        saved = product.run("report", "--save-baseline=-", str(self.path), report=False)
        self.assertEqual(saved.stdout, self.file.read_text())

    def test_a_new_failure_fails(self):
        for text, bug, status, name in (
            ("", WRONG_SUB, 1, SUB),
            (f"{SUB},Crash", WRONG_SUB, 1, SUB),
            (f"{WIDE},Fail", CRASH, 4, WIDE),
        ):
            with self.subTest(text):
                run = self.compare(text, [bug])
                self.assertEqual(run.status, status)
                self.assertEqual(comparisons(run), {name: "new-failure"})
                self.assertIn(f"1 new failure: {name}", run.stdout)

    def test_an_unexpected_pass_and_a_lost_feature_fail(self):
        xml, page = self.folder / "r.xml", self.folder / "r.html"
        small = [sim.gpu(model="minimum")]
        text = f"{SUB},Fail\n{WIDE},Pass\n"
        run = self.compare(text, small, "--junit", xml, "--html", page)
        self.assertEqual((run.status, run.report["cause"]), (1, "baseline"))
        changes = {SUB: "unexpected-pass", WIDE: "lost-feature"}
        self.assertEqual(comparisons(run), changes)
        red = {
            case.get("name"): failure.get("type")
            for case in ElementTree.parse(xml).iter("testcase")
            for failure in case.iter("failure")
        }
        self.assertEqual(red, {"verdict": "baseline", **changes})
        self.assertIn(f"1 lost feature: {WIDE}", run.stdout)
        self.assertIn(f"<td>unexpected pass</td><td>{SUB}</td>", page.read_text())
        self.assertEqual(self.compare(f"{SUB},Flake\n{WIDE},Skip", small).status, 0)

    def test_a_refused_pipeline_can_be_known(self):
        refusal = fault("fail", **COMPILE, shader="int_u64_1", result=-13)
        run = self.compare(f"{WIDE},Fail", [refusal])
        self.assertEqual((run.status, comparisons(run)), (0, {WIDE: "known-failure"}))

    def test_strict_fails_a_known_failure(self):
        run = self.compare(f"{SUB},Fail", [WRONG_SUB], "--strict")
        self.assertEqual((run.status, run.report["cause"]), (1, "warning"))
        self.assertIn("the baseline excuses 1 failed test", run.device["reason"])
        self.assertEqual([f["kind"] for f in run.device["diagnosis"]], ["driver"])

    def test_passes_end_when_only_known_crashes_are_left(self):
        options = ("--skip", f"{ADD},{SUB}", "--passes", 3)
        run = self.compare(f"{WIDE},Crash", [CRASH], *options)
        self.assertEqual((run.status, run.device["ended_early"]), (0, True))
        self.assertIn("no test that could run again", run.device["reason"])

    def test_no_fault_of_the_card_is_excused(self):
        wrong = {"op": "ISub", "xor": 1, "shader": "int_u32_1"}
        memory = ("--test", "memory.ones-zeros", "--size", "256K")
        for items, options, status in (
            ([sim.gpu(cores=8), fault("result", **wrong, core=3)], (), 1),
            ([fault("result", **wrong, nth=1, group=1, invocation=2)], (), 1),
            ([WRONG_SUB, fault("stuck", offset=64, bit=1, value=1)], memory, 1),
            ([fault("drop", shader="int_u32_1")], (), 4),
            ([fault("lost")], (), 4),
            ([fault("lost", shader="int_u64_1"), fault("lost", shader="sig*")], (), 4),
        ):
            with self.subTest(items):
                text = "".join(f"{name},Flake\n" for name in (ADD, SUB, WIDE))
                run = self.compare(text, items, *options, "--skip", ADD)
                self.assertEqual(run.status, status, run.output)

    def test_a_known_crash_hides_no_wrong_result(self):
        crash = fault("crash", shader="int_u32_1", nth=3)
        run = self.compare(
            f"{SUB},Crash", [WRONG_SUB, crash], "--skip", f"{ADD},{WIDE}"
        )
        self.assertEqual(run.tests[SUB]["driver_failure"], "crash")
        self.assertEqual((run.status, comparisons(run)), (1, {SUB: "new-failure"}))

    def test_a_known_crash_explains_no_lost_device(self):
        elect = "shader.subgroup.elect"
        traced = sim.run([fault("trace", commands=1)], "--test", f"{ADD},{SUB}")
        earlier = len(traced.events("command", shader="int_u32_1"))
        # The fresh process has no earlier dispatches, and gets as far as the crash.
        bugs = [
            fault("lost", shader="int_u32_1,subgroup_basic", nth=earlier + 1),
            fault("crash", shader="subgroup_basic", nth=2),
        ]
        run = self.compare(f"{elect},Crash", bugs, "--test", elect, "--skip", WIDE)
        self.assertEqual([len(run.faults(kind)) for kind in ("lost", "crash")], [1, 1])
        self.assertEqual(run.status, 4, run.output)

    def test_the_table_of_known_defects_excuses_no_listed_pass(self):
        count = "shader.subgroup.count"
        bugs = [
            sim.gpu(driver_name="llvmpipe", driver_info="Mesa 22.3.6"),
            fault("result", op="UDiv", shader="subgroup_basic", xor=64),
        ]
        for listed, status in ("Pass", 1), ("Warn", 0), ("Fail", 0):
            run = self.compare(f"{count},{listed}", bugs, "--test", count)
            self.assertEqual(run.status, status, run.output)

    def test_known_failures_hide_no_skipped_work(self):
        # The first dispatches show the wrong results, and the crash ends the process.
        drop = fault("drop", shader="int_u32_1", from_=3)
        bugs = [WRONG_SUB, drop, fault("crash", shader="int_u64_1")]
        run = self.compare(f"{SUB},Fail\n{WIDE},Crash", bugs, "--skip", ADD)
        self.assertTrue(run.faults("drop"))
        self.assertEqual(run.status, 1, run.output)
        self.assertEqual(comparisons(run), {SUB: "new-failure", WIDE: "known-failure"})
        self.assertIn(f"during {SUB}", run.stdout)


class Files(Case):
    def test_the_forms_that_people_and_deqp_runner_write(self):
        for text, expected in (
            (f"# bug 12\n\n{SUB},Fail # since 25.1", "Fail"),
            (f"{SUB},ExpectedFail,0.25\n{SUB},KnownFail,1e-3\n", "Fail"),
            (f'"{SUB}";"timeout";0,25\n;;\n', "Timeout"),
            (f"{SUB},UnexpectedImprovement(Pass)\n", "Pass"),
            ("int.u32.sub.w1\tUnexpectedPass\n", "Pass"),
        ):
            with self.subTest(text):
                run = self.compare(text, [], "--skip", f"{ADD},{WIDE}")
                self.assertEqual(run.tests[SUB]["baseline"], expected)

    def test_a_bad_line_is_named(self):
        for line, problem in (
            (SUB, "a comma and its status"),
            (f"{SUB},Fail,{ADD},Fail", "a comma and its status"),
            (f"{SUB},Failed", "'Failed' is not a status"),
            ("shader.int.*,Fail", "there is no test 'shader.int.*'"),
            (f"{ADD},Fail", f"an earlier line gives {ADD} the status Pass"),
            ("memory.address,Fail", "no baseline can excuse"),
            ("logic.signature,Flake", "no baseline can excuse"),
            ("\x1b[2J,Fail", r"'\x1b[2J'"),
        ):
            with self.subTest(line):
                run = self.compare(f"{ADD},Pass\n\n{line}\n", [])
                self.assertEqual(run.status, 2)
                self.assertIn(f"--baseline: {self.file}, line 3: ", run.stderr)
                self.assertIn(problem, run.stderr)

    def test_only_a_whole_run_of_one_device_replaces_a_baseline(self):
        text = f"{ADD},Pass\n"
        for items, status, problem in (
            ([sim.gpu(), sim.gpu()], 3, "of one device"),
            ([fault("fail", call="vkCreateDevice", result=-3)], 3, "did not reach"),
        ):
            with self.subTest(problem):
                run = self.compare(text, items, "--save-baseline", self.file)
                self.assertEqual((run.status, self.file.read_text()), (status, text))
                self.assertIn(problem, run.stderr)
        run = self.compare(text, [], "--junit", self.file)
        self.assertEqual((run.status, self.file.read_text()), (2, text))

    def test_saving_over_a_baseline_loses_no_line(self):
        text = f"{ADD},Pass\n{SUB},Pass\n{WIDE},Pass\n"
        for items, options, status in (
            ([], ("--shard", "1/2"), 3),
            ([fault("drop", shader="int_u64_1")], (), 4),
        ):
            with self.subTest(status):
                run = self.compare(text, items, *options, "--save-baseline", self.file)
                self.assertEqual((run.status, self.file.read_text()), (status, text))
                self.assertIn("save under another name", run.stderr)
        other = self.folder / "part.csv"
        run = self.compare(text, [], "--shard", "1/2", "--save-baseline", other)
        self.assertEqual((run.status, other.read_text().count(",Pass")), (0, 2))
        run = product.run("--reproduce=x", f"--save-baseline={other}", report=False)
        self.assertIn("not of a reproducer", run.stderr)

    def test_nor_does_a_saved_report_or_a_long_path(self):
        self.file = self.folder / ("x" * 200) / ("y" * 200)
        self.file.parent.mkdir()
        text = f"{ADD},Pass\n{SUB},Pass\n"
        save = ("--save-baseline", str(self.file))
        run = self.compare(text, [], "--skip", SUB, *save)
        self.path.write_text(json.dumps(run.report))
        again = product.run("report", *save, str(self.path), report=False)
        self.assertIn("save under another name", again.stderr)
        self.assertEqual(self.file.read_text(), text)

    def test_no_report_replaces_a_list_or_a_reproducer(self):
        self.compare("", [WRONG_SUB], "--reproducers", self.folder)
        self.file.write_text(ADD)
        saved = self.folder / SUB / "reproducer.json"
        for path, options in (
            (self.file, ("--test", f"{SUB},@{self.file}")),
            (self.file, (*TESTS, "--skip", f"@{self.file},{SUB}")),
            (saved, ("--reproduce", str(saved))),
            (saved, ("--reproduce", str(saved.parent))),
            (saved, ("--reproduce", str(saved.with_name("note.md")))),
            (saved.with_name("shader.spv"), ("--reproduce", str(saved.parent))),
            (self.file, ("--test", f" @{self.file} , {SUB}")),
        ):
            with self.subTest(options):
                before = path.read_bytes()
                run = sim.run([], *options, "--json", str(path), report=False)
                self.assertEqual((run.status, path.read_bytes()), (2, before))
                self.assertIn("would overwrite", run.stderr)


if __name__ == "__main__":
    unittest.main()
