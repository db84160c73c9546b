"""libgpuvet as an embedder meets it: its headers, its symbols and its behaviour."""

import re
import subprocess
import unittest

from support import product, sim

HEADERS = sorted((product.SOURCE_DIR / "include" / "gpuvet").glob("*.h"))
PROGRAMS = product.BUILD_DIR / "tests" / "library"

# As embedded.h describes them.
GPUS = [
    sim.gpu(heap="64M", speed=10**9),
    *[sim.gpu(heap="64M")] * 3,
    sim.fault("stuck", gpu=1, offset=0x41000, bit=13, value=1),
    sim.fault("drop", gpu=2),
    sim.fault("drop", gpu=3, from_=60),
]


def start(*command, **options):
    return subprocess.run(
        command,
        env=product.environment(sim.environment(GPUS)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
        **options,
    )


class Interface(unittest.TestCase):
    def output_of(self, *command, **options):
        done = start(*command, **options)
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout

    def test_each_header_compiles_alone_as_c_and_cxx_without_vulkan(self):
        flags = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-H"]
        flags += [f"-I{product.SOURCE_DIR}/include", "-"]
        languages = [("c", "c99"), ("c", "c11"), ("c++", "c++11"), ("c++", "c++20")]
        for header in HEADERS:
            for language, standard in languages:
                included = self.output_of(
                    *("gcc", "-x", language, f"-std={standard}", *flags),
                    input=f"#include <gpuvet/{header.name}>\n",
                )
                self.assertNotRegex(included, r"/(vulkan|volk|jansson)\w*\.h")

    def test_the_libraries_show_what_the_headers_declare_and_nothing_else(self):
        text = "".join(header.read_text() for header in HEADERS)
        declared = set(re.findall(r"^GPUVET_API [^;(]*?(gpuvet_\w+)\(", text, re.M))
        self.assertIn("gpuvet_run", declared)
        for name, option in (("libgpuvet.a", "-g"), ("libgpuvet.so", "-D")):
            path = product.BUILD_DIR / name
            listing = self.output_of("nm", option, "--defined-only", path)
            shown = set(re.findall(r"^[0-9a-f]+ \w (\S+)$", listing, re.M))
            self.assertEqual(shown, declared, name)

    def test_the_library_calls_nothing_that_prints_exits_or_links_vulkan(self):
        path = product.BUILD_DIR / "libgpuvet.so"
        listing = self.output_of("nm", "-D", "--undefined-only", path)
        self.assertRegex(listing, r"(?m) dlopen\b")
        banned = (
            r"vk\w+|stdout|stderr|(__)?printf(_chk)?|puts|_?[eE]xit|signal|sigaction"
        )
        self.assertNotRegex(listing, rf"(?m) ({banned})(@|$)")

    def test_the_soname_is_versioned(self):
        path = product.BUILD_DIR / "libgpuvet.so"
        self.assertIn("[libgpuvet.so.0]", self.output_of("readelf", "--dynamic", path))

    def test_both_libraries_do_what_the_headers_say(self):
        for kind in ("static", "shared"):
            self.assertIn("PASSED", self.output_of(PROGRAMS / f"embedded_{kind}"))


if __name__ == "__main__":
    unittest.main()
