"""One GPU's results over time."""

import re
import unittest

import saved
from saved import broken, card, node

NVIDIA = {"vendor_id": "0x10de", "driver": {"id": "NVIDIA", "version": "1"}}


class History(saved.Case):
    def courses(self, *reports):
        self.save_all(*reports)
        return [each["course"] for each in self.as_json(self.folder)["histories"]]

    def gpus(self, *reports):
        self.save_all(*reports)
        return self.as_json(self.folder)["gpus"]

    def test_results_are_listed_by_date_with_their_trend(self):
        speeds = {3: 900, 1: 1000, 2: 950}
        self.save_all(*(node("a", card(gbs=s), day=day) for day, s in speeds.items()))
        fleet = self.as_json(self.folder)
        (history,) = fleet["histories"]
        days = [fleet["results"][i]["started"][8:10] for i in history["results"]]
        self.assertEqual(days, ["01", "02", "03"])
        self.assertEqual(history["trends"], {"bandwidth": -0.1, "arithmetic": 0})
        text = self.report(self.folder).stdout
        self.assertEqual(
            re.findall(r"2026-01-(\d\d) 08:00 +healthy .* (\d+) GB/s", text),
            [("01", "1000"), ("02", "950"), ("03", "900")],
        )
        for output in text, self.render("html", self.folder):
            self.assertIn("fell by 10%, from 1000 GB/s on 2026-01-01 to 900", output)

    def test_a_shared_gpu_sets_no_trend(self):
        self.save_all(node("a", card()), node("a", card(gbs=300, shared=True), day=2))
        text = self.report("-v", self.folder).stdout
        self.assertNotIn("fell by", text)
        self.assertIn("shared", text)

    def test_a_trend_takes_like_measurements(self):
        cached = card(gbs=5000)
        cached["memory"]["tested_bytes"] = 1 << 20
        self.save_all(
            node("a", cached), node("a", card(), day=2), node("a", card(gbs=960), day=3)
        )
        self.assertIn(
            "Trend: Memory bandwidth is steady since 2026-01-02.",
            self.report(self.folder).stdout,
        )

    def test_a_long_history_keeps_its_first_and_its_failure(self):
        self.save_all(
            *(node("a", broken() if d == 4 else card(), day=d) for d in range(1, 21))
        )
        for options, days in ([], [1, 4, *range(16, 21)]), (["-v"], [*range(1, 21)]):
            text = self.report(*options, self.folder).stdout
            self.assertEqual([*map(int, re.findall(r"-(\d\d) 08:00", text))], days)

    def test_a_repair_is_told_and_clears_nothing(self):
        found = self.courses(node("a", broken()), node("a", card(), day=9))
        self.assertEqual(found, ["repaired"])
        run = self.report(self.folder)
        self.assertEqual(run.status, 1)
        self.assertIn("on 2026-01-01, and passes now: on 2026-01-09", run.stdout)
        self.assertIn("FAIL: 1 failed, 0 healthy.", run.stdout)

    def test_a_lesser_pass_proves_no_repair(self):
        small, other = card(), card()
        small["memory"]["tested_bytes"] = 8 << 30
        del other["tests"][0]
        for why, device, fields in (
            ("shorter", card(), {"profile": "quick", "seconds": 5}),
            ("far shorter", card(), {"seconds": 5}),
            ("less memory", small, {}),
            ("without the failed test", other, {}),
            ("warned", card(warnings=["ECC at work"]), {}),
        ):
            with self.subTest(why):
                later = node("a", device, day=2, **fields)
                found = self.courses(node("a", broken()), later)
                self.assertEqual(found, ["passes-lesser-test"])
        self.assertIn("does not prove a repair", self.report(self.folder).stdout)

    def test_a_failure_does_not_hide_a_later_warning(self):
        later = node("a", card(warnings=["ECC at work"]), day=2)
        self.save_all(node("a", broken()), later)
        for text in self.report(self.folder).stdout, self.render("html", self.folder):
            self.assertIn("Warning on 2026-01-02: ECC at work.", text)

    def test_a_pass_of_more_tests_shows_a_repair(self):
        brief = broken()
        del brief["tests"][1:]
        failure = node("a", brief, profile="quick", seconds=5)
        self.assertEqual(self.courses(failure, node("a", card(), day=2)), ["repaired"])

    def test_an_injected_pass_is_no_repair(self):
        later = node("a", card(), day=2, injected=True)
        self.assertEqual(self.courses(node("a", broken()), later), [""])

    def test_when_it_began_to_fail(self):
        reports = [node("a", card(), day=2), node("a", broken(), day=3)]
        self.assertEqual(self.courses(*reports), ["began-failing"])
        self.assertEqual(self.courses(*reports, node("a", broken())), ["fails-again"])

    def test_another_card_in_the_slot(self):
        spare = card(uuid=saved.uuid(7), **NVIDIA)
        found = self.courses(node("a", broken(**NVIDIA)), node("a", spare, day=5))
        self.assertEqual(found, ["replaced", "replacement"])
        self.assertIn(
            "on 2026-01-05 another card was in its slot (healthy)",
            self.report(self.folder).stdout,
        )

    def test_another_driver_is_not_another_card(self):
        later = card(uuid=saved.uuid(7), driver={"id": "other", "version": "1"})
        self.assertEqual(self.courses(node("a", broken()), node("a", later, day=5)), [])

    def test_only_a_uuid_that_stays_with_the_card_follows_it(self):
        nvk = {**NVIDIA, "driver": {"id": "NVK", "version": "1"}}
        for fields, day, count in (
            ({}, 2, 2),
            (nvk, 2, 2),
            (NVIDIA, 1, 2),
            (NVIDIA, 2, 1),
        ):
            reports = node("a", broken(**fields)), node("b", card(**fields), day=day)
            self.assertEqual(self.gpus(*reports), count)
        self.assertIn("as b GPU 0", self.report(self.folder).stdout)

    def test_a_serial_number_tells_cards_apart_and_follows_them(self):
        reports = [
            node("a", card()),
            node("a", broken(card={"serial": "S1"}), day=2),
            node("a", card(card={"serial": "S2"}), day=3),
        ]
        self.assertEqual(self.courses(*reports), ["replaced", "replacement"])
        moved = node("b", card(4, card={"serial": "S1"}), day=4)
        self.assertEqual(self.gpus(*reports, moved), 2)
        fleet = self.as_json("--device", "serial:s1", self.folder)
        self.assertEqual([len(h["results"]) for h in fleet["histories"]], [3])


if __name__ == "__main__":
    unittest.main()
