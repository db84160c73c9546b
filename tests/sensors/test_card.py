"""A card's sheet, its health and the stress profile's panel, on the simulated GPU."""

import re
import tempfile
import time
import unittest
from pathlib import Path

from support import mock_nvml, product, sim
from support.terminal import Terminal

DEVICE = "bus/pci/devices/0000:03:00.0/"
MONITOR = DEVICE + "hwmon/hwmon0/"
KFD = "class/kfd/kfd/topology/nodes/1/"
RADEON = {
    DEVICE + "class": "0x030000",
    DEVICE + "vendor": "0x1002",
    DEVICE + "device": "0x744c",
    DEVICE + "subsystem_vendor": "0x1da2",
    DEVICE + "subsystem_device": "0xe471",
    DEVICE + "vbios_version": "113-<b>",
    DEVICE + "unique_id": "ab12",
    DEVICE + "mem_info_vram_vendor": "hynix",
    DEVICE + "pp_dpm_sclk": "0: 500Mhz\n1: 2500Mhz *",
    DEVICE + "pp_dpm_mclk": "0: 96Mhz\n1: 1250Mhz *",
    DEVICE + "current_link_speed": "16.0 GT/s PCIe",
    DEVICE + "max_link_speed": "16.0 GT/s PCIe",
    DEVICE + "current_link_width": 16,
    DEVICE + "max_link_width": 16,
    DEVICE + "ras/umc_err_count": "ue: 0\nce: 0",
    KFD + "properties": "\nsimd_count 1\ngfx_target_version 110000\nlocation_id 768",
    KFD + "mem_banks/0/properties": "\nwidth 384",
    MONITOR + "name": "amdgpu",
    MONITOR + "temp1_input": 70_000,
    MONITOR + "temp2_label": "junction",
    MONITOR + "temp2_input": 90_000,
    MONITOR + "temp2_crit": 110_000,
    MONITOR + "fan1_input": 1500,
    MONITOR + "in0_input": 1050,
    MONITOR + "freq1_input": 2_400_000_000,
    MONITOR + "freq2_input": 1_250_000_000,
    "pci.ids": "1da2  Boards Ltd",
}
SHORT = ("--size", "1M", "--test", "memory.ones-zeros")
TUNING = ("--profile", "stress", "--skip", "stress.compute", "--size", "4M")
# By its timestamps it is so slow that any work is a full load.
BUSY = {"speed": "1M"}


def radeon(**settings):
    return sim.gpu(vendor=0x1002, pci="0000:03:00.0", **settings)


class Card(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        self.env = {
            "GPUVET_SYSFS": folder.name,
            "GPUVET_PCI_IDS": str(self.root / "pci.ids"),
        }
        self.put(RADEON)

    def put(self, files):
        for name, text in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".new").write_text(f"{text}\n")
            path.with_suffix(".new").replace(path)

    def start(self, items, *arguments):
        command = [product.GPUVET, *product.seeded(arguments)]
        return Terminal(command, {**sim.environment(items), **self.env})

    def test_the_sheet_is_in_the_summary_and_the_reports(self):
        page = self.root / "card.html"
        card = radeon(speed="800G", cores=96, core_ids="amd")
        tests = ("--test", "bandwidth.copy,unit.f32,link.transfer")
        options = ("--size", "1M", *tests, "--strict", "--html", str(page))
        run = sim.run([card], *options, env=self.env)
        self.assertEqual(run.status, 0, run.output)
        self.assertIn(
            "Boards Ltd, board 1da2:e471, serial ab12, VBIOS 113-<b>, 96 compute units,"
            " Hynix memory, 384-bit bus, PCIe 4.0 x16",
            run.stdout,
        )
        self.assertRegex(
            run.stdout, r"Bandwidth: .*% of 960 GB/s \(384 bits at 1250 MHz\)"
        )
        self.assertRegex(run.stdout, r"Arithmetic: .*6,144 lanes")
        self.assertRegex(run.stdout, r"Link: .* of 31.5 GB/s \(PCIe 4.0 x16\)")
        self.assertRegex(run.stdout, r"hotspot up to 90 C, up to 1.05 V.* 1500 rpm")
        self.assertRegex(run.stdout, r"Sensors: .*core (up to )?2400 MHz")
        self.assertEqual(run.device["card"]["vendor"], "Boards Ltd")
        self.assertEqual(
            run.device["speeds"]["bandwidth"],
            {
                "test": "bandwidth.copy",
                "measured": run.tests["bandwidth.copy"]["bytes_per_second"],
                "claimed": 960e9,
            },
        )
        self.assertIn("113-&lt;b&gt;", page.read_text())
        self.assertRegex(page.read_text(), "Memory bandwidth</th><td>960 GB/s")

    def test_a_card_without_sensors_still_has_its_board(self):
        (self.root / DEVICE / "hwmon").rename(self.root / "unused")
        (self.root / DEVICE / "ras/umc_err_count").unlink()
        run = sim.run([radeon()], *SHORT, env=self.env)
        self.assertEqual(run.device["sensors"]["source"], "")
        self.assertEqual(run.device["card"]["subsystem_id"], "0xe471")

    def test_a_sick_card_fails_strictly_with_each_sign(self):
        self.put(
            {
                MONITOR + "temp2_input": 113_000,
                MONITOR + "temp3_label": "mem",
                MONITOR + "temp3_input": 108_000,
                MONITOR + "temp3_crit": 105_000,
                MONITOR + "fan1_input": 0,
                DEVICE + "current_link_speed": "2.5 GT/s PCIe",
                DEVICE + "ras/umc_err_count": "ue: 57\nce: 0",
            }
        )
        options = ("--size", "1M", "--test", "link.transfer", "--strict")
        run = sim.run([radeon()], *options, env=self.env)
        self.assertEqual((run.status, run.device["cause"]), (1, "warning"), run.output)
        for words in ("57 errors", "hotspot reached", "memory reached", "fan stood"):
            self.assertIn(words, " ".join(run.device["warnings"]))
        self.assertIn("generation 1", run.stdout)

    def test_failed_remapping_fails_without_strict(self):
        env = mock_nvml.environment(rows_corrected="0", row_failed="1")
        run = sim.run([sim.gpu(**mock_nvml.CARD)], *SHORT, env=env)
        self.assertEqual((run.status, run.device["cause"]), (1, "ecc"), run.output)
        self.assertIn("could not replace", run.device["diagnosis"][0]["summary"])

    def test_a_gpu_that_is_busy_at_the_start_is_shared(self):
        for percent, is_shared in ((5, False), (99, True)):
            self.put({DEVICE + "gpu_busy_percent": percent})
            run = sim.run([radeon()], *SHORT, "--strict", env=self.env)
            self.assertEqual(run.status, 0, run.output)
            self.assertEqual(run.device.get("shared", False), is_shared)

    def run_with_dxcore(self, luid=0x1_0000_0D3D, **answers):
        env = {f"MOCK_DXCORE_{name}": text for name, text in answers.items()}
        env["LD_LIBRARY_PATH"] = str(product.BUILD_DIR / "tests" / "sensors")
        return sim.run([radeon(luid=luid)], *SHORT, env=env).device

    def test_windows_gives_the_sensors_of_any_maker(self):
        device = self.run_with_dxcore()
        sensors = device["sensors"]
        self.assertEqual(
            (sensors["source"], sensors["critical_celsius"]), ("d3dkmt", 110)
        )
        peaks = {name: series["max"] for name, series in sensors["series"].items()}
        wanted = {"celsius": 65.5, "core_mhz": 2400, "memory_mhz": 1249}
        wanted |= {"fan_rpm": 1500, "volts": 1.05}
        self.assertEqual({name: peaks[name] for name in wanted}, wanted)
        self.assertEqual(
            device["card"],
            {"vbios": "113", "max_core_mhz": 2500, "max_memory_mhz": 1250},
        )
        self.assertEqual(self.run_with_dxcore(luid=7)["sensors"]["source"], "")

    def test_what_a_windows_driver_leaves_at_zero_is_no_reading(self):
        names = ("decicelsius", "rpm", "max_rpm", "millivolts")
        sensors = self.run_with_dxcore(
            **dict.fromkeys(names, "0"), throttling_and_damaging="900"
        )["sensors"]
        self.assertFalse({"celsius", "fan_rpm", "volts"} & set(sensors["series"]))
        self.assertNotIn("critical_celsius", sensors)

    def test_the_stress_profile_follows_the_clocks(self):
        page = self.root / "card.html"
        with self.start([radeon(**BUSY)], *TUNING, "--html", page) as terminal:
            terminal.wait_for(r"clock step 1: core 2400 MHz, memory 1250 MHz")
            terminal.wait_for(r"Clocks  core 2400 MHz  memory 1250 MHz  1.050 V  step")
            terminal.wait_for(r"Heat    GPU 70 C  hotspot 90 C  fan 1500 rpm")
            terminal.wait_for(r"Speed .* of the best so far")
            time.sleep(2)  # as long as a step needs to be named
            self.put({MONITOR + "freq2_input": 1_300_000_000})
            terminal.wait_for(r"clock step 2: core 2400 MHz, memory 1300 MHz")
            self.put({DEVICE + "ras/umc_err_count": "ue: 0\nce: 3"})
            terminal.wait_for(r"the last was 0:(0[1-9]|[1-5]\d) ago")
            terminal.type("\x03")
            terminal.finish()
        text = " ".join(terminal.text.split())
        self.assertRegex(
            text, r"1 2400 1250 [^:]* clean Steps: 2 2400 1300 [^:]* 3 err"
        )
        self.assertIn("The fastest clean step was 1", text)

        # An axis from zero would give this step a twenty-fifth of the height.
        chart = re.search(
            "Memory clock</b>.*?<polyline points='(.*?)'", page.read_text(), re.S
        )
        heights = [float(point.split(",")[1]) for point in chart[1].split()]
        self.assertGreater(max(heights) - min(heights), 50)
        self.assertIn("<tr class='good'><td>1</td>", page.read_text())

    def test_a_slowdown_is_told_at_once_and_warns(self):
        slow = sim.fault("slow", factor=2, from_=3000, shader="sweep_*")
        with self.start([radeon(**BUSY), slow], *TUNING, "--strict") as terminal:
            terminal.wait_for(r"the memory has slowed")
            terminal.type("\x03")
            self.assertEqual(terminal.finish(), 1)
        self.assertRegex(
            " ".join(terminal.text.split()), r"lost [3-5]\d% .*slow-memory"
        )


if __name__ == "__main__":
    unittest.main()
