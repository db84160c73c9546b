"""An old pass never outlives a newer run, and no mistake destroys a saved report."""

import codecs
import ctypes
import json
import os
import resource
import signal
import subprocess
import unittest
from typing import Callable

from running import SMALL, STUCK_BIT, RunningTest
from support import product, sim

FORMATS = ("json", "junit", "prometheus", "html")
HEALTHY = r"(?m)^gpuvet_device_healthy.* 1$"
PATIENT = ("--hang-timeout", "10m")


def obey_permissions() -> None:
    """Takes CAP_DAC_OVERRIDE from the next program, if root runs it."""
    pr_capbset_drop, cap_dac_override = 24, 1
    ctypes.CDLL(None).prctl(pr_capbset_drop, cap_dac_override, 0, 0, 0)


def leave_no_room() -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))


def run_limited(
    limit: Callable[[], None], *arguments: str
) -> "subprocess.CompletedProcess[str]":
    """Without the simulator, whose own files would meet the limit too."""
    return subprocess.run(
        [product.GPUVET, *arguments],
        env=product.environment(),
        preexec_fn=limit,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


class WithOldPass(RunningTest):
    def setUp(self) -> None:
        super().setUp()
        self.options = [*SMALL, *(f"--{f}={self.folder}/old.{f}" for f in FORMATS)]
        self.assertEqual(sim.run([], *self.options, report=False).status, 0)
        self.old = self.contents()
        self.assertRegex(self.old["prometheus"], HEALTHY)

    def contents(self) -> dict[str, str]:
        return {f: (self.folder / f"old.{f}").read_text() for f in FORMATS}


class OldPass(WithOldPass):
    def test_it_is_gone_before_the_first_driver_call(self) -> None:
        hang = sim.fault("hang", call="vkCreateInstance")
        for devices in [], ["--device=0"]:
            self.log.unlink(missing_ok=True)
            sim.run([], *self.options, report=False)
            process = self.start([hang], *self.options, *PATIENT, *devices)
            self.wait_for_fault("hang")
            process.send_signal(signal.SIGSTOP)
            now = self.contents()
            process.kill()
            self.assertEqual(json.loads(now["json"])["verdict"], "running")
            self.assertIn('verdict="running"} 1', now["prometheus"])
            self.assertIn('type="running"', now["junit"])
            self.assertIn("<h1>RUNNING", now["html"])

    def test_it_is_emptied_if_the_new_report_cannot_be_written(self) -> None:
        for devices in "--allow-software", "--device=0":
            sim.run([], *self.options, report=False)
            os.link(self.folder / "old.json", self.folder / f"backup{devices}")
            done = run_limited(leave_no_room, *self.options, devices)
            self.assertEqual(done.returncode, 3, done.stderr)
            self.assertEqual(self.contents(), dict.fromkeys(FORMATS, ""))
            self.assertIn('"pass"', (self.folder / f"backup{devices}").read_text())

    def test_it_is_emptied_if_its_folder_cannot_be_written(self) -> None:
        self.folder.chmod(0o500)
        self.addCleanup(self.folder.chmod, 0o700)
        done = run_limited(obey_permissions, *self.options, "--allow-software")
        self.assertEqual(done.returncode, 3, done.stderr)
        self.assertIn("Permission denied", done.stderr)
        self.assertEqual(self.contents(), dict.fromkeys(FORMATS, ""))

    def test_so_is_a_page_that_cannot_be_made_again(self) -> None:
        page, report = (f"{self.folder}/old.{name}" for name in ("html", "json"))
        done = run_limited(leave_no_room, "report", "--html", page, report)
        self.assertEqual(done.returncode, 3)
        self.assertEqual(self.contents(), {**self.old, "html": ""})


class VanishedGpu(WithOldPass):
    NAMES = ("0000:77:00.0", "7" * 32, "7", "name:gone", "0,7")

    def test_the_metrics_tell_and_the_reports_stay(self) -> None:
        for name in self.NAMES:
            with self.subTest(name):
                (self.folder / "old.prometheus").write_text(self.old["prometheus"])
                run = sim.run([], *self.options, "--device", name, report=False)
                self.assertEqual(run.status, 2)
                self.assertIn("no device matches", run.stderr)
                now = self.contents()
                metrics = now["prometheus"]
                self.assertNotRegex(metrics, HEALTHY)
                self.assertIn('run_verdict{verdict="device-error"} 1', metrics)
                self.assertEqual(now, {**self.old, "prometheus": metrics})

    def test_a_report_that_stays_keeps_its_date(self) -> None:
        report = self.folder / "old.json"
        os.utime(report, (1e9, 1e9))
        self.assertEqual(
            sim.run([], *self.options, "--device=7", report=False).status, 2
        )
        self.assertEqual(report.stat().st_mtime, 1e9)

    def test_no_new_report_is_left(self) -> None:
        (self.folder / "link").symlink_to("target")
        before = sorted(self.folder.iterdir())
        run = sim.run([], *SMALL, "--device=7", f"--html={self.folder}/link")
        self.assertEqual((run.status, run.report), (2, None))
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_an_expected_gpu_is_missed_in_every_report(self) -> None:
        expected = ("--device=7", "--expect-devices=1")
        self.assertEqual(sim.run([], *self.options, *expected, report=False).status, 4)
        for text in self.contents().values():
            self.assertIn("missing", text)

    def test_other_usage_errors_touch_nothing(self) -> None:
        for mistake in "--profile=none", "--device=0000:zz", "--no-such-option":
            self.assertEqual(
                sim.run([], *self.options, mistake, report=False).status, 2
            )
            self.assertEqual(self.contents(), self.old)


class TemporaryFiles(RunningTest):
    def test_the_next_run_removes_what_a_kill_left(self) -> None:
        stall = product.BUILD_DIR / "tests" / "sensors" / "libslow_fsync.so"
        options = (*SMALL, *PATIENT, "--json", str(self.path))
        asan = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
        process = self.start(
            [sim.fault("hang")],
            *options,
            env={"LD_PRELOAD": str(stall), "ASAN_OPTIONS": asan},
        )
        assert process.stderr
        self.assertIn("fsync stalls\n", iter(process.stderr.readline, ""))
        process.send_signal(signal.SIGSTOP)
        (temporary,) = self.folder.glob(".gpuvet-*")
        other = (*SMALL, f"--html={self.folder}/other")
        self.assertEqual(sim.run([], *other).status, 0)
        self.assertTrue(temporary.exists(), "it was still in use")
        process.kill()
        process.wait()
        self.assertEqual(sim.run([], *other).status, 0)
        self.assertEqual(list(self.folder.glob(".gpuvet-*")), [])


class Overwriting(RunningTest):
    def setUp(self) -> None:
        super().setUp()
        self.report = sim.run([STUCK_BIT], *SMALL).report
        self.path.write_text(json.dumps(self.report))
        self.output = self.folder / "output"

    def commands(self) -> list[list[str]]:
        inputs = [str(self.path), str(self.folder)]
        return [["report", *inputs], ["--list-tests"], ["--list-devices"]]

    def test_what_may_be_a_report_is_refused(self) -> None:
        text = json.dumps(self.report, indent=2)
        newer = json.dumps({**self.report, "schema": 2}, separators=(" , ", " : "))
        labelled = json.dumps({**self.report, "label": '"fleet_schema": 1'})
        for content in (
            newer.encode(),
            labelled.encode(),
            codecs.BOM_UTF16_LE + newer.encode("utf-16-le"),
            text[:7].encode(),
            text[:-40].encode(),
            bytes(600) + text[600:].encode(),
            b"a log line\n" + text.encode(),
            text.replace('"gpuvet"', '"gpuvat"').encode(),
        ):
            self.output.write_bytes(content)
            for command in self.commands():
                with self.subTest(content=content[:40], command=command[0]):
                    run = sim.run([], *command, f"--html={self.output}", report=False)
                    self.assertEqual(run.status, 2)
                    self.assertIn("would overwrite", run.stderr)
                    self.assertEqual(self.output.read_bytes(), content)

    def test_what_can_be_made_again_is_replaced(self) -> None:
        for command in self.commands():
            for content in b"", b"{}\n", b"notes":
                self.output.write_bytes(content)
                for name in (*FORMATS, "json") if not content else ("json",):
                    before = self.output.read_bytes()
                    run = sim.run([], *command, f"--{name}={self.output}", report=False)
                    self.assertIn(run.status, (0, 1), run.stderr)
                    self.assertNotEqual(self.output.read_bytes(), before)

    def test_two_spellings_of_one_path_are_refused(self) -> None:
        (self.folder / "here").symlink_to(".")
        (self.folder / "link").symlink_to("output")
        for exists in False, True:
            if exists:
                self.output.write_text("old")
            for spelling in (
                "here/output",
                "link",
                "/./output",
                f"../{self.folder.name}/output",
            ):
                with self.subTest(spelling, exists=exists):
                    other = f"--html={self.folder}/{spelling}"
                    run = sim.run([], *SMALL, f"--junit={self.output}", other)
                    self.assertEqual((run.status, self.output.exists()), (2, exists))
                    self.assertIn("cannot both write", run.stderr)

    def test_standard_output_has_other_spellings_too(self) -> None:
        for spelling in "/dev/fd/1", self.output:
            with self.subTest(spelling), self.output.open("w") as redirected:
                options = ("--json=-", f"--html={spelling}")
                process = self.start([], *SMALL, *options, stdout=redirected)
                self.assertIn("cannot both write", process.communicate(timeout=60)[1])

    def test_a_device_may_take_several(self) -> None:
        run = sim.run([], *SMALL, "--html=/dev/null", "--junit=/dev/null")
        self.assertEqual(run.status, 0)


if __name__ == "__main__":
    unittest.main()
