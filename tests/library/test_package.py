"""Programs written or linked for an earlier version still find the library."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import product

PROJECT = """cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES NONE)
find_package(gpuvet ${WANTED} REQUIRED PATHS "${CMAKE_SOURCE_DIR}" NO_DEFAULT_PATH)
"""


def is_found(version):
    """The build's version file decides. An empty file stands for the targets."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(product.BUILD_DIR / "gpuvet-config-version.cmake", folder)
        Path(folder, "gpuvet-config.cmake").touch()
        Path(folder, "CMakeLists.txt").write_text(PROJECT)
        command = ["cmake", "-S", folder, "-B", f"{folder}/build"]
        command += [f"-DWANTED={version}"]
        return subprocess.run(command, capture_output=True, check=False).returncode == 0


class Package(unittest.TestCase):
    def test_find_package_accepts_this_version_and_earlier_ones(self):
        current = product.run("--version", report=False).stdout.split()[1]
        for version in ("0.1", "0.1.0", "0.2", current):
            self.assertTrue(is_found(version), version)

    def test_find_package_refuses_later_versions(self):
        for version in ("0.99", "1.0"):
            self.assertFalse(is_found(version), version)

    def test_the_soname_is_that_of_the_first_version(self):
        command = ["readelf", "--dynamic", product.BUILD_DIR / "libgpuvet.so"]
        listing = subprocess.check_output(command, text=True)
        self.assertRegex(listing, r"\(SONAME\).*\[libgpuvet\.so\.0\]")


if __name__ == "__main__":
    unittest.main()
