"""Faults of the cores, of the whole chip and of the compiler."""

import random
from dataclasses import dataclass
from typing import Any, Optional

from support import sim

from .case import Case, Family


@dataclass(frozen=True)
class Unit:
    """A unit's instructions, its test, and a shader.* test that uses it too."""

    test: str
    instructions: dict[str, Any]
    bits: range  # of a result, that may go wrong
    shader_test: Optional[str] = None


FLOAT_OPS = "GLSL.Fma,FMul,FAdd,Dot"
F32 = Unit(
    "unit.f32", {"op": FLOAT_OPS, "type": "f32"}, range(23), "geometry.f32.dot.w{}"
)
F16 = Unit(
    "unit.f16", {"op": FLOAT_OPS, "type": "f16"}, range(10), "geometry.f16.dot.w{}"
)
SPECIAL = Unit(
    "unit.special",
    {"op": "GLSL.Sqrt,GLSL.InverseSqrt,GLSL.Log2,GLSL.Sin,GLSL.Length", "type": "f32"},
    range(23),
    "geometry.f32.length.w{}",
)
MATRIX = Unit(
    "unit.matrix.f16", {"op": "FunctionCall", "function": "multiply_add"}, range(15)
)
TEXTURE = Unit(
    "unit.texture",
    {"op": "ImageSampleExplicitLod,ImageFetch", "type": "f32"},
    range(23),
)
HIGH_HALF = Unit("unit.int", {"op": "UMulExtended", "member": 1}, range(32))


def add_tests(case: Case, *tests: str) -> None:
    case.shader_tests = ",".join(filter(None, [case.shader_tests, *tests]))


def add_unit(case: Case, unit: Unit) -> None:
    add_tests(case, unit.test)
    if unit is MATRIX:
        case.gpu.update(matrix="nv")
        case.environment.update(LP_NATIVE_VECTOR_WIDTH="256")


def give_cores(rng: random.Random, case: Case) -> int:
    """Returns how many the card has."""
    case.gpu.setdefault("cores", rng.choice([4, 8]))
    case.gpu.setdefault("core_ids", rng.choice(["nv", "arm", "hidden"]))
    case.gpu.setdefault("rotate", rng.randrange(2))
    return int(case.gpu["cores"])


def one_core(
    rng: random.Random, case: Case, effects: list[str], bits: range = range(32)
) -> dict[str, int]:
    """Chooses a core, and what happens to one of its bits."""
    core = rng.randrange(give_cores(rng, case))
    return {"core": core, rng.choice(effects): 1 << rng.choice(bits)}


def bad_multiplier(rng: random.Random, case: Case) -> None:
    """In every shader, for one product in 1024: those that begin with certain bits."""
    damage = one_core(rng, case, ["xor"])
    match = f"0xffc00000:{rng.randrange(256, 768) << 22:#x}"
    case.faults += [sim.fault("result", op="IMul", match=match, **damage)]


def always_wrong_core(rng: random.Random, case: Case) -> None:
    """In every shader, so it spoils receipts too. A wrong bit of a sum is a high one:
    with a low one, loops never end, which is a hang."""
    op, bits = rng.choice([("IMul", range(32)), ("IAdd", range(16, 31))])
    case.faults += [sim.fault("result", op=op, **one_core(rng, case, ["xor"], bits))]


def bad_shared_memory(rng: random.Random, case: Case) -> None:
    damage = one_core(rng, case, ["set", "clear", "xor"])
    case.faults += [sim.fault("shared", index=rng.randrange(4096), **damage)]


def bad_unit(rng: random.Random, case: Case, **when: int) -> None:
    unit = rng.choice([F32, F16, SPECIAL, MATRIX, TEXTURE])
    add_unit(case, unit)
    if unit.shader_test:
        add_tests(case, "shader." + unit.shader_test.format(rng.randint(2, 4)))
    damage = one_core(rng, case, ["xor"], unit.bits)
    case.faults += [sim.fault("result", **unit.instructions, **damage, **when)]


def marginal_unit(rng: random.Random, case: Case) -> None:
    case.gpu.setdefault("cores", 4)  # so that every dispatch reaches the bad one
    bad_unit(rng, case, every=rng.choice([2, 3]))


def unstable_chip(rng: random.Random, case: Case) -> None:
    """Single wrong results in several units: each in some work group of its own, or,
    as when the voltage drops, in all that are running."""
    give_cores(rng, case)
    groups = rng.sample(range(4), 4)  # every dispatch has these
    at_once = rng.random() < 0.5
    for unit, group in zip([F32, F16, SPECIAL, HIGH_HALF], groups):
        add_unit(case, unit)
        when = {"nth": rng.randint(1, 3), "group": None if at_once else group}
        case.faults += [
            sim.fault(
                "result",
                **unit.instructions,
                **when,
                shader=unit.test.replace(".", "_") + "*",
                xor=1 << rng.choice(unit.bits),
                invocation=rng.randrange(128),
            )
        ]


def miscompile(rng: random.Random, case: Case) -> None:
    op, wrong, tests = rng.choice(
        [
            ("SDiv", "UDiv", "int.i{}.div.w{}"),
            ("UDiv", "SDiv", "int.u{}.div.w{}"),
            ("ShiftRightArithmetic", "ShiftRightLogical", "int.i{}.shr*.w{}"),
            ("BitwiseXor", "BitwiseOr", "int.u{}.xor.w{}"),
            ("ISub", "IAdd", "int.i{}.sub.w{}"),
        ]
    )
    bits = rng.choice([8, 16, 64])
    # Narrow scalars are shifted in 32 bits, so they never meet a narrow shift's fault.
    widths = [2, 3, 4] if "shr" in tests and bits < 32 else [1, 2, 3, 4]
    give_cores(rng, case)
    add_tests(case, "shader." + tests.format(bits, rng.choice(widths)))
    types = f"i{bits},u{bits}"
    case.faults += [sim.fault("replace", op=op, with_=wrong, type=types)]


def miscompile_built_in(rng: random.Random, case: Case) -> None:
    """After the bugs of real drivers."""
    high_half = {**HIGH_HALF.instructions, "clear": 1 << 31}
    large_to_nan = {
        "op": "GLSL.Exp2",
        "match": "0x40000000:0x40000000",
        "set": 511 << 22,
    }
    narrowing = {"op": "UConvert", "type": "u8", "clear": 0x80}
    sums = {"op": "GroupNonUniformIAdd", "with_": "GroupNonUniformUMax"}
    bugs: list[tuple[str, str, dict[str, Any]]] = [
        (HIGH_HALF.test, "result", high_half),
        (SPECIAL.test, "result", large_to_nan),
        (MATRIX.test, "result", {**MATRIX.instructions, "set": 1 << 22}),
        ("shader.int.u8.add.w2", "result", narrowing),
        ("shader.subgroup.reduce*", "replace", sums),
    ]
    test, kind, settings = rng.choice(bugs)
    give_cores(rng, case)
    if test == MATRIX.test:
        add_unit(case, MATRIX)
    else:
        add_tests(case, test)
    case.faults += [sim.fault(kind, **settings)]


def broken_synchronization(rng: random.Random, case: Case) -> None:
    kind, op, test = rng.choice(
        [
            ("remove", "ControlBarrier", "barriers"),
            ("remove", "AtomicIAdd", "atomics"),
            ("plain-atomic", "AtomicIAdd", "atomics"),
        ]
    )
    give_cores(rng, case)
    add_tests(case, f"shader.workgroup.{rng.choice(['1d', '2d'])}.{test}")
    case.faults += [sim.fault(kind, op=op, shader="workgroup")]


FAMILIES = [
    Family("one core's multiplier", bad_multiplier, "compute-unit"),
    Family("one core is always wrong", always_wrong_core, "compute-unit"),
    Family("one core's shared memory", bad_shared_memory, "compute-unit"),
    Family("one core's unit, always", bad_unit, "compute-unit"),
    Family("one core's unit, now and then", marginal_unit, "compute-unit"),
    Family("an unstable chip", unstable_chip, "unstable-chip"),
    Family("a miscompiled operator", miscompile, "driver"),
    Family("a miscompiled built-in", miscompile_built_in, "driver"),
    Family("a miscompiled barrier or atomic", broken_synchronization, "driver"),
]
