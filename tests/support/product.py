"""Runs the built gpuvet command on lavapipe, as a user would."""

import glob
import json
import os
import platform
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Mapping, Optional, Sequence

SOURCE_DIR = Path(__file__).resolve().parents[2]
BUILD_DIR = Path(os.environ.get("GPUVET_BUILD_DIR", SOURCE_DIR / "build")).resolve()
GPUVET = str(BUILD_DIR / "gpuvet")

VALIDATION_LAYER = "VK_LAYER_KHRONOS_validation"
VALIDATION_MESSAGE = re.compile(
    r"Validation (Error|Warning|Performance)|VUID-|SYNC-HAZARD"
)


def lavapipe_manifest() -> str:
    """The system's, unless GPUVET_LAVAPIPE names the manifest of another."""
    if "GPUVET_LAVAPIPE" in os.environ:
        return os.environ["GPUVET_LAVAPIPE"]
    for name in (f"lvp_icd.{platform.machine()}.json", "lvp_icd*.json"):
        for path in sorted(glob.glob(f"/usr/share/vulkan/icd.d/{name}")):
            return path
    raise RuntimeError("lavapipe is not installed: run ./dev test")


def swiftshader_manifest() -> str:
    """It is downloaded, unless Chromium is installed."""
    fetch = SOURCE_DIR / "tests/shader/fetch-swiftshader"
    return subprocess.check_output([fetch, BUILD_DIR], text=True).strip()


def environment(extra: Optional[Mapping[str, str]] = None) -> dict[str, str]:
    """Shows gpuvet lavapipe and nothing else of this machine's GPUs."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not re.match(r"VK_|SLURM_|\w+_VISIBLE_DEVICES", name)
    }
    return {
        **inherited,
        "VK_ICD_FILENAMES": lavapipe_manifest(),
        "NODEVICE_SELECT": "1",
        "GPUVET_SYSFS": str(BUILD_DIR / "no-sysfs"),
        **(extra or {}),
    }


def seeded(arguments: Sequence[object]) -> list[str]:
    """The arguments with seed 1 unless they give another, so that a test repeats."""
    words = [str(argument) for argument in arguments]
    reads_reports = words[:1] in (["report"], ["compare"])
    return words if reads_reports else ["--seed=1", *words]


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str
    seconds: float
    report: Any  # the JSON report, or None if none was written

    @property
    def output(self) -> str:
        return self.stdout + self.stderr

    @property
    def device(self) -> Any:
        return self.report["devices"][0]

    @property
    def tests(self) -> dict[str, Any]:
        return {test["name"]: test for test in self.device["tests"]}

    def with_status(self, status: str) -> list[str]:
        return [name for name, test in self.tests.items() if test["status"] == status]


def run(
    *arguments: str,
    env: Optional[Mapping[str, str]] = None,
    report: bool = True,
    validate: bool = False,
    timeout: float = 600,
    program: Any = GPUVET,
) -> Run:
    """With `validate`, any message of the validation layer is an AssertionError."""
    variables = environment(env)
    words = arguments if program != GPUVET else seeded(arguments)
    if validate:
        layers = [VALIDATION_LAYER, variables.get("VK_INSTANCE_LAYERS", "")]
        variables["VK_INSTANCE_LAYERS"] = ":".join(filter(None, layers))
        variables[
            "VK_LAYER_ENABLES"
        ] = "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"
        variables["VK_LOADER_DEBUG"] = "layer"
        leaks = Path(__file__).with_name("validation-leaks.txt")
        variables["LSAN_OPTIONS"] = f'suppressions="{leaks}":print_suppressions=0'
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "report.json")
        started = time.monotonic()
        done = subprocess.run(
            [program, *(["--json", str(path)] if report else []), *words],
            env=variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            check=False,
        )
        seconds = time.monotonic() - started
        saved = json.loads(path.read_bytes()) if path.exists() else None
    result = Run(done.returncode, done.stdout, done.stderr, seconds, saved)
    if validate:
        inserted = rf"Insert\w* device layer \"?{VALIDATION_LAYER}"
        assert re.search(inserted, result.stderr), "the validation layer did not load"
        assert not VALIDATION_MESSAGE.search(result.output), result.stdout[:8000]
    assert "Sanitizer" not in result.stderr, result.stderr
    assert "runtime error:" not in result.stderr, result.stderr
    return result
