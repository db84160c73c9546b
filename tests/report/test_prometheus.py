"""The metrics, as Prometheus's own tools take them."""

import re
import subprocess
import unittest
import urllib.request

import saved
from support import product


class Tools(saved.Case):
    def save_reports(self):
        twins = saved.passing()
        twins["devices"] *= 2
        no_gpu = saved.passing(verdict="not-tested", cause="no-gpu", devices=[])
        reports = [saved.failing(), saved.lost(), saved.hostile(), twins, no_gpu, b"{"]
        reports.append(saved.sample())
        return [self.save(f"in/{n}.json", report) for n, report in enumerate(reports)]

    def assert_valid(self, metrics, expected):
        self.assertIn(expected, metrics)
        done = subprocess.run(
            ["promtool", "check", "metrics"],
            input=metrics,
            capture_output=True,
            encoding="utf-8",
        )
        self.assertEqual((done.returncode, done.stdout + done.stderr), (0, ""))

    def test_promtool_finds_nothing(self):
        for path in (*self.save_reports(), self.folder / "in"):
            with self.subTest(path.name):
                self.assert_valid(self.render("prometheus", path), "_verdict{")

    def test_nor_in_a_list(self):
        for noun in "device", "test":
            run = product.run(f"--list-{noun}s", "--prometheus=-", report=False)
            self.assert_valid(run.stdout, f"listed_{noun}{{")

    def start_exporter(self):
        """Returns the address of its metrics."""
        exporter = subprocess.Popen(
            [
                "prometheus-node-exporter",
                "--web.listen-address=127.0.0.1:0",
                "--collector.disable-defaults",
                "--collector.textfile",
                f"--collector.textfile.directory={self.folder}",
            ],
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(exporter.communicate)
        self.addCleanup(exporter.terminate)
        for line in exporter.stderr:
            if address := re.search(r'Listening on" address=(127\.0\.0\.1:\d+)', line):
                return f"http://{address[1]}/metrics"
        self.fail("the node exporter did not start")

    def test_the_node_exporter_serves_every_series(self):
        address = self.start_exporter()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        written = self.folder / "gpuvet.prom"
        for path in (*self.save_reports(), self.folder / "in"):
            with self.subTest(path.name):
                self.report("--prometheus", written, path)
                with direct.open(address, timeout=60) as answer:
                    served = answer.read().decode()
                self.assertIn("\nnode_textfile_scrape_error 0\n", served)
                self.assertEqual(
                    served.count("\ngpuvet_"), written.read_bytes().count(b"\ngpuvet_")
                )


if __name__ == "__main__":
    unittest.main()
