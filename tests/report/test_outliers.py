"""GPUs and nodes that stand out among their equals, in saved reports."""

import unittest

import saved
from saved import card, node


def with_memory(device, **fields):
    device["memory"].update(fields)
    return device


class AcrossAFleet(saved.Case):
    def outliers(self, *reports):
        self.save_all(*reports)
        return [
            (result["host"], outlier["measure"], outlier["level"])
            for result in self.as_json(self.folder)["results"]
            for outlier in result.get("outliers", [])
        ]

    def beside_three(self, device, **fields):
        others = (node(host, card()) for host in "abc")
        return self.outliers(*others, node("x", device, **fields))

    def test_each_figure_has_its_limit(self):
        for measure, key, within, beyond in (
            ("bandwidth", "gbs", 851, 849),
            ("arithmetic", "tflops", 32.1, 31.9),
            ("link", "link", 15.1, 14.9),
            ("cores", "cores", 80, 79),
            ("celsius", "celsius", 74, 75),
        ):
            with self.subTest(measure):
                self.assertEqual(self.beside_three(card(**{key: within})), [])
                found = self.beside_three(card(**{key: beyond}))
                self.assertEqual(found, [("x", measure, "warning")])
                self.assertEqual(self.report(self.folder).status, 0)
                self.assertEqual(self.report("--strict", self.folder).status, 1)
                metrics = self.render("prometheus", self.folder)
                self.assertIn(f'fleet_outliers{{measure="{measure}"}} 1\n', metrics)

    def test_every_format_names_an_outlier(self):
        self.beside_three(card(tflops=20))
        words = (
            "Slow arithmetic: 20.0 TFLOP/s, against a median of 40.0 TFLOP/s among 4"
        )
        self.assertIn(words, self.report(self.folder).stdout)
        brief = self.report("-q", self.folder).stdout
        self.assertIn("PASS x GPU 0 0000:01:00.0: slow arithmetic\n", brief)
        for name in "json", "junit", "html":
            self.assertIn(words, self.render(name, self.folder))

    def test_unlike_measurements_are_not_compared(self):
        far = {"gbs": 300, "tflops": 10, "link": 5, "cores": 40}
        for why, device, fields in (
            ("ECC", with_memory(card(**far), heap_bytes=15 << 30), {}),
            ("chip", card(**far, device_id="0x0042"), {}),
            ("software", card(**far, type="software"), {}),
            ("injected", card(**far), {"injected": True}),
            ("failed", saved.broken(**far), {}),
            ("region", with_memory(card(gbs=300), tested_bytes=1 << 20), {}),
            ("profile", card(tflops=10, celsius=90), {"profile": "soak"}),
            ("length", card(celsius=90, seconds=600), {}),
            ("early end", card(celsius=90, ended_early=True), {}),
        ):
            with self.subTest(why):
                self.assertEqual(self.beside_three(device, **fields), [])

    def test_a_driver_that_reserves_a_little_more_hides_nothing(self):
        slow = with_memory(card(gbs=500), heap_bytes=(16 << 30) - (200 << 20))
        self.assertEqual(self.beside_three(slow), [("x", "bandwidth", "warning")])

    def test_what_may_be_by_design_is_a_note(self):
        for measure, device in (
            ("bandwidth", card(gbs=500, shared=True)),
            ("bandwidth", card(gbs=500, type="virtual")),
            ("bandwidth", card(gbs=500, type="integrated")),
            ("link", card(5, link=6)),
            ("celsius", card(5, celsius=90)),
        ):
            self.assertEqual(self.beside_three(device), [("x", measure, "note")])
            self.assertEqual(self.report("--strict", self.folder).status, 0)

    def test_a_short_run_is_compared_only_with_short_ones(self):
        brief = [node(host, card(celsius=40, seconds=5)) for host in "abc"]
        for seconds, found in (59, []), (9, [("x", "celsius", "note")]):
            hot = node("x", card(celsius=62, seconds=seconds))
            self.assertEqual(self.outliers(*brief, hot), found)

    def test_shared_gpus_do_not_lower_the_median(self):
        busy = [node(host, card(gbs=300, shared=True)) for host in "ab"]
        found = self.outliers(*busy, node("c", card()), node("x", card(gbs=500)))
        self.assertIn(("x", "bandwidth", "warning"), found)

    def test_strict_fails_a_rough_timing_only_for_a_wide_gap(self):
        for gbs, status in (610, 0), (590, 1):
            cards = [
                with_memory(card(gbs=n), tested_bytes=2 << 20) for n in (1000, gbs)
            ]
            self.save_all(*map(node, "ax", cards))
            self.assertEqual(self.as_json(self.folder)["standings"]["slow"], 1)
            self.assertEqual(self.report("--strict", self.folder).status, status)

    def test_a_slot_that_is_narrow_and_hot_on_every_node_is_no_outlier(self):
        cards = [card(0), card(1), card(2, link=12, celsius=80)]
        self.assertEqual(self.outliers(*(node(host, *cards) for host in "abc")), [])

    def test_a_gpu_counts_once_in_the_median_with_its_latest_result(self):
        often = [node("x", card(gbs=500), day=day) for day in range(1, 6)]
        others = [node("a", card()), node("b", card(gbs=1400))]
        self.save_all(*often, *others, node("b", card(gbs=990), day=2))
        results = self.as_json(self.folder)["results"]
        self.assertEqual({r["median_bytes_per_second"] for r in results}, {990e9})
        self.assertEqual(results[0]["outliers"][0]["peers"], 3)
        self.assertIn("PASS: 1 slow, 2 healthy.", self.report(self.folder).stdout)

    def test_a_gpu_is_not_its_own_peer(self):
        reports = node("x", card()), node("x", card(gbs=500), day=2)
        self.assertEqual(self.outliers(*reports), [])


class GpusOfANode(saved.Case):
    def short(self, *reports):
        full = [card(index) for index in range(4)]
        self.save_all(*(node(host, *full) for host in "abc"), *reports)
        nodes = self.as_json(self.folder)["nodes"]
        return [(n["host"], n["value"], n["median"], n["level"]) for n in nodes]

    def test_a_node_that_lost_a_gpu_is_warned_of(self):
        cards = [card(index) for index in range(4)]
        found = self.short(node("x", *cards), node("x", *cards[:3], day=2))
        self.assertEqual(found, [("x", 3, 4, "warning")])
        run = self.report(self.folder)
        self.assertIn("x: Fewer GPUs: 3, against a median of 4 among 4", run.stdout)
        self.assertEqual(run.status, 0)
        self.assertEqual(self.report("--strict", self.folder).status, 1)
        self.assertEqual(
            self.short(node("x", *cards[:3]), node("x", *cards, day=2)), []
        )

    def test_nodes_of_half_the_size_get_a_note(self):
        found = self.short(*(node(host, card(0), card(1)) for host in "xy"))
        self.assertEqual(found, [("x", 2, 4, "note"), ("y", 2, 4, "note")])
        run = self.report("--strict", self.folder)
        self.assertEqual(run.status, 0)
        for text in run.stdout, self.render("html", self.folder):
            self.assertIn("The node may be built that way", text)

    def test_a_run_on_named_gpus_says_nothing_of_its_node(self):
        for words in ["--device", "0"], ["--gpu=0"], ["-d0"]:
            report = node("x", card(), command=["gpuvet", *words])
            self.assertEqual(self.short(report), [])

    def test_the_tasks_of_a_job_add_up(self):
        command = ["gpuvet", "--device", "visible"]
        tasks = [
            node("x", card(i), command=command, started=f"2026-01-01T08:00:0{i}Z")
            for i in range(4)
        ]
        self.assertEqual(self.short(*tasks[:3]), [("x", 3, 4, "warning")])
        self.assertEqual(self.short(*tasks), [])


class WithinARun(saved.Case):
    def remarks(self, *devices):
        path = self.save("run.json", node("a", *devices))
        last = self.as_json(path)["devices"][-1]
        return [[t.split(":")[0] for t in last[key]] for key in ("warnings", "notes")]

    def test_slots_differ_by_design_and_chips_do_not(self):
        odd = card(2, gbs=800, tflops=30, link=6, cores=72, celsius=85)
        self.assertEqual(
            self.remarks(card(0), card(1), odd),
            [
                ["Slow memory", "Slow arithmetic", "Fewer cores"],
                ["Slow link", "Runs hot"],
            ],
        )

    def test_a_tiny_region_gives_only_a_note(self):
        cards = card(0), card(1, gbs=100)
        tiny = (with_memory(device, tested_bytes=2 << 20) for device in cards)
        self.assertEqual(self.remarks(*tiny), [[], ["Slow memory"]])

    def test_too_little_arithmetic_is_not_compared(self):
        cards = card(0, tflops=0.01), card(1, tflops=0.001)
        self.assertEqual(self.remarks(*cards), [[], []])

    def test_a_speed_that_the_host_timed_must_have_taken_a_second(self):
        def timed(index, seconds):
            device = card(index)
            address = {"name": "memory.address", "kind": "memory", "status": "pass"}
            device["tests"] = [
                {**address, "seconds": seconds, "bytes_verified": 1 << 34}
            ]
            return device

        self.assertEqual(
            self.remarks(timed(0, 0.2), timed(1, 0.9)), [[], ["Slow memory"]]
        )
        self.assertEqual(
            self.remarks(timed(0, 0.2), timed(1, 2)), [["Slow memory"], []]
        )


if __name__ == "__main__":
    unittest.main()
