"""A program's module is valid, and its text means what the evaluator computes."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import product

WRITER = product.BUILD_DIR / "tests/shader/program/write_programs"
MODULES = 120
TEXTS = 24

# What the text needs to be C++. An output that is not written stays -1.
PRELUDE = """
#include <stdio.h>
typedef unsigned uint;
typedef uint uvec4[4];
struct bvec2 { bool x, y; bvec2(bool x, bool y) : x(x), y(y) {} };
bool all(bvec2 v) { return v.x && v.y; }
bool any(bvec2 v) { return v.x || v.y; }
template <class T> T min(T a, T b) { return a < b ? a : b; }
template <class T> T max(T a, T b) { return a < b ? b : a; }
int bitCount(uint x) { return __builtin_popcount(x); }
int findMSB(uint x) { return x ? 31 - __builtin_clz(x) : -1; }
uint in[8];
long long out[8];
void run(void (*program)(), int cases) {
    while (cases--) {
        for (uint &word : in) if (scanf("%u", &word) != 1) return;
        for (long long &word : out) word = -1;
        program();
        for (uint word : in) printf("%u ", word);
        for (long long word : out) word < 0 ? printf("- ") : printf("%lld ", word);
        puts("");
    }
}
"""


def as_cpp(number, text):
    text = text[text.rindex("InvocationID.x]") :].partition("\n")[2]
    text = re.sub(r"\[\[\w+\]\]", "", text)
    text = re.sub(r"inout uint (\w+)", r"uint (&\1)", text)
    text = re.sub(r"\b(in|out)(\d)", r"\1[\2]", text)
    text = re.sub(r"push(\d)", r"in[4 + \1]", text)
    private, start, rest = re.split(
        r"^(uint f|void main)", text, maxsplit=1, flags=re.M
    )
    clearing = "".join(
        f"__builtin_memset(&{name}, 0, sizeof {name});"
        for name in re.findall(r"uint (\w+)", private)
    )
    functions = (start + rest).replace("void main() {", "void main() {" + clearing)
    return f"namespace p{number} {{{private}{functions}}}\n"


class Forms(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        subprocess.run([WRITER, str(MODULES)], cwd=cls.folder, check=True)

    def succeed(self, *command, **options):
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, **options
        )
        self.assertEqual(done.returncode, 0, f"{command}: {done.stdout}{done.stderr}")
        return done.stdout

    def test_the_modules_are_valid(self):
        validator = os.environ.get("GPUVET_SPIRV_VAL", "spirv-val")
        for seed in range(MODULES):
            self.succeed(validator, "--target-env", "vulkan1.1", f"{seed}.spv")

    def test_the_texts_are_glsl(self):
        compiler = os.environ.get("GPUVET_GLSLANG", "glslangValidator")
        for seed in range(6):
            self.succeed(compiler, "-V", f"{seed}.comp")

    def test_a_cpp_compiler_agrees_with_the_evaluator(self):
        source = PRELUDE
        calls = ""
        expected = []
        for seed in range(TEXTS):
            source += as_cpp(seed, (self.folder / f"{seed}.comp").read_text())
            cases = (self.folder / f"{seed}.cases").read_text().splitlines()
            calls += f"run(p{seed}::main, {len(cases)});"
            expected += cases
        (self.folder / "all.cpp").write_text(f"{source}int main() {{{calls}}}")
        self.succeed("c++", "-w", "-fwrapv", "all.cpp", "-o", "all")
        inputs = " ".join(" ".join(line.split()[:8]) for line in expected)
        self.assertEqual(self.succeed("./all", input=inputs).splitlines(), expected)


if __name__ == "__main__":
    unittest.main()
