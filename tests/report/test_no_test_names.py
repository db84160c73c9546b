"""Reports and diagnosis know tests by their traits, never by their names."""

import re
import unittest

from support import product

# Comments and character constants are matched only so that their quotes are skipped.
TOKEN = re.compile(r"""/\*.*?\*/|'(?:\\.|[^'\\])+'|"((?:\\.|[^"\\])*)\"""", re.S)


def name_pattern():
    """Matches "memory.", "memory.*" and "memory.march", but not a sentence's end."""
    listing = product.run("--list-tests", "--test", "*", report=False).stdout
    areas = "|".join(sorted(set(re.findall(r"^(\w+)\.", listing, re.M))))
    return re.compile(rf"^(?:{areas})\.$|(?<![\w/])(?:{areas})\.[a-z0-9*%]")


class Sources(unittest.TestCase):
    def setUp(self):
        self.pattern = name_pattern()

    def names_in(self, source):
        return [text for text in TOKEN.findall(source) if self.pattern.search(text)]

    def test_the_search_finds_names_in_strings_alone(self):
        source = """f('"', "shader.", "Try --test link.*", "exhaustive.int.");
            /* "chip.cache" */ g(memory.kind, "It is in the memory.");"""
        self.assertEqual(
            self.names_in(source), ["shader.", "Try --test link.*", "exhaustive.int."]
        )

    def test_no_string_names_a_test_or_a_family(self):
        for folder in ("report", "diagnosis"):
            paths = sorted((product.SOURCE_DIR / "src" / folder).rglob("*.[ch]"))
            self.assertTrue(paths, folder)
            for path in paths:
                with self.subTest(str(path)):
                    self.assertEqual(self.names_in(path.read_text()), [])


if __name__ == "__main__":
    unittest.main()
