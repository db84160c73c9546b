"""What readings do to a run of the command, on the simulated GPU."""

import os
import tempfile
import unittest
from pathlib import Path

from support import mock_nvml, product, sim

SHORT = ("--size", "1M", "--test", "memory.ones-zeros")
ENDLESS = (*SHORT, "--duration", "60s")
ADRENO = sim.gpu(model="integrated", vendor=0x5143, pci="none")


def run_with_nvml(*arguments, **answers):
    card = sim.gpu(**mock_nvml.CARD)
    return sim.run([card], *arguments, env=mock_nvml.environment(**answers))


def run_on_tree(gpu, folder, files, *arguments):
    with tempfile.TemporaryDirectory() as root:
        for name, text in files.items():
            path = Path(root, folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"{text}\n")
        return sim.run([gpu], *arguments, env={"GPUVET_SYSFS": root})


def run_with_sysfs(files, *arguments):
    card = sim.gpu(vendor=0x1002, pci="0000:03:00.0")
    return run_on_tree(card, "bus/pci/devices/0000:03:00.0", files, *arguments)


def run_on_phone(*arguments, gpu=ADRENO, celsius=96, battery=48):
    """By default it is as hot as a healthy one gets under load."""
    files = {
        "thermal/thermal_zone0/type": "cpu-1-0-usr",
        "thermal/thermal_zone0/temp": 114000,
        "thermal/thermal_zone17/type": "gpuss-0-usr",
        "thermal/thermal_zone17/temp": celsius * 1000,
        "thermal/thermal_zone17/trip_point_0_type": "passive",
        "thermal/thermal_zone17/trip_point_0_temp": 95000,
        "kgsl/kgsl-3d0/gpuclk": 680_000_000,
        "power_supply/battery/temp": battery * 10,
    }
    return run_on_tree(gpu, "class", files, *arguments)


class Sensors(unittest.TestCase):
    def assert_ends(self, run, status, cause):
        self.assertEqual((run.status, run.device["cause"]), (status, cause), run.output)

    def assert_warns(self, run, pattern):
        self.assert_ends(run, 0, "")
        self.assertRegex(" ".join(run.device["warnings"]), pattern)

    def assert_diagnosis(self, run, kind):
        self.assertEqual([f["kind"] for f in run.device["diagnosis"]], [kind])

    def test_a_healthy_card_at_its_limits_passes_strictly(self):
        run = run_with_nvml(
            *SHORT,
            "--strict",
            celsius="87",
            memory_celsius="94",
            gpu_max="87",
            slowdown="89",
            milliwatts="699500",
            reasons="0x24",
            memory_max="95",
            sm_mhz="1200",
            max_sm_mhz="3105",
            corrected="12",
            uncorrected="0",
            lifetime_uncorrected="3",
            rows_corrected="0",
            rows_uncorrected="1",
            width="8",
            max_width="16",
        )
        self.assert_ends(run, 0, "")
        sensors = run.device["sensors"]
        self.assertEqual(sensors["source"], "nvml")
        self.assertEqual(sensors["series"]["watts"]["max"], 699.5)
        self.assertEqual(sensors["series"]["ecc_uncorrected"]["max"], 0)

    def test_corrected_errors_warn(self):
        run = run_with_nvml(*SHORT, corrected="5 8", uncorrected="0")
        self.assert_warns(run, "ECC")
        self.assert_diagnosis(run, "ecc")

    def test_strict_fails_on_corrected_errors(self):
        run = run_with_nvml(*SHORT, "--strict", corrected="5 8", uncorrected="0")
        self.assert_ends(run, 1, "warning")

    def test_uncorrected_errors_fail(self):
        run = run_with_nvml(*SHORT, corrected="0", uncorrected="0 1")
        self.assert_ends(run, 1, "ecc")
        self.assert_diagnosis(run, "ecc")

    def test_throttling_warns(self):
        run = run_with_nvml(*SHORT, "--duration", "2s", reasons="0x40")
        self.assert_warns(run, "throttled")

    def test_max_temp_stops_the_load(self):
        run = run_with_nvml(*ENDLESS, "--max-temp", "70", celsius="60 60 70 71")
        self.assert_ends(run, 4, "overheat")
        self.assertIn("71", run.device["reason"])
        self.assertLess(run.report["seconds"], 60)
        self.assertIn("fans", run.device["diagnosis"][0]["advice"])

    def run_on_a_stalling_disk(self, *arguments, **answers):
        library = product.BUILD_DIR / "tests" / "sensors" / "libslow_fsync.so"
        sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
        env = {
            **mock_nvml.environment(**answers),
            "LD_PRELOAD": str(library),
            "ASAN_OPTIONS": sanitizer,
        }
        run = sim.run([sim.gpu(**mock_nvml.CARD)], *arguments, env=env)
        self.assertIn("fsync stalls", run.stderr)
        return run

    def test_heat_that_comes_and_goes_while_the_report_is_saved_stops_the_load(self):
        # Four readings a second: the heat lasts from about 2.5 s to 3.5 s.
        celsius = "60 " * 12 + "99 " * 4 + "60"
        options = ("--duration", "9s", "--max-temp", "80")
        run = self.run_on_a_stalling_disk(*SHORT, *options, celsius=celsius)
        self.assert_ends(run, 4, "overheat")
        self.assertEqual(run.device["sensors"]["series"]["celsius"]["max"], 99)
        under_load = run.tests["memory.ones-zeros"]["seconds"]
        self.assertLess(under_load, run.report["seconds"] - 1)

    def test_every_reading_is_recorded_while_the_report_is_saved(self):
        reasons = "0 " * 12 + "0x40 " * 4 + "0"
        run = self.run_on_a_stalling_disk(*SHORT, "--duration", "6s", reasons=reasons)
        self.assert_warns(run, "throttled")

    def test_the_critical_temperature_is_the_default_limit(self):
        run = run_with_nvml(*ENDLESS, celsius="60 60 90", slowdown="89")
        self.assert_ends(run, 4, "overheat")

    def test_max_temp_replaces_the_default_limit(self):
        run = run_with_nvml(*SHORT, "--max-temp", "95", celsius="90", slowdown="89")
        self.assert_ends(run, 0, "")

    def test_max_temp_warns_without_a_sensor(self):
        self.assert_warns(sim.run([], *SHORT, "--max-temp", "70"), "temperature")
        run = run_with_nvml(*SHORT, "--max-temp", "70", milliwatts="1000")
        self.assert_warns(run, "temperature")

    def test_a_call_that_hangs_warns_and_holds_nothing_up(self):
        for answers in ({"init_status": "hang"}, {"celsius": "50 hang"}):
            with self.subTest(answers):
                run = run_with_nvml(*SHORT, "--hang-timeout", "3s", **answers)
                self.assert_warns(run, "sensors")

    def test_sysfs_limits_apply_to_their_own_sensor(self):
        files = {
            "hwmon/hwmon2/name": "amdgpu",
            "hwmon/hwmon2/temp1_input": 85000,
            "hwmon/hwmon2/temp1_crit": 100000,
            "hwmon/hwmon2/temp2_input": 110000,
            "hwmon/hwmon2/temp2_crit": 110000,
        }
        run = run_with_sysfs(files, *SHORT)
        self.assert_ends(run, 0, "")
        self.assertEqual(run.device["sensors"]["series"]["celsius"]["max"], 85)

        files["hwmon/hwmon2/temp1_input"] = 101000
        self.assert_ends(run_with_sysfs(files, *ENDLESS), 4, "overheat")

    def test_a_hot_but_healthy_phone_passes_strictly(self):
        run = run_on_phone(*SHORT, "--strict")
        self.assert_ends(run, 0, "")
        sensors = run.device["sensors"]
        self.assertEqual((sensors["source"], sensors["critical_celsius"]), ("soc", 110))
        self.assertEqual(sensors["series"]["celsius"]["max"], 96)
        self.assertEqual(sensors["series"]["core_mhz"]["max"], 680)

    def test_heat_stops_the_load_on_a_phone(self):
        for options, heat, reason in (
            ((), {"celsius": 111}, "GPU reached 111 C"),
            (("--max-temp", "80"), {}, "GPU reached 96 C"),
            ((), {"battery": 56}, "battery reached 56 C, above its limit of 55 C"),
            (("--max-temp", "100"), {"battery": 56}, "battery reached 56 C"),
        ):
            with self.subTest(reason):
                run = run_on_phone(*ENDLESS, *options, **heat)
                self.assert_ends(run, 4, "overheat")
                self.assertIn(reason, run.device["reason"])
                self.assertLess(run.report["seconds"], 60)

    def test_a_card_is_not_judged_by_thermal_zones(self):
        run = run_on_phone(*SHORT, gpu=sim.gpu(pci="none"), celsius=120, battery=60)
        self.assert_ends(run, 0, "")
        self.assertEqual(run.device["sensors"]["source"], "")


if __name__ == "__main__":
    unittest.main()
