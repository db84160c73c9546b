"""Shards, lists of tests in files and short names; and what a device offers shaders."""

import collections
import shlex
import unittest

from running import RunningTest
from support import product, sim

NAMES = ["shader.int.i32.add.w1", "shader.int.u32.add.w1", "shader.subgroup.elect"]


def attempt(*options):
    return product.run("--list-tests", "-q", *map(str, options), report=False)


def listed(*options):
    run = attempt(*options)
    assert run.status == 0, run.stderr
    return run.stdout.split()


class Shards(unittest.TestCase):
    def test_they_hold_each_test_once_and_as_much_of_each_family(self):
        everything = listed("--shader-test")
        for count in (1, 2, 7):
            shards = [
                listed("--shader-test", f"--shard={i + 1}/{count}")
                for i in range(count)
            ]
            self.assertEqual(sorted(sum(shards, [])), sorted(everything))
            sizes = collections.defaultdict(lambda: [0] * len(shards))
            for i, shard in enumerate(shards):
                for name in shard:
                    sizes[name.split(".")[1]][i] += 1
                    sizes["all"][i] += 1
            for family, counts in sizes.items():
                self.assertLessEqual(max(counts) - min(counts), 1, family)

    def test_neighbours_stay_together(self):
        second = listed("--shader-test=int.*", "--shard", "2/8")
        self.assertEqual(len({name.split(".")[2] for name in second}), 1)

    def test_mistakes(self):
        for shard in ("0/2", "3/2", "1/0", "2", "1/", "a/b", "1/2/3", "-1/2", "4/4"):
            run = attempt("--test", ",".join(NAMES), f"--shard={shard}")
            self.assertEqual(run.status, 2, shard)
            self.assertIn("--shard", run.stderr)


class Lists(RunningTest):
    def write(self, data, name="tests.txt"):
        (self.folder / name).write_bytes(data)
        return f"@{self.folder / name}"

    def test_every_name_from_a_file(self):
        everything = listed("--shader-test")
        file = self.write("\n".join(reversed(everything)).encode())
        self.assertEqual(listed("--test", file), everything)
        self.assertEqual(listed(f"--shader-test={file}"), everything)
        others = listed("--skip", file)
        self.assertEqual(sorted(others + everything), sorted(listed()))

    def test_files_as_they_are_saved(self):
        text = f'# mine\n\n  {NAMES[0]}  # why\n"{NAMES[1]}",\nshader.subgroup.ele?t'
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
            for newline in ("\n", "\r\n", "\r"):
                file = self.write(text.replace("\n", newline).encode(encoding))
                self.assertEqual(listed("--test", file), NAMES, (encoding, newline))

    def test_a_bad_line_is_named(self):
        for line, problem in (
            (b"shader.nothing", "no test matches 'shader.nothing'"),
            (b"int.i32.add.w1", "but 'shader.int.i32.add.w1' would"),
            (b"memory.address memory.march", "one name or glob"),
            (b"memory.address,Fail", "one name or glob"),
            (b"memory.address\0", "not text"),
        ):
            file = self.write(b"memory.march\r\n\r\n" + line)
            run = attempt("--test", file)
            self.assertEqual(run.status, 2)
            self.assertIn(f"--test: {file[1:]}, line 3: ", run.stderr)
            self.assertIn(problem, run.stderr)

    def test_files_with_nothing_to_read(self):
        empty = self.write(b"# nothing\n")
        self.assertEqual(listed("--test", NAMES[0], "--skip", empty), NAMES[:1])
        for file, problem in (
            (empty, "is empty"),
            (f"{empty}.gone", "cannot read"),
            (f"@{self.folder}", "cannot read"),
            ("@", "cannot read"),
            ("@/dev/null", "a pipe or a device"),
        ):
            run = attempt("--test", file)
            self.assertEqual(run.status, 2)
            self.assertIn(problem, run.stderr)

    def test_short_names_in_skip(self):
        tests = ("--test", ",".join(NAMES))
        self.assertEqual(listed(*tests, "--skip", "int.*"), NAMES[2:])
        # A glob that matches whole names is no short name.
        self.assertEqual(listed(*tests, "--skip", "st*,su*"), NAMES[:2])
        self.assertEqual(attempt(*tests, "--skip", "int.nothing*").status, 2)

    def test_the_replay_runs_the_same_tests(self):
        for name in ("my tests.txt", "it's $HOME.txt"):
            file = self.write("\n".join(NAMES).encode(), name)
            first = sim.run([], "--test", file, "--shard", "2/2")
            again = sim.run([], *shlex.split(first.device["replay"])[1:])
            self.assertEqual((again.status, list(again.tests)), (0, NAMES[1:2]))
            self.assertIn("shard 2 of 2", first.device["notes"][0])


class Features(RunningTest):
    def test_reports_and_lists_tell_what_the_device_has(self):
        cards = [sim.gpu(), sim.gpu(model="minimum")]
        page = self.folder / "r.html"
        run = sim.run(cards, "--test", NAMES[0], "--html", str(page))
        full, least = run.report["devices"]
        self.assertIn("shaderInt64", full["features"])
        self.assertIn("RoundingModeRTE", full["float_controls"]["f32"])
        self.assertEqual(full["subgroup_sizes"], [full["subgroup_size"]])
        self.assertNotIn("shaderInt64", least["features"])
        self.assertEqual(least["float_controls"], {"f16": [], "f32": [], "f64": []})

        listing = sim.run(cards, "--list-devices", "-v")
        self.assertEqual(listing.device["features"], full["features"])
        for text in (listing.stdout, page.read_text()):
            self.assertIn(", ".join(full["features"]), text)
            self.assertIn(f"{full['subgroup_size']} lanes; a pipeline can", text)


if __name__ == "__main__":
    unittest.main()
