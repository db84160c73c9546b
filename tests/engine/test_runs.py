"""Whole runs of the tests that use the region."""

import json
import re
import shlex
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import mock_nvml, product, sim

REGION_TESTS = "bandwidth.*,memory.*,logic.lcg-*,stress.memory"
BRIEF = ("--retention", "10ms", "--shifts", "2")


def on_lavapipe(*arguments, **options):
    return product.run("--allow-software", *arguments, **options)


def findings(run):
    keys = ("offset", "expected", "actual", "pass", "sweep")
    return {
        name: [[error[key] for key in keys] for error in test["errors"]]
        for name, test in run.tests.items()
    }


class Validation(unittest.TestCase):
    def test_every_test_is_silent_under_the_validation_layer(self):
        run = on_lavapipe(
            *("-s", "1280K", "--retention", "10ms", "--skip", "shader.*"), validate=True
        )
        self.assertEqual(run.status, 0, run.stdout)
        self.assertEqual(len(run.with_status("pass")), 38)
        for name, test in run.tests.items():
            if re.match(r"bandwidth|memory|logic\.lcg|stress\.memory", name):
                self.assertGreater(test["host_words"], 0, name)

    def test_an_injected_bit_is_found_in_every_test_and_nothing_else_is(self):
        # Word 262,160 is one that the first shift of memory.modulo keeps.
        offset, bit = 4 * 262160, 17
        run = on_lavapipe(
            *("-s", "1280K", "-t", REGION_TESTS, "--inject", f"{offset}:{bit}", *BRIEF),
            validate=True,
        )
        self.assertEqual((run.status, run.report["injected"]), (1, True))
        self.assertEqual(len(run.with_status("fail")), 21)
        for name, errors in findings(run).items():
            seen = {(at, int(a, 16) ^ int(b, 16)) for at, a, b, *_ in errors}
            self.assertEqual(seen, {(offset, 1 << bit)}, name)
            self.assertEqual(
                run.tests[name]["bit_errors"], run.tests[name]["word_errors"]
            )
        self.assertEqual(run.tests["memory.walk8-memtest86"]["word_errors"], 4)


class Replay(unittest.TestCase):
    ARGUMENTS = (
        "-s",
        "768K",
        "-t",
        "memory.random-*,memory.address",
        "--inject=700K:3",
    )

    def test_the_replay_command_sees_the_same_data(self):
        first = on_lavapipe(*self.ARGUMENTS, "--passes", "2", "--first-pass", "7")
        again = product.run(*shlex.split(first.device["replay"])[1:])
        self.assertEqual(again.status, 1, again.output)
        self.assertEqual(findings(again), findings(first))

    def test_data_depends_on_the_seed_and_pass_but_not_on_the_device(self):
        def data(*arguments, gpu="gpu"):
            run = sim.run([gpu], *self.ARGUMENTS, *arguments)
            return [errors[0][1] for errors in findings(run).values()]

        usual = data("--seed", "5")
        small = sim.gpu(model="minimum", max_allocation="256K")
        self.assertEqual(data("--seed", "5", gpu=small), usual)
        for other in (
            data("--seed", "6"),
            data("--seed", "5", "--first-pass", "2"),
            data(),
        ):
            self.assertFalse(set(other) & set(usual))


class Limits(unittest.TestCase):
    def test_passes_are_summed(self):
        run = on_lavapipe("-t", "memory.ones-zeros", "1", "3")
        self.assertEqual((run.status, run.device["passes"]), (0, 3))
        self.assertEqual(run.tests["memory.ones-zeros"]["bytes_verified"], 6 << 20)

    def test_the_first_pass_outlasts_the_duration(self):
        run = on_lavapipe(
            "-s1", "-tmemory.retention", "--retention=0.2s", "--duration=0.1s"
        )
        self.assertEqual((run.status, run.device["passes"]), (0, 1))

    def test_the_first_limit_wins(self):
        run = on_lavapipe("-s1", "--profile=stress", "--passes=2", "--duration=1h")
        self.assertEqual((run.status, run.device["passes"]), (0, 2))

    def test_a_run_stops_at_its_first_error_on_request(self):
        run = on_lavapipe("1", "5", "--inject=0:0", "--stop-on-error")
        self.assertEqual((run.status, run.with_status("fail")), (1, ["bandwidth.copy"]))
        self.assertEqual(len(run.with_status("not-run")), 13)

    def test_an_injection_beyond_the_default_region_is_no_pass(self):
        run = on_lavapipe("--profile=quick", "--inject=1G:0")
        self.assertEqual(run.status, 3)
        self.assertIn("--inject", run.device["reason"])

    def test_a_slow_gpu_runs_fewer_shifts_over_the_same_region_and_says_so(self):
        others = "shader.*,chip.*,link.*,stress.*,logic.*"
        run = sim.run(
            [sim.gpu(speed="512K")], "-s1", "--retention=10ms", "--skip", others
        )
        self.assertEqual(run.status, 0, run.output)
        shifts = int(re.search(r"--shifts (\d+)", run.device["replay"])[1])
        self.assertLess(shifts, 32)
        self.assertIn(
            f"at most {shifts} of their shifts", " ".join(run.device["notes"])
        )
        self.assertEqual(run.tests["memory.walk32-ones"]["bytes_written"], shifts << 20)


class Endings(unittest.TestCase):
    def test_a_crash_is_blamed_on_its_own_gpu_alone(self):
        crash = sim.fault("crash", gpu=1, call="vkQueueSubmit", after=3)
        arguments = ("-s1", "-tmemory.retention", "--retention=1s", "--duration=1m")
        run = sim.run([sim.gpu(), sim.gpu(), crash], *arguments)
        verdicts = [device["verdict"] for device in run.report["devices"]]
        self.assertEqual((run.status, verdicts), (4, ["interrupted", "device-error"]))

    def test_an_old_report_does_not_outlive_a_search_that_hangs(self):
        hang = sim.fault("hang", call="vkEnumeratePhysicalDevices")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "report.json")
            path.write_text('{"verdict": "pass"}')
            with subprocess.Popen(
                [product.GPUVET, "-q", "--json", path],
                env=product.environment(sim.environment([hang])),
            ) as process:
                for _ in range(300):
                    if json.loads(path.read_bytes())["verdict"] != "pass":
                        break
                    time.sleep(0.1)
                process.kill()
            self.assertEqual(json.loads(path.read_bytes())["verdict"], "running")

    def test_sensors_that_die_during_a_timed_run_are_a_warning(self):
        run = sim.run(
            [sim.gpu(**mock_nvml.CARD)],
            *("-s1", "-tmemory.retention", "--retention=0.5s", "--duration=9s"),
            env=mock_nvml.environment(celsius="50 50 50 hang"),
        )
        self.assertIn("sensors", " ".join(run.device["warnings"]))


class Manual(unittest.TestCase):
    def test_every_test_has_an_entry(self):
        pages = ("docs/tests.md", "docs/units.md")
        manual = "".join((product.SOURCE_DIR / page).read_text() for page in pages)
        listing = product.run("--list-tests", report=False).stdout
        names = [line.split()[0] for line in listing.splitlines()]
        self.assertGreater(len(names), 1200)
        for name in names:
            family = re.match(r"(shader|exhaustive)\.[\w-]+\.", name)
            self.assertIn(f"`{family[0]}*`" if family else f"`{name}`", manual)


if __name__ == "__main__":
    unittest.main()
