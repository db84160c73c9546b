"""The main job of a packaged or cross-built gpuvet. CI's steps run this file."""

import unittest

import ported
from support import product

# An emulated lavapipe compiles shaders too slowly for the whole matrix.
SHADER_SAMPLE = (
    "int.*64.*.w1,int.i8.*.w3,geometry.*.w3,workgroup.1d.*,subgroup.*,"
    "float.f32.*.w1,float.f64.*.w1,convert.?64.*.w1,builtin.i64.*.w1,program.00"
)
# qemu 7.2 fails them for x86-64 too, and the same 32-bit programs pass without it.
QEMU_X86_GETS_WRONG = "float.f64.round*,float.f64.trunc.*"


class MainJob(ported.Case):
    def test_the_classic_profile_passes(self):
        slow = ported.EMULATOR.startswith("qemu")
        less = (
            ["--shifts", "2", "--modulus", "3", "--lcg-period", "128"] if slow else []
        )
        run = self.gpuvet("--profile", "classic", "--size", "512K", *less)
        self.assert_ends(run, 0, "pass")
        self.assertEqual(len(run.with_status("pass")), 14)
        self.assertEqual(run.device["memory"]["tested_bytes"], 512 << 10)
        self.assertRegex(run.report["started"], r"^20\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ$")
        self.assertTrue(run.report["host"])

    def test_shaders_agree_with_this_hosts_references(self):
        whole = ported.EMULATOR == "wine"
        tests = "--shader-test" + ("" if whole else f"={SHADER_SAMPLE}")
        skip = ["--skip", QEMU_X86_GETS_WRONG] if ported.EMULATOR == "qemu-i386" else []
        run = self.gpuvet(tests, *skip, "--seed", "1")
        self.assert_ends(run, 0, "pass")
        self.assertGreater(len(run.with_status("pass")), 1100 if whole else 50)

    @unittest.skipUnless(
        ported.EMULATOR == "qemu-aarch64", "a defect of arm64's driver"
    )
    def test_the_known_crash_of_lavapipe_still_holds(self):
        path = product.SOURCE_DIR / "tests/shader/defects/quantize-tiny.json"
        self.assert_ends(self.gpuvet("--reproduce", str(path)), 4, "device-error")

    def test_an_injected_fault_is_located(self):
        seed = "0xfedcba9876543210"
        arguments = ["--test", "memory.address", "--size", "1M", "--seed", seed]
        run = self.gpuvet(*arguments, "--inject", "786436:31")
        self.assert_ends(run, 1, "fail")
        self.assertEqual(run.report["seed"], seed)
        error = run.tests["memory.address"]["errors"][0]
        self.assertEqual(error["offset"], 786436)
        self.assertEqual(int(error["expected"], 16) ^ int(error["actual"], 16), 1 << 31)

    def test_reports_are_saved_and_read_under_any_name(self):
        name = "отчёт 显卡 🎮.json"
        run = self.gpuvet(
            "--test", "memory.address", "--size", "1M", "--label", name, report=name
        )
        self.assert_ends(run, 0, "pass")
        self.assertEqual(run.report["label"], name)
        self.assertEqual([path.name for path in self.folder.iterdir()], [name])
        for source in (name, "."):
            again = self.start(ported.COMMAND, "report", "--html", "ß.html", source)
            self.assertIn(name, (self.folder / "ß.html").read_text(), again.output)

    def test_a_size_past_32_bits_is_not_cut_down(self):
        run = self.gpuvet("--test", "memory.address", "--size", f"{(1 << 22) + 1}M")
        self.assert_ends(run, 3, "not-tested")

    def test_a_missing_driver_comes_with_advice(self):
        run = self.gpuvet(env={"VK_ICD_FILENAMES": str(self.folder / "none.json")})
        self.assert_ends(run, 3, "not-tested")
        advice = (
            "Device Manager" if ported.EMULATOR == "wine" else "mesa-vulkan-drivers"
        )
        if run.report.get("host_system", "").startswith("Android"):
            advice = "vulkan-loader-android"
        self.assertIn(advice, run.output)


if __name__ == "__main__":
    unittest.main()
