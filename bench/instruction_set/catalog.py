"""The instructions that a Vulkan compute shader can execute, and which are tested.

Names are as the simulated GPU spells them: "FAdd", "GLSL.Tanh".
"""

import json
import struct
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, Mapping

from support import product

GRAMMARS = Path("/usr/include/spirv/unified1")
SHADERS = product.BUILD_DIR / "spirv"
GLSL = "GLSL."
EXTENDED_INSTRUCTION = 12

# These describe a module, and are not executed.
DECLARATIONS = {
    "Annotation",
    "Constant-Creation",
    "Debug",
    "Extension",
    "Mode-Setting",
    "Type-Declaration",
}
# Vulkan has none of these capabilities, or has them only in other stages.
OTHER_CAPABILITIES = {
    "Addresses",
    "DeviceEnqueue",
    "Geometry",
    "GeometryStreams",
    "Groups",
    "Kernel",
    "NamedBarrier",
    "PipeStorage",
    "Pipes",
    "SubgroupDispatch",
}
NOT_FOR_COMPUTE = {
    "*ImplicitLod ImageQueryLod DPd* Fwidth*": "needs a fragment's derivatives",
    "Kill TerminateInvocation DemoteToHelperInvocation GLSL.InterpolateAt*": (
        "only for fragment shaders"
    ),
    "GLSL.IMix": "reserved, and not valid",
}
# Why no shader holds an instruction that one could. These count against the targets.
LEFT_OUT = {
    "ImageSparse*": "gpuvet binds no sparse memory",
    "Nop": "does nothing",
}


def reason_in(table: Mapping[str, str], name: str) -> str:
    for globs, reason in table.items():
        if any(fnmatchcase(name, glob) for glob in globs.split()):
            return reason
    return ""


def read_grammar(name: str) -> list[Any]:
    return list(json.loads((GRAMMARS / name).read_text())["instructions"])


@cache
def core_opcodes() -> dict[int, str]:
    """Those of SPIR-V 1.6 that Vulkan has, and that are executed."""
    names: dict[int, str] = {}
    for row in read_grammar("spirv.core.grammar.json"):
        capabilities = set(row.get("capabilities", ["Shader"]))
        is_core = row.get("version") != "None" and row["class"] not in DECLARATIONS
        if is_core and capabilities - OTHER_CAPABILITIES:
            names.setdefault(row["opcode"], row["opname"].removeprefix("Op"))
    return names


@cache
def glsl_instructions() -> dict[int, str]:
    rows = read_grammar("extinst.glsl.std.450.grammar.json")
    return {row["opcode"]: GLSL + row["opname"] for row in rows}


def instructions_of(path: Path) -> set[str]:
    data = path.read_bytes()
    words = struct.unpack(f"{len(data) // 4}I", data)
    held = set()
    at = 5
    while at < len(words):
        opcode = words[at] & 0xFFFF
        if opcode == EXTENDED_INSTRUCTION:
            held.add(glsl_instructions()[words[at + 4]])
        elif opcode in core_opcodes():
            held.add(core_opcodes()[opcode])
        at += words[at] >> 16
    return held


@cache
def holders() -> dict[str, list[str]]:
    """For each instruction, the shaders of shader.* that hold it, smallest first."""
    source = f"{product.SOURCE_DIR}/shaders/shader/"
    built = [
        path
        for path in SHADERS.glob("*.spv")
        if source in path.with_suffix(".d").read_text().split()[1]
    ]
    found: dict[str, list[str]] = {}
    for path in sorted(built, key=lambda path: (path.stat().st_size, path)):
        for name in instructions_of(path):
            found.setdefault(name, []).append(path.stem)
    return found
