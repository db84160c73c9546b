"""Where reproducers are saved, and what becomes of damaged ones."""

import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from saved import USAGE, Case
from support import product, sim
from support.sim import fault

TEST = "shader.int.u32.xor.w1"
WRONG = fault("replace", op="BitwiseXor", with_="BitwiseOr")


class Saving(Case):
    def test_devices_and_runs_take_no_name_that_is_in_use(self):
        (self.folder / TEST).write_text("mine")
        (self.folder / f"{TEST}_2").mkdir()
        done = self.save([sim.gpu(), sim.gpu(), WRONG], TEST, "--passes", "2")
        saved = [device["tests"][0]["reproducer"] for device in done.report["devices"]]
        self.assertEqual(sorted(saved), [f"{self.folder}/{TEST}_{n}" for n in (3, 4)])
        self.assertEqual(len(list(self.folder.iterdir())), 4)
        self.assertEqual((self.folder / TEST).read_text(), "mine")
        self.assertEqual(list((self.folder / f"{TEST}_2").iterdir()), [])
        for path in saved:
            self.assertIn(path, done.stdout)

    def test_a_folder_is_made_and_a_report_keeps_its_path(self):
        folder = self.folder / "a <b>" / "\u00e9"
        report, page = self.folder / "report.json", self.folder / "page.html"
        arguments = ("-t", TEST, "--reproducers", f"{folder}/", "--json", str(report))
        sim.run([WRONG], *arguments, report=False)
        self.assertTrue((folder / TEST / "note.md").exists())
        product.run("report", str(report), "--html", str(page), report=False)
        self.assertIn(f"a &lt;b&gt;/\u00e9/{TEST}", page.read_text())

    def test_a_folder_that_cannot_be_written_is_told_before_the_run(self):
        (self.folder / "file").touch()
        for path in (self.folder / "file", self.folder / "file" / "below", "x" * 2000):
            done = sim.run([], "-t", TEST, "--reproducers", str(path), report=False)
            self.assertEqual(done.status, USAGE)
            self.assertRegex(
                done.stderr, "--reproducers.*(Not a directory|needs a path)"
            )
            self.assertNotIn(TEST, done.stdout)

    def test_a_failed_write_leaves_nothing_and_is_told(self):
        """It takes a real defect: the simulated GPU cannot start under this limit."""
        done = product.run(
            *("--fsize=1000", product.GPUVET, "--allow-software"),
            *("-t", "shader.subgroup.count", "--reproducers", str(self.folder)),
            env={"MESA_SHADER_CACHE_DISABLE": "true"},
            report=False,
            program="prlimit",
        )
        if "known defect" not in done.stdout:
            self.skipTest("this lavapipe counts subgroups rightly")
        self.assertIn("could not be saved: File too large", done.stdout)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_drivers_words_stay_text_in_the_note(self):
        self.save([sim.gpu(name="a\n# b\x1b[0m ```"), WRONG], TEST)
        note = (self.folder / TEST / "note.md").read_text()
        self.assertIn("\n    Device    a\\x0a# b\\x1b[0m ``` (", note)


class Reading(Case):
    @classmethod
    def setUpClass(cls):
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        sim.run([WRONG], "-t", TEST, "--reproducers", folder)
        cls.original = Path(folder, TEST)

    def setUp(self):
        super().setUp()
        shutil.copytree(self.original, self.folder, dirs_exist_ok=True)
        self.json = self.folder / "reproducer.json"
        self.shader = self.folder / "shader.spv"

    def edit(self, path, value):
        root = place = json.loads((self.original / "reproducer.json").read_text())
        *steps, last = [int(key) if key.isdigit() else key for key in path.split(".")]
        for step in steps:
            place = place[step]
        place[last] = value
        if value is ...:
            del place[last]
        self.json.write_text(json.dumps(root))

    def assert_refused(self, words, path=None, *arguments):
        done = product.run(
            "--reproduce", str(path or self.folder), *arguments, report=False
        )
        self.assertEqual(done.status, USAGE, done.output)
        self.assertIn(words, done.stderr)

    def test_the_json_file_is_enough_however_an_editor_saves_it(self):
        text = json.dumps(
            json.loads(self.json.read_text()), indent="\t", sort_keys=True
        )
        copy = self.folder / "bug 12.json"
        copy.write_text(text, encoding="utf-8-sig", newline="\r\n")
        self.shader.write_bytes(b"of another")
        done = self.reproduce([WRONG], copy)
        self.assertEqual(done.status, 1, done.output)
        self.assertIn(f'--reproduce "{copy}"', done.device["replay"])

    def test_an_edited_shader_runs_once_the_checksum_is_deleted(self):
        listing = self.folder / "shader.spvasm"
        assemble = ["spirv-as", "--target-env", "spv1.3", listing, "-o", self.shader]
        subprocess.run(assemble, check=True)
        self.assertEqual(self.reproduce([], listing).status, 0)
        listing.write_text(listing.read_text().replace("BitwiseXor", "BitwiseOr"))
        subprocess.run(assemble, check=True)
        self.assert_refused('delete "checksum"')
        self.edit("checksum", ...)
        self.assertEqual(self.reproduce([], listing).status, 1)

    def test_a_bad_field_is_named(self):
        for path, value, words in (
            ("gpuvet_reproducer", 2, "needs a newer gpuvet"),
            ("gpuvet_reproducer", ..., '"gpuvet_reproducer" is missing'),
            ("run", [], '"run" must be an object'),
            ("run.features", ["shaderMagic\x1b"], "'shaderMagic\\x1b', which"),
            ("run.bindings", ["storage"], '"bindings" lacks buffer 1'),
            ("run.bindings.0", "sampler", "are for buffers"),
            ("run.push_bytes", 6, "multiple of 4"),
            ("run.constants", "1 " * 17, "more than 16 words"),
            ("run.subgroup_size", 3, "power of two"),
            ("run.dispatch.groups.x", -1, '"x" must be from 1 to 65535, not -1'),
            ("run.dispatch.groups.x", 2, "has changed since it was saved"),
            ("run.dispatch.buffers.0.words", "1 2", '"words" has 2 words'),
            ("run.dispatch.buffers.0.words", "1,2", "'1,2', which is not a hex"),
            ("run.dispatch.buffers.1.count", 2**40, '"count" must be from'),
            ("run.dispatch.buffers.2", None, "binding 2 has nothing to bind"),
            ("run.dispatch.image", {}, '"use" lacks a name'),
            ("run.dispatch.given", [{"binding": 1, "first": 99}], '"first" must be'),
            ("run.dispatch.expect.binding", 3, "3 has no buffer"),
            ("run.dispatch.expect.offset", 4096, "beyond the end"),
            ("run.dispatch.expect.nan", "no", "must be true or false"),
            ("run.dispatch.expect.allowed", [{}] * 5, "more than 4 items"),
        ):
            with self.subTest(path=path, value=value):
                self.edit(path, value)
                self.assert_refused(words)

    def test_a_damaged_file_is_named(self):
        whole = self.shader.read_bytes()
        for damaged, words in (
            (b"", "does not begin as SPIR-V"),
            (whole[:-2], "no multiple of 4"),
            (whole[:-4], "does not end with a function"),
            (whole[:24], "breaks off"),
            (whole[:12] + b"\2\0\0\0" + whole[16:], "an id is out of range"),
        ):
            self.shader.write_bytes(damaged)
            self.assert_refused("shader.spv: the shader")
            self.assert_refused(words)
        self.json.write_text(self.json.read_text()[:300])
        self.assert_refused("reproducer.json: it is not JSON in UTF-8: line")
        self.json.unlink()
        self.assert_refused("reproducer.json: it is missing")
        self.assert_refused("no such file or folder", self.folder / "gone")
        self.assert_refused("alone", self.original, "--shader-test")


if __name__ == "__main__":
    unittest.main()
