"""./dev on machines that are made of stand-ins for apt, sudo and cmake."""

import contextlib
import os
import pty
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import product

BUILD_TOOLS = {"cmake": "echo building", "glslang": "", "spirv-val": "", "ctest": ""}
APT = {
    "dpkg-query": "case $3 in glslang-tools | libvulkan-volk-dev | zsh) exit 1 ;; esac;"
    " echo installed",
    "apt-get": "echo installing",
    "apt-cache": "",
}
ROOT = {"id": "echo 0"}
USER = {"id": "echo 1000"}

GENERATORS = ("Ninja", "Unix Makefiles")
PROJECT = """cmake_minimum_required(VERSION 3.21)
project(stand_in NONE)
add_custom_command(OUTPUT first COMMAND ${CMAKE_COMMAND} -E touch first)
add_custom_command(OUTPUT second COMMAND ${CMAKE_COMMAND} -E touch second DEPENDS first)
add_custom_target(gpuvet_command DEPENDS second)
"""


def run_on_terminal(command, env):
    """As subprocess.run, with a controlling terminal whose text is in `stderr`."""
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [shutil.which("setsid"), "--ctty", "--wait", *command],
        env=env,
        stdin=terminal,
        stdout=subprocess.PIPE,
        stderr=terminal,
        text=True,
    ) as process:
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # how Linux says that the terminal closed
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        stdout = process.stdout.read()
    text = shown.decode().replace("\r\n", "\n")
    return subprocess.CompletedProcess(command, process.returncode, stdout, text)


def run_on_pipes(command, env):
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def real_cmake(generator):
    """The machine's own CMake and build tool, on PROJECT."""
    settings = [f"PATH={os.environ['PATH']}", f"CMAKE_GENERATOR={generator}"]
    return {"cmake": shlex.join(["env", *settings, "cmake"]) + ' "$@"'}


class Dev(unittest.TestCase):
    def dev(self, programs, *arguments, run=run_on_pipes, times=1, **variables):
        """Returns the last finished process; self.calls has what was run."""
        with tempfile.TemporaryDirectory(suffix=" with space") as name:
            folder = Path(name)
            log = folder / "log"
            log.touch()
            shutil.copy(product.SOURCE_DIR / "dev", folder)
            (folder / "build").mkdir()
            (folder / "CMakeLists.txt").write_text(PROJECT)
            for real in ("bash", "cat", "dirname", "env", "grep", "nproc"):
                (folder / real).symlink_to(shutil.which(real))
            gpuvet = {"build/gpuvet": "echo verdict; exit 4"}
            for program, body in {**programs, **gpuvet}.items():
                record = f'echo "{program} $*" >>"{log}"'
                (folder / program).write_text(f"#!/bin/sh\n{record}\n{body}\n")
                (folder / program).chmod(0o755)
            for _ in range(times):
                done = run([folder / "dev", *arguments], {"PATH": name, **variables})
            self.calls = log.read_text()
            return done

    def test_run_installs_what_is_missing_and_hands_over_to_gpuvet(self):
        done = self.dev({**BUILD_TOOLS, **APT, **ROOT}, "run", "--json", "-")
        self.assertIn("recommends glslang-tools libvulkan-volk-dev\n", self.calls)
        self.assertIn("build/gpuvet --allow-software --json -\n", self.calls)
        self.assertEqual((done.returncode, done.stdout), (4, "verdict\n"))

    def test_report_stays_the_first_argument(self):
        self.dev(BUILD_TOOLS, "run", "report", "saved.json")
        self.assertIn("build/gpuvet report saved.json\n", self.calls)

    def test_a_user_installs_through_sudo(self):
        self.dev({**BUILD_TOOLS, **APT, **USER, "sudo": ""}, "test", "-R", "os")
        self.assertRegex(self.calls, r"sudo env .* apt-get .* install .* zsh\n")
        self.assertRegex(self.calls, r"ctest .*--label-exclude ci-only .* -R os\n")

    def test_termux_installs_its_own_packages_without_sudo(self):
        programs = {**BUILD_TOOLS, **APT, **USER, "dpkg-query": "exit 1", "sudo": ""}
        done = self.dev(programs, "run", TERMUX_VERSION="0.118.1")
        self.assertRegex(self.calls, r"recommends clang .* vulkan-loader-android\n")
        self.assertNotIn("sudo", self.calls)
        self.assertEqual(done.stdout, "verdict\n")

    def test_a_complete_machine_is_not_touched(self):
        self.dev({**BUILD_TOOLS, **APT, **USER, "dpkg-query": "echo installed"}, "test")
        self.assertNotIn("apt-get", self.calls)
        self.assertIn("ctest", self.calls)

    def test_a_release_without_volk_installs_the_rest(self):
        self.dev({**BUILD_TOOLS, **APT, **ROOT, "apt-cache": "exit 100"}, "run")
        self.assertIn("recommends glslang-tools\n", self.calls)

    def test_without_sudo_or_apt_the_packages_are_named(self):
        for programs in ({**APT, **USER}, USER):
            done = self.dev(programs, "run")
            self.assertEqual(done.returncode, 3)
            self.assertIn("glslang-tools", done.stderr)
            self.assertNotIn("build/gpuvet", self.calls)

    def test_a_failed_build_does_not_look_like_a_failed_gpu(self):
        done = self.dev({**BUILD_TOOLS, "cmake": '[ "$1" != --build ]'}, "run")
        self.assertEqual(done.returncode, 3)
        self.assertNotIn("build/gpuvet", self.calls)

    def test_a_build_is_one_plain_line(self):
        for generator in GENERATORS:
            for times in (1, 2):
                with self.subTest(generator, times=times):
                    tools = {**BUILD_TOOLS, **real_cmake(generator)}
                    done = self.dev(tools, "run", times=times)
                    self.assertEqual(done.stderr, "dev: building\n")
                    self.assertEqual((done.returncode, done.stdout), (4, "verdict\n"))

    def test_on_a_terminal_the_line_is_updated_in_place(self):
        for generator in GENERATORS:
            with self.subTest(generator):
                tools = {**BUILD_TOOLS, **real_cmake(generator)}
                done = self.dev(tools, "run", run=run_on_terminal)
                self.assertRegex(
                    done.stderr,
                    r"\Adev: building\rdev: building  50%(\rdev: building 100%)+\n\Z",
                )
                self.assertEqual((done.returncode, done.stdout), (4, "verdict\n"))

    def test_a_failed_build_shows_its_whole_log(self):
        cmake = (
            '[ "$1" = --build ] || exit 0; echo "[ 10%] a.c"; printf oops >&2; false'
        )
        for run, line in (
            (run_on_pipes, "dev: building\n"),
            (run_on_terminal, "dev: building\rdev: building  10%\n"),
        ):
            done = self.dev({**BUILD_TOOLS, "cmake": cmake}, "run", run=run)
            self.assertEqual(done.stderr, line + "[ 10%] a.c\noops\n")
            self.assertEqual((done.returncode, done.stdout), (3, ""))

    def test_a_failed_configuration_shows_its_log(self):
        done = self.dev({**BUILD_TOOLS, "cmake": "echo no compiler; false"}, "run")
        self.assertIn("dev: building\nno compiler\ndev: gpuvet needs", done.stderr)
        self.assertEqual((done.returncode, done.stdout), (3, ""))

    def test_installing_is_one_line_and_the_prompt_of_sudo(self):
        sudo = 'echo password: >/dev/tty; "$@"'
        programs = {**APT, **USER, "sudo": sudo}
        done = self.dev(programs, "install", run=run_on_terminal)
        self.assertEqual(
            done.stderr,
            "dev: installing glslang-tools libvulkan-volk-dev\n" + "password:\n" * 2,
        )
        self.assertEqual((done.returncode, done.stdout), (0, ""))

    def test_a_failed_installation_shows_the_output_of_apt(self):
        apt = "case $* in *install*) echo E: broken; exit 100 ;; esac; echo updated"
        done = self.dev({**APT, **ROOT, "apt-get": apt}, "install")
        self.assertEqual(done.stderr.splitlines()[1:], ["E: broken"])
        self.assertEqual((done.returncode, done.stdout), (100, ""))

    def test_an_unknown_action_is_a_usage_error(self):
        done = self.dev({}, "tset")
        self.assertEqual(done.returncode, 2)
        self.assertIn("usage:", done.stderr)


if __name__ == "__main__":
    unittest.main()
