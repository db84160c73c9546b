"""Mesa's drivers for real GPUs, on absent chips: see docs/development.md."""

import json
import re
import subprocess
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, Mapping, Optional

from drivers.machine_code import ADRENO, AMD, INTEL, MALI, InstructionSet
from support import product

# As .ci/steps/drivers.sh lays them out.
WORK = product.SOURCE_DIR / "build-ci"
BUILDS = {"amd64": product.BUILD_DIR, "arm64": product.SOURCE_DIR / "build-arm64"}
PIPELINES = "tests/drivers/pipelines"
MANIFESTS = "usr/share/vulkan/icd.d"
LIBRARIES = WORK / "mesa-amd64/usr/lib/x86_64-linux-gnu"

# The stand-in for amdgpu frees no memory, and has none left for the 512th pipeline.
MOST_IN_A_PROCESS = 500

# What the stand-ins for the kernel say of requests that they lack.
SHIM_MESSAGE = re.compile(
    r"DRM_IOCTL_GET_CAP: unhandled|Unknown DRM_IOCTL_MSM_GET_PARAM"
)


@dataclass
class Pipeline:
    number: int
    shader: str
    constants: list[int]
    defect: Optional[int]  # the row of a known crash
    needed: bool

    def __str__(self):
        return f"{self.shader} {self.constants}"


@dataclass
class Compiled:
    pipeline: Pipeline
    messages: list[str]  # of the driver
    crash: Optional[int] = None  # the signal
    refusal: str = ""
    seconds: float = 0  # of processor time
    programs: list[Any] = field(default_factory=list)


@dataclass
class Chip:
    name: str
    device: str  # part of the name that the driver must give it
    variables: Mapping[str, str]
    instructions: Optional[InstructionSet] = None
    architecture: str = "amd64"

    def run(self, program, *arguments, variables=None):
        """Standard error is merged, so a message precedes its pipeline's result."""
        command = [BUILDS[self.architecture] / program, *map(str, arguments)]
        variables = {
            "MESA_SHADER_CACHE_DISABLE": "true",
            **self.variables,
            **(variables or {}),
        }
        if self.architecture == "arm64":
            preload = f"LD_PRELOAD={variables.pop('LD_PRELOAD')}"
            command[:0] = ["qemu-aarch64", "-L", WORK / "mesa-arm64", "-E", preload]
        return subprocess.run(
            command,
            env=product.environment(variables),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=1800,
            check=False,
        )

    def ask(self, *arguments):
        """The objects that the pipelines program prints."""
        done = self.run(PIPELINES, *arguments)
        assert done.returncode == 0, f"{self.name}: {done.stdout}"
        return [json.loads(x) for x in done.stdout.splitlines() if x.startswith('{"')]

    @cached_property
    def pipelines(self):
        identity, *listed = self.ask("list")
        assert self.device in identity["device"], identity
        return [Pipeline(number, **entry) for number, entry in enumerate(listed)]

    @cached_property
    def identity(self):
        return self.ask("list")[0]

    def is_covered_by(self, defect):
        identity = self.identity
        version = [int(part) for part in re.findall(r"\d+", identity["version"])[:3]]
        return (
            identity["driver"] == defect["driver"]
            and defect["first"] <= version <= defect["last"]
            and fnmatchcase(identity["device"], defect["devices"])
        )

    def compile(self, pipelines, action="compile", spirv=None):
        """A Compiled for each. After a crash, another process goes on with the rest."""
        results = []
        while left := pipelines[len(results) :]:
            variables = {"GPUVET_SPIRV": str(spirv)} if spirv else {}
            numbers = [pipeline.number for pipeline in left[:MOST_IN_A_PROCESS]]
            done = self.run(PIPELINES, action, *numbers, variables=variables)
            _, is_open, output = done.stdout.partition('{"device"')
            assert (
                is_open and done.returncode <= 0
            ), f"{self.name}: {done.stdout[-2000:]}"
            messages = []
            for line in output.splitlines()[1:]:
                if line.startswith('{"seconds"'):
                    pipeline = pipelines[len(results)]
                    results.append(Compiled(pipeline, messages, **json.loads(line)))
                    messages = []
                elif line and not SHIM_MESSAGE.match(line):
                    messages.append(line)
            if done.returncode < 0:
                assert len(results) < len(pipelines), f"{self.name} crashed in clean-up"
                results.append(
                    Compiled(pipelines[len(results)], messages, -done.returncode)
                )
        return results


def backported(driver, architecture="amd64"):
    manifest = WORK / f"mesa-{architecture}" / MANIFESTS / f"{driver}_icd.json"
    libraries = {"LD_LIBRARY_PATH": str(LIBRARIES)} if architecture == "amd64" else {}
    return {"VK_ICD_FILENAMES": str(manifest), **libraries}


def radv_variables(chip):
    roomy = product.BUILD_DIR / "tests/drivers/libroomy_amdgpu.so"
    return {
        "LD_PRELOAD": f"{roomy}:{LIBRARIES}/libamdgpu_noop_drm_shim.so",
        "AMDGPU_GPU_ID": chip,
        "ACO_DEBUG": "validateir",
    }


def radv(chip):
    variables = {**backported("radeon"), **radv_variables(chip)}
    return Chip(f"radv-{chip}", f"RADV {chip.upper()}", variables, AMD)


def system_radv(chip):
    """Debian 12's own, 22.3.6."""
    variables = {"VK_ICD_FILENAMES": f"/{MANIFESTS}/radeon_icd.x86_64.json"}
    variables.update(radv_variables(chip))
    return Chip(f"radv22-{chip}", f"RADV {chip.upper()}", variables, AMD)


def intel(driver, chip, pci_id):
    variables = {
        **backported({"anv": "intel", "hasvk": "intel_hasvk"}[driver]),
        "LD_PRELOAD": str(product.BUILD_DIR / "tests/drivers/libpretend_i915.so"),
        "GPUVET_I915_ID": pci_id,
    }
    return Chip(f"{driver}-{chip}", f"({chip.upper()}", variables, INTEL)


def turnip(chip):
    variables = {
        **backported("freedreno", "arm64"),
        "LD_PRELOAD": "libfreedreno_noop_drm_shim.so",
        "FD_GPU_ID": chip,
        "MALLOC_PERTURB_": "165",  # without which its known crash comes only at times
    }
    return Chip(f"turnip-{chip}", f"Adreno (TM) {chip}", variables, ADRENO, "arm64")


def panvk(chip, gpu_id):
    variables = {
        **backported("panfrost", "arm64"),
        "LD_PRELOAD": "libpanfrost_noop_drm_shim.so",
        "PAN_GPU_ID": gpu_id,
        "PAN_I_WANT_A_BROKEN_VULKAN_DRIVER": "1",
    }
    return Chip(f"panvk-{chip}", f"Mali-{chip.upper()}", variables, MALI, "arm64")


def new_lavapipe(bits):
    """conda-forge's, whose subgroups have bits / 32 lanes."""
    variables = {
        "VK_ICD_FILENAMES": str(
            WORK / "lavapipe/share/vulkan/icd.d/lvp_icd.x86_64.json"
        ),
        "LP_NATIVE_VECTOR_WIDTH": str(bits),
    }
    return Chip(f"lavapipe26-{bits}", f"{bits} bits", variables)


def system_lavapipe(bits):
    variables = {"LP_NATIVE_VECTOR_WIDTH": str(bits)}
    return Chip(f"lavapipe22-{bits}", f"{bits} bits", variables)


def swiftshader():
    variables = {"VK_ICD_FILENAMES": product.swiftshader_manifest()}
    return Chip("swiftshader", "SwiftShader", variables)


# Its compiler is not under test here, and earlier steps have filled its cache.
LAVAPIPE = Chip("lavapipe22", "llvmpipe", {"MESA_SHADER_CACHE_DISABLE": "false"})
BACKPORTED_LAVAPIPE = Chip("lavapipe25", "llvmpipe", backported("lvp"))
