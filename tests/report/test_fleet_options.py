"""`gpuvet report` with --strict and --device."""

import unittest

import saved
from saved import broken, card, node


class Strict(saved.Case):
    def test_the_rule_is_that_of_a_run_for_one_report_and_for_many(self):
        unseen = {"warnings": ["Vulkan cannot see a GPU"]}
        self.save("good.json", node("good", card(0), card(1)))
        for why, report, status in (
            ("healthy", node("a", card()), 0),
            ("warning", node("a", card(), card(1, warnings=["ECC at work"])), 1),
            ("outlier", node("a", card(), card(1, gbs=500)), 1),
            ("of the run", node("a", card(), **unseen), 1),
            ("not its GPU", node("a", card(), command=["g", "-d", "0"], **unseen), 0),
            ("note", node("a", card(notes=["a narrow link"])), 0),
            ("early end", node("a", card(ended_early=True)), 0),
        ):
            for path in self.save("a.json", report), self.folder:
                with self.subTest(why, path=path):
                    self.assertEqual(self.report(path).status, 0)
                    run = self.report("--strict", path)
                    self.assertEqual(run.status, status)
                    word = "FAIL" if status else "PASS"
                    self.assertRegex(run.stdout.splitlines()[-1], f"^{word}")

    def test_device_does_not_excuse_a_gpu_that_has_gone(self):
        cards = [card(i) for i in range(4)]
        self.save_all(*(node(h, *cards) for h in "abx"), node("x", *cards[:3], day=2))
        for terms in "host:x,all", "name:Model", "host:x,0000:04:00.0":
            run = self.report("--strict", "--device", terms, self.folder)
            self.assertEqual(run.status, 1, terms)

    def test_a_nodes_warning_outlasts_its_hidden_gpu(self):
        unseen = ["Vulkan cannot see a GPU"]
        self.save_all(node("a", card(0), broken(1), warnings=unseen), node("b", card()))
        run = self.report("--strict", "--device", "host:a,0", self.folder)
        self.assertEqual(run.status, 1)
        self.assertIn(unseen[0], run.stdout)
        alone = self.save("c.json", node("c", card(), warnings=unseen))
        self.assertIn("The run gave a warning", self.report("--strict", alone).stdout)

    def test_every_format_fails_the_outlier_alone(self):
        self.save_all(node("a", card()), node("b", card(gbs=500)))
        results = self.as_json("--strict", self.folder)["results"]
        self.assertEqual(
            [(r["host"], r["standing"], r["verdict"], r["cause"]) for r in results],
            [("b", "failed", "fail", "warning"), ("a", "healthy", "pass", "")],
        )
        junit = self.render("junit", "--strict", self.folder)
        self.assertEqual(junit.count('<failure message="Slow memory: 500 GB/s'), 1)
        metrics = self.render("prometheus", "--strict", self.folder)
        self.assertRegex(metrics, r'fleet_healthy\{host="b".* 0\n')


class Device(saved.Case):
    def setUp(self):
        super().setUp()
        self.save_all(
            node("n1", card(0), broken(1)),
            node("n2", card(0, gbs=500), card(1, name="Other", uuid=saved.uuid(9))),
        )

    def chosen(self, devices):
        results = self.as_json("--device", devices, self.folder)["results"]
        return sorted(f"{r['host']}/{r.get('index', r['cause'])}" for r in results)

    def status(self, *arguments):
        return self.report(*arguments, self.folder).status

    def test_terms(self):
        for devices, chosen in {
            "0": ["n1/0", "n2/0"],
            "2:00.0": ["n1/1", "n2/1"],
            f"GPU-{saved.uuid(9)}": ["n2/1"],
            "name:other,0": ["n1/0", "n2/0", "n2/1"],
            "host:*2": ["n2/0", "n2/1"],
            "host:n1,0": ["n1/0"],
            "all": ["n1/0", "n1/1", "n2/0", "n2/1"],
        }.items():
            self.assertEqual(self.chosen(devices), chosen)

    def test_only_the_chosen_are_judged_but_against_all(self):
        self.assertEqual(self.status("--device", "host:n1"), 1)
        self.assertEqual(self.status("--device", "host:n2"), 0)
        self.assertEqual(self.status("--device", "host:n2", "--strict"), 1)
        self.assertEqual(self.status("--device", "host:n2,1", "--strict"), 0)

    def test_a_term_that_matches_nothing_is_no_pass(self):
        for path in self.folder, self.folder / "1.json":
            for term in "7", "host:n9", "serial:x":
                run = self.report("--device", f"0,host:n2,{term}", path)
                self.assertEqual(run.status, 3)
                self.assertIn(f"--device {term}: it matches no GPU", run.stdout)

    def test_a_malformed_term_is_a_usage_error(self):
        for term in "visible", "host:", "gpu", "0,":
            run = self.report("--device", term, self.folder)
            self.assertEqual(run.status, 2)
            self.assertIn("serial:TEXT, host:GLOB or all", run.stderr)

    def test_what_may_have_kept_the_gpu_from_a_test_stays(self):
        missing = {"verdict": "device-error", "cause": "missing-device"}
        self.save("2.json", node("n2", day=2, **missing))
        self.save("3.json", node("n3", verdict="not-tested", cause="no-driver"))
        self.assertEqual(
            self.chosen("name:other"), ["n2/1", "n2/missing-device", "n3/no-driver"]
        )
        self.assertEqual(self.chosen("host:n3"), ["n3/no-driver"])
        self.assertEqual(self.status("--device", "host:n1,0"), 0)
        self.save("4.json", b"{")
        self.assertEqual(self.status("--device", "host:n1,0"), 3)

    def test_another_index_does_not_hide_a_failure_of_the_same_gpu(self):
        self.save("2.json", node("n1", {**card(1), "index": 5}, day=2))
        self.assertEqual(self.status("--device", "5"), 1)

    def test_one_report_is_shown_as_a_run_on_those_gpus(self):
        path = self.folder / "0.json"
        for index, verdict, status in (0, "pass", 0), (1, "fail", 1):
            report = self.as_json("--device", index, path)
            self.assertEqual([d["index"] for d in report["devices"]], [index])
            self.assertEqual(report["verdict"], verdict)
            self.assertEqual(self.report("--device", index, path).status, status)

    def test_one_report_keeps_its_own_problems(self):
        missing = {"verdict": "device-error", "cause": "missing-device", "reason": "3"}
        path = self.save("0.json", node("n1", card(0), broken(1), problems=[missing]))
        self.assertEqual(self.report("--device", 0, path).status, 4)


if __name__ == "__main__":
    unittest.main()
