"""The manual, the man page and the completions agree with the option table."""

import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import product, sim
from support.terminal import Terminal

MAN = product.SOURCE_DIR / "packaging" / "man"
COMPLETIONS = product.SOURCE_DIR / "packaging" / "completions"


def output_of(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), encoding="utf-8")


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text().lower(), re.M)
    return [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


class Manual(unittest.TestCase):
    maxDiff = None

    def test_it_lists_the_options_of_the_help_in_order(self) -> None:
        usage = output_of(product.GPUVET, "--help")
        in_help = re.findall(r"^ {2,6}((?:-\w, )?--\S+(?: [A-Z:/]+\b)?) ", usage, re.M)
        manual = (product.SOURCE_DIR / "docs" / "options.md").read_text()
        self.assertIn("-d, --device LIST", in_help)
        self.assertEqual(re.findall(r"^\| `(-[^`]+)` \|", manual, re.M), in_help)

    def test_every_link_leads_to_a_file_and_a_heading(self) -> None:
        root = product.SOURCE_DIR
        links = [
            (page, link)
            for page in (root / "README.md", *root.glob("docs/**/*.md"))
            for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text())
        ]
        self.assertGreater(len(links), 100)
        for page, link in links:
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            self.assertTrue(target.exists(), f"{page.name}: {link}")
            if anchor:
                self.assertIn(anchor, anchors_of(target), f"{page.name}: {link}")

    def test_the_readme_shows_what_a_simulated_run_prints(self) -> None:
        def steady(text: str) -> str:
            """Without what varies: the line breaks, and how many errors are sampled."""
            return re.sub(r"(\d+ of )?\d+ sampled", "sampled", " ".join(text.split()))

        manual = (product.SOURCE_DIR / "docs" / "simulated-gpu.md").read_text()
        ((items, line),) = re.findall(r"GPUVET_SIM='(.*)' \\\n\S+ (.*)", manual)
        printed = steady(sim.run([items], *line.split(), report=False).stdout)
        readme = (product.SOURCE_DIR / "README.md").read_text()
        (shown,) = re.findall(r"```text\n(GPU 0: Simulated.*?)```", readme, re.S)
        self.assertIn("Diagnosis:", shown)
        for part in shown.split("\n...\n"):
            self.assertIn(steady(part), printed)

    def test_the_help_fits_80_columns(self) -> None:
        for subcommand in ([], ["report"], ["compare"]):
            usage = output_of(product.GPUVET, *subcommand, "--help")
            self.assertLessEqual(max(map(len, usage.splitlines())), 80)

    def test_generated_files_are_current(self) -> None:
        for file, arguments in {
            MAN / "gpuvet.1": [],
            COMPLETIONS / "gpuvet.bash": [product.GPUVET, "bash"],
            COMPLETIONS / "_gpuvet": [product.GPUVET, "zsh"],
        }.items():
            (generator,) = file.parent.glob("make_*.py")
            fresh = output_of(sys.executable, generator, *arguments)
            self.assertEqual(file.read_text(), fresh, f"run {generator}")

    def test_the_man_page_renders(self) -> None:
        page = output_of("mandoc", "-Werror", "-Tascii", MAN / "gpuvet.1")
        plain = re.sub(".\b", "", page)
        self.assertRegex(plain, r"\n +-s, --size SIZE\n +How much memory")
        self.assertNotRegex(plain, r"[`|]")


class Completions(unittest.TestCase):
    """What a real shell makes of a line when Tab is pressed."""

    CASES = {
        "--prof": "--profile",
        "--profile cl": "--profile classic",
        "--profile=so": "--profile=soak",
        "-d vis": "-d visible",
        "-t memory.modulo,memory.ones": "-t memory.modulo,memory.ones-zeros",
        "--shader-test=logic.sig": "--shader-test=logic.signature",
        "--html sav": "--html saved.json",
        "rep": "report",
        "report sav": "report saved.json",
        "report --pro": "report --prometheus",
        "report --st": "report --strict",
        "com": "compare",
        "compare sav": "compare saved.json",
        "compare --j": "compare --json",
    }

    def check(self, shell: list[str], setup: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "saved.json").touch()
            variables = {
                "PATH": f"{product.BUILD_DIR}:/usr/bin:/bin",
                "HOME": folder,
                "LC_ALL": "C",
            }
            with Terminal(shell, variables, columns=200, cwd=folder) as terminal:
                terminal.type(f"{setup}; echo set''up\n")
                terminal.wait_for("setup")
                for number, (typed, expected) in enumerate(self.CASES.items()):
                    # Ctrl-A goes back to the start, to print the line instead.
                    terminal.type(f"gpuvet {typed}\t\x01printf '%s ' {number}:\x05 .\n")
                    line = terminal.wait_for(rf"{number}:gpuvet (.*?)[=,]? \. ")
                    self.assertEqual(line[1], expected)

    def test_bash(self) -> None:
        script = shlex.quote(str(COMPLETIONS / "gpuvet.bash"))
        self.check(["bash", "--norc", "--noprofile"], f". {script}")

    def test_zsh(self) -> None:
        folder = shlex.quote(str(COMPLETIONS))
        self.check(
            ["zsh", "-f"],
            f"bindkey -e; fpath+=({folder}); autoload compinit; compinit -u -D",
        )


if __name__ == "__main__":
    unittest.main()
