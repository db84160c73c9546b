"""When Vulkan cannot see a GPU, gpuvet names the cause and what to do."""

import errno
import itertools
import subprocess
import unittest

from machine import AMD, INTEL, INTEL_CHIP, LIBRARIES, NVIDIA
from machine import MISSING, NO_DRIVER, NO_GPU, PASS, Case
from support import product, sim

DOZEN = 23  # the VkDriverId of Mesa's Vulkan over Direct3D 12
NOT_THERE = "cannot open shared object file: No such file or directory"


class Libraries(Case):
    def test_the_loaders_complaint_is_passed_on(self):
        advice = {NVIDIA: "libXext.*libEGL", AMD: "install the driver again"}
        for vendor, lavapipe, on_bus in itertools.product(advice, (0, 1), (0, 1)):
            with self.subTest(vendor=vendor, lavapipe=lavapipe, on_bus=on_bus):
                machine = self.machine()
                del machine.manifests[lavapipe:]
                machine.unloadable_driver(vendor)
                if on_bus:
                    machine.gpu(1, vendor)
                pattern = f"{LIBRARIES[vendor]} does not load.*{advice[vendor]}"
                self.assert_advises(machine, NO_DRIVER, f"{pattern}.*{NOT_THERE}")

    def test_also_beside_an_integrated_gpu(self):
        machine = self.machine()
        machine.unloadable_driver(NVIDIA)
        machine.listed = [sim.gpu(model="integrated", pci=INTEL_CHIP)]
        (warning,) = self.assert_ends(machine, PASS).report["warnings"]
        self.assertRegex(warning, f"may be missing a GPU.*libXext.*{NOT_THERE}")
        machine.gpu(1, NVIDIA)
        self.assert_advises(machine, MISSING, f"libXext.*{NOT_THERE}")

    def test_the_driver_of_a_card_that_is_gone_troubles_nobody(self):
        for model in "discrete", "integrated":
            machine = self.machine()
            machine.unloadable_driver(NVIDIA)
            machine.gpu(1, AMD, model)
            self.assert_ends(machine, PASS, "--strict")

    def test_each_gpu_gets_its_own_drivers_complaint(self):
        machine = self.machine()
        machine.gpu(1, AMD)
        machine.gpu(2, NVIDIA)
        machine.unloadable_driver(NVIDIA)
        machine.manifest(machine.write(f"lib/{LIBRARIES[AMD]}", "text"))
        amd, nvidia = machine.run().report["warnings"]
        self.assertRegex(amd, "AMD GPU.*file too short")
        self.assertRegex(nvidia, f"NVIDIA GPU.*{NOT_THERE}")

    def test_a_sound_driver_outweighs_a_broken_one_of_its_name(self):
        machine = self.machine()
        machine.unloadable_driver(AMD)
        machine.driver(AMD)
        self.assertNotIn("does not load", self.assert_ends(machine, NO_GPU).output)

    def test_a_driver_for_another_processor_is_none(self):
        machine = self.machine()
        machine.gpu(1, AMD)
        machine.driver(AMD)
        library = machine.root / "lib" / LIBRARIES[AMD]
        code = bytearray(library.read_bytes())
        code[4] ^= 3  # between ELFCLASS32 and ELFCLASS64
        library.write_bytes(code)
        self.assert_advises(machine, NO_DRIVER, "no Vulkan driver for it was found")

    def test_nvidias_refusal_is_put_on_libegl_only_if_that_is_missing(self):
        for has_egl, outcome, advice in [
            (False, NO_DRIVER, "needs libXext.so.6 and libEGL.so.1"),
            (True, MISSING, "finds no working GPU"),
        ]:
            machine = self.machine()
            machine.gpu(1, NVIDIA)
            machine.driver(NVIDIA, fails="refusal")
            machine.library("libEGL.so.1", works=has_egl)
            self.assert_advises(machine, NO_DRIVER, f"{advice}.*vkCreateInstance")
            self.assert_counts(machine, 1, outcome)

    def test_long_names_and_many_gpus_cut_off_no_advice(self):
        machine = self.machine()
        for bus in range(1, 41):
            machine.gpu(f"10000:{bus:02x}:00.0", [NVIDIA, AMD, INTEL][bus % 3])
        for library in LIBRARIES.values():
            machine.manifest(f"/{'é' * 50}/{'é' * 50}/{library}")
        report = self.assert_counts(machine, 40, NO_DRIVER).report
        causes = report["reason"].count("does not load")
        self.assertGreater(causes, 1)
        self.assertEqual(report["reason"].count(NOT_THERE), causes)
        self.assertRegex(report["warnings"][2], f"graphics,utility.*{NOT_THERE}$")

    def test_a_complaint_stays_text(self):
        machine = self.machine()
        machine.unloadable_driver("lib<b>\x7f\u009b2J.so")
        for run in machine.run(), machine.list():
            self.assertIn("lib<b>", run.output)
            self.assertNotRegex(run.output, "[\x7f\u009b]")


class LeftOvers(Case):
    def test_a_driver_that_claims_a_lack_of_memory(self):
        for way, call in [
            ("out-of-memory", "vkCreateInstance"),
            ("enumeration", "vkEnumeratePhysicalDevices"),
        ]:
            with self.subTest(way):
                machine = self.machine()
                machine.driver("amdvlk64.so", fails=way)
                advice = f"{call} failed.*VK_DRIVER_FILES.*VK_ICD_FILENAMES"
                run = self.assert_advises(machine, NO_DRIVER, advice)
                self.assertNotIn("not enough memory", run.output)
                machine.gpu(1, NVIDIA)
                machine.driver(NVIDIA)
                self.assert_counts(machine, 1, NO_DRIVER)

    def test_a_real_lack_of_memory_is_not_put_on_a_driver(self):
        machine = self.machine()
        machine.driver("amdvlk64.so", fails="out-of-memory")
        for limit in "memory.max", "memory/memory.limit_in_bytes":
            machine.write(f"sys/fs/cgroup/{limit}", "1048576\n")
        run = self.assert_ends(machine, (3, "out-of-memory"))
        self.assertNotIn("VK_DRIVER_FILES", run.output)

    def test_a_crash_in_the_search(self):
        machine = self.machine()
        machine.listed = [sim.fault("crash", call="vkCreateInstance")]
        run = self.assert_advises(machine, (4, "lost"), "crashed.*VK_DRIVER_FILES")
        self.assertEqual(len(run.report["problems"]), 1)

    def test_another_failure_may_be_the_gpus_too(self):
        machine = self.machine()
        machine.gpu(1, AMD, "discrete")
        machine.driver(AMD)
        machine.listed += [
            sim.fault("fail", call="vkEnumeratePhysicalDevices", result=-3)
        ]
        self.assert_advises(machine, NO_DRIVER, "left-over.*VK_DRIVER_FILES")
        self.assert_counts(machine, 1, MISSING)

    def test_a_variable_that_turns_the_driver_off_is_no_failure(self):
        machine = self.machine()
        machine.gpu(1, AMD)
        machine.driver(AMD)
        machine.variables["VK_LOADER_DRIVERS_DISABLE"] = "icd1.json"
        run = self.assert_counts(machine, 1, NO_DRIVER)
        self.assertRegex(run.report["reason"], r"VK_\w+ is set, and may hide")


class Cards(Case):
    def test_what_the_kernel_shows(self):
        for vendor, settings, advice in [
            (AMD, {"access": errno.EACCES}, "may not open /dev/dri/renderD128.*render"),
            (NVIDIA, {"access": errno.EACCES}, "may not open /dev/nvidiactl"),
            (INTEL, {"access": None}, "does not exist.*--device /dev/dri"),
            (AMD, {"kernel": "radeon"}, "amdgpu.cik_support=1. Older cards have no"),
            (NVIDIA, {"kernel": "nouveau"}, "in place of nouveau"),
            (AMD, {"kernel": None}, "no kernel driver.*mesa-vulkan-drivers"),
            (AMD, {"class_code": 0x120000}, "Instinct"),
        ]:
            with self.subTest(advice):
                machine = self.machine()
                machine.gpu(1, vendor, **settings)
                machine.driver(vendor)
                self.assert_advises(machine, NO_DRIVER, f"0000:01:00.0.*{advice}")
                self.assert_counts(machine, 1, NO_DRIVER)

    def test_the_package_is_the_makers(self):
        for vendor, advice in (NVIDIA, "compute-only"), (INTEL, "mesa-vulkan-drivers"):
            machine = self.machine()
            machine.gpu(1, vendor)
            machine.driver("libvulkan_nouveau.so")
            run = self.assert_advises(machine, NO_DRIVER, advice)
            self.assertEqual("NVIDIA" in run.output, vendor == NVIDIA)

    def test_an_instinct_is_known_by_its_architecture(self):
        for target, outcome in {
            90008: NO_DRIVER,
            90010: NO_DRIVER,
            90402: NO_DRIVER,
            90006: MISSING,
            90012: MISSING,
            110000: MISSING,
        }.items():
            with self.subTest(target):
                machine = self.machine()
                machine.gpu(1, AMD, class_code=0x038000)
                machine.compute_node(1, target)
                machine.driver(AMD)
                run = self.assert_counts(machine, 1, outcome)
                self.assertEqual("Instinct" in run.output, outcome == NO_DRIVER)

    def test_other_accelerators_are_no_gpus(self):
        machine = self.machine()
        machine.gpu("0000:00:0b.0", INTEL, class_code=0x120000, kernel="intel_vpu")
        self.assertEqual(self.assert_ends(machine, NO_GPU).report["warnings"], [])

    def test_mig_excuses_only_as_many_gpus_as_are_split(self):
        machine = self.machine()
        machine.driver(NVIDIA)
        for bus in 1, 2:
            machine.gpu(bus, NVIDIA)
        capabilities = "proc/driver/nvidia/capabilities"
        machine.write(f"{capabilities}/mig/config", "")
        machine.write(f"{capabilities}/gpu0/mig/gi1/access", "")
        (machine.root / capabilities / "gpu1/mig").mkdir(parents=True)
        self.assert_counts(machine, 2, MISSING)
        machine.write(f"{capabilities}/gpu1/mig/gi7/access", "")
        self.assertIn("MIG mode", self.assert_counts(machine, 2, NO_DRIVER).output)

    def test_a_driver_that_does_not_list_its_card_may_be_too_old(self):
        machine = self.machine()
        machine.gpu(1, AMD)
        machine.driver(AMD)
        self.assert_advises(machine, NO_DRIVER, "has failed, it is too new or too old")

    def test_a_driver_with_no_gpu_is_no_broken_driver(self):
        machine = self.machine()
        machine.manifests.clear()
        machine.driver(AMD)
        run = self.assert_advises(machine, NO_GPU, "Vulkan sees no GPU")
        self.assertEqual(run.output.count("mesa-vulkan-drivers"), 1)
        # Mesa's device-select layer would crash on an empty list.
        variables = product.environment(machine.environment())
        del variables["NODEVICE_SELECT"]
        done = subprocess.run([product.GPUVET], env=variables, capture_output=True)
        self.assertEqual(done.returncode, 3, done.stdout)

    def test_a_loader_that_will_not_load(self):
        machine = self.machine()
        machine.gpu(1, NVIDIA)
        for name in "libvulkan.so.1", "libvulkan.so":
            machine.library(name, works=False)
        self.assert_advises(machine, NO_DRIVER, "loader is not installed.*libvulkan1")
        self.assert_counts(machine, 1, NO_DRIVER)


class Wsl(Case):
    def machines(self):
        named, on_bus = self.machine(), self.machine()
        named.variables["WSL_DISTRO_NAME"] = "Ubuntu"
        on_bus.function("5d3c:00:00.0", 0x1414, 0x008E, 0x030200)
        return named, on_bus

    def test_the_windows_build_is_the_advice(self):
        for machine in self.machines():
            run = self.assert_advises(machine, NO_DRIVER, "WSL.*Windows build")
            self.assertNotIn("mesa-vulkan-drivers", run.output)
            self.assert_counts(machine, 1, NO_DRIVER)

    def test_also_when_dozen_is_tested(self):
        for machine in self.machines():
            machine.listed = [sim.gpu(driver=DOZEN, pci="none")]
            (warning,) = self.assert_ends(machine, PASS).report["warnings"]
            self.assertRegex(warning, "translates.*Windows build")
            self.assertEqual(machine.list().report["warnings"], [warning])

    def test_a_hyper_v_console_is_not_wsl(self):
        machine = self.machine()
        machine.function("0000:00:08.0", 0x1414, 0x5353, 0x030000)
        self.assertNotIn("WSL", self.assert_ends(machine, NO_GPU).output)


if __name__ == "__main__":
    unittest.main()
