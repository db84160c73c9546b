"""What each format says of one run."""

import html
import re
import unittest
import xml.etree.ElementTree as xml

import saved
from support import product, sim

UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e]")
SPELLED_OUT = saved.HOSTILE.translate(
    {0x0A: r"\x0a", 0x1B: r"\x1b", 0x9B: r"\u009b", 0x202E: r"\u202e"}
)


def with_tests(tests):
    """A passing report that holds these shader tests too."""
    report = saved.passing()
    report["devices"][0]["tests"] += [
        {"kind": "shader", "status": "pass", **test} for test in tests
    ]
    return report


class Text(saved.Case):
    def test_a_failure_ends_with_what_to_do(self):
        device = saved.failing()["devices"][0]
        text = self.report(saved.FIXTURE).stdout
        for words in (*device["diagnosis"][0].values(), device["replay"]):
            self.assertIn(words, text)
        self.assertRegex(text, r"Coverage: +2 MiB of 32 MiB \(6.2%\)")
        self.assertIn("not physical addresses", text)
        self.assertRegex(text.splitlines()[-1], r"^FAIL \(wrong-data\): This GPU gave")

    def test_a_pass_says_what_it_cannot_show(self):
        text = self.report(self.save("r.json", saved.passing())).stdout
        self.assertRegex(text, r"Checked: +Memory, bandwidth\. Not checked: logic")
        self.assertRegex(text, r"Cannot show: +Faults that need more time")
        self.assertEqual(text.splitlines()[-1], "PASS: No errors were found.")

    def test_a_pass_does_not_hide_a_warning(self):
        report = saved.passing()
        report["devices"][0]["tests"][1].update(status="warn", reason="it is odd")
        text = self.report(self.save("r.json", report)).stdout
        self.assertRegex(text, r"Warning: +memory.ones-zeros: it is odd")
        self.assertIn("read the warnings", text.splitlines()[-1])

    def test_verbose_lists_every_test(self):
        names = [test["name"] for test in saved.failing()["devices"][0]["tests"]]
        text = self.report("-v", saved.FIXTURE).stdout
        self.assertEqual(re.findall(r"^(?:pass|FAIL) +([a-z]\S+)", text, re.M), names)

    def test_a_group_counts_the_skip_reasons_that_it_leaves_out(self):
        for padding, shown in ((0, 3), (500, 2)):
            reasons = [f"needs {n}{'x' * padding}" for n in (0, 0, 1, 2, 3, 4)]
            report = with_tests(
                {"name": f"shader.int.i8.add.w{n}", "status": "skip", "reason": reason}
                for n, reason in enumerate(reasons)
            )
            path = self.save("r.json", report)
            clauses = "; ".join(reasons[1 : 1 + shown])
            for text in (self.report(path).stdout, self.render("html", path)):
                self.assertIn(
                    f"{clauses}; {5 - shown} tests skipped for other reasons", text
                )

    def test_the_first_brief_line_is_the_worst(self):
        report = saved.failing()
        report["devices"][0].update(index=1, name="\u6f22" * 80)
        report["devices"].insert(0, saved.passing()["devices"][0])
        lines = self.report("-q", self.save("r.json", report)).stdout.splitlines()
        self.assertRegex(
            lines[0], r"^FAIL \(wrong-data\) GPU 1 0000:41:00.0: stuck-bit"
        )
        self.assertRegex(lines[1], r"^PASS GPU 0")
        self.assertLessEqual(len(lines[0].encode()), 80)
        self.assertNotIn("\ufffd", lines[0])

    def test_a_missing_gpu_is_not_hidden_by_a_passing_one(self):
        run = sim.run([], "-q", "--expect-devices", "2", *saved.SHORT)
        self.assertRegex(run.stdout, r"^DEVICE-ERROR \(missing-device\)")


class Everywhere(saved.Case):
    def outputs(self, *paths):
        texts = {name: self.render(name, *paths) for name in saved.FORMATS}
        for flags in ([], ["-q"], ["-v"]):
            texts[f"text{flags}"] = self.report(*flags, *paths).stdout
        return texts

    def test_injected_and_software_runs_are_marked(self):
        run = product.run("--allow-software", "--inject", "64:3", *saved.SHORT)
        self.assertRegex(run.stdout.splitlines()[-1], r"\[injected\] \[software\]")
        self.assertNotIn("Return the card", run.stdout)
        marks = {
            "json": ('"injected": true', '"type": "software"'),
            "prometheus": ("gpuvet_run_injected 1", 'type="software"'),
        }
        for name, text in self.outputs(self.save("r.json", run.report)).items():
            for mark in marks.get(name, ("[injected]", "[software]")):
                self.assertIn(mark, text, name)

    def test_hostile_text_stays_text(self):
        path = self.save("r\x1b<b>.json", saved.hostile())
        for paths in ([path], [path, self.folder / "\x1b<script>"]):
            texts = self.outputs(*paths)
            for name, text in texts.items():
                self.assertIsNone(UNPRINTABLE.search(text), name)
            self.assertIn(SPELLED_OUT, texts["text[]"])
            own_scripts = len(paths) - 1
            self.assertEqual(texts["html"].count("<script"), own_scripts)
            self.assertIn(SPELLED_OUT, html.unescape(texts["html"]))
            names = [e.get("name", "") for e in xml.fromstring(texts["junit"]).iter()]
            self.assertTrue(any(SPELLED_OUT in name for name in names))
        self.assertEqual(self.as_json(path)["devices"][0]["name"], saved.HOSTILE)

    def test_a_hostile_driver_cannot_reach_the_terminal(self):
        name = b"\x1b]0;x\x07\xff\x9b"
        run = sim.run([sim.gpu(name=name, driver_info=name)], "-v", *saved.SHORT)
        self.assertIsNone(UNPRINTABLE.search(run.output))
        self.assertEqual(run.device["name"], "\x1b]0;x\x07\ufffd\ufffd")


class Matrix(saved.Case):
    def page(self, names):
        report = with_tests({"name": name} for name in names)
        return self.render("html", self.save("r.json", report))

    def marks(self, markup):
        return re.findall(r"<i class='pass' title='(.*?): pass'>", markup)

    def test_every_test_has_a_mark_in_its_own_cell(self):
        for rows, columns, marks in ((100, 2, 1), (2, 100, 1), (1, 1, 100)):
            with self.subTest(rows=rows, columns=columns, marks=marks):
                cells = {
                    (r, c): [f"shader.int.c{c}.r{r}.w{m}" for m in range(marks)]
                    for c in range(columns)
                    for r in range(rows)
                }
                page = self.page(name for cell in cells.values() for name in cell)
                headings = re.findall(r"<th style=.*?>(.*?)</th>", page)
                self.assertEqual(headings, [f"c{c}" for c in range(columns)])
                lines = re.findall(r"^<tr><th>r(\d+)</th>(.*)", page, re.M)
                shown = {
                    (int(r), c): self.marks(cell)
                    for r, line in lines
                    for c, cell in enumerate(re.findall("<td>.*?</td>", line))
                }
                self.assertEqual(shown, cells)

    def test_a_grid_that_would_be_nearly_empty_is_a_list(self):
        names = [f"shader.int.c{n}.r{n}" for n in range(1000)]
        page = self.page(names)
        self.assertEqual(self.marks(page), names)
        self.assertLess(len(page), 1000 * len(names))


class JUnit(saved.Case):
    def cases(self, report):
        root = xml.fromstring(self.render("junit", self.save("r.json", report)))
        for element in (root, *root):
            for count, tag in (
                ("tests", "testcase"),
                ("failures", "failure"),
                ("errors", "error"),
            ):
                self.assertEqual(int(element.get(count)), len(list(element.iter(tag))))
        cases = list(root.iter("testcase"))
        self.assertEqual(
            len({(c.get("classname"), c.get("name")) for c in cases}), len(cases)
        )
        self.assertTrue(all(float(case.get("time")) >= 0 for case in cases))
        return {case.get("name"): case for case in cases}

    def red(self, report):
        return {
            name: child.get("type")
            for name, case in self.cases(report).items()
            for child in case
            if child.tag in ("failure", "error")
        }

    def test_a_pass_is_green(self):
        self.assertEqual(self.red(saved.passing()), {})

    def test_each_failed_test_is_red_with_its_replay(self):
        tests = saved.failing()["devices"][0]["tests"]
        failed = {test["name"] for test in tests if test["status"] == "fail"}
        self.assertEqual(set(self.red(saved.failing())), failed | {"verdict"})
        cases = self.cases(saved.failing())
        for name in failed:
            self.assertIn(f"--test {name} --first-pass 1", cases[name][0].text)

    def test_whatever_is_not_a_pass_is_red(self):
        no_gpu = saved.passing(verdict="not-tested", cause="no-gpu", devices=[])
        self.assertEqual(self.red(no_gpu), {"verdict": "no-gpu"})
        self.assertEqual(self.red(saved.lost())["verdict"], "lost")
        stopped = saved.with_verdict(saved.passing(), "interrupted")
        self.assertEqual(self.red(stopped), {"verdict": "interrupted"})


class Prometheus(saved.Case):
    def samples(self, report):
        lines = self.render("prometheus", self.save("r.json", report)).splitlines()
        return dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))

    def test_figures(self):
        samples = self.samples(saved.sample())
        device = 'gpu="2",pci="0000:41:00.0"'
        self.assertEqual(samples["gpuvet_run_start_timestamp_seconds"], "1769846400")
        self.assertEqual(
            samples[f"gpuvet_device_errors{{{device}}}"], str(2**48 + 21)
        )
        self.assertEqual(
            samples[f'gpuvet_device_verdict{{{device},verdict="fail"}}'], "1"
        )
        self.assertEqual(samples[f'gpuvet_device_tests{{{device},status="fail"}}'], "4")

    def test_the_number_of_series_is_bounded(self):
        report = saved.sample()
        tests = report["devices"][0]["tests"]
        tests += [{**tests[1], "name": f"other.{n}"} for n in range(500)]
        self.assertEqual(len(self.samples(report)), 14 + 35 + 1)


if __name__ == "__main__":
    unittest.main()
