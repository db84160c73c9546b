"""What each format says of the chip's units, their cores and their rates."""

import html
import re
import unittest
import xml.etree.ElementTree as xml

import saved
import units
from units import right, skipped, stress, wrong


class Case(saved.Case):
    def output(self, report, format_name=None):
        path = self.save("r.json", report)
        if format_name:
            return self.render(format_name, path)
        return self.report(path).stdout

    def lines(self, title, report):
        return re.findall(rf"^  {title}: +(.*)", self.output(report), re.M)

    def assert_everywhere(self, test, words):
        for format_name in None, "html", "junit":
            self.assertIn(words, self.output(units.report(test), format_name))


class TestLine(Case):
    def test_the_rate_has_its_prefix_and_its_operation(self):
        for name, rate, words in (
            ("f32", 41.23e12, "41.2 TFLOP/s"),
            ("matrix.bf16", 1.5e15, "1.50 PFLOP/s"),
            ("matrix.i8", 901e12, "901 TOP/s"),
            ("special", 2e6, "2.00 MOP/s"),
            ("texture", 410e9, "410 G texture reads/s"),
            ("raster", 95e9, "95.0 Gpixels/s"),
            ("ray", 12, "12.0 rays/s"),
        ):
            with self.subTest(name):
                self.assert_everywhere(right(name, operations_per_second=rate), words)

    def test_the_share_of_groups_stands_in_for_core_ids(self):
        self.assert_everywhere(wrong("f32"), "cases; wrong in 12.5% of the work groups")
        with_ids = self.output(units.report(wrong("f32", on=[3])))
        self.assertNotIn("of the work groups", with_ids)

    def test_an_error_tells_its_load(self):
        loads = {"steady": 0, "ramped": 1, "pulsed": 124}
        errors = [{"inputs": "a", "pass": 2, "load": "ramped"}]
        test = wrong("stress.compute", wrong_cases_by_load=loads, errors=errors)
        self.assert_everywhere(test, "; 1 error under ramped load, 124 errors under p")
        self.assert_everywhere(test, "pass 2, under ramped load")


class Summary(Case):
    def test_all_that_is_well_takes_one_line(self):
        self.assertEqual(
            self.lines("Units", units.report(*map(right, units.ALL))),
            [f"Right on all 132 cores: {', '.join(units.ALL)}."],
        )

    def test_units_with_the_same_result_share_a_line(self):
        lines = self.lines("Units", units.mixed())
        self.assertRegex(lines.pop(1), "^Right on all 132 cores: int, f16, special, ")
        self.assertEqual(
            lines,
            [
                "Wrong on cores 3, 17-19 (4 of the 132 that ran it): f32.",
                "Right on 128 of 132 cores, not run on cores 136-139: f64.",
                "Right, with no core ids: raster.",
                "Skipped: matrix.e4m3, matrix.e5m2 (needs shaderFloat8); "
                "ray (needs rayQuery).",
            ],
        )
        junit = xml.fromstring(self.output(units.mixed(), "junit"))
        self.assertIn(f"Units: {lines[0]}", "".join(junit.itertext()))

    def test_no_unit_is_said_to_be_right_beyond_what_is_known(self):
        for test, line in (
            (right("int", range(130)), "Right on 130 of 132 cores: int."),
            (wrong("int"), "Wrong in 12.5% of the work groups: int."),
            (right("int", wrong_groups=1), "Wrong in 0.1% of the work groups: int."),
            (right("int", status="error", reason="lost"), "Not finished (lost): int."),
            (right("int", status="warn", cases=0), "Not finished: int."),
            (
                wrong("int", on=[5], wrong_cases=9),
                "Wrong on core 5 (at least 1 of the 132 that ran it): int.",
            ),
            (
                wrong("int", on=range(0, 40, 2)),
                "Wrong on cores 0, 2, 4, 6, 8, 10, 12, 14 and 12 more "
                "(20 of the 132 that ran it): int.",
            ),
        ):
            with self.subTest(line):
                self.assertEqual(self.lines("Units", units.report(test)), [line])

    def test_a_blend_speaks_for_units_without_a_result_of_their_own(self):
        own = right("int"), right("f16", status="not-run")
        blend = "int", "f16", "matrix.f16x", "matrix.i8"
        self.assertEqual(
            self.lines("Units", units.report(*own, stress(*blend))),
            [
                "Right on all 132 cores: int, stress.compute.",
                "Right as part of stress.compute: f16, matrix.i8.",
            ],
        )
        failed = stress(*blend, result=wrong, on=[7])
        self.assertEqual(
            self.lines("Units", units.report(*own, failed)),
            [
                "Wrong on core 7 (1 of the 132 that ran it): stress.compute.",
                "Run only as part of stress.compute, which had errors: f16, matrix.i8.",
                "Right on all 132 cores: int.",
            ],
        )
        self.assertEqual(
            self.lines("Units", units.report(stress(*blend, status="error"))),
            ["Not finished: stress.compute."],
        )

    def test_there_is_no_map_until_a_unit_has_a_result(self):
        for report in saved.failing(), units.report(right("int", status="not-run")):
            self.assertEqual(self.lines("Units", report), [])
            self.assertNotIn("Units of the chip", self.output(report, "html"))

    def test_the_scope_of_a_pass_follows_what_ran(self):
        graphics = "texture units, raster units, ray-tracing units"
        every_core = "; that every unit ran on every core"
        quick = [*map(right, units.COMPUTE + units.MATRIX[:3]), skipped("ray", "no")]
        for tests, checked, unchecked, ending in (
            ([], "bandwidth", f"compute units, matrix units, {graphics}, ", ""),
            (
                quick,
                "compute units, matrix units (3 of 7 kinds)",
                f"the other matrix units, {graphics}, ",
                "",
            ),
            (
                [stress("int", *units.MATRIX)],
                "(1 of 10 kinds), matrix units, sustained load for 0.10 s",
                f"the other compute units, {graphics}, ",
                every_core,
            ),
            ([*map(right, units.ALL)], f"matrix units, {graphics}", "", ""),
            ([right(name, ()) for name in units.ALL], graphics, "", every_core),
        ):
            with self.subTest(checked):
                report = units.report(*tests)
                self.assertIn(f"{checked}. Not", self.lines("Checked", report)[0])
                self.assertEqual(
                    self.lines("Cannot show", report)[0].split("untested memory, ")[1],
                    f"{unchecked}or the video and display units{ending}.",
                )

    def test_missing_units_do_not_weaken_a_pass(self):
        missing = [skipped(name, "needs more") for name in units.MATRIX]
        path = self.save("in/r.json", units.report(*missing))
        run = self.report(path)
        self.assertEqual(run.status, 0)
        self.assertEqual(run.stdout.splitlines()[-1], "PASS: No errors were found.")
        self.assertNotIn("skipped", self.report("-q", path).stdout)
        self.assertEqual(self.as_json(path.parent)["standings"]["healthy"], 1)

    def test_nor_do_they_hide_that_most_other_tests_were_skipped(self):
        others = [skipped("shader.int.i8.add.w1", "needs more")] * 3
        missing = [skipped(name, "needs more") for name in units.MATRIX]
        text = self.output(units.report(*others, *missing))
        self.assertIn("10 of 12 tests were skipped", text.splitlines()[-1])


class Grid(Case):
    def rows(self, report):
        """By test: its marks, as (class, columns, title), and its words."""
        page = self.output(report, "html")
        self.assertNotIn("<dt>Units</dt>", page)
        mark = r"<i class='(\w+)' style='grid-column:span (\d+)' title='(.*?):"
        return {
            name: (re.findall(mark, row), re.search("([^>]*)</td>$", row)[1])
            for name, row in re.findall("scope='row' title='(.*?)'>(.*)</tr>", page)
        }

    def test_each_core_has_its_column_and_each_row_its_words(self):
        rows = self.rows(units.mixed())
        self.assertEqual(list(rows), [f"unit.{name}" for name in units.ALL])
        self.assertEqual(
            rows["unit.f32"][0],
            [
                ("right", "3", "cores 0-2"),
                ("wrong", "1", "core 3"),
                ("right", "13", "cores 4-16"),
                ("wrong", "3", "cores 17-19"),
                ("right", "112", "cores 20-63, 72-139"),
            ],
        )
        self.assertIn("wrong on cores 3, 17-19", rows["unit.f32"][1])
        self.assertEqual(rows["unit.f64"][0][1], ("unseen", "4", "cores 136-139"))
        self.assertEqual(rows["unit.raster"], ([], "right, with no core ids"))
        self.assertEqual(rows["unit.ray"], ([], "skipped (needs rayQuery)"))

    def test_errors_on_no_core_leave_none_marked_as_right(self):
        rows = self.rows(units.report(right("int", status="fail", wrong_cases=3)))
        self.assertEqual(rows["unit.int"][0], [("unsure", "132", "cores 0-63, 72-139")])

    def test_without_core_ids_it_is_a_list(self):
        report = units.report(right("int", ()), wrong("f32"), cores=0)
        self.assertEqual(
            self.rows(report)["unit.f32"], ([], "wrong in 12.5% of the work groups")
        )
        self.assertNotIn("class='cores'", self.output(report, "html"))

    def test_outside_text_stays_text(self):
        blend = {**stress("f32"), "name": saved.HOSTILE}
        report = units.report(skipped("int", saved.HOSTILE), blend)
        for format_name in "html", "junit":
            output = self.output(report, format_name)
            self.assertNotIn("<script", output)
            self.assertIn("as part of </title><script>", html.unescape(output))
        self.assertNotIn("\x1b", self.output(report))


class Data(Case):
    def test_each_unit_with_a_rate_has_one_series(self):
        rated = right("f32", operations_per_second=41e12)
        report = units.report(
            rated,
            rated,
            right("f64"),
            right("ray", operations_per_second=3e9),
            right("int", operations_per_second=1e9, status="error"),
        )
        series = r'^gpuvet_device_operations_per_second{gpu="0",pci=".*?",(.*)'
        self.assertEqual(
            re.findall(series, self.output(report, "prometheus"), re.M),
            [
                'test="unit.f32",operation="FLOP"} 41000000000000',
                'test="unit.ray",operation="rays"} 3000000000',
            ],
        )

    def test_a_report_without_the_fields_gains_none(self):
        before = saved.failing()["devices"][0]["tests"]
        after = self.as_json(saved.FIXTURE)["devices"][0]["tests"]
        self.assertEqual([*map(set, after)], [*map(set, before)])

    def test_wrong_groups_withdraw_a_pass(self):
        path = self.save("r.json", units.report(right("int", wrong_groups=1)))
        self.assertEqual(self.report(path).status, 1)

    def test_what_does_not_fit_is_left_out_whole_and_noted(self):
        for key, given, kept in (
            ("core_ids", [5, 1024, 2**40, 3], [3, 5]),
            ("blend", ["a" * 370, "unit.matrix.f16", "a,b", "c"], ["a" * 370, "c"]),
        ):
            report = units.report(right("int", **{key: given}))
            device = self.as_json(self.save("r.json", report))["devices"][0]
            self.assertEqual(device["tests"][-1][key], kept)
            self.assertIn(f'in "{key}".', device["notes"][-1])

    def test_a_field_of_the_wrong_type_is_refused(self):
        for key, value in (
            ("core_ids", [-1]),
            ("blend", "a"),
            ("wrong_cases_by_load", 1),
        ):
            path = self.save("r.json", units.report(right("int", **{key: value})))
            run = self.report(path)
            self.assertEqual(run.status, 3)
            self.assertIn(f'damaged: "{key}"', run.stdout)


if __name__ == "__main__":
    unittest.main()
