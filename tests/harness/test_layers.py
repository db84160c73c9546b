"""The folders of src include each other one way, as docs/architecture.md shows."""

import graphlib
import re
import unittest
from pathlib import PurePath

from support import product

SOURCES = product.SOURCE_DIR / "src"


def includes():
    """Pairs of a file and a file that it includes, both relative to src."""
    return [
        (path.relative_to(SOURCES), PurePath(included))
        for path in sorted(SOURCES.rglob("*.[ch]"))
        for included in re.findall(r'^#include "(.*\.h)"', path.read_text(), re.M)
    ]


def documented_uses():
    """For each folder, all that it may use, directly or through another."""
    manual = (product.SOURCE_DIR / "docs/architecture.md").read_text()
    rows = re.findall(r"^\| `src/(\w+)` \|[^|]*\|([^|]*)\|", manual, re.M)
    direct = {folder: set(re.findall(r"`(\w+)`", uses)) for folder, uses in rows}
    allowed = {}
    for folder in graphlib.TopologicalSorter(direct).static_order():
        allowed[folder] = {folder}.union(*(allowed[used] for used in direct[folder]))
    return allowed


def assert_no_circle(edges):
    graph = {}
    for source, target in edges:
        if source != target:
            graph.setdefault(source, set()).add(target)
    assert graph
    graphlib.TopologicalSorter(graph).prepare()


class Layers(unittest.TestCase):
    def test_each_folder_uses_only_what_the_manual_says(self):
        allowed = documented_uses()
        self.assertEqual(
            set(allowed), {p.name for p in SOURCES.iterdir() if p.is_dir()}
        )
        wrong = [(a, b) for a, b in includes() if b.parts[0] not in allowed[a.parts[0]]]
        self.assertEqual(wrong, [])

    def test_no_folders_include_each_other(self):
        assert_no_circle((a.parent, b.parent) for a, b in includes())

    def test_no_modules_include_each_other(self):
        assert_no_circle(
            (a.with_suffix(""), b.with_suffix(""))
            for a, b in includes()
            if "private" not in b.name
        )

    def test_only_vk_includes_vulkan(self):
        users = {a.parts[0] for a, b in includes() if b == PurePath("vk/private.h")}
        self.assertEqual(users, {"vk"})

    def test_no_suite_reaches_a_result_or_a_lock(self):
        used = {str(b) for a, b in includes() if a.parts[0] == "suites"}
        self.assertIn("harness/suite.h", used)
        self.assertFalse(used & {"harness/result_sink.h", "os/thread.h"})


if __name__ == "__main__":
    unittest.main()
