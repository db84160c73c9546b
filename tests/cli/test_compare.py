"""gpuvet compare."""

import html
import json
import re
import unittest

import made_up
from made_up import GIB, copy_at, gpu, outcome, report, result, sensors
from support import product, sim

STUCK = result("memory.address", "fail", 1200)
SOUND = result("memory.address")
HOSTILE = "</title><script>alert(1)</script>\"'&$%s\\\n\x1b[2J\x9b\u202e"


def at(gigabytes, **fields):
    return report(gpu(copy_at(gigabytes), **fields))


def of(*tests, **fields):
    return report(gpu(*tests, **fields))


class Case(made_up.Case):
    def compare(self, reports, *options):
        """With no Vulkan driver to be found, since comparing needs none."""
        paths = [self.save(f"{n}.json", each) for n, each in enumerate(reports)]
        no_driver = {"VK_ICD_FILENAMES": str(self.folder / "none")}
        return product.run("compare", *paths, *options, report=False, env=no_driver)

    def as_json(self, reports, *options):
        return json.loads(self.compare(reports, "--json=-", *options).stdout)

    def table(self, *reports):
        (table,) = self.as_json(reports)["gpus"]
        return table

    def text(self, reports, *options):
        """With single spaces, and the files' bare names."""
        printed = self.compare(reports, *options).stdout
        return re.sub(" +", " ", printed).replace(f"{self.folder}/", "")

    def assert_has(self, text, *parts):
        for part in parts:
            self.assertIn(part, text)


class Figures(Case):
    def test_a_simulated_card_at_half_the_speed(self):
        options = ("--size=1M", "--test=bandwidth.copy")
        runs = [sim.run([sim.gpu(speed=n * 10**9)], *options) for n in (4, 2)]
        self.assert_has(
            self.text([run.report for run in runs]),
            "memory bandwidth 8.0 GB/s 4.0 GB/s -50.0%\n",
            "B (PASS) is worse than A (PASS)\n - memory bandwidth -50.0%\n",
        )

    def test_before_and_after_a_repair(self):
        finding = {"kind": "stuck-bit", "summary": "A cell is stuck."}
        before = gpu(STUCK, copy_at(400), diagnosis=[finding])
        before["sensors"] = sensors(celsius=[50, 88], watts=[200], core_mhz=[2000])
        after = gpu(SOUND, copy_at(410))
        after["sensors"] = sensors(celsius=[50, 70], watts=[190], core_mhz=[2200])
        after["driver"]["version"] = "25.0"
        reports = [report(before, label="before"), report(after, label="after")]
        self.assert_has(
            self.text(reports),
            *("A: before (0.json)\n", "B: after (1.json)\n"),
            *("Result: FAIL (wrong-data).", "Result: PASS."),
            "Diagnosis: A cell is stuck. [stuck-bit]\n",
            "Set-up that differs\n Driver: A: radv 24.1\n B: radv 25.0\n\n",
            "errors 1,200 0\n",
            "memory bandwidth 400 GB/s 410 GB/s +2.5%\n",
            "peak temperature 88 C 70 C -18 C\n",
            "peak power 200 W 190 W -5.0%\n",
            "peak core clock 2000 MHz 2200 MHz +10.0%\n",
            "(errors) A B\n memory.address FAIL (1,200) pass\n\n",
            "B (PASS) is better than A (FAIL)\n",
        )
        page = html.unescape(self.compare(reports, "--html=-").stdout)
        self.assert_has(
            re.sub(r"(<[^>]*>|\s)+", " ", page),
            *("Better", "A before", "A cell is stuck.", "Driver radv 24.1 radv 25.0"),
            *("400 GB/s 410 GB/s (+2.5%)", "88 C 70 C (-18 C)", "FAIL (1,200) pass"),
        )
        self.assertEqual(
            self.compare(reports, "-q").stdout.splitlines()[1][:46],
            "PASS B: better, passes where A did not; after ",
        )

    def test_another_version_of_gpuvet_is_named_and_still_compared(self):
        later = report(gpu(copy_at(200)), tool={"name": "gpuvet", "version": "0.2.0"})
        self.assert_has(
            self.text([at(400), later]),
            "Set-up that differs\n gpuvet: A: 0.1.0\n B: 0.2.0\n",
            "memory bandwidth 400 GB/s 200 GB/s -50.0%\n",
        )

    def test_a_clocks_mean_is_never_set_against_a_peak(self):
        def clocked(peak, **mean):
            readings = sensors(core_mhz=[500, peak])
            readings["series"]["core_mhz"].update(mean)
            return at(400, sensors=readings)

        first = clocked(2400, under_load=2000)
        self.assertIn(
            "core clock under load 2000 MHz 1500 MHz -25.0%\n",
            self.text([first, clocked(2400, under_load=1500)]),
        )
        self.assert_has(
            self.text([first, clocked(1200)]),
            *(
                "peak core clock 2400 MHz 1200 MHz -50.0%\n",
                "lacks its mean under load",
            ),
        )

    def test_only_what_the_reports_tell_can_differ_in_the_set_up(self):
        cards = [{"vbios": "1.0", "serial": "S1"}, {"vbios": "2.0"}, {"vbios": "1.0"}]
        self.assert_has(
            self.text([at(400, card=card) for card in cards]),
            "Set-up that differs\n VBIOS: A, C: 1.0\n B: 2.0\n\n",
            "- differs in its set-up: VBIOS\n",
        )

    def test_speeds_that_are_not_alike_have_no_percentage(self):
        def stress(blend):
            return of(result("stress.compute", operations_per_second=1e9, blend=blend))

        on_host = at(200)
        on_host["devices"][0]["memory"]["host_bytes"] = GIB
        by_address = of(result("memory.address", seconds=1))
        for first, later, why in [
            (at(400), at(200, size=GIB // 2), "below 1 GiB"),
            (at(400), at(200, shared=True), "another program"),
            (at(400), on_host, "the host's"),
            (at(400), by_address, "with bandwidth.copy, and B with memory.address"),
            (stress(["unit.f32"]), stress(["unit.f32", "unit.int"]), "other work"),
        ]:
            with self.subTest(why):
                table = self.table(first, later)
                (speed,) = table["speeds"]
                self.assertNotIn(None, speed["values"])
                self.assertEqual(speed["percent"], [None, None])
                self.assertIn(why, table["notes"][0])
        self.assertEqual(
            self.table(at(400), at(100, size=GIB))["speeds"],
            [{"name": "bandwidth", "values": [4e11, 1e11], "percent": [None, -75]}],
        )

    def test_of_many_speeds_only_those_that_changed_are_shown_unasked(self):
        def units(*rates):
            names = ["f32", *range(len(rates))]
            pairs = zip(names, rates)
            return of(*(result(f"unit.{n}", operations_per_second=r) for n, r in pairs))

        reports = [units(*[1e12] * 10), units(1e12, 5e11, *[9e11] * 8)]
        text = self.text(reports)
        self.assert_has(text, "unit.0 1.00 TOP/s 500 GOP/s -50.0%\n 8 more speeds")
        self.assert_has(text, "is worse than A (PASS)\n - slower in unit.0\n")
        self.assertEqual(self.text(reports, "-v").count("-10.0%"), 8)

    def test_many_reports_fit_80_columns(self):
        def run(n):
            rate = result("unit.texture", operations_per_second=1e11 * n)
            wrong = result(f"shader.{'x' * 50}", "fail", 10**15 + n)
            readings = sensors(hotspot_celsius=[60 + n])
            return of(copy_at(1000 * n), rate, wrong, sensors=readings)

        for count in (2, 3, 4, 26):
            printed = self.compare(map(run, range(1, count + 1))).stdout
            tables = printed[printed.index("\nResults") : printed.index("\nB (FAIL)")]
            self.assertLessEqual(max(map(len, tables.splitlines())), 80)
            for n in range(2, count + 1):
                self.assertEqual(tables.count(f" +{n - 1}00.0%"), 2)
                self.assertIn(f"{10**15 + n:,}", tables)


class Tests(Case):
    def test_those_that_differ_come_with_new_failures_first(self):
        pairs = {
            "shader.same": (("fail", 3), ("fail", 3)),
            "shader.count": (("fail", 3), ("fail", 4)),
            "shader.lost": (("pass",), ("skip",)),
            "shader.fixed": (("fail", 3), ("pass",)),
            "shader.broken": (("pass",), ("fail", 1)),
        }
        first, later = ([result(n, *p[i]) for n, p in pairs.items()] for i in (0, 1))
        table = self.table(of(*first, SOUND), of(*later, result("link.transfer")))
        self.assertEqual(
            [tuple(test.values()) for test in table["tests"]],
            [
                ("shader.broken", ["pass", "fail"], [0, 1]),
                ("shader.fixed", ["fail", "pass"], [3, 0]),
                ("shader.lost", ["pass", "skip"], [0, 0]),
                ("shader.count", ["fail", "fail"], [3, 4]),
            ],
        )
        self.assertIn("B lacks 1 test that A has: memory.address.", table["notes"])
        self.assertIn("A lacks 1 test that B has: link.transfer.", table["notes"])
        self.assertEqual(table["runs"][1]["change"], "mixed")

    def test_thousands_are_shown_in_groups(self):
        names = [f"shader.int.t{g}.op{n}.w1" for g in range(30) for n in range(100)]
        reports = [
            of(*(result(name) for name in names)),
            of(*(result(name, "fail", 2) for name in reversed(names))),
        ]
        text = self.text(reports)
        self.assertLess(text.count("\n"), 60)
        self.assert_has(
            text,
            "shader.int.t0.* (100 tests) pass FAIL (200)\n",
            "3,000 tests differ in all, with 10 more groups; -v lists them.",
            "fails 3,000 tests that A passed",
        )
        self.assertEqual(self.text(reports, "-v").count("pass FAIL (2)\n"), 3000)
        page = self.compare(reports, "--html=-").stdout
        self.assertEqual(page.count("FAIL (2)"), 3000)


class Conclusions(Case):
    def test_better_or_worse(self):
        def warm(celsius, speed=400, **fields):
            return at(speed, sensors=sensors(celsius=[celsius]), **fields)

        failing = of(STUCK, copy_at(400))
        too_slow = at(400, verdict="fail", cause="slow")
        stopped = of(
            SOUND,
            result("stress.compute"),
            verdict="device-error",
            running_test="stress.compute",
        )
        long_run = of(STUCK, passes=50, seconds=3000)
        for change, first, later, remark in [
            ("same", at(400), at(381), ""),
            ("worse", at(400), at(380), "memory bandwidth -5.0%"),
            ("better", at(400), at(420), "memory bandwidth +5.0%"),
            ("mixed", warm(70), warm(80, 440), "peak temperature +10 C"),
            ("same", warm(70), warm(79), ""),
            ("same", warm(70), warm(90, seconds=600), ""),
            ("worse", at(400, cores=60), at(400, cores=56), "cores -4"),
            (
                "same",
                at(400, cores=60),
                at(400, cores=56, name="Other"),
                "set-up: Model",
            ),
            ("worse", at(400), at(400, warnings=["hot"]), "1 warning, where A had 0"),
            ("worse", at(400), of(STUCK, copy_at(800)), "does not pass (wrong-data)"),
            ("worse", at(400), at(400, verdict="device-error"), "does not pass (lost)"),
            ("better", failing, of(SOUND, copy_at(300)), "memory bandwidth -25.0%"),
            ("same", failing, of(STUCK, copy_at(800)), "does not pass either"),
            (
                "better",
                of(STUCK),
                of(SOUND, verdict="fail", cause="slow"),
                "right results",
            ),
            ("same", too_slow, at(400), ""),
            (
                "unknown",
                at(400),
                at(200, size=GIB // 2),
                "bandwidth was not measured as",
            ),
            ("unknown", of(SOUND), of(result("shader.x")), "no test in common"),
            ("unknown", stopped, of(SOUND), "stress.compute, in which A was stopped"),
            ("unknown", failing, at(400), "has no result for 1 test that A failed"),
            ("unknown", of(STUCK), of(SOUND, size=GIB), "tested only 1 GiB"),
            ("unknown", long_run, of(SOUND), "ran for only 60.0 s"),
            ("unknown", failing, report(gpu(SOUND), complete=False), "did not finish"),
            ("unknown", report(gpu(STUCK), injected=True), of(SOUND), "injected"),
            ("unknown", of(STUCK), of(SOUND, type="software"), "software device"),
        ]:
            with self.subTest(change=change, remark=remark):
                compared = self.as_json([first, later])
                self.assertEqual(compared["change"], change)
                remarks = "\n".join(compared["gpus"][0]["runs"][1]["remarks"])
                self.assertRegex(remarks, re.escape(remark) or r"\A\Z")

    def test_what_only_looks_like_a_gain(self):
        wrong = result("shader.int.i8.add.w1", "fail", 9)
        excused = {**wrong, "comparison": "known-failure"}
        replay = "gpuvet --device 0 --seed 0x1 --size 2M"
        hot, cool = sensors(celsius=[80]), sensors(celsius=[60])
        f32 = result("unit.f32")
        for why, first, later, change in (
            ("baseline", of(wrong), of(excused, verdict="pass"), "same"),
            (
                "options",
                of(STUCK, replay_base=f"{replay} --retention 60s"),
                of(SOUND, replay_base=replay),
                "unknown",
            ),
            (
                "shared",
                at(400, shared=True, sensors=hot),
                at(200, sensors=cool),
                "unknown",
            ),
            (
                "a new failure",
                of(result("unit.f32", "fail", 5), result("memory.address", "not-run")),
                of(f32, STUCK),
                "unknown",
            ),
            (
                "errors",
                of(STUCK),
                of(result("memory.address", "fail", 10**6)),
                "worse",
            ),
        ):
            self.assertEqual(self.as_json([first, later])["change"], change, why)

    def test_the_status_is_the_worst_verdict_in_either_order(self):
        missing = {"verdict": "device-error", "cause": "missing-device"}
        for status, other in [
            (1, of(STUCK)),
            (4, of(verdict="device-error")),
            (4, report(problems=[missing])),
            (3, of(verdict="not-tested")),
            (3, report(complete=False)),
            (3, report(injected=True)),
            (3, of(type="software")),
            (3, report(devices=[], **outcome("not-tested"))),
            (130, of(verdict="interrupted")),
        ]:
            with self.subTest(status=status, other=other):
                self.assertEqual(self.compare([other, report()]).status, status)
                self.assertEqual(self.compare([other, other]).status, status)
                run = self.compare([report(), other], "--html=-", "-q")
                self.assertEqual(run.status, status)
                self.assertNotRegex(run.stdout, "'(verdict|conclusion) good'")
                self.assertNotIn("PASS B", run.stderr)
        run = self.compare([report(), report()], "--html=-")
        self.assertEqual(run.status, 0)
        self.assertIn("'verdict good'", run.stdout)

    def test_strict(self):
        for status, later in [
            (0, at(341)),
            (1, at(340)),
            (3, at(100, size=GIB // 2)),
            (1, at(400, warnings=["hot"])),
            (1, report(warnings=["a GPU is unseen"])),
        ]:
            self.assertEqual(self.compare([at(400), later]).status, 0)
            run = self.compare([at(400), later], "--strict")
            self.assertEqual(run.status, status)
            self.assertEqual("--strict: " in run.stdout, status != 0)

    def test_quiet_keeps_warnings_apart(self):
        run = self.compare([at(400), at(200, warnings=["hot"])], "-q")
        lines = [line.split(";")[0] for line in run.stdout.splitlines()]
        self.assertEqual(lines, ["PASS A", "PASS B: worse, memory bandwidth -50.0%"])
        self.assertEqual(run.stderr, "WARNING B: Hot.\n")


class SeveralGpus(Case):
    def pairs(self, reports, *options):
        tables = self.as_json(reports, *options)["gpus"]
        return [[run["device"] for run in table["runs"]] for table in tables]

    def test_they_are_paired_by_identity(self):
        cards = [gpu(index=0), gpu(index=1)]
        swapped = [{**gpu(index=n), "uuid": cards[1 - n]["uuid"]} for n in (0, 1)]
        self.assertEqual(
            self.pairs([report(*cards), report(*swapped)]), [[0, 1], [1, 0]]
        )
        numbered = [
            report(*(gpu(index=n, card={"serial": s}) for n, s in enumerate(order)))
            for order in ("xy", "yx")
        ]
        self.assertEqual(self.pairs(numbered), [[0, 1], [1, 0]])
        elsewhere = report(gpu(index=1), gpu(index=5), host="other")
        self.assertEqual(self.pairs([report(*cards), elsewhere]), [[0, 5], [1, 1]])

    def test_a_gpu_that_is_gone_is_no_pass(self):
        reports = [report(gpu(), gpu(index=1)), report(gpu(index=1))]
        self.assertEqual(self.pairs(reports), [[0, None], [1, 1]])
        self.assertEqual(self.pairs(reports[::-1]), [[1, 1], [None, 0]])
        run = self.compare(reports)
        self.assertEqual(run.status, 3)
        self.assertIn("GPU 0 of A: B (NOT-TESTED) cannot be judged", run.stdout)

    def test_device_chooses(self):
        node = report(gpu(STUCK), gpu(index=1))
        self.assertEqual(self.compare([node, node]).status, 1)
        self.assertEqual(self.compare([node, node], "-d1").status, 0)
        self.assertEqual(self.pairs([node, node], "--device=02:00.0"), [[1, 1]])
        for devices in ("1,7", "first"):
            run = self.compare([node, node], "--device", devices)
            self.assertEqual((run.status, run.stdout), (2, ""))
            self.assertIn(f"'{devices.split(',')[-1]}'", run.stderr)

    def test_a_known_good_card_against_those_of_another_machine(self):
        node = report(gpu(), gpu(copy_at(200), index=1), host="node")
        runs = self.table(report(), node)["runs"]
        self.assertEqual(
            [(run["name"], run["change"]) for run in runs],
            [("A", None), ("B0", "same"), ("B1", "worse")],
        )

    def test_a_known_good_card_against_two_runs_of_one_machine(self):
        node = report(gpu(index=0), gpu(index=1), host="other")
        self.assertEqual(self.compare([at(400), node, node]).status, 0)


class BadInput(Case):
    def test_usage_errors_change_no_file(self):
        first, other = self.folder / "0.json", self.save("other.json", report())
        for count, options, message in [
            (1, [], "needs two or more"),
            (27, [], "from 2 to 26"),
            (2, [self.folder], "is a folder"),
            (2, ["--junit=x"], "not an option of 'gpuvet compare'"),
            (2, ["--htlm=x"], "did you mean --html?"),
            (2, ["--html", first], "would overwrite"),
            (2, ["--json", other], "would overwrite"),
        ]:
            with self.subTest(message):
                run = self.compare([report()] * count, *options)
                self.assertEqual((run.status, run.stdout), (2, ""))
                self.assertIn(message, run.stderr)
                for path in (first, other):
                    self.assertEqual(json.loads(path.read_text()), report())

    def test_each_unreadable_file_is_named_and_no_old_output_stays(self):
        saved = self.folder / "comparison.json"
        for _ in range(2):
            self.assertEqual(self.compare([report()] * 2, "--json", saved).status, 0)
        run = self.compare([report(), {}], self.folder / "gone", "--json", saved)
        self.assertEqual((run.status, run.stdout, saved.read_text()), (3, "", ""))
        self.assertRegex(run.stderr, "1.json: not a gpuvet report.*\n.*gone: cannot be")

    def test_a_saved_comparison_is_no_report_of_its_folder(self):
        self.compare([report()] * 2, "--json", self.folder / "comparison.json")
        run = product.run("report", self.folder, report=False)
        self.assertEqual(run.status, 0, run.output)

    def test_outside_text_stays_text(self):
        test = {**result("shader.x", "fail", 1), "name": HOSTILE}
        device = gpu(test, name=HOSTILE, warnings=[HOSTILE], pci="")
        reports = [report(), report(device, label=HOSTILE, host=HOSTILE)]
        path = self.save("<b>\x1b.json", report())
        for option in ("-q", "-v", "--html=-", "--json=-"):
            run = self.compare(reports, path, option)
            self.assertEqual(run.status, 1)
            self.assertNotRegex(run.output, "[\x1b\x9b\u202e]")
        page = self.compare(reports, path, "--html=-").stdout
        self.assertNotRegex(page, r"<script|<b>\\x1b")
        self.assert_has(page, "&lt;script&gt;alert(1)", "&lt;b&gt;\\x1b.json")
        self.assertEqual(self.table(*reports)["runs"][1]["label"], HOSTILE)


if __name__ == "__main__":
    unittest.main()
