"""--list-devices and --list-tests with the output options."""

import html
import json
import unittest
import xml.etree.ElementTree as xml

from running import SMALL, RunningTest
from support import product, sim

NAME = '<b>"Card"\\ &'
CARDS = [sim.gpu(name=NAME, heap="64M"), sim.gpu(name="Other")]


class Lists(RunningTest):
    def written(self, *arguments: str, status: int = 0) -> dict[str, str]:
        names = ("json", "junit", "prometheus", "html")
        outputs = [f"--{name}={self.folder}/list.{name}" for name in names]
        run = sim.run(CARDS, *arguments, *outputs, report=False)
        self.assertEqual(run.status, status, run.output)
        return {name: (self.folder / f"list.{name}").read_text() for name in names}

    def test_devices_have_the_fields_of_a_report(self) -> None:
        files = self.written("--list-devices", "--label=rack 7")
        listed = json.loads(files["json"])
        self.assertEqual((listed["label"], listed["error"]), ("rack 7", ""))
        tested = sim.run(CARDS, *SMALL).report["devices"]
        self.assertEqual(len(listed["devices"]), len(tested))
        for device, full in zip(listed["devices"], tested):
            self.assertLessEqual(device.pop("memory").items(), full["memory"].items())
            self.assertEqual(device, {key: full[key] for key in device})
            self.assertLessEqual({"name", "pci", "uuid", "driver"}, set(device))
        self.assertIn(NAME, html.unescape(files["html"]))
        self.assertNotIn(NAME, files["html"])
        self.assertIn(NAME, "".join(xml.fromstring(files["junit"]).itertext()))
        self.assertIn(f'{{index="0",name={json.dumps(NAME)},', files["prometheus"])
        self.assertNotIn("healthy", files["prometheus"])

    def test_tests(self) -> None:
        selection = ("--list-tests", "--profile=quick")
        names = product.run(*selection, "-q", report=False).stdout.split()
        files = self.written(*selection)
        self.assertEqual([t["name"] for t in json.loads(files["json"])["tests"]], names)
        cases = list(xml.fromstring(files["junit"]).iter("testcase"))
        self.assertEqual([case.get("name") for case in cases], ["list", *names])
        self.assertEqual({case[0].tag for case in cases}, {"skipped"})
        for name in names:
            self.assertIn(f'gpuvet_listed_test{{name="{name}"', files["prometheus"])
            self.assertIn(f">{name}<", files["html"])

    def test_a_failure_is_in_every_file(self) -> None:
        files = self.written("--list-devices", "--expect-devices=3", status=4)
        self.assertIn("gpuvet_list_failed 1", files.pop("prometheus"))
        for text in files.values():
            self.assertIn("found 2 of the 3 GPUs", text)
            self.assertIn("Other", text)

    def test_standard_output_takes_the_list_alone(self) -> None:
        run = sim.run(CARDS, "--list-devices", "--json=-", report=False)
        self.assertEqual(len(json.loads(run.stdout)["devices"]), 2)
        self.assertIn("Other", run.stderr)

    def test_a_list_that_is_lost_is_an_error(self) -> None:
        for command in "--list-devices", "--list-tests":
            self.assertEqual(sim.run([], command, "--html=/dev/full").status, 3)
            self.assertEqual(sim.run([], command, "--html=/no/such").status, 2)

    def test_a_list_is_not_taken_for_a_run(self) -> None:
        self.written("--list-devices")
        sim.run([], *SMALL, f"--json={self.path}", report=False)
        self.assertEqual(
            product.run("report", str(self.folder), report=False).status, 0
        )
        named = product.run("report", f"{self.folder}/list.json", report=False)
        self.assertEqual(named.status, 3)
        self.assertIn("not the report of a run", named.stdout)


if __name__ == "__main__":
    unittest.main()
