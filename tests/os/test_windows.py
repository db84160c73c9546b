"""What is particular to gpuvet.exe, under Wine. CI's windows step runs this file."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

import ported
from support import mock_nvml, product, sim

PROGRAMS = ported.COMMAND.parent / "bin"
BRIEF = ["--test", "memory.address", "--size", "1M"]
ENDLESS = f"gpuvet.exe {' '.join(BRIEF)} --passes 1000000 --json report.json"
SMALL_GPU = sim.gpu(heap="64M", name="Карта")
PROGRESS_BAR = "---]"
PROMPT = "text=Press Enter"


class Console(ported.Case):
    def use(self, command, *steps, faults=(), report="report.json"):
        shutil.copy(ported.COMMAND, self.folder)
        return self.start(
            PROGRAMS / "console-user.exe",
            command,
            f"file={report}",
            *steps,
            env=sim.environment([SMALL_GPU, *faults]),
            report=report,
        )

    def test_a_double_click_saves_reports_and_holds_the_window(self):
        run = self.use(
            "gpuvet.exe",
            *(PROMPT, "linger", "screen", "enter"),
            faults=[sim.fault("lost", nth=40)],
            report="gpuvet-*.json",
        )
        self.assert_ends(run, 4, "device-error")
        self.assertEqual(run.report["profile"], "standard")
        (page,) = self.folder.glob("gpuvet-*.html")
        self.assertIn(page.name, run.stdout)
        self.assertIn("Карта", run.stdout)

    def test_closing_the_window_leaves_a_finished_report(self):
        run = self.use("gpuvet.exe", "close", report="gpuvet-*.json")
        self.assert_ends(run, 129, "interrupted")

    def test_a_console_shows_progress_and_ctrl_c_stops_the_run(self):
        run = self.use(ENDLESS, f"text={PROGRESS_BAR}", "ctrl-c")
        self.assert_ends(run, 130, "interrupted")

    def test_the_run_goes_on_after_each_lost_device(self):
        # The simulated GPU knows no shader of another glslang by its name.
        lost = sim.environment([SMALL_GPU, sim.fault("lost", named="operate")])
        run = self.gpuvet("--shader-test=int.?32.add.w1,workgroup.1d.basic", env=lost)
        self.assert_ends(run, 4, "device-error")
        self.assertEqual(len(run.with_status("error")), 2)
        self.assertEqual(run.with_status("pass"), ["shader.workgroup.1d.basic"])
        self.assertEqual(run.stdout.count("Replay:"), 1)

    def test_a_hung_gpu_does_not_keep_the_process(self):
        run = self.use(
            f"{ENDLESS} --hang-timeout 2s", faults=[sim.fault("hang", nth=9)]
        )
        self.assert_ends(run, 4, "device-error")


class Sensors(ported.Case):
    def test_nvml_is_found_where_older_drivers_put_it(self):
        programs = Path(os.environ["WINEPREFIX"], "drive_c", "Program Files")
        library = programs / "NVIDIA Corporation" / "NVSMI" / "nvml.dll"
        library.parent.mkdir(parents=True, exist_ok=True)
        self.addCleanup(library.unlink)
        source = product.SOURCE_DIR / "tests" / "sensors" / "mock_nvml.c"
        subprocess.check_call(
            ["x86_64-w64-mingw32-gcc", "-shared", source, "-o", library]
        )
        env = sim.environment([sim.gpu(heap="64M", **mock_nvml.CARD)])
        env |= mock_nvml.environment(celsius="61", serial="1654")
        device = self.gpuvet(*BRIEF, env=env).device
        self.assertEqual(device["sensors"]["series"]["celsius"]["max"], 61)
        self.assertEqual(device["card"]["serial"], "1654")


class Files(ported.Case):
    def test_a_path_may_be_longer_than_260_characters(self):
        name = "/".join(["ünï" * 20] * 5) + "/report.json"
        (self.folder / name).parent.mkdir(parents=True)
        self.assert_ends(self.gpuvet(*BRIEF, report=name), 0, "pass")

    def test_an_unwritable_path_is_refused_before_the_run(self):
        (self.folder / "folder").mkdir()
        for path in ("missing\\page.html", "folder", "wild*card.html"):
            run = self.gpuvet(*BRIEF, "--html", path)
            self.assertEqual(run.status, 2, run.output)
            self.assertIn(path, run.stderr)
        self.assertEqual([path.name for path in self.folder.rglob("*")], ["folder"])

    def test_two_spellings_of_one_path_are_refused(self):
        (self.folder / "folder").mkdir()
        for exists in False, True:
            if exists:
                (self.folder / "page").write_text("old")
            run = self.gpuvet(*BRIEF, "--html", "page", "--junit", "folder\\..\\PAGE")
            self.assertEqual(run.status, 2, run.output)
            self.assertIn("cannot both write", run.stderr)

    def test_a_stale_temporary_file_is_removed(self):
        (self.folder / ".gpuvet-0123456789abcdef.tmp").touch()
        self.assert_ends(self.gpuvet(*BRIEF), 0, "pass")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["report.json"])

    def test_a_usage_error_leaves_the_files_as_they_were(self):
        (self.folder / "page").write_text("old")
        self.assertEqual(self.gpuvet(*BRIEF, "--device=9", "--html=page").status, 2)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])

    def test_a_report_counts_once(self):
        self.assert_ends(self.gpuvet(*BRIEF), 0, "pass")
        shutil.copy2(self.folder / "report.json", self.folder / "copy.Json")
        run = self.start(ported.COMMAND, "report", ".", "REPORT.json")
        self.assertIn("in 2 reports", run.stdout)

    def test_a_device_is_written_through(self):
        self.assert_ends(self.gpuvet(*BRIEF, "--html", "NUL"), 0, "pass")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["report.json"])

    def test_a_pipe_gets_no_escape_sequences(self):
        run = self.gpuvet(*BRIEF)
        self.assertIn("memory.address", run.stdout)
        self.assertNotIn("\x1b", run.output)


class Library(ported.Case):
    def test_the_example_runs_with_either_library(self):
        for name in ("vet-shared.exe", "vet-static.exe"):
            run = self.start(PROGRAMS / name, "name:llvmpipe", "4")
            self.assertEqual(run.status, 1, run.output)
            self.assertIn(": pass", run.stdout)
            self.assertIn("is no GPU", run.output)


if __name__ == "__main__":
    unittest.main()
