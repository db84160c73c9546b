"""The node-problem-detector plugin, and what can be checked of the manifests."""

import json
import os
import re
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

import yaml
from support import product, sim

FOLDER = product.SOURCE_DIR / "packaging" / "kubernetes"
PLUGIN = FOLDER / "gpuvet-npd-plugin"
SMALL = ("--test", "memory.address")


def plugin(
    items: list[str], *arguments: str, gpuvet: str = product.GPUVET
) -> tuple[int, str]:
    done = subprocess.run(
        [PLUGIN, *arguments],
        env=product.environment({**sim.environment(items), "GPUVET": gpuvet}),
        capture_output=True,
        encoding="ascii",
        timeout=60,
        check=False,
    )
    assert len(done.stdout.splitlines()) == 1 and len(done.stdout) <= 81, done.stdout
    return done.returncode, done.stdout


class Plugin(unittest.TestCase):
    def setUp(self) -> None:
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)

    def stand_in(self, script: str) -> str:
        """A command to run in place of gpuvet."""
        path = self.folder / "stand-in"
        path.write_text(f"#!/bin/sh\ncd {self.folder}\n{script}\n")
        path.chmod(0o755)
        return str(path)

    def test_the_answers(self) -> None:
        first = sim.gpu(heap="16M", name="Grün \x1b[2J" * 9)
        second = sim.gpu(heap="16M", pci="0000:42:00.0")
        stuck = sim.fault("stuck", offset=64, bit=1, value=1, gpu=1)
        busy = sim.gpu(heap="16M", free="2M")
        for items, options, status, message in [
            ([first, second], (), 0, "PASS"),
            ([first, second, stuck], (), 1, "FAIL.*42:00"),
            ([busy, second, stuck], (), 1, "FAIL.*42:00"),
            ([first, second, sim.fault("lost", gpu=1)], (), 1, "lost.*42:00"),
            ([first], ("--expect-devices=2",), 1, "DEVICE-ERROR"),
            ([second, busy], (), 2, "busy"),
            ([sim.gpu(model="absent")], (), 2, "NOT-TESTED"),
            ([first], ("--no-such-option",), 2, "unknown option"),
        ]:
            with self.subTest(message):
                answer, line = plugin(items, *SMALL, *options)
                self.assertEqual(answer, status, line)
                self.assertRegex(line, message)

    def test_the_line_is_the_worst_and_never_a_warning(self) -> None:
        for output, status, expected in [
            ("PASS a", 0, (0, "PASS a\n")),
            ("DEVICE-ERROR a\nFAIL b\nPASS c", 1, (1, "FAIL b\n")),
            ("PASS a\ngpuvet: disk full", 3, (2, "gpuvet: disk full\n")),
            ("PASS a", 137, (2, "gpuvet ended with status 137\n")),
        ]:
            with self.subTest(output):
                script = f"echo '{output}'; echo WARNING hot >&2; exit {status}"
                self.assertEqual(plugin([], gpuvet=self.stand_in(script)), expected)

    def test_it_answers_while_the_output_is_held_open(self) -> None:
        gpuvet = self.stand_in("echo DEVICE-ERROR; sleep 600 & echo $! >pid; exit 4")
        pid = self.folder / "pid"
        self.addCleanup(lambda: os.kill(int(pid.read_text()), signal.SIGKILL))
        self.assertEqual(plugin([], gpuvet=gpuvet), (1, "DEVICE-ERROR\n"))

    def test_a_kill_leaves_no_file(self) -> None:
        scratch = self.folder / "tmp"
        scratch.mkdir()
        os.mkfifo(self.folder / "gate")
        variables = {"GPUVET": self.stand_in("cat gate"), "TMPDIR": str(scratch)}
        script = subprocess.Popen([PLUGIN], env=product.environment(variables))
        with open(self.folder / "gate", "wb"):  # opens once the stand-in runs
            script.kill()
            self.assertEqual(script.wait(), -signal.SIGKILL)
        self.assertEqual(list(scratch.iterdir()), [])

    def test_without_gpuvet_nothing_is_known(self) -> None:
        answer, line = plugin([], gpuvet="/nowhere/gpuvet")
        self.assertEqual(answer, 2)
        self.assertEqual(line, "gpuvet is not installed\n")

    def test_the_monitor_runs_it(self) -> None:
        monitor = json.loads((FOLDER / "gpuvet-monitor.json").read_text())
        (rule,) = monitor["rules"]
        self.assertEqual(rule["condition"], monitor["conditions"][0]["type"])
        self.assertEqual(Path(rule["path"]).name, PLUGIN.name)
        self.assertEqual(plugin([], *rule["args"], "--size=256K")[0], 0)

    def test_an_untested_node_is_not_said_to_pass(self) -> None:
        monitor = json.loads((FOLDER / "gpuvet-monitor.json").read_text())
        self.assertIs(monitor["pluginConfig"]["skip_initial_status"], True)
        # The detector gives this reason to Unknown as well as to False.
        self.assertEqual(monitor["conditions"][0]["reason"], "NoGPUFaultFound")

    def test_the_detector_outwaits_the_plugin(self) -> None:
        monitor = json.loads((FOLDER / "gpuvet-monitor.json").read_text())
        (limit,) = re.findall(r"timeout -s KILL (\d+)", PLUGIN.read_text())
        rule, overall = (
            int(part["timeout"].removesuffix("s"))
            for part in (monitor["rules"][0], monitor["pluginConfig"])
        )
        self.assertLess(int(limit), rule)
        self.assertLessEqual(rule, overall)  # or the detector does not start


class Job(unittest.TestCase):
    def test_it_tolerates_the_taint_of_each_vendor(self) -> None:
        job = yaml.safe_load((FOLDER / "job.yaml").read_text())
        tolerations = job["spec"]["template"]["spec"]["tolerations"]
        for key in (
            "nvidia.com/gpu",
            "amd.com/gpu",
            "gpu.intel.com/i915",
            "gpu.intel.com/xe",
            "node.kubernetes.io/unschedulable",
        ):
            self.assertIn({"key": key, "operator": "Exists"}, tolerations)

    def test_its_arguments_run(self) -> None:
        job = yaml.safe_load((FOLDER / "job.yaml").read_text())
        (container,) = job["spec"]["template"]["spec"]["containers"]
        mount = container["volumeMounts"][0]["mountPath"]
        with tempfile.TemporaryDirectory() as folder:
            arguments = [
                argument.replace("$(NODE_NAME)", "node7").replace(mount, folder)
                for argument in container["args"]
            ]
            run = sim.run([sim.gpu(heap="16M")], *arguments, *SMALL, report=False)
            report = json.loads(Path(folder, "node7.json").read_text())
        self.assertEqual((run.status, report["label"]), (0, "node7"))


if __name__ == "__main__":
    unittest.main()
