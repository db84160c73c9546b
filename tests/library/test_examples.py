"""The programs in examples/, and the parts of them that the manual shows."""

import re
import signal
import subprocess
import sys
import unittest

from support import mock_nvml, product, sim

EXAMPLES = product.SOURCE_DIR / "examples"
PROGRAMS = product.BUILD_DIR / "tests" / "library"
LIBRARY = product.BUILD_DIR / "libgpuvet.so"

CARD = sim.gpu(heap="64M", speed=10**9, **mock_nvml.CARD)
SOFTWARE = "name:llvmpipe"


def stuck_at(value):
    return sim.fault("stuck", offset=0x41000, bit=13, value=value)


def start(command, items=None, **variables):
    """Without `items`, there is only the software device."""
    simulated = {} if items is None else sim.environment([CARD, *items])
    done = subprocess.run(
        command,
        env=product.environment({**simulated, **variables}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    return done.returncode, done.stdout


def sanitizer_settings():
    """Python can load a sanitized library only after the sanitizer's own."""
    needed = subprocess.check_output(["ldd", LIBRARY], text=True)
    runtime = re.search(r"=> (\S*libasan\S*)", needed)
    options = "detect_leaks=0:handle_segv=0:exitcode=86"
    return {"LD_PRELOAD": runtime[1], "ASAN_OPTIONS": options} if runtime else {}


class Examples(unittest.TestCase):
    def check(self, done, status, *phrases):
        self.assertEqual(done[0], status, done[1])
        for phrase in phrases:
            self.assertIn(phrase, done[1])

    def python(self, device, items):
        command = [sys.executable, EXAMPLES / "vet.py", f"--library={LIBRARY}"]
        command += [f"--device={device}", "--mib=1"]
        command += ["--test=memory.address,bandwidth.copy"]
        sensors = mock_nvml.environment(celsius="61")
        return start(command, items, **sensors, **sanitizer_settings())

    def test_vet_trusts_only_a_sound_gpu(self):
        vet = [PROGRAMS / "vet", "0", "1"]
        self.check(start(vet, []), 0, "can begin")
        self.check(start(vet, [stuck_at(1)]), 1, ": fail", "stuck-bit: ")
        self.check(start(vet, [sim.fault("drop")]), 1, ": device-error")
        self.check(start([vet[0], SOFTWARE, "1"]), 1, ": pass", "is no GPU")

    def test_hold_finds_a_bit_that_is_stuck_either_way(self):
        hold = [PROGRAMS / "hold", "0", "1"]
        self.check(start(hold, []), 0, "is sound")
        for value in (0, 1):
            self.check(start(hold, [stuck_at(value)]), 1, "error")
        self.check(start([hold[0], SOFTWARE, "1"]), 1, "is no GPU")

    def test_python_trusts_only_a_sound_gpu(self):
        self.check(
            self.python("0", []),
            0,
            *("celsius: 61 to 61", "bandwidth.copy: 2e+09 bytes/s", "can begin"),
        )
        self.check(self.python("0", [stuck_at(1)]), 1, "stuck-bit: ", "bit 13")
        self.check(self.python(SOFTWARE, None), 1, "is no GPU")
        self.check(self.python("first", None), 1, "'first' is not an index")

    def test_a_crash_in_the_driver_ends_the_host_program(self):
        crash = sim.fault("crash", call="vkQueueSubmit")
        self.assertEqual(self.python("0", [crash])[0], -signal.SIGSEGV)

    def test_the_manual_shows_only_code_of_these_programs(self):
        manual = (product.SOURCE_DIR / "docs" / "library.md").read_text()
        for language, suffix in (("c", "c"), ("python", "py")):
            blocks = re.findall(rf"^```{language}\n(.*?)^```", manual, re.M | re.S)
            code = "".join(path.read_text() for path in EXAMPLES.glob(f"*.{suffix}"))
            self.assertTrue(blocks, language)
            for block in blocks:
                self.assertIn(" ".join(block.split()), " ".join(code.split()))


if __name__ == "__main__":
    unittest.main()
