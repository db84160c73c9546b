"""No finding hides another, and nothing that weakens a pass is left out."""

import json
import re
import unittest
import xml.etree.ElementTree as xml

import saved
from support import mock_nvml, sim

ADDRESS = ("--size", "1M", "--test", "memory.address")
STUCK = sim.fault("stuck", offset=64, bit=1, value=1)
WARNING = "Something is odd."


def warned_test(report):
    report["devices"][0]["tests"][1].update(status="warn", reason=WARNING)
    return report


class Case(saved.Case):
    def assert_everywhere(self, report, words, metric, fleet_metric):
        """In every format, of the run and of a fleet."""
        path = self.save("in/r.json", report)
        for source, pattern in (path, metric), (path.parent, fleet_metric):
            for flags in [], ["-v"], ["-q"]:
                self.assertIn(words, self.report(*flags, source).output, flags)
            for name in "json", "junit", "html":
                self.assertIn(words, self.render(name, source), name)
            self.assertRegex(
                self.render("prometheus", source), f"(?m)^gpuvet_{pattern}$"
            )

    def last_line(self, report):
        return self.report(self.save("r.json", report)).stdout.splitlines()[-1]


class MissingGpu(Case):
    def test_it_shows_beside_any_device(self):
        for trouble, status in (STUCK, 1), (sim.fault("lost"), 4):
            with self.subTest(trouble):
                run = sim.run([trouble], *ADDRESS, "--expect-devices=3")
                self.assertEqual(run.status, status)
                self.assertIn("1 of the 3 GPUs", run.stdout.splitlines()[-1])
                causes = [problem["cause"] for problem in run.report["problems"]]
                self.assertEqual(causes, ["missing-device"])
                self.assert_everywhere(
                    run.report,
                    "1 of the 3 GPUs expected",
                    'run_problems{cause="missing-device"} 1',
                    'fleet_healthy{host="[^"]*",standing="device-error"} 0',
                )

    def test_it_shows_in_a_report_that_lists_no_problems(self):
        report = saved.lost(cause="missing-device", reason="found 1 of the 2")
        self.assertNotIn("problems", report)
        self.assertIn("1 of the 2", self.last_line(report))

    def test_each_one_is_named(self):
        gone = ["0000:0a:00.0", "0000:0b:00.0"]
        devices = ",".join(["0", *gone])
        run = sim.run([], *ADDRESS, "--device", devices, "--expect-devices=3")
        self.assertEqual(re.findall(r"0000:0.:00.0", run.report["reason"]), gone)

    def test_it_hides_no_lost_report(self):
        run = sim.run([STUCK], *ADDRESS, "--expect-devices=2", "--html=/dev/full", "-q")
        self.assertEqual(
            [line.split(":")[0].split(" GPU")[0] for line in run.stdout.splitlines()],
            ["FAIL (wrong-data)", "DEVICE-ERROR (missing-device)", "NOT-TESTED (io)"],
        )
        root = xml.fromstring(self.render("junit", self.save("r.json", run.report)))
        red = {case.get("name"): case[0].get("type") for case in root[0]}
        self.assertEqual(red, {"verdict": "missing-device", "verdict-2": "io"})


class SecondCause(Case):
    def test_a_loss_shows_beside_any_failure(self):
        ecc = mock_nvml.environment(uncorrected="0 1")
        lost = sim.fault("lost", shader="sweep_write_others")
        card = sim.gpu(**mock_nvml.CARD, speed="1G")
        for items, options, env, cause in (
            ([STUCK], [], {}, "wrong-data"),
            ([], [], ecc, "ecc"),
            ([], ["--min-bandwidth=9999"], {}, "slow"),
        ):
            with self.subTest(cause):
                tests = (
                    "--size=1M",
                    "--test=bandwidth.copy,memory.address,memory.modulo",
                )
                run = sim.run([card, lost, *items], *tests, *options, "-q", env=env)
                self.assertEqual((run.status, run.report["cause"]), (1, cause))
                self.assertRegex(run.device["reason"], "; also lost: .*memory.modulo")
                self.assertIn("also lost", run.stdout)


class Warnings(Case):
    def test_they_show_whatever_the_verdict(self):
        no_gpu = {"verdict": "not-tested", "cause": "no-gpu", "devices": []}
        for name, base in ("pass", saved.passing), ("fail", saved.failing):
            for report, metric in (
                (base(warnings=[WARNING]), "run_warnings 1"),
                (base(warnings=[WARNING], **no_gpu), "run_warnings 1"),
                (saved.with_device(base(), warnings=[WARNING]), "device_warnings.* 1"),
                (warned_test(base()), "device_warnings.* 1"),
            ):
                with self.subTest(name=name, metric=metric):
                    self.assert_everywhere(report, WARNING, metric, "fleet_warnings 1")

    def test_the_brief_line_counts_all_and_stays_alone(self):
        report = saved.with_device(saved.passing(warnings=["a"]), warnings=["b" * 99])
        run = self.report("-q", self.save("r.json", warned_test(report)))
        self.assertRegex(run.stdout, r"\APASS GPU 0 .*, 3 warnings.*\n\Z")
        self.assertEqual(
            run.stderr.splitlines(),
            [
                "WARNING: a",
                "WARNING GPU 0: B" + "b" * 61 + "...",
                f"WARNING GPU 0: memory.ones-zeros: {WARNING}",
            ],
        )

    def test_a_gpu_that_vulkan_cannot_see_is_named_under_q(self):
        card = self.folder / "bus/pci/devices/0000:77:00.0"
        card.mkdir(parents=True)
        for name, text in {
            "class": "0x030200",
            "vendor": "0x10de",
            "device": "0x1",
        }.items():
            (card / name).write_text(text)
        run = sim.run([], *ADDRESS, "-q", env={"GPUVET_SYSFS": str(self.folder)})
        self.assertIn("1 warning", run.stdout)
        self.assertRegex(run.stderr, "^WARNING: Vulkan cannot see .* 0000:77:00.0")


class LastLine(Case):
    def variants(self, change):
        """One GPU, a software device, an injected run, and the second of two GPUs."""
        two = change(saved.passing())
        two["devices"].insert(0, saved.passing()["devices"][0])
        software = saved.with_device(saved.passing(), type="software")
        return [
            *map(change, (saved.passing(), software, saved.passing(injected=True))),
            two,
        ]

    def test_it_tells_of_warnings(self):
        for change in warned_test, lambda report: {**report, "warnings": [WARNING]}:
            for report in self.variants(change):
                self.assertRegex(self.last_line(report), "^PASS.*read the warnings")

    def skipping(self, count):
        def change(report):
            skipped = {"name": "shader.int.i8.add.w1", "status": "skip"}
            report["devices"][0]["tests"] += [skipped] * count
            return report

        return change

    def test_it_tells_when_most_tests_were_skipped(self):
        *singles, two = self.variants(self.skipping(3))
        for report in singles:
            self.assertIn("3 of 5 tests were skipped", self.last_line(report))
        self.assertIn("1 of those skipped most tests", self.last_line(two))
        path = self.save("in/r.json", singles[0])
        self.assertIn("2 tests, 3 skipped", self.report("-q", path).stdout)
        self.assertEqual(self.as_json(path.parent)["standings"]["warned"], 1)
        half = self.skipping(2)(saved.passing())
        self.assertEqual(self.last_line(half), "PASS: No errors were found.")

    def test_it_tells_of_an_early_end(self):
        def change(report):
            fields = {"seconds": 300, "planned_seconds": 28800, "ended_early": True}
            return saved.with_device(report, **fields)

        *singles, two = self.variants(change)
        for report in singles:
            self.assertIn("early, after 5 min 0 s of 8 h 0 min", self.last_line(report))
        self.assertIn("1 of those ended early", self.last_line(two))
        self.assert_everywhere(
            singles[0], "early", "device_ended_early.* 1", "fleet_warnings 1"
        )


class BriefLine(Case):
    HEAD = "NOT-TESTED (busy) GPU 0 0000:41:00.0: "

    def test_the_name_gives_way_to_the_reason(self):
        for length, tail in (
            (25, "r" * 25 + "; A rather long n"),
            (26, "r" * 26 + "; A rather lo..."),
            (32, "r" * 32 + "; A rat..."),
            (33, "r" * 33),
            (42, "r" * 42),
            (43, "r" * 39 + "..."),
        ):
            report = saved.with_verdict(saved.passing(), "not-tested", "busy")
            saved.with_device(report, reason="r" * length, name="A rather long n")
            text = self.report("-q", self.save("r.json", report)).stdout
            self.assertEqual(text, f"{self.HEAD}{tail}\n")


class Summary(Case):
    def test_checked_names_what_ran(self):
        for tests, expected in (
            ({"stress.memory": "pass"}, r"Memory, sustained load for 2\.00 s\. Not"),
            ({"stress.compute": "pass"}, r"Logic, sustained load .*checked: memory"),
            ({"exhaustive.int.u16.add": "pass"}, "Shader results, exhaustive"),
            ({"memory.march": "pass", "shader.int.a": "skip"}, r"Memory\. Not.*shader"),
            (
                {"shader.int.a": "pass", "shader.int.b": "skip"},
                r"Shader results \(1 of 2 tests\)\.",
            ),
        ):
            listed = [{"name": n, "status": s, "seconds": 2} for n, s in tests.items()]
            report = saved.with_device(saved.passing(), tests=listed)
            text = self.report(self.save("r.json", report)).stdout
            self.assertRegex(text, f"Checked: +{expected}")

    def test_the_counts_of_errors_add_up(self):
        tests = [
            {
                "name": "memory.a",
                "word_errors": 2,
                "bit_errors": 5,
                "host_word_errors": 1,
            },
            {"name": "memory.b", "host_word_errors": 30},
            {
                "name": "logic.c",
                "word_errors": 4000,
                "bit_errors": 4000,
                "wrong_cases": 1,
            },
        ]
        failed = [{**test, "status": "fail"} for test in tests]
        path = self.save("r.json", saved.with_device(saved.failing(), tests=failed))
        self.assertIn(
            "4,033 in all: 4,005 wrong bits in 4,002 words, "
            "30 wrong words that only the host saw, 1 wrong result",
            self.report(path).stdout,
        )
        self.assertIn("4,033 errors", self.report("-q", path).stdout)

    def test_a_line_describes_its_own_pass(self):
        tests = "memory.ones-zeros,shader.int.u32.not.w1"
        once = [
            sim.fault("flip", offset=64, bit=1, nth=2),
            sim.fault("result", op="Not", xor=1, shader="int_*", count=1),
        ]
        run = sim.run(once, "--size=256K", "--test", tests, "--passes=3", "-v")
        self.assertEqual(len(run.faults()), 2)
        for name in tests.split(","):
            lines = re.findall(rf"^(\w+) +{name} .*? s (.*)", run.stdout, re.M)
            self.assertEqual([status for status, _ in lines], ["FAIL", "pass", "pass"])
            self.assertNotIn("wrong", lines[2][1])
            self.assertEqual(run.tests[name]["status"], "fail")
        cases = run.tests["shader.int.u32.not.w1"]["cases"]
        self.assertIn(f"{cases // 3:,} cases", lines[2][1])
        self.assertRegex(run.stdout, r"Tests: +2 failed; 3 complete passes")

    def test_a_lasting_fault_is_counted_in_each_pass_and_in_all(self):
        options = ("--size=256K", "--test=memory.ones-zeros", "--passes=3")
        run = sim.run([STUCK], *options)
        lines = re.findall(
            r"^FAIL .* s  (.*?),.*\n.*pass (\d); (.*)\)", run.stdout, re.M
        )
        self.assertEqual(
            lines,
            [
                ("1 wrong bit in 1 word", n, "wrong again after rewriting")
                for n in "123"
            ],
        )
        self.assertRegex(run.stdout, "Errors: +3 wrong bits in 3 words")


class Injection(Case):
    def standing(self, run):
        self.save("in/r.json", run.report)
        return self.as_json(self.folder / "in")["results"][0]["standing"]

    def test_one_that_no_test_meets_says_so(self):
        options = ("--size=256K", "--test=memory.modulo", "--shifts=1", "--inject=8:1")
        run = sim.run([], *options)
        self.assertEqual(run.status, 0)
        self.assertIn("--inject had no effect", run.stdout.splitlines()[-1])
        self.assert_everywhere(
            run.report,
            "--inject had no effect",
            "device_healthy.* 0",
            'fleet_results{standing="injected"} 1',
        )

    def test_no_test_takes_it_for_an_error_of_the_gpu(self):
        tests = "--test=memory.*,bandwidth.*,logic.lcg-*,stress.memory"
        options = ("--size=512K", "--shifts=1", "--retention=0.01", "--inject=4K:30")
        run = sim.run([], tests, *options)
        self.assertIn("as expected when they are injected", run.stdout)
        self.assertNotIn("no effect", json.dumps(run.report))
        self.assertEqual(self.standing(run), "injected")

    def test_it_hides_no_real_error(self):
        for fault, tests in (
            (STUCK, "memory.ones-zeros"),
            (sim.fault("transfer", min="64K", bit=1, at=8), "memory.address,link.*"),
            (
                sim.fault("result", op="Not", xor=1, shader="int_*"),
                "memory.address,*.u32.not.w1",
            ),
        ):
            with self.subTest(fault):
                run = sim.run([fault], "--size=256K", "--test", tests, "--inject=8:1")
                self.assertTrue(run.device["errors_not_injected"])
                self.assertIn("does not explain", run.stdout.splitlines()[-1])
                self.assertEqual(self.standing(run), "failed")

    def test_nor_one_that_its_samples_crowd_out(self):
        for offset, bit in (0x2000, 3), (0x2004, 13), (0x100000, 13):
            with self.subTest(offset=offset, bit=bit):
                stuck = sim.fault("stuck", offset=offset, bit=bit, value=1)
                options = ("--size=2M", "--test=memory.ones-zeros", "--inject=4096:13")
                self.assertEqual(self.standing(sim.run([stuck], *options)), "failed")


if __name__ == "__main__":
    unittest.main()
