"""packaging/android/gpuvet-adb, with a stand-in for adb and the simulated GPU."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from support import product, sim

SCRIPT = product.SOURCE_DIR / "packaging" / "android" / "gpuvet-adb"
SHORT = ("--size", "1M", "--test", "memory.ones-zeros")
ENDLESS = ("--size", "1M", "--test", "memory.retention", "--retention", "10m")
GETPROP = """case $1 in
*.abilist) echo "${ABIS:-x86_64,arm64-v8a,x86}" ;;
*.sdk) echo "${API:-34}" ;;
esac"""


class Adb(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.phone, self.tools, self.here = (
            Path(folder.name, name) for name in ("phone", "tools", "my reports")
        )
        for path in (self.phone / "tmp", self.tools, self.here):
            path.mkdir(parents=True)
        adb = Path(__file__).with_name("adb.py")
        self.add_tool("adb", f'exec "{sys.executable}" -IS "{adb}" "$@"')
        self.add_tool("getprop", GETPROP)
        self.report = self.here / "r.json"
        self.report.write_text('{"verdict": "pass", "stale": true}')

    def add_tool(self, name, body):
        (self.tools / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.tools / name).chmod(0o755)

    def start(self, *arguments, faults=(), **variables):
        env = {
            **sim.environment(faults),
            "PATH": f"{self.tools}:{os.environ['PATH']}",
            "ADB_PHONE": str(self.phone),
            "ADB_DEVICES": "R5CT20=device",
            "ANDROID_SERIAL": "",
            **variables,
        }
        process = subprocess.Popen(
            [SCRIPT, "--program", product.GPUVET, *arguments],
            cwd=self.here,
            env=product.environment(env),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.addCleanup(process.terminate)
        return process

    def finish(self, process, status, message=""):
        stdout, stderr = process.communicate(timeout=120)
        self.assertEqual(process.returncode, status, stdout + stderr)
        self.assertRegex(stderr, message or "^")
        return stdout

    def refuses(self, status, message, *arguments, **variables):
        self.report.write_text("stale")
        process = self.start("--json", "r.json", *SHORT, *arguments, **variables)
        self.finish(process, status, message)
        self.assertEqual(list(self.here.iterdir()), [])

    def wait_for(self, pattern):
        limit = time.monotonic() + 120
        while not (found := [p for p in self.phone.glob(pattern) if p.stat().st_size]):
            self.assertLess(time.monotonic(), limit, f"no {pattern} appeared")
            time.sleep(0.05)
        return found[0]

    def start_endless(self, *arguments):
        process = self.start("--json", "r.json", *ENDLESS, *arguments)
        self.wait_for("tmp/*/report.json")
        return process

    def verdict(self):
        return json.loads(self.report.read_text())["verdict"]

    def left_on_phone(self):
        return list((self.phone / "tmp").iterdir())

    def test_by_default_two_reports_come_back_and_nothing_stays(self):
        self.report.unlink()
        self.assertRegex(self.finish(self.start(*SHORT), 0, "saved"), r"\nPASS")
        page, self.report = sorted(self.here.iterdir())
        self.assertEqual(self.verdict(), "pass")
        self.assertIn("</html>", page.read_text())
        self.assertEqual(self.left_on_phone(), [])

    def test_options_and_file_names_arrive_intact(self):
        label = 'Al\'s "new" $HOME `id` $(id) \\ * ; & é\nEND\n'
        self.report = self.here / "-it's a.json"
        files = (f"--json={self.report.name}", "--junit", "a b.xml")
        self.finish(self.start(*SHORT, "--label", label, *files), 0)
        self.assertEqual(json.loads(self.report.read_text())["label"], label)
        self.assertIn("<testsuites", (self.here / "a b.xml").read_text())

    def test_standard_output_holds_only_the_report_that_is_sent_there(self):
        stdout = self.finish(self.start(*SHORT, "--json", "-"), 0, "PASS")
        self.assertEqual(json.loads(stdout)["verdict"], "pass")

    def test_a_list_saves_no_report(self):
        self.assertIn("memory.address", self.finish(self.start("--list-tests"), 0))
        self.assertEqual(list(self.here.iterdir()), [self.report])

    def test_gpuvets_status_is_passed_on(self):
        for fault, status, verdict in (
            (sim.fault("stuck", offset=4096, bit=3, value=1), 1, "fail"),
            (sim.gpu(model="absent"), 3, "not-tested"),
            (sim.fault("lost", nth=3), 4, "device-error"),
        ):
            self.finish(self.start(*SHORT, "--json", "r.json", faults=[fault]), status)
            self.assertEqual(self.verdict(), verdict)
        self.refuses(2, "unknown option '--colour'", "--colour")
        self.assertEqual(self.left_on_phone(), [])

    def test_its_own_usage_errors(self):
        self.finish(self.start("--json"), 2, "--json needs a value")
        self.finish(self.start("--wait", "soon"), 2, "no number")
        self.refuses(2, "cannot write 'no/r.html'", "--html", "no/r.html")
        self.refuses(2, "both name", "--html", "./r.json")

    def test_without_adb(self):
        (self.tools / "adb").unlink()
        for name in ("bash", "dirname", "rm"):
            (self.tools / name).symlink_to(shutil.which(name))
        self.refuses(3, "adb is not installed", PATH=str(self.tools))

    def test_without_one_phone_that_is_ready(self):
        self.refuses(3, "no phone is connected", ADB_DEVICES="")
        self.refuses(3, "no phone R5 is connected", "--serial", "R5")
        self.refuses(3, "not authorised", ADB_DEVICES="a=unauthorized")
        self.refuses(3, "adb says: no permissions", ADB_DEVICES="a=no permissions")
        self.refuses(2, r"--serial:\na\s.*\nb\s", ADB_DEVICES="a=device,b=offline")

    def test_one_of_several_phones_can_be_chosen(self):
        phones = {"ADB_DEVICES": "a=offline,b=device"}
        self.finish(self.start("--version", "--serial", "b", **phones), 0)
        self.finish(self.start("--version", ANDROID_SERIAL="a", **phones), 3, "offline")

    def test_a_program_that_the_phone_cannot_run(self):
        self.refuses(3, "built for .*runs only armeabi-v7a", ABIS="armeabi-v7a")
        self.refuses(3, "needs Android 9", API="27")
        self.refuses(3, "cannot read", "--program", "missing")
        self.refuses(3, "no program for Android", "--program", str(SCRIPT))
        self.refuses(3, "does not start", "--program", shutil.which("false"))
        self.refuses(3, "cannot copy", ADB_FAILS="push")
        self.assertEqual(self.left_on_phone(), [])

    def test_a_pass_whose_report_does_not_come_back_is_no_pass(self):
        self.refuses(3, "could not bring back r.json", ADB_FAILS="pull")
        self.wait_for("tmp/*/report.json")

    def test_a_signal_stops_gpuvet_and_its_report_still_comes_back(self):
        for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTERM):
            with self.subTest(number):
                process = self.start_endless()
                # A terminal signals the whole group.
                send = os.kill if number == signal.SIGTERM else os.killpg
                send(process.pid, number)
                self.assertIn("INTERRUPTED", self.finish(process, 128 + number))
                self.assertEqual(self.verdict(), "interrupted")
                self.assertEqual(self.left_on_phone(), [])

    def test_a_lost_phone_is_no_pass_and_its_load_stops(self):
        process = self.start_endless("--wait", "0")
        (self.phone / "unplugged").write_text("0")
        self.finish(process, 4, r"on the phone, in \S+gpuvet\.\w+\n.*phone was lost")
        self.assertFalse(self.report.exists())
        self.assertEqual(self.wait_for("tmp/*/status").read_text(), "129\n")

    def test_a_phone_that_comes_back_gives_its_report(self):
        process = self.start_endless()
        (self.phone / "unplugged").write_text("255")
        self.wait_for("tmp/*/status")
        (self.phone / "unplugged").unlink()
        self.finish(process, 129, "saved r.json")
        self.assertEqual(self.verdict(), "interrupted")

    def test_a_phone_that_crashed_gives_its_last_report(self):
        process = self.start_endless("--wait", "0")
        os.killpg(os.getpgid(int(self.wait_for("tmp/*/pid").read_text())), 9)
        self.finish(process, 4, "crashed or restarted")
        self.assertEqual(self.verdict(), "running")

    def test_a_kill_is_put_down_to_memory(self):
        process = self.start_endless()
        os.kill(int(self.wait_for("tmp/*/pid").read_text()), 9)
        self.finish(process, 137, "memory")
        self.assertEqual(self.verdict(), "running")


if __name__ == "__main__":
    unittest.main()
