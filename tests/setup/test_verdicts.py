"""A missing driver leaves a node in service (3), and a missing GPU does not (4)."""

import errno
import subprocess
import unittest

from machine import AMD, INTEL, INTEL_CHIP, NVIDIA, QUICK
from machine import MISSING, NO_DRIVER, PASS, Case, address
from support import product

PACKAGING = product.SOURCE_DIR / "packaging"


class Nodes(Case):
    def node(self, *gpus, vendor=NVIDIA, driver=False):
        """Each GPU is the settings of Machine.gpu(), on buses 1, 2, ..."""
        machine = self.machine()
        for bus, settings in enumerate(gpus, 1):
            machine.gpu(bus, vendor, **settings)
        if driver:
            machine.driver(vendor)
        return machine


UNSEEN = {}
SEEN = {"listed": "discrete"}
UNBOUND = {"kernel": None}
OFF_THE_BUS = {"answers": False}


class Counts(Nodes):
    def test_no_driver(self):
        for vendor in NVIDIA, AMD, INTEL:
            for gpu in UNSEEN, UNBOUND:
                with self.subTest(vendor=vendor, gpu=gpu):
                    machine = self.node(gpu, gpu, vendor=vendor)
                    self.assert_counts(machine, 2, NO_DRIVER)
                    self.assert_counts(machine, 3, MISSING)
        machine.manifests.clear()
        self.assert_counts(machine, 2, NO_DRIVER)

    def test_a_failure_shows_even_without_a_driver(self):
        for gpu, cause in (OFF_THE_BUS, "fallen off"), (UNBOUND, "probably failed"):
            for kind in {}, {"class_code": 0x120000}:
                machine = self.node(kind, {**kind, **gpu}, vendor=AMD)
                reason = self.assert_counts(machine, 2, MISSING).report["reason"]
                self.assertRegex(reason, f"^[^.]*. AMD GPU 0000:02:00.0[^.]*{cause}")

    def test_a_driver_that_works_for_the_others(self):
        for gpu in UNSEEN, UNBOUND, OFF_THE_BUS, {"model": 2}:
            with self.subTest(gpu):
                self.assert_counts(self.node(SEEN, gpu), 2, MISSING)

    def test_a_driver_that_is_loaded_and_lists_none(self):
        for vendor in NVIDIA, AMD, INTEL:
            machine = self.node(UNSEEN, vendor=vendor, driver=True)
            self.assert_counts(machine, 1, MISSING)
            del machine.manifests[0]
            self.assert_counts(machine, 1, MISSING)

    def test_a_kernel_driver_that_did_not_take_the_card(self):
        machine = self.node(UNBOUND, vendor=AMD)
        machine.load_module("amdgpu")
        self.assert_counts(machine, 1, NO_DRIVER)
        machine.driver(AMD)
        self.assertIn("firmware", self.assert_counts(machine, 1, MISSING).output)

    def test_a_card_off_the_bus_needs_no_count(self):
        self.assert_ends(self.node(OFF_THE_BUS), MISSING)

    def test_a_sleeping_card_is_not_read(self):
        machine = self.machine()
        folder = machine.gpu(1, AMD, **OFF_THE_BUS)
        machine.write(folder / "power/runtime_status", "suspended\n")
        self.assert_counts(machine, 1, NO_DRIVER)

    def test_a_spare_card_does_not_make_up_the_count(self):
        machine = self.node(SEEN, vendor=AMD)
        machine.gpu(9, NVIDIA, **UNBOUND)
        self.assert_counts(machine, 1, PASS)
        self.assert_counts(machine, 2, MISSING)

    def test_nor_do_other_jobs_cards(self):
        for withheld in None, errno.EPERM:
            machine = self.node({"access": withheld}, vendor=AMD, driver=True)
            machine.write("dev/dri/renderD200", "0")
            self.assertIn(
                "was not given", self.assert_counts(machine, 1, MISSING).output
            )

    def test_nor_do_those_of_virtual_machines(self):
        machine = self.node({"kernel": "vfio-pci"})
        machine.write(machine.gpu(2, NVIDIA, **UNBOUND) / "physfn/vendor", "")
        self.assert_counts(machine, 1, MISSING)

    def test_nor_does_an_integrated_gpu(self):
        for chip in {}, {"listed": "integrated"}:
            machine = self.node(UNSEEN)
            machine.gpu(INTEL_CHIP, INTEL, **chip)
            self.assert_counts(machine, 1, NO_DRIVER)
            self.assert_counts(machine, 2, MISSING)

    def test_an_integrated_gpu_counts_on_a_machine_meant_for_no_card(self):
        for vendor in NVIDIA, AMD:
            machine = self.machine()
            machine.gpu(INTEL_CHIP, INTEL)
            self.assert_counts(machine, 1, NO_DRIVER)
            machine.driver(vendor)
            self.assert_counts(machine, 1, MISSING)

    def test_a_console_card_does_not_excuse_a_vanished_one(self):
        machine = self.node({"kernel": "radeon"}, vendor=AMD)
        self.assert_counts(machine, 1, NO_DRIVER)
        machine.driver(NVIDIA)
        self.assert_counts(machine, 1, MISSING)

    def test_nvidias_module_that_started_no_card(self):
        machine = self.node(UNBOUND, driver=True)
        self.assertIn("dmesg", self.assert_counts(machine, 1, MISSING).output)

    def test_an_instinct_that_the_kernel_did_not_take(self):
        machine = self.node({**UNBOUND, "class_code": 0x120000}, vendor=AMD)
        machine.load_module("amdgpu")
        self.assert_counts(machine, 1, MISSING)

    def test_wsls_variable_excuses_no_card_on_the_bus(self):
        machine = self.node(OFF_THE_BUS)
        machine.variables["WSL_DISTRO_NAME"] = "Ubuntu"
        self.assert_counts(machine, 1, MISSING)


class Integrated(Nodes):
    def test_an_unseen_card_of_any_maker_keeps_it_from_passing(self):
        for vendor in NVIDIA, AMD, INTEL:
            machine = self.node({"model": 2}, vendor=vendor)
            machine.gpu(INTEL_CHIP, INTEL, "integrated")
            run = self.assert_ends(machine, MISSING)
            self.assertEqual(run.device["verdict"], "pass")
            self.assert_ends(machine, MISSING, "--device=all")

    def test_so_does_another_jobs_card_if_it_is_counted(self):
        machine = self.node({"access": None}, vendor=AMD, driver=True)
        machine.gpu(INTEL_CHIP, INTEL, "integrated")
        self.assert_ends(machine, PASS)
        self.assert_counts(machine, 1, MISSING)

    def test_but_not_one_that_can_have_no_vulkan(self):
        machine = self.node({"class_code": 0x120000}, vendor=AMD)
        machine.gpu(INTEL_CHIP, INTEL, "integrated")
        self.assertIn("Instinct", self.assert_ends(machine, PASS).output)
        self.assert_counts(machine, 1, NO_DRIVER)

    def test_an_unseen_one_does_not_fail_a_card(self):
        for vendor, chip in (INTEL, INTEL_CHIP), (AMD, "0000:00:01.0"), (AMD, 0xC5):
            with self.subTest(chip):
                machine = self.node(SEEN)
                machine.gpu(chip, vendor)
                machine.function("0000:c5:00.3", 0x1022, 1, 0x0C0330)
                self.assert_ends(machine, PASS, "--strict", "--expect-devices=1")
                self.assertIn(address(chip), machine.list().output)
                self.assertIn(address(chip), machine.run("--device=all").output)

    def test_a_cards_own_functions_do_not_make_it_integrated(self):
        machine = self.node(SEEN)
        machine.gpu(3, AMD)
        machine.function("0000:03:00.2", AMD, 1, 0x0C0330)
        self.assert_ends(machine, (1, "warning"), "--strict")


class Names(Nodes):
    def test_an_address(self):
        for expect in (), ("--expect-devices=2",):
            both = (f"--device={address(1)},{address(2)}", *expect)
            mixed = self.node(SEEN, vendor=AMD)
            mixed.gpu(2, NVIDIA)
            self.assert_ends(mixed, NO_DRIVER, *both)
            self.assert_ends(self.node(SEEN, UNSEEN), MISSING, *both)
        gone = (f"--device={address(7)}", "--expect-devices=1")
        self.assert_ends(self.node(UNSEEN), MISSING, *gone)

    def test_other_terms(self):
        for term in "all", "name:GeForce", "5":
            options = (f"--device={term}", "--expect-devices=1")
            self.assert_ends(self.node(UNSEEN), NO_DRIVER, *options)
            self.assert_ends(self.node(UNSEEN, driver=True), MISSING, *options)

    def test_a_jobs_gpus(self):
        for machine, without_count, with_count in [
            (self.node(UNSEEN, UNSEEN), NO_DRIVER, NO_DRIVER),
            (self.node(UNSEEN, UNSEEN, driver=True), NO_DRIVER, MISSING),
            (self.node(OFF_THE_BUS, UNSEEN, driver=True), MISSING, MISSING),
            (self.node(SEEN, UNSEEN), MISSING, MISSING),
        ]:
            machine.variables["CUDA_VISIBLE_DEVICES"] = "0,1"
            run = self.assert_ends(machine, without_count, "--device=visible")
            self.assertIn("NVIDIA GPU 0000:0", run.report["reason"])
            self.assert_ends(
                machine, with_count, "--device=visible", "--expect-devices=2"
            )

    def test_a_neighbours_dead_gpu_does_not_fail_a_job(self):
        machine = self.node(SEEN, OFF_THE_BUS)
        machine.variables["SLURM_STEP_GPUS"] = "0"
        self.assert_ends(machine, PASS, "--device=visible")


class Scripts(Nodes):
    def cases(self):
        """Each node, and whether it must leave service."""
        return [
            (self.node(UNSEEN, UNSEEN), False),
            (self.node(UNSEEN), True),
            (self.node(UNSEEN, UNSEEN, driver=True), True),
            (self.node(SEEN, OFF_THE_BUS), True),
        ]

    def start(self, machine, script, *arguments, **variables):
        variables = {**machine.environment(), "GPUVET": product.GPUVET, **variables}
        return subprocess.run(
            [PACKAGING / script, *arguments],
            env=product.environment(variables),
            capture_output=True,
            text=True,
            timeout=120,
        )

    def drains(self, machine, context, gpuvet=product.GPUVET):
        """Runs the health check with stand-ins for Slurm's commands."""
        for name in "squeue", "sinfo", "logger", "scontrol":
            script = f'#!/bin/sh\necho "$*" >>{machine.root}/{name}.calls\n'
            machine.write(f"bin/{name}", script).chmod(0o755)
        settings = f"GPUVET={gpuvet} GPUVET_EXPECT=2 GPUVET_OPTIONS='{' '.join(QUICK)}'"
        done = self.start(
            machine,
            "slurm/gpuvet-health-check",
            PATH=f"{machine.root}/bin",
            GPUVET_SETTINGS=str(machine.write("settings", settings)),
            SLURM_SCRIPT_CONTEXT=context,
            SLURM_JOB_GPUS="0,1",
        )
        drained = (machine.root / "scontrol.calls").exists()
        self.assertEqual(done.returncode, int(drained), done.stderr)
        return drained, done.stderr

    def test_slurm(self):
        for context in "", "prolog_slurmd":
            for machine, is_faulty in self.cases():
                drained, notes = self.drains(machine, context)
                self.assertEqual(drained, is_faulty, notes)
                if not is_faulty:
                    self.assertRegex(notes, "not tested.*01:00.0: no Vulkan driver")

    def test_a_list_that_cannot_exit_drains_only_for_a_missing_gpu(self):
        for machine, is_faulty in self.cases():
            script = f'#!/bin/sh\n{product.GPUVET} "$@"\nexit 137\n'
            stuck = machine.write("stuck", script)
            stuck.chmod(0o755)
            drained, notes = self.drains(machine, "prolog_slurmd", stuck)
            self.assertEqual(drained, is_faulty, notes)

    def test_node_problem_detector(self):
        for machine, is_faulty in self.cases():
            plugin = "kubernetes/gpuvet-npd-plugin"
            done = self.start(machine, plugin, *QUICK, "--expect-devices=2")
            self.assertEqual(done.returncode, 1 if is_faulty else 2, done.stdout)
            self.assertIn("missing-device" if is_faulty else "no-driver", done.stdout)


if __name__ == "__main__":
    unittest.main()
