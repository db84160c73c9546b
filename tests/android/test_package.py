"""The unpacked Android package, with no Vulkan. CI's step `android` runs this file."""

import re
import subprocess
import unittest

import ported

PACKAGE = ported.COMMAND.parents[1]
PROPERTIES = {
    "ro.product.manufacturer": "Google",
    "ro.product.model": "Pixel 8",
    "ro.build.version.release": "15",
    "ro.build.id": "AP4A.250105.002",
    "ro.serialno": "38011FDJH004XY",
}


class Package(ported.Case):
    def test_a_report_names_the_phone_but_not_its_serial_number(self):
        run = self.gpuvet(env=PROPERTIES)
        self.assertEqual(run.report["host_model"], "Google Pixel 8")
        self.assertEqual(run.report["host_system"], "Android 15 (AP4A.250105.002)")
        self.assertRegex(run.report["host_id"], "^[0-9a-f]{8}$")
        self.assertNotIn(PROPERTIES["ro.serialno"], str(run.report) + run.output)

    def test_the_advice_for_a_missing_driver_is_androids(self):
        run = self.gpuvet()
        self.assert_ends(run, 3, "not-tested")
        self.assertIn("vulkan-loader-android", run.output)

    def test_it_loads_with_pages_of_16_kib(self):
        for file in (ported.COMMAND, PACKAGE / "lib" / "libgpuvet.so"):
            headers = subprocess.check_output(["readelf", "-lW", file], text=True)
            alignments = re.findall(r"^ *LOAD .* (\w+)$", headers, re.MULTILINE)
            self.assertEqual(set(alignments), {"0x4000"})

    def test_the_script_finds_the_program_and_goes_on_to_adb(self):
        (self.folder / "adb").symlink_to("/bin/true")
        done = subprocess.run(
            [PACKAGE / "gpuvet-adb"],
            env={"PATH": f"{self.folder}:/usr/bin:/bin"},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertIn("no phone is connected", done.stderr)


if __name__ == "__main__":
    unittest.main()
