"""What the command makes of its arguments."""

import shlex
import unittest

from running import SMALL
from support import product, sim


def listed(line: str) -> list[str]:
    run = product.run("--list-tests", *shlex.split(line), report=False)
    assert run.status == 0, run.output
    return [text.split()[0] for text in run.stdout.splitlines()]


class UsageErrors(unittest.TestCase):
    CASES = {
        "--frobnicate": "unknown option '--frobnicate'",
        "--profle quick": "did you mean --profile?",
        "--pass 3": "did you mean --passes?",
        "-x": "unknown option '-x'",
        "-qx": "unknown option '-qx'",
        "--size": "--size needs a size such as",
        "-qd": "--device needs a value",
        "--html --strict": "--html needs a value",
        "--test=": "--test needs a value",
        "--strict=yes": "--strict takes no value",
        "--size 1,5G": "'1,5G' has a comma",
        "--size -1G": "'-1G' is negative",
        "--size 99999999999T": "is too large",
        "--size 8 GiB": "join a unit to its number",
        "--shader-test int.*": "--shader-test='int.*'",
        "--duration soon": "give a time such as 90s",
        "--seed 0x10000000000000000": "is too large",
        "--pattern 123456789": "eight hex digits",
        "--inject 4096": "has no bit",
        "--inject 4096:32": "above 31",
        "--shifts 4294967297": "is too large",
        "--lcg-period 1000": "1000",
        "--profile thorough": "thorough",
        "--test memory.nothing": "memory.nothing",
        "--size 1G 128": "the size is given twice",
        "--passes 2 128 3": "the passes are given twice",
        "128 0": "'0' is zero",
        "128 1 1": "unexpected argument '1'",
        "--list-tests --list-devices": "not both",
        "-q report x.json": "must come first",
        "-q compare a.json b.json": "must come first: gpuvet compare",
        **{
            f"--{option} 0": "is zero"
            for option in (
                *("size", "passes", "duration", "deadline", "hang-timeout", "shifts"),
                *("first-pass", "expect-devices", "lcg-period", "lcg-repeats"),
                *("modulus", "overwrites", "retention", "max-temp", "min-bandwidth"),
            )
        },
    }

    def test_one_message_before_anything_runs(self) -> None:
        for line, message in self.CASES.items():
            with self.subTest(line):
                run = sim.run([sim.fault("trace", calls=1)], *shlex.split(line))
                self.assertEqual((run.status, run.stdout), (2, ""))
                self.assertRegex(run.stderr, r"\Agpuvet: .*\n\Z")
                self.assertIn(message, run.stderr)
                self.assertEqual((run.report, run.log), (None, []))

    def test_a_bad_device_writes_no_report(self) -> None:
        run = sim.run([], *SMALL, "--device", "first")
        self.assertEqual((run.status, run.stdout, run.report), (2, "", None))
        self.assertRegex(run.stderr, r"\Agpuvet: .*first.*\n\Z")

    def test_arguments_cannot_drive_the_terminal(self) -> None:
        text = "\x1b]0;title\x07\u009b2J\n"
        for arguments in (
            [f"--{text}"],
            [text],
            ["--size", text],
            ["--test", text],
            ["--device", text],
            ["--html", f"/nowhere/{text}"],
            ["report", text],
        ):
            with self.subTest(arguments):
                run = product.run(*arguments, report=False)
                self.assertIn("title", run.output)
                self.assertNotRegex(run.output, "[\x1b\x07\u009b]")


class Information(unittest.TestCase):
    def test_help_version_and_license(self) -> None:
        license_text = (product.SOURCE_DIR / "LICENSE").read_text()
        self.assertEqual(product.run("-l", report=False).stdout, license_text)
        self.assertRegex(product.run("--version").stdout, r"\Agpuvet \d+\.\d+\.\d+\n\Z")
        run = product.run("-h", "--no-such-option")
        self.assertEqual((run.status, run.stderr, run.report), (0, "", None))
        self.assertIn("Usage: gpuvet [options] [MiB [passes]]", run.stdout)

    def test_listing_tests_needs_no_driver(self) -> None:
        run = product.run("--list-tests", "-q", env={"VK_ICD_FILENAMES": "/nowhere"})
        self.assertEqual(run.status, 0)
        self.assertIn("memory.address", run.stdout.splitlines())

    def test_lists_grow_when_repeated(self) -> None:
        self.assertCountEqual(
            listed("-t memory.walk8-* -t memory.modulo --skip *zeros --skip *86"),
            ["memory.walk8-ones", "memory.modulo"],
        )
        everything = listed("--shader-test")
        self.assertEqual(listed("--shader-test=logic.* --shader-test"), everything)
        self.assertEqual(listed("--shader-test --shader-test=logic.*"), everything)

    def test_a_number_implies_the_classic_profile(self) -> None:
        self.assertEqual(listed("128"), listed("--profile classic"))
        self.assertEqual(listed("128 --profile quick"), listed("--profile quick"))
        self.assertEqual(listed("128 -t memory.modulo"), ["memory.modulo"])

    def test_list_devices(self) -> None:
        run = sim.run(
            [
                sim.gpu(name="Second", pci="0000:41:00.0", heap="512M"),
                sim.gpu(name="First\x1b[2J", pci="0000:07:00.0", uuid="ab" * 16),
            ],
            "--list-devices",
        )
        self.assertEqual(run.status, 0)
        lines = run.stdout.splitlines()
        self.assertEqual(lines[0], r"0  First\x1b[2J (discrete, 1.0 GiB)")
        self.assertIn("PCI 0000:07:00.0, UUID abababab-abab-", lines[1])
        self.assertEqual(lines[3], "1  Second (discrete, 512 MiB)")

    def test_list_devices_without_a_driver(self) -> None:
        run = product.run("--list-devices", env={"VK_ICD_FILENAMES": "/nowhere"})
        self.assertEqual((run.status, run.stdout), (3, ""))
        self.assertIn("driver", run.stderr)


class Runs(unittest.TestCase):
    def test_a_gpu_that_is_taken_for_a_size_is_warned_of(self) -> None:
        for line, warns in {
            "--device 0 1": True,
            "-g0 1 2": True,
            "--gpu=0 1": True,
            "--device 0 16": False,
            "--device 0 1M": False,
            "1 --device 0 1": False,
            "--device 0 --seed 1 1": False,
        }.items():
            with self.subTest(line):
                run = sim.run([], *line.split(), "-q", "-t", "memory.address")
                self.assertEqual((run.status, bool(run.stderr)), (0, warns))
                if warns:
                    self.assertRegex(run.stderr, "is a size in MiB.*--device 0,1$")

    def test_the_numbers_of_memtestg80(self) -> None:
        gpus = [sim.gpu(name="A"), sim.gpu(name="B")]
        run = sim.run(gpus, "-g", "1", "2", "3", "-t", "memory.ones-zeros")
        self.assertEqual((run.status, len(run.report["devices"])), (0, 1))
        self.assertEqual((run.device["name"], run.device["passes"]), ("B", 3))
        self.assertEqual(run.device["memory"]["tested_bytes"], 2 * sim.MIB)

    def test_values_reach_the_run_and_its_replay(self) -> None:
        options = (
            "-s 0.5 -t memory.random-inversions,memory.modulo,logic.lcg-long --seed 255"
            " --first-pass 7 --shifts 2 --first-shift 3 --modulus 11 --overwrites 5"
            " --lcg-period 128 --lcg-repeats 6 --pattern a5a5 --inject 4K:16"
        )
        run = sim.run([], *options.split(), "--label=--x y")
        self.assertEqual(run.status, 1)
        self.assertEqual(int(run.report["seed"], 16), 255)
        self.assertEqual((run.report["label"], run.report["injected"]), ("--x y", True))
        self.assertEqual(run.report["command"][-1], "--label=--x y")
        error = run.tests["memory.random-inversions"]["errors"][0]
        self.assertEqual(
            [error[key] for key in ("offset", "expected", "actual", "pass")],
            [4096, "0x0000a5a5", "0x0001a5a5", 7],
        )
        replay = run.device["replay"]
        for option in ("shifts 2", "first-shift 3", "modulus 11", "overwrites 5"):
            self.assertIn(f"--{option}", replay)
        self.assertRegex(replay, "--lcg-period 128.*--lcg-repeats 6")
        again = sim.run([], *shlex.split(replay)[1:])
        self.assertEqual((again.status, again.device["replay"]), (1, replay))

    def test_exit_statuses(self) -> None:
        for status, items, options in [
            (0, [], ()),
            (1, [sim.fault("stuck", offset=64, bit=1, value=1)], ()),
            (3, [sim.gpu(model="absent")], ()),
            (4, [sim.fault("lost")], ()),
            (4, [], ("--expect-devices", "2")),
        ]:
            with self.subTest(status=status, items=items):
                run = sim.run(items, *SMALL, *options)
                self.assertEqual(run.status, status, run.output)
                self.assertEqual(run.stderr, "")
                self.assertNotRegex(run.stdout, "[\x1b\r]")

    def test_quiet_and_verbose(self) -> None:
        gpus = [sim.gpu(name="Long name " * 12), sim.gpu()]
        lines = {
            option: sim.run(gpus, *SMALL, "--passes=3", option).output.splitlines()
            for option in ("-q", "--strict", "-v")
        }
        self.assertEqual(len(lines["-q"]), 2)
        self.assertLessEqual(max(map(len, lines["-q"])), 80)
        self.assertGreater(len(lines["--strict"]), 2)
        self.assertGreater(len(lines["-v"]), len(lines["--strict"]))


if __name__ == "__main__":
    unittest.main()
