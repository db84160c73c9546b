"""packaging/slurm on a real Slurm with two simulated GPUs. Needs root."""

import json
import os
import re
import shlex
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from slurm import NODE, Slurm, enter_own_network, wait_until
from support import product, sim

SCRIPTS = product.SOURCE_DIR / "packaging" / "slurm"
FIRST, SECOND = "0000:01:00.0", "0000:02:00.0"
SMALL = ("--test", "memory.address")


def gpus(**second: str) -> list[str]:
    return [
        sim.gpu(vendor=0x10DE, name="Card", heap="16M", pci=FIRST),
        sim.gpu(vendor=0x10DE, name="Card", heap="16M", pci=SECOND, **second),
    ]


HEALTHY = gpus()
BUSY = gpus(free="2M")
FAULTY = [*gpus(), sim.fault("stuck", offset=64, bit=1, value=1, gpu=1)]
LOST = [*gpus(), sim.fault("lost", gpu=1)]
HUNG = [*gpus(), sim.fault("hang", from_=6)]
HUNG_AT_START = [*gpus(), sim.fault("hang", call="vkCreateInstance")]


def documented_settings() -> dict[str, str]:
    manual = (product.SOURCE_DIR / "docs" / "clusters.md").read_text()
    block = manual.partition("# slurm.conf")[2].partition("```")[0]
    return dict(re.findall(r"^(\w+)=(\S+)", block, re.MULTILINE))


class OnSlurm(unittest.TestCase):
    slurm: Slurm

    @classmethod
    def setUpClass(cls) -> None:
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        folder = Path(temporary.name)
        folder.chmod(0o755)
        cls.slurm = Slurm(folder, product.environment({"GPUVET": product.GPUVET}))
        cls.addClassCleanup(cls.slurm.stop)
        # What the script logs goes to a file, not to this machine's syslog.
        (folder / "logger").write_text(f'#!/bin/sh\necho "$*" >>{folder}/notes\n')
        (folder / "logger").chmod(0o755)
        # Each hook runs the script once for each time that a test gives it settings.
        for hook in "health", "prolog", "epilog":
            (folder / hook).write_text(
                f"#!/bin/sh\nexport GPUVET_SETTINGS={folder}/{hook}.taken\n"
                f'mv {folder}/{hook}.settings "$GPUVET_SETTINGS" || exit 0\n'
                f"{shlex.quote(str(SCRIPTS))}/gpuvet-health-check\n"
                f"status=$?\necho $status >>{folder}/{hook}.runs\nexit $status\n"
            )
            (folder / hook).chmod(0o755)
        settings = documented_settings()
        scheduler = ["batch_sched_delay=0", "sched_interval=1"]
        scheduler += settings.get("SchedulerParameters", "").split()
        cls.slurm.start(
            {
                **settings,
                "Prolog": f"{folder}/prolog",
                "Epilog": f"{folder}/epilog",
                "HealthCheckProgram": f"{folder}/health",
                "HealthCheckInterval": "2",
                "SchedulerParameters": ",".join(scheduler),
            }
        )

    def tearDown(self) -> None:
        for path in self.slurm.folder.glob("*.settings"):
            path.unlink()
        self.slurm.run("scancel", "--partition=all")
        self.slurm.settled_state()
        self.slurm.resume()
        (self.slurm.folder / "ran").unlink(missing_ok=True)

    def enable(self, hook: str, items: list[str], **settings: str) -> None:
        folder = self.slurm.folder
        variables = {
            **{
                name: value
                for name, value in self.slurm.environment.items()
                if name.startswith(("VK_", "GPUVET", "SLURM_CONF")) or "SAN_" in name
            },
            **sim.environment(items),
            "PATH": f"{folder}:/usr/bin:/bin",
            "GPUVET_OPTIONS": " ".join(SMALL),
            **settings,
        }
        lines = [
            f"export {name}={shlex.quote(text)}\n" for name, text in variables.items()
        ]
        (folder / f"{hook}.runs").write_text("")
        (folder / "notes").write_text("")
        (folder / "new").write_text("".join(lines))
        (folder / "new").replace(folder / f"{hook}.settings")

    def check_health(self, items: list[str], **settings: str) -> tuple[str, str]:
        """Lets Slurm run the health check once."""
        self.enable("health", items, **settings)
        wait_until((self.slurm.folder / "health.runs").read_text, "the health check")
        return self.slurm.node_state()

    def restart_slurmd(self, items: list[str]) -> None:
        """Only the check that slurmd runs as it starts gets these GPUs."""
        before = self.slurm.slurmd_start_time()
        with self.slurm.without("slurmd"):
            self.enable("health", items)
            time.sleep(1)  # the start time is in whole seconds
        wait_until(lambda: self.slurm.slurmd_start_time() > before, "registration")
        self.assertNotEqual((self.slurm.folder / "health.runs").read_text(), "")

    def notes(self) -> str:
        return (self.slurm.folder / "notes").read_text()

    def stand_in(self, script: str) -> str:
        """A command to run in place of gpuvet."""
        path = self.slurm.folder / "stand-in"
        path.write_text(f"#!/bin/sh\ncd {self.slurm.folder}\n{script}\n")
        path.chmod(0o755)
        return str(path)

    def jobs(self) -> str:
        return self.slurm.run("squeue", "--noheader", "--format=%T").stdout.strip()

    def refused_by_prolog(self, items: list[str], **settings: str) -> str:
        """Submits a job that must not run. Returns the drained node's reason."""
        self.enable("prolog", items, **settings)
        self.slurm.run("sbatch", "--gres=gpu:2", "--no-requeue", "--wrap=touch ran")
        state, reason = self.slurm.settled_state()
        self.assertEqual(state, "drained", self.notes())
        self.assertFalse((self.slurm.folder / "ran").exists())
        return reason

    def after_a_job(self, items: list[str], **settings: str) -> tuple[str, str]:
        self.enable("epilog", items, **settings)
        self.slurm.run("srun", "--gres=gpu:1", "true")
        return self.slurm.settled_state()

    def sweep(
        self, items: list[str], *options: str, **variables: str
    ) -> tuple[int, Path]:
        job = self.slurm.run(
            *("sbatch", "--wait", "--parsable", "--gpus-per-node=2"),
            *(SCRIPTS / "gpuvet-sweep.sbatch", *SMALL, *options),
            **sim.environment(items),
            **variables,
        )
        return job.returncode, self.slurm.folder / f"gpuvet-{job.stdout.strip()}"

    def test_sweep_of_healthy_gpus(self) -> None:
        status, results = self.sweep(HEALTHY)
        self.assertEqual(status, 0, results.with_suffix(".out").read_text())
        report = json.loads((results / "nodes" / f"{NODE}.json").read_text())
        self.assertEqual(
            [device["pci"] for device in report["devices"]], [FIRST, SECOND]
        )
        self.assertIn(SECOND, (results / "fleet.html").read_text())

    def test_sweep_names_the_faulty_gpu(self) -> None:
        status, results = self.sweep(FAULTY)
        self.assertEqual(status, 1)
        self.assertRegex(
            results.with_suffix(".out").read_text(), f"Failed.*\n.*{SECOND}"
        )

    def test_sweep_counts_a_silent_node_as_not_tested(self) -> None:
        status, results = self.sweep(HEALTHY, "--html=/nowhere/page.html")
        self.assertEqual(status, 3)
        self.assertIn(f"{NODE}.json", results.with_suffix(".out").read_text())

    def test_sweep_lists_its_tests_into_no_report(self) -> None:
        earlier = self.slurm.folder / "earlier.json"
        sim.run(HEALTHY, *SMALL, f"--json={earlier}", report=False)
        saved = earlier.read_text()
        status, results = self.sweep(HEALTHY, f"--json={earlier}")
        self.assertEqual(status, 0, results.with_suffix(".out").read_text())
        self.assertEqual(earlier.read_text(), saved)

    def test_a_step_tests_only_its_own_gpu(self) -> None:
        command = [product.GPUVET, "--device=visible", *SMALL, "--json=-"]
        step = self.slurm.run(
            *("srun", "--gres=gpu:2", "--ntasks=2", "--gpu-bind=map_gpu:1,0"),
            *("--output=task%t.json", "--error=task%t.log", *command),
            **sim.environment(HEALTHY),
        )
        self.assertEqual(step.returncode, 0, step.stderr)
        for task, address in enumerate([SECOND, FIRST]):
            report = json.loads((self.slurm.folder / f"task{task}.json").read_text())
            self.assertEqual([device["pci"] for device in report["devices"]], [address])
        without = self.slurm.run("srun", *command, **sim.environment(HEALTHY))
        self.assertEqual(without.returncode, 3)

    def test_health_check_leaves_a_healthy_node(self) -> None:
        self.assertEqual(self.check_health(HEALTHY), ("idle", "none"))
        self.assertEqual((self.slurm.folder / "notes").read_text(), "")

    def test_health_check_leaves_a_busy_node(self) -> None:
        self.assertEqual(self.check_health(BUSY), ("idle", "none"))
        self.assertIn("busy", (self.slurm.folder / "notes").read_text())

    def test_health_check_drains_for_a_fault(self) -> None:
        state, reason = self.check_health(FAULTY)
        self.assertEqual(state, "drained")
        self.assertRegex(reason, f"^gpuvet: FAIL.*{SECOND}")

    def test_health_check_drains_for_a_missing_gpu(self) -> None:
        state, reason = self.check_health(HEALTHY, GPUVET_EXPECT="3")
        self.assertEqual(state, "drained")
        self.assertRegex(reason, "^gpuvet: DEVICE-ERROR")

    def test_health_check_drains_when_gpuvet_cannot_exit(self) -> None:
        # The process in its own session is not killed, and keeps the output open.
        stuck = self.stand_in(
            "echo 'DEVICE-ERROR (hung)'\nsetsid sleep 600 &\necho $! >pid\nwait"
        )
        pid = self.slurm.folder / "pid"
        self.addCleanup(lambda: os.kill(int(pid.read_text()), signal.SIGKILL))
        self.assertEqual(
            self.check_health(HEALTHY, GPUVET=stuck, GPUVET_SECONDS="4"),
            ("drained", "gpuvet: DEVICE-ERROR (hung)"),
        )

    def test_health_check_drains_for_a_hang(self) -> None:
        for items, expect in (HUNG, ""), (HUNG_AT_START, "2"):
            with self.subTest(items[-1]):
                self.slurm.resume()
                state, reason = self.check_health(
                    items, GPUVET_SECONDS="10", GPUVET_OPTIONS="", GPUVET_EXPECT=expect
                )
                self.assertEqual(state, "drained", self.notes())
                self.assertRegex(reason, r"^gpuvet: DEVICE-ERROR \(hung\)")

    def test_health_check_logs_a_pass_with_warnings(self) -> None:
        options = " ".join([*SMALL, "--max-temp=90"])  # there is no sensor
        self.assertEqual(
            self.check_health(HEALTHY, GPUVET_OPTIONS=options), ("idle", "none")
        )
        self.assertRegex(self.notes(), f"PASS.*{SECOND}.*1 warning")

    def test_a_warning_is_logged_and_is_not_the_reason(self) -> None:
        for script, expected in [
            ("echo PASS; echo WARNING hot >&2", ("idle", "none")),
            (
                "echo gpuvet: gone >&2; echo WARNING hot >&2; exit 4",
                ("drained", "gpuvet: gone"),
            ),
        ]:
            state = self.check_health(HEALTHY, GPUVET=self.stand_in(script))
            self.assertEqual(state, expected)
            self.assertIn("WARNING hot", self.notes())

    def test_the_reason_names_each_bad_gpu(self) -> None:
        _, reason = self.check_health([*FAULTY, sim.fault("lost", gpu=0)])
        self.assertRegex(reason, f"^gpuvet: FAIL.*{SECOND}.* DEVICE-ERROR.*{FIRST}")

    def test_a_long_reason_is_cut_short_but_logged(self) -> None:
        gpuvet = self.stand_in("printf 'FAIL %s\\n' 1 2 3 4 5; exit 1")
        self.assertEqual(
            self.check_health(HEALTHY, GPUVET=gpuvet),
            ("drained", "gpuvet: FAIL 1 + FAIL 2 + FAIL 3 + 2 more"),
        )
        self.assertIn("FAIL 5", self.notes())

    def test_restarting_slurmd_tests_nothing_under_a_job(self) -> None:
        submit = ("sbatch", "--parsable", "--gres=gpu:1", "--wrap=touch ran; sleep 600")
        job = self.slurm.run(*submit).stdout.strip()
        wait_until((self.slurm.folder / "ran").exists, "the job")
        log = self.slurm.folder / "under-a-job.log"
        self.restart_slurmd([sim.fault("log", path=str(log)), *FAULTY])
        self.assertEqual(sim.read_log(log), [])
        self.assertIn(f"not tested: job {job} is on {NODE}", self.notes())
        self.assertEqual(self.slurm.node_state()[1], "none")
        self.assertEqual(self.jobs(), "RUNNING")

    def test_restarting_slurmd_drains_an_idle_faulty_node(self) -> None:
        self.restart_slurmd(FAULTY)
        state, reason = self.slurm.settled_state()
        self.assertEqual(state, "drained")
        self.assertRegex(reason, f"^gpuvet: FAIL.*{SECOND}")

    def test_nothing_is_tested_without_the_controller(self) -> None:
        log = self.slurm.folder / "no-controller.log"
        runs = self.slurm.folder / "health.runs"
        with self.slurm.without("slurmctld"):
            with self.slurm.without("slurmd"):
                self.enable("health", [sim.fault("log", path=str(log)), *FAULTY])
            wait_until(runs.read_text, "the health check")
        self.assertEqual(runs.read_text(), "0\n")
        self.assertEqual(sim.read_log(log), [])
        self.assertIn("not tested: cannot tell", self.notes())

    def test_a_kill_leaves_no_file(self) -> None:
        folder = self.slurm.folder
        (folder / "tmp").mkdir()
        os.mkfifo(folder / "gate")
        (folder / "killed").write_text(f"GPUVET={self.stand_in('cat gate')}\n")
        environment = {
            **self.slurm.environment,
            "GPUVET_SETTINGS": str(folder / "killed"),
            "SLURMD_NODENAME": NODE,
            "TMPDIR": str(folder / "tmp"),
        }
        script = subprocess.Popen([SCRIPTS / "gpuvet-health-check"], env=environment)
        with open(folder / "gate", "wb"):  # opens once the stand-in runs
            script.kill()
            self.assertEqual(script.wait(), -signal.SIGKILL)
        self.assertEqual(list((folder / "tmp").iterdir()), [])

    def test_health_check_keeps_an_earlier_reason(self) -> None:
        self.slurm.run(
            "scontrol", "update", f"NodeName={NODE}", "State=DRAIN", "Reason=fan"
        )
        self.assertEqual(self.check_health(FAULTY), ("drained", "fan"))

    def test_epilog_tests_only_the_gpus_of_the_job(self) -> None:
        for resources in ([], ["--gres=gpu:1"]):
            self.enable("epilog", LOST)
            self.slurm.run("srun", *resources, "true")
            self.assertEqual(self.slurm.settled_state(), ("idle", "none"))
            self.assertEqual((self.slurm.folder / "epilog.runs").read_text(), "0\n")
            self.assertEqual((self.slurm.folder / "notes").read_text(), "")
        self.enable("epilog", LOST)
        self.slurm.run("srun", "--gres=gpu:2", "true")
        state, reason = self.slurm.settled_state()
        self.assertEqual(state, "drained")
        self.assertRegex(reason, f"^gpuvet: DEVICE-ERROR.*lost.*{SECOND}")

    def test_epilog_drains_for_a_missing_gpu(self) -> None:
        self.enable("epilog", HEALTHY[:1], GPUVET_EXPECT="2")
        self.slurm.run("srun", "--gres=gpu:1", "true")
        self.assertEqual(
            self.slurm.settled_state(),
            ("drained", "gpuvet: found 1 of the 2 GPUs expected"),
        )

    def test_epilog_drains_when_the_list_cannot_exit(self) -> None:
        for line, state in [
            ("gpuvet: found 1 of the 2 GPUs expected", "drained"),
            ("0  Card", "idle"),
        ]:
            self.slurm.resume()
            gpuvet = self.stand_in(f"echo '{line}'; kill -KILL $$")
            self.assertEqual(
                self.after_a_job(HEALTHY, GPUVET=gpuvet, GPUVET_EXPECT="2"),
                (state, line if state == "drained" else "none"),
            )

    def test_a_missing_gpu_replaces_healthy_metrics(self) -> None:
        metrics, report = self.slurm.folder / "gpu.prom", self.slurm.folder / "gpu.json"
        settings = {
            "GPUVET_OPTIONS": " ".join(
                [*SMALL, f"--prometheus={metrics}", f"--json={report}"]
            ),
            "GPUVET_EXPECT": "2",
        }
        healthy = r"(?m)^gpuvet_device_healthy.* 1$"
        self.assertEqual(self.after_a_job(HEALTHY, **settings), ("idle", "none"))
        self.assertRegex(metrics.read_text(), healthy)
        saved = report.read_text()
        self.assertEqual(self.after_a_job(HEALTHY[:1], **settings)[0], "drained")
        self.assertNotRegex(metrics.read_text(), healthy)
        self.assertEqual(report.read_text(), saved)

    def deadlines(self, listing_seconds: int, budget: int) -> list[int]:
        """What an epilog gives each call of gpuvet, in milliseconds."""
        calls = self.slurm.folder / "calls"
        calls.write_text("")
        gpuvet = self.stand_in(
            'echo "$*" >>calls\n'
            f"case $* in *--list-devices*) sleep {listing_seconds} ;; esac"
        )
        state = self.after_a_job(
            HEALTHY, GPUVET=gpuvet, GPUVET_EXPECT="2", GPUVET_SECONDS=str(budget)
        )
        self.assertEqual(state, ("idle", "none"))
        return list(map(int, re.findall(r"--deadline (\d+)ms", calls.read_text())))

    def test_the_list_and_the_test_share_the_budget(self) -> None:
        listing, test = self.deadlines(listing_seconds=1, budget=1000)
        self.assertLessEqual(listing, 1000_000)
        self.assertLess(test, listing - 900)
        self.assertGreater(test, 900_000)

    def test_a_slow_list_leaves_the_test_out(self) -> None:
        self.assertEqual(len(self.deadlines(listing_seconds=3, budget=5)), 1)
        self.assertIn("not tested: half of GPUVET_SECONDS", self.notes())

    def test_a_mistake_in_the_settings_drains_nothing(self) -> None:
        self.enable("epilog", HEALTHY, GPUVET_SECONDS="30s")
        self.slurm.run("srun", "--gres=gpu:1", "true")
        self.assertEqual(self.slurm.settled_state(), ("idle", "none"))
        self.assertIn("GPUVET_SECONDS", (self.slurm.folder / "notes").read_text())

    def test_epilog_leaves_a_busy_node(self) -> None:
        self.enable("epilog", BUSY)
        self.slurm.run("srun", "--gres=gpu:2", "true")
        self.assertEqual(self.slurm.settled_state(), ("idle", "none"))
        self.assertIn("busy", (self.slurm.folder / "notes").read_text())

    def test_prolog_keeps_the_job_off_a_faulty_gpu(self) -> None:
        self.assertRegex(self.refused_by_prolog(FAULTY), "^gpuvet: FAIL")

    def test_prolog_keeps_the_job_off_a_hung_gpu(self) -> None:
        for expect in "", "2":
            with self.subTest(expect=expect):
                self.slurm.resume()
                reason = self.refused_by_prolog(
                    HUNG, GPUVET_SECONDS="10", GPUVET_OPTIONS="", GPUVET_EXPECT=expect
                )
                self.assertRegex(reason, r"^gpuvet: DEVICE-ERROR \(hung\)")

    def test_prolog_keeps_the_job_off_a_hung_driver(self) -> None:
        reason = self.refused_by_prolog(
            HUNG_AT_START, GPUVET_SECONDS="10", GPUVET_EXPECT="2"
        )
        self.assertRegex(reason, "^gpuvet: .*hung")

    def test_a_refused_job_is_requeued_and_not_held(self) -> None:
        self.enable("prolog", FAULTY)
        submit = ("sbatch", "--parsable", "--gres=gpu:2", "--wrap=touch ran")
        job = self.slurm.run(*submit).stdout.strip()
        wait_until((self.slurm.folder / "prolog.runs").read_text, "the prolog")
        wait_until(lambda: self.jobs() == "PENDING", "the requeue")
        shown = self.slurm.run("scontrol", "show", "job", job).stdout
        self.assertIn("Restarts=1", shown)
        self.assertNotIn("Priority=0", shown)  # which is what a hold is
        self.assertFalse((self.slurm.folder / "ran").exists())


if __name__ == "__main__":
    enter_own_network()
    unittest.main()
