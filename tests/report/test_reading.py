"""`gpuvet report` on one file: what it opens, refuses and distrusts."""

import codecs
import json
import re
import resource
import subprocess
import unittest

import saved
from support import product


class Opening(saved.Case):
    def assert_holds(self, actual, expected, place="report"):
        """Later versions may add fields, but lose and change none."""
        if isinstance(expected, dict):
            for key, value in expected.items():
                self.assert_holds(actual[key], value, f"{place}.{key}")
        elif isinstance(expected, list):
            self.assertEqual(len(actual), len(expected), place)
            for index, value in enumerate(expected):
                self.assert_holds(actual[index], value, f"{place}[{index}]")
        else:
            self.assertEqual(actual, expected, place)

    def test_the_schema_1_fixture_opens_whole(self):
        """Never regenerate it: it stands for the reports that users have kept."""
        self.assert_holds(self.as_json(saved.FIXTURE), saved.failing())
        run = self.report(saved.FIXTURE)
        self.assertEqual(run.status, 1)
        self.assertIn("bit 13 of the word at offset 0x12d688", run.stdout)

    def test_files_as_other_tools_save_them(self):
        report = saved.failing(label="Gr\u00fc\u00dfe \U0001f422")
        text = json.dumps(report, indent=4, ensure_ascii=False)
        windows = text.replace("\n", "\r\n") + "\r\n"
        forms = {
            "crlf": windows.encode(),
            "bom": codecs.BOM_UTF8 + windows.encode(),
            "powershell": codecs.BOM_UTF16_LE + windows.encode("utf-16-le"),
            "big-endian": codecs.BOM_UTF16_BE + windows.encode("utf-16-be"),
            "utf-16-without-bom": windows.encode("utf-16-le"),
            "sorted": json.dumps(report, sort_keys=True, separators=",:").encode(),
            "doubles": json.dumps(json.loads(text, parse_int=float)).encode(),
        }
        for name, content in forms.items():
            with self.subTest(name):
                self.assert_holds(self.as_json(self.save(name, content)), report)

    def test_unknown_fields_and_names_are_ignored(self):
        report = saved.with_device(saved.passing(future={"a": [1, None]}), extra=1.5)
        report["devices"][0]["tests"][0].update(kind="quantum", novel=[{}])
        self.assertEqual(self.report(self.save("r.json", report)).status, 0)

    def test_a_device_names_each_list_that_was_cut(self):
        series = {"celsius": {"at": [1] * 257, "values": [50] * 257}}
        test = {"name": "memory.march", "status": "fail"}
        cases = {
            "warnings": {"warnings": [f"warning {n}" for n in range(17)]},
            "notes": {"notes": [f"note {n}" for n in range(17)]},
            "diagnosis": {"diagnosis": [{"summary": "bad"}] * 65},
            "values": {"sensors": {"series": series}},
            "errors": {"tests": [{**test, "errors": [{"offset": 0}] * 65}]},
            "faulty_cores": {"tests": [{**test, "faulty_cores": [{}] * 257}]},
            "failing_places_by_channel": {
                "memory": {"channels": 257, "failing_places_by_channel": [1] * 257}
            },
            "density": {"tests": [{**test, "evidence": {"density": [0] * 257}}]},
        }
        for key, fields in cases.items():
            with self.subTest(key):
                report = saved.with_device(saved.failing(), **fields)
                report["devices"] += saved.failing()["devices"]
                text = self.report(self.save("r.json", report)).stdout
                notes = re.findall(r"Note: .* more entries than .*, in (.*)", text)
                self.assertEqual(notes, [f'"{key}".'])

    def test_a_run_says_that_its_warnings_were_cut(self):
        for count, last in ((16, "warning 15"), (17, 'can show, in "warnings".')):
            report = saved.failing(warnings=[f"warning {n}" for n in range(count)])
            warnings = self.as_json(self.save("r.json", report))["warnings"]
            self.assertIn(last, warnings[-1])

    def test_large_counts_stay_exact(self):
        test = self.as_json(self.save("r.json", saved.sample()))["devices"][0]["tests"][
            0
        ]
        self.assertEqual(test["bit_errors"], 2**53 + 1)
        self.assertEqual(test["bytes_written"], 2**63 - 1)
        self.assertEqual(test["bytes_verified"], str(2**64 - 1))


class Refusing(saved.Case):
    def assert_refused(self, path, cause):
        run = self.report(path)
        self.assertEqual(run.status, 3, run.output)
        self.assertIn(f"{path}: {cause}", run.stdout)

    def test_each_bad_file_is_named_with_its_cause(self):
        text = json.dumps(saved.passing())
        negative = saved.passing()
        negative["devices"][0]["tests"][1]["word_errors"] = -1
        cases = [
            (text[:-40].encode(), "truncated"),
            (text.encode("utf-16")[:-41], "truncated"),
            (b"", "the file is empty"),
            (b"\x89PNG\r\n", "not a gpuvet report"),
            (b'{"name": "left-pad"}', "not a gpuvet report"),
            (b"[1, 2]", "not a gpuvet report"),
            ((text + text).encode(), "not valid JSON"),
            ((text[:-1] + ', "verdict": "pass"}').encode(), "not valid JSON"),
            (b'{"a":' * 5000 + b"1" + b"}" * 5000, "not valid JSON"),
            (saved.passing(schema=2), "schema 2 needs a newer gpuvet"),
            (saved.passing(complete=None), 'damaged: "complete" is missing'),
            (saved.passing(injected="no"), 'damaged: "injected" is neither'),
            (saved.passing(devices=[{}] * 9999), 'damaged: "devices" lists more'),
            (negative, 'damaged: "word_errors" in devices[0].tests[1] is not'),
        ]
        for number, (content, cause) in enumerate(cases):
            with self.subTest(number=number, cause=cause):
                self.assert_refused(self.save(f"{number}.json", content), cause)

    def test_a_missing_file(self):
        self.assert_refused(self.folder / "absent.json", "cannot be read: No such file")

    def test_the_size_limit(self):
        path = self.save("big.json", saved.passing())
        with path.open("ab") as file:
            file.truncate((64 << 20) + 1)
        self.assert_refused(path, "larger than 64 MiB")

    def test_a_large_foreign_file_is_refused_in_little_memory(self):
        # Parsed, each of these takes gigabytes.
        bulk = b"{}," * (20 * 10**6) + b"{}"
        ours = b'"tool": {"name": "gpuvet"}'
        nested = b'{"a": "\\"", "b": {"schema": 1, %s}, "c": [%%s]}' % ours
        for form, cause in (
            (b'{"traceEvents": [%s]}', "not a gpuvet report"),
            (b"[%s]", "not a gpuvet report"),
            (nested, "not a gpuvet report"),
            (b'{"c": [%%s], %s, "schema": 2}' % ours, "schema 2 needs a newer"),
            (b'{"c": [%%s], %s, "fleet_schema": 1}' % ours, "a summary of a fleet"),
        ):
            with self.subTest(form):
                path = self.save("big.json", form % bulk)
                command = [product.GPUVET, "report", path]
                done = subprocess.run(command, capture_output=True, encoding="utf-8")
                self.assertEqual(done.returncode, 3)
                self.assertIn(f"{path}: {cause}", done.stdout)
                # A child's peak includes this process's, which holds the text twice.
                peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
                self.assertLess(peak, 256 << 10)

    def test_a_large_report_opens(self):
        report = saved.passing(label='"}]\\', future=["x" * 1000] * 2000)
        text = json.dumps(report, sort_keys=True).replace('"tool"', '"\\u0074ool"')
        self.assertEqual(self.report(self.save("r.json", text.encode())).status, 0)

    def test_a_fleet_summary_is_not_a_run(self):
        self.save("in/a.json", saved.passing())
        path = self.save("fleet.json", self.as_json(self.folder / "in"))
        self.assert_refused(path, "a summary of a fleet")


class Distrusting(saved.Case):
    def assert_not_healthy(self, report, status):
        path = self.save("r.json", report)
        self.assertEqual(self.report(path).status, status)
        self.assertEqual(self.report(self.folder).status, status)
        self.assertEqual(self.as_json(self.folder)["standings"]["healthy"], 0)

    def test_the_untouched_report_is_healthy(self):
        self.assertEqual(self.report(self.save("r.json", saved.passing())).status, 0)
        self.assertEqual(self.as_json(self.folder)["standings"]["healthy"], 1)

    def test_a_pass_that_the_run_does_not_bear_out(self):
        for fields in (
            {"complete": False},
            {"verdict": "running"},
            {"verdict": "splendid"},
            {"devices": []},
        ):
            with self.subTest(fields):
                self.assert_not_healthy(saved.passing(**fields), 3)

    def test_a_pass_beside_a_problem_of_the_run(self):
        for problem in {"verdict": "not-tested", "cause": "io"}, {"verdict": "pass"}:
            path = self.save("r.json", saved.passing(problems=[problem]))
            self.assertEqual(self.report(path).status, 3)
            self.assertEqual(self.as_json(self.folder)["verdict"], "not-tested")

    def test_a_pass_that_the_device_does_not_bear_out(self):
        for fields in ({"verdict": "splendid"}, {"tests": []}, {"passes": 0}):
            with self.subTest(fields):
                self.assert_not_healthy(saved.with_device(saved.passing(), **fields), 3)

    def test_a_pass_that_the_tests_do_not_bear_out(self):
        for fields, status in (
            ({"status": "fail"}, 1),
            ({"word_errors": 1}, 1),
            ({"host_word_errors": 1}, 1),
            ({"status": "error"}, 4),
            ({"status": "not-run"}, 3),
            ({"status": "splendid"}, 3),
        ):
            with self.subTest(fields):
                report = saved.passing()
                report["devices"][0]["tests"][1].update(fields)
                self.assert_not_healthy(report, status)

    def test_a_pass_over_a_failed_device(self):
        self.assert_not_healthy(saved.failing(verdict="pass", cause=""), 1)


if __name__ == "__main__":
    unittest.main()
