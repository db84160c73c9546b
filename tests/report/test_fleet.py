"""`gpuvet report` on many files."""

import os
import re
import unittest
import xml.etree.ElementTree as xml

import saved


def with_speed(host, gigabytes, name="Model A", tested=8 << 30):
    report = saved.with_device(saved.passing(host=host), name=name)
    device = report["devices"][0]
    device["memory"]["tested_bytes"] = tested
    copy = next(test for test in device["tests"] if test["name"] == "bandwidth.copy")
    copy["bytes_per_second"] = gigabytes * 1e9
    return report


def on_phone(report, host_id, model="Google Pixel 8"):
    phone = {"host_model": model, "host_system": "Android 15", "host_id": host_id}
    return saved.with_device({**report, "host": "localhost", **phone}, pci="")


class Fleet(saved.Case):
    def standings(self):
        results = self.as_json(self.folder)["results"]
        return [(result["host"], result["standing"]) for result in results]

    def save_one_of_each(self):
        self.save_all(
            with_speed("a", 1000),
            with_speed("b", 500),
            saved.with_device(saved.passing(host="c"), type="software"),
            saved.passing(host="d", injected=True),
            saved.with_device(saved.passing(host="e"), warnings=["ECC at work"]),
            saved.with_verdict(saved.passing(host="f", complete=False), "running"),
            saved.with_verdict(saved.passing(host="g"), "not-tested", "busy"),
            saved.lost(host="h"),
            saved.failing(host="i"),
            b'{"schema": 1, "to',
        )

    def test_trouble_comes_first(self):
        self.save_one_of_each()
        self.assertEqual(
            self.standings(),
            [
                ("i", "failed"),
                ("h", "device-error"),
                ("g", "not-tested"),
                ("", "not-tested"),
                ("f", "unfinished"),
                ("b", "slow"),
                ("e", "warned"),
                ("d", "injected"),
                ("c", "software"),
                ("a", "healthy"),
            ],
        )

    def test_phones_with_one_host_name_and_uuid_stay_apart(self):
        self.save_all(
            on_phone(saved.passing(), "0000aaaa"),
            on_phone(saved.passing(), "0000aaaa"),
            on_phone(saved.lost(), "0000bbbb"),
            on_phone(saved.passing(), "", model="Google Pixel 8a"),
            on_phone(saved.passing(), "", model="Google Pixel 8 Pro"),
        )
        fleet = self.as_json(self.folder)
        self.assertEqual(fleet["gpus"], 4)
        self.assertEqual(fleet["results"][0]["host_id"], "0000bbbb")
        metrics = self.render("prometheus", self.folder)
        healthy = re.findall(r"^gpuvet_fleet_healthy(\{.*\}) (\d)", metrics, re.M)
        self.assertEqual(sorted(dict(healthy).values()), ["0", "1", "1", "1"])
        for text in (
            self.report(self.folder).stdout,
            self.report("-q", self.folder).stdout,
            self.render("html", self.folder),
            self.render("junit", self.folder),
        ):
            self.assertIn("Google Pixel 8 #0000bbbb GPU 0", text)
        self.assertIn("System: Android 15", self.report(self.folder).stdout)
        self.assertIn("Android 15", self.render("html", self.folder))

    def test_a_phone_is_slow_only_beside_its_own_model(self):
        self.save_all(
            on_phone(with_speed("", 60), "1"),
            on_phone(with_speed("", 40), "2"),
            on_phone(with_speed("", 40), "3", model="Google Pixel 8a"),
        )
        results = self.as_json(self.folder)["results"]
        slow = [row["host_id"] for row in results if row["standing"] == "slow"]
        self.assertEqual(slow, ["2"])

    def test_one_phones_report_names_it_and_the_name_stays_text(self):
        path = self.save("one.json", on_phone(saved.passing(), "0a", model="<b>\x1b"))
        self.assertIn("Running on <b>\\x1b #0a, Android 15\n", self.report(path).stdout)
        self.assertRegex(self.render("html", path), r"&lt;b&gt;\S* #0a, Android 15")
        metrics = self.render("prometheus", path)
        self.assertRegex(metrics, 'run_info.*host_system="Android 15",host_id="0a"')
        path = self.save("one.json", saved.passing())
        self.assertNotIn("Running on", self.report(path).stdout)
        self.assertNotIn("host_id", self.render("prometheus", path))

    def test_every_format_tells_of_every_result(self):
        self.save_one_of_each()
        run = self.report(self.folder)
        self.assertEqual(run.status, 1)
        self.assertRegex(
            run.stdout.splitlines()[-1], r"^FAIL: 1 failed, .*1 healthy\.$"
        )
        brief = self.report("-q", self.folder).stdout
        self.assertEqual(len(brief.splitlines()), 10)
        junit = self.render("junit", self.folder)
        for text in (run.stdout, brief, junit, self.render("html", self.folder)):
            hosts = re.findall(r"\b([a-i]) (?:GPU|Device) 0", text)
            self.assertEqual("".join(hosts), "ihgfbedca")
            for words in ("9.json", "truncated", "[injected]", "[software]"):
                self.assertIn(words, text)
        counts = xml.fromstring(junit).attrib
        self.assertEqual(
            [counts[n] for n in ("tests", "failures", "errors")], ["10", "1", "6"]
        )
        metrics = self.render("prometheus", self.folder)
        passed = re.findall(r'gpuvet_fleet_healthy\{host="(.)".* 1\n', metrics)
        self.assertEqual(sorted(passed), ["a", "b", "e"])

    def test_order_is_by_host_then_pci_address(self):
        places = [("node9", "0000:01:00.0"), ("node9", "0000:c1:00.0"), ("node10", "")]
        self.save_all(
            *(saved.with_device(saved.failing(host=h), pci=p) for h, p in places[::-1])
        )
        results = self.as_json(self.folder)["results"]
        self.assertEqual([(r["host"], r["pci"]) for r in results], places)

    def test_the_worst_verdict_is_the_exit_status(self):
        self.save_all(saved.passing(), saved.passing())
        self.assertEqual(self.report(self.folder).status, 0)
        for status, report in (
            (130, saved.with_verdict(saved.passing(), "interrupted")),
            (3, b"junk"),
            (4, saved.lost()),
            (1, saved.failing()),
        ):
            self.save(f"worse-{status}.json", report)
            self.assertEqual(self.report(self.folder).status, status)

    def test_injected_and_software_passes_vouch_for_no_gpu(self):
        good = self.save("good.json", saved.passing())
        for report in (
            saved.passing(injected=True),
            saved.with_device(saved.passing(), type="software"),
        ):
            path = self.save("other.json", report)
            self.assertEqual(self.report(good, path).status, 3)
            self.assertEqual(self.report(path).status, 3)
            self.assertIn('pci="0000:41:00.0"} 0\n', self.healthy_sample(path))
        self.assertIn('pci="0000:41:00.0"} 1\n', self.healthy_sample(good))

    def healthy_sample(self, path):
        return re.search(
            r"gpuvet_device_healthy\{.*\n", self.render("prometheus", path)
        )[0]

    def test_a_card_is_slow_only_beside_its_like(self):
        self.save_all(
            with_speed("a", 1000),
            with_speed("b", 1010),
            with_speed("c", 900, tested=7 << 30),
            with_speed("slow", 800),
            with_speed("other-model", 300, name="Model B"),
            with_speed("in-cache", 5000, tested=16 << 20),
        )
        slow = [host for host, standing in self.standings() if standing != "healthy"]
        self.assertEqual(slow, ["slow"])
        run = self.report(self.folder)
        self.assertEqual(run.status, 0)
        self.assertIn("800 GB/s, 80% of its model's median of 1000 GB/s", run.stdout)

    def test_many_healthy_gpus_are_folded_into_a_line_for_each_model(self):
        cards = [saved.card(i, gbs=1000 + i) for i in range(4)]
        hot = [*cards[:3], saved.card(4, celsius=90)]
        self.save_all(
            *(saved.node(host, *cards) for host in "abc"),
            saved.node("d", saved.card(name="Model B"), saved.broken(1)),
        )
        text = self.report(self.folder).stdout
        self.assertIn("Model A: 12 GPUs on 3 hosts, 1000 GB/s to 1003 GB/s\n", text)
        self.assertIn("Model B: 1 GPU on 1 host, 1000 GB/s\n", text)
        self.assertEqual(re.findall(r"^  (\w GPU \d)", text, re.M), ["d GPU 1"])
        verbose = self.report("-v", self.folder).stdout
        self.assertEqual(len(re.findall(r"^  \w GPU \d", verbose, re.M)), 14)
        self.save("hot.json", saved.node("e", *hot))
        text = self.report(self.folder).stdout
        self.assertRegex(text, r"with notes \(1\)\n  e GPU 4 .*\n +Note: Runs hot")

    def test_each_of_many_files_counts_once(self):
        for number in range(200):
            os.link(self.save(f"{number}.json", b"{"), self.folder / f"l{number}.json")
        self.assertEqual(self.as_json(self.folder)["unreadable"], 200)

    def test_a_later_pass_does_not_hide_a_failure(self):
        self.save_all(saved.failing(host="a"), saved.passing(host="a"))
        fleet = self.as_json(self.folder)
        self.assertEqual((fleet["gpus"], fleet["verdict"]), (1, "fail"))
        samples = re.findall(
            r"gpuvet_fleet_healthy\{.* (.)", self.render("prometheus", self.folder)
        )
        self.assertEqual(samples, ["0"])

    def test_a_missing_gpu_shows_beside_the_healthy_ones(self):
        self.save_all(
            saved.passing(host="a", verdict="device-error", cause="missing-device"),
            saved.passing(
                host="b", verdict="not-tested", cause="no-driver", devices=[]
            ),
        )
        self.assertEqual(
            self.standings(),
            [("a", "device-error"), ("b", "not-tested"), ("a", "healthy")],
        )

    def test_a_warning_about_the_node_is_shown(self):
        self.save_all(saved.passing(host="a", warnings=["Vulkan cannot see a GPU"]))
        self.assertEqual(self.standings(), [("a", "warned"), ("a", "healthy")])
        self.assertIn("Vulkan cannot see a GPU", self.report(self.folder).stdout)

    def test_folders_are_searched_for_json_files(self):
        self.save("rack/deep/a.json", saved.passing(host="a"))
        self.save("B.JSON", saved.passing(host="b"))
        self.save("slurm-1.out", b"a log")
        self.save("._a.json", b"left by a file manager")
        self.assertEqual(self.standings(), [("a", "healthy"), ("b", "healthy")])

    def test_a_summary_saved_beside_its_reports_is_passed_over(self):
        self.save("a.json", saved.passing(host="a"))
        summary = self.save("fleet.json", self.as_json(self.folder))
        self.assertEqual(self.standings(), [("a", "healthy")])
        self.assertEqual(self.report(summary).status, 3)

    def test_an_empty_folder_does_not_pass(self):
        run = self.report(self.folder)
        self.assertEqual(run.status, 3)
        self.assertIn("holds no *.json file", run.stdout)

    def test_a_pipe_or_a_loop_in_a_folder_does_not_hang(self):
        os.mkfifo(self.folder / "pipe.json")
        (self.folder / "loop").symlink_to(".")
        run = self.report(self.folder)
        self.assertEqual(run.status, 3)
        self.assertIn("pipe.json: not a regular file", run.stdout)
        self.assertEqual(self.as_json(self.folder)["unreadable"], 1)

    def test_folders_that_are_too_deep_are_named(self):
        self.save("1/2/3/4/5/6/7/8/9/a.json", saved.passing())
        run = self.report(self.folder)
        self.assertEqual(run.status, 3)
        self.assertIn("nested too deeply", run.stdout)

    def test_a_file_counts_once_however_it_is_reached(self):
        path = self.save("2026/a.json", saved.passing())
        (self.folder / "latest").symlink_to("2026")
        (self.folder / "soft.json").symlink_to(path)
        os.link(path, self.folder / "hard.json")
        for name in "abcd":
            (path.parent / name).symlink_to(".")
        self.save("copy.json", path.read_bytes())
        for paths in [], [path, self.folder / "latest", self.folder]:
            fleet = self.as_json(self.folder, *paths)
            self.assertEqual((fleet["reports"], fleet["verdict"]), (2, "pass"))

    def test_a_folder_of_loops_holds_no_report(self):
        path = self.save("a.json", saved.passing())
        (self.folder / "empty").mkdir()
        (self.folder / "empty/loop").symlink_to(".")
        self.assertIn("holds no", self.report(path, self.folder / "empty").stdout)

    def test_the_extension_may_have_any_case(self):
        for name in "a.Json", "b.JSON", "c.jsoN":
            self.save(name, saved.passing())
        self.assertEqual(self.as_json(self.folder)["reports"], 3)


if __name__ == "__main__":
    unittest.main()
