"""A made-up machine: its PCI bus, device files and Vulkan drivers."""

import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from support import product, sim

NVIDIA, AMD, INTEL = 0x10DE, 0x1002, 0x8086
KERNEL_DRIVERS = {NVIDIA: "nvidia", AMD: "amdgpu", INTEL: "i915"}
LIBRARIES = {
    NVIDIA: "libGLX_nvidia.so.0",
    AMD: "libvulkan_radeon.so",
    INTEL: "libvulkan_intel.so",
}
INTEL_CHIP = "0000:00:02.0"
BUILT = product.BUILD_DIR / "tests" / "setup"
QUICK = ("--size", "256K", "--test", "memory.ones-zeros")

PASS = (0, "")
NO_DRIVER = (3, "no-driver")
NO_GPU = (3, "no-gpu")
MISSING = (4, "missing-device")


def address(bus):
    return bus if isinstance(bus, str) else f"0000:{bus:02x}:00.0"


class Machine:
    def __init__(self, root):
        self.root = root
        self.manifests = [product.lavapipe_manifest()]
        self.listed = []
        self.nodes = 0
        self.variables = {}

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return file

    def function(self, bus, vendor, model, class_code):
        folder = Path("sys/bus/pci/devices", address(bus))
        for name, value in ("class", class_code), ("vendor", vendor), ("device", model):
            self.write(folder / name, f"{value:#06x}\n")
        return folder

    def load_module(self, name):
        folder = self.root / "sys/bus/pci/drivers" / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def gpu(
        self,
        bus,
        vendor,
        listed=None,
        *,
        model=1,
        class_code=0x030000,
        kernel=True,
        access=0,
        answers=True,
    ):
        """`listed` is the simulated GPU's model, if Vulkan sees it. `kernel` is its
        kernel driver: True for its maker's. `access` is the errno of its device file,
        or None if there is no such file."""
        folder = self.function(bus, vendor, model, class_code)
        # The ids are all ones in a sound SR-IOV function too.
        self.write(
            folder / "config", b"\xff" * 4 + (b"\0" if answers else b"\xff") * 60
        )
        driver = KERNEL_DRIVERS[vendor] if kernel is True else kernel
        if driver:
            (self.root / folder / "driver").symlink_to(self.load_module(driver))
            node = f"renderD{128 + self.nodes}"
            self.nodes += 1
            self.write(folder / "drm" / node / "dev", "")
            if access is not None:
                name = "nvidiactl" if driver == "nvidia" else f"dri/{node}"
                self.write(f"dev/{name}", str(access))
        if listed:
            self.listed.append(sim.gpu(model=listed, vendor=vendor, pci=address(bus)))
        return folder

    def compute_node(self, bus, target):
        self.write(
            f"sys/class/kfd/kfd/topology/nodes/{bus}/properties",
            f"cpu_cores_count 0\nsimd_count 64\ngfx_target_version {target}\n"
            f"location_id {bus << 8}\ndomain 0\n",
        )

    def manifest(self, library):
        driver = {"library_path": str(library), "api_version": "1.0.0"}
        text = json.dumps({"file_format_version": "1.0.0", "ICD": driver})
        self.manifests.append(self.write(f"icd{len(self.manifests)}.json", text))

    def driver(self, vendor, fails=None):
        """Installs a driver that finds no GPU. `vendor` may be a library's name."""
        library = self.write(f"lib/{LIBRARIES.get(vendor, vendor)}", "")
        shutil.copy(BUILT / "libmade_up_driver.so", library)
        self.manifest(library)
        if fails:
            self.variables["MADE_UP_DRIVER"] = fails

    def unloadable_driver(self, vendor):
        self.manifest(self.root / "gone" / LIBRARIES.get(vendor, vendor))

    def library(self, name, works):
        """Hides the system's library of that name, if it has one."""
        code = (BUILT / "libmade_up_driver.so").read_bytes()
        self.write(f"lib/{name}", code if works else b"")

    def environment(self):
        sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
        return {
            **(sim.environment(self.listed) if self.listed else {}),
            "VK_ICD_FILENAMES": ":".join(map(str, self.manifests)) or "/nowhere.json",
            "GPUVET_SYSFS": str(self.root / "sys"),
            "MADE_UP_ROOT": str(self.root),
            "LD_PRELOAD": str(BUILT / "libmade_up_files.so"),
            "LD_LIBRARY_PATH": str(self.root / "lib"),
            "ASAN_OPTIONS": sanitizer,
            **self.variables,
        }

    def run(self, *arguments):
        return product.run(*QUICK, *arguments, env=self.environment())

    def list(self, *arguments):
        return product.run("--list-devices", *arguments, env=self.environment())


class Case(unittest.TestCase):
    def machine(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        return Machine(Path(temporary.name))

    def assert_ends(self, machine, outcome, *arguments):
        run = machine.run(*arguments)
        self.assertEqual((run.status, run.report["cause"]), outcome, run.output)
        return run

    def assert_counts(self, machine, expected, outcome):
        """A run and a list agree on what --expect-devices finds."""
        option = f"--expect-devices={expected}"
        run = self.assert_ends(machine, outcome, option)
        listing = machine.list(option)
        self.assertEqual(listing.status, run.status, listing.output)
        if run.status:
            self.assertEqual(listing.report["error"], run.report["reason"])
        return run

    def assert_advises(self, machine, outcome, pattern):
        """A run gives the advice in its reason, and a list gives it too."""
        run = self.assert_ends(machine, outcome)
        self.assertRegex(run.report["reason"], pattern)
        self.assertRegex(" ".join(run.stdout.split()), pattern)
        self.assertRegex(" ".join(machine.list().output.split()), pattern)
        return run
