"""A short, seeded run of libFuzzer on the reader. GPUVET_FUZZ_RUNS makes it longer."""

import json
import os
import re
import subprocess
import unittest

import saved
import units
from support import product

RUNS = int(os.environ.get("GPUVET_FUZZ_RUNS", 10000))
SOURCES = ("src/base/*.c", "src/report/**/*.c", "src/model/*.c")
SOURCES += ("src/os/*.c", "src/os/posix/*.c")
SOURCES += ("tests/report/fuzz_reader.c", "tests/report/sample.c")


class Fuzz(saved.Case):
    def build(self):
        root = product.SOURCE_DIR
        includes = [root / "include", root / "src", root / "tests"]
        includes += [product.BUILD_DIR / "src" / "embedded"]
        command = ["clang", "-std=c11", "-g", "-O1", "-fno-sanitize-recover=all"]
        command += ["-fsanitize=fuzzer,address,undefined,float-cast-overflow"]
        command += ["-D_GNU_SOURCE", '-DGPUVET_VERSION="0"']
        command += [f"-I{folder}" for folder in includes]
        command += [path for pattern in SOURCES for path in sorted(root.glob(pattern))]
        program = self.folder / "fuzz_reader"
        subprocess.run([*command, "-ljansson", "-lm", "-o", program], check=True)
        return program

    def test_nothing_breaks_the_reader(self):
        self.save("corpus/sample", saved.sample())
        self.save("corpus/pass", saved.passing())
        self.save("corpus/units", units.mixed())
        self.save("corpus/utf-16", json.dumps(saved.lost()).encode("utf-16"))
        done = subprocess.run(
            [self.build(), "-seed=1", f"-runs={RUNS}", "-timeout=60", "corpus"],
            cwd=self.folder,
            capture_output=True,
            errors="replace",
        )
        self.assertEqual(done.returncode, 0, done.stderr[-6000:])
        first, *_, last = map(int, re.findall(r" cov: (\d+)", done.stderr))
        self.assertGreater(last, first)
        print(f"{RUNS} inputs; coverage rose from {first} to {last} edges")


if __name__ == "__main__":
    unittest.main()
