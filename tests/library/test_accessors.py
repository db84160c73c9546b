"""What the library tells a program of a report."""

import subprocess
import unittest

from cli import made_up
from cli.made_up import copy_at, gpu, outcome, report, result, sensors
from support import product

PROGRAM = product.BUILD_DIR / "tests" / "library" / "saved_reports"


class Accessors(made_up.Case):
    def read(self, content):
        path = self.save("report.json", content)
        return subprocess.check_output([PROGRAM, path], text=True).splitlines()

    def test_a_real_gpu_passed(self):
        for kind in ("discrete", "integrated", "virtual"):
            lines = self.read(report(gpu(type=kind, warnings=["hot"]), gpu(index=1)))
            self.assertEqual(lines[0], "passed|1|")

    def test_nothing_else_did(self):
        known = result("shader.int.i8.add.w1", "fail", 1, comparison="known-failure")
        missing = {
            "verdict": "device-error",
            "cause": "missing-device",
            "reason": "gone",
        }
        for why, content, of_devices in [
            ("software device", report(gpu(type="software")), "0"),
            ("software device", report(gpu(), gpu(index=1, type="software")), "10"),
            ("injected", report(injected=True), "0"),
            ("had not finished", report(complete=False), "0"),
            ("no device", report(devices=[]), ""),
            ("gone", report(problems=[missing]), "1"),
            ("baseline", report(gpu(copy_at(1), known, verdict="pass")), "0"),
            ("for fail", report(gpu(), gpu(index=1, verdict="fail")), "10"),
            ("for not-tested", report(gpu(verdict="not-tested")), "0"),
            ("for interrupted", report(**outcome("interrupted")), "1"),
        ]:
            with self.subTest(why):
                lines = self.read(content)
                self.assertRegex(lines[0], rf"^passed\|0\|.*{why}")
                devices = [line for line in lines if line.startswith("device|")]
                self.assertEqual("".join(d.split("|")[1] for d in devices), of_devices)

    def test_findings_warnings_sensors_and_speeds(self):
        words = {"summary": "Stuck.", "evidence": "Twice.", "advice": "Return it."}
        device = gpu(
            result("memory.address", "fail", 2, seconds=2),
            copy_at(400),
            result("link.transfer", "error", bytes_per_second=1e9),
            result("unit.f32", operations_per_second=3e13),
            result("unit.raster", operations_per_second=9e10),
            result("shader.int.i8.add.w1", "warn", reason="imprecise"),
            diagnosis=[{"kind": "stuck-bit", **words}, {"kind": "driver", **words}],
            warnings=["hot"],
            notes=["small"],
            sensors=sensors(celsius=[50, 70, 60], core_mhz=[1800]),
        )
        device["sensors"]["series"]["celsius"]["under_load"] = 65
        content = report(device, label="mine", seconds=61, warnings=["unseen GPU"])
        self.assertEqual(
            self.read(content)[1:],
            [
                "run|mine|standard|bench|2026-01-31T08:00:00Z|61|7|1|0|1",
                "run-warning|unseen GPU",
                "device|0|2|2|1|2|4",
                "finding|stuck-bit|Stuck.|Twice.|Return it.",
                "finding|driver|Stuck.|Twice.|Return it.",
                "warning||hot",
                "warning|shader.int.i8.add.w1|imprecise",
                "note|small",
                "sensor|celsius|50|70|60|65|3|0:50|1:70|2:60",
                "sensor|core_mhz|1800|1800|1800|nan|1|0:1800",
                "speed|memory.address||5.36871e+08|bytes",
                "speed|bandwidth.copy|bandwidth|4e+11|bytes",
                "speed|unit.f32|arithmetic|3e+13|FLOP",
                "speed|unit.raster||9e+10|pixels",
            ],
        )


if __name__ == "__main__":
    unittest.main()
