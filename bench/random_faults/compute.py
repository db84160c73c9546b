"""Faults of the cores and of the compiler."""

import random

from support import sim

from .case import Case, Family


def one_core(rng: random.Random, case: Case, effects: list[str]) -> dict[str, int]:
    """Gives the card cores, and chooses one and what happens to one of its bits."""
    cores = rng.choice([4, 8])
    case.gpu.update(cores=cores, core_ids=rng.choice(["nv", "arm", "hidden"]))
    effect = rng.choice(effects)
    return {"core": rng.randrange(cores), effect: 1 << rng.randrange(32)}


def bad_multiplier(rng: random.Random, case: Case) -> None:
    """In every shader, for one product in 1024: those that begin with certain bits."""
    damage = one_core(rng, case, ["xor"])
    match = f"0xffc00000:{rng.randrange(256, 768) << 22:#x}"
    case.faults += [sim.fault("result", op="IMul", match=match, **damage)]


def bad_shared_memory(rng: random.Random, case: Case) -> None:
    damage = one_core(rng, case, ["set", "clear", "xor"])
    case.faults += [sim.fault("shared", index=rng.randrange(4096), **damage)]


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
    case.shader_tests = "shader." + tests.format(bits, rng.choice(widths))
    types = f"i{bits},u{bits}"
    case.faults += [sim.fault("replace", op=op, with_=wrong, type=types)]


def broken_synchronization(rng: random.Random, case: Case) -> None:
    kind, op, test = rng.choice(
        [
            ("remove", "ControlBarrier", "barriers"),
            ("remove", "AtomicIAdd", "atomics"),
            ("plain-atomic", "AtomicIAdd", "atomics"),
        ]
    )
    case.shader_tests = f"shader.workgroup.{rng.choice(['1d', '2d'])}.{test}"
    case.faults += [sim.fault(kind, op=op, shader="workgroup")]


FAMILIES = [
    Family("one core's multiplier", bad_multiplier, "compute-unit"),
    Family("one core's shared memory", bad_shared_memory, "compute-unit"),
    Family("a miscompiled operator", miscompile, "driver"),
    Family("a miscompiled barrier or atomic", broken_synchronization, "driver"),
]
