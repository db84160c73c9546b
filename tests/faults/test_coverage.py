"""The standard profile catches every fault, and the manual's table is true."""

import unittest

import coverage_table
from catalogue import Entry
from coverage_parts import read_parts
from matrix import DEVICE_ERROR, FAIL, PASS, Case


class Coverage(Case):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.groups = coverage_table.measure_all()

    def test_a_healthy_card_passes_both_profiles(self):
        for run in coverage_table.measure(Entry("none", [])).runs.values():
            self.assert_outcome(run, PASS)
            self.assert_released(run)

    def test_the_standard_profile_catches_every_fault(self):
        for title, rows in self.groups.items():
            allowed = [FAIL] if title == "Memory faults" else [FAIL, DEVICE_ERROR]
            for row in rows:
                with self.subTest(row.entry.description):
                    run = row.runs["standard"]
                    self.assertTrue(run.faults())
                    self.assertIn(run.status, allowed, run.output)

    def test_the_document_is_up_to_date(self):
        self.assertEqual(
            read_parts()[0],
            coverage_table.render(self.groups),
            "to update it: PYTHONPATH=tests python3 tests/faults/coverage_table.py",
        )


if __name__ == "__main__":
    unittest.main()
