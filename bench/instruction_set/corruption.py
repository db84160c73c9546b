"""Makes one instruction wrong on the simulated GPU, and sees whether a test notices."""

import re
from functools import cache
from typing import Any

from instruction_set.catalog import holders, reason_in
from support import sim

# An integer's lowest bit. A float is off by 2^-8, or with 16 bits by 2^-4, since Vulkan
# lets some functions be wrong in their last dozen bits.
FLIPS = {"int,bool": 1, "f16": 1 << 6, "f32": 1 << 15, "f64": 1 << 44}

# For those whose result is no number. An index loses a bit, and so stays in bounds.
OTHER_FAULTS = {
    "Store CopyMemory AtomicStore ImageWrite *Barrier": "remove",
    "*AccessChain": "operand operand=1 clear=1; operand operand=2 clear=1",
    "ImageTexelPointer": "operand operand=1 clear=1",
    "ConvertUToPtr": "operand operand=0 clear=16",
    "BranchConditional Switch": "operand operand=0 clear=1",
    "ReturnValue": "operand operand=0 xor=1",
}
NOT_CORRUPTED = {
    "Function FunctionP* FunctionEnd Label Branch Return Unreachable *Merge Nop": (
        "gives a shader its structure, and computes nothing"
    ),
    "Variable SampledImage Image": "gives a handle, which has no bits to change",
    "Undef": "may have any value",
    "Phi": "the simulated GPU cannot change it",
}


def faults_of(name: str) -> list[str]:
    other = reason_in(OTHER_FAULTS, name)
    if other:
        return [f"{item} op={name}" for item in other.split("; ")]
    return [
        sim.fault("result", op=name, type=types, xor=bits)
        for types, bits in FLIPS.items()
    ]


@cache
def tests_by_shader() -> dict[str, list[str]]:
    """A driver that builds no shader makes each test name its own."""
    refusal = sim.fault("fail", call="vkCreateComputePipelines", result=-3)
    run = sim.run([refusal], "--test", "shader.*")
    tests: dict[str, list[str]] = {}
    for name, test in run.tests.items():
        shader = re.search(r"did not build shader (\w+)", test.get("reason", ""))
        if shader:
            tests.setdefault(shader[1], []).append(name)
    return tests


def noticed(run: sim.Run) -> list[Any]:
    """The tests that met the fault and did not pass, those that failed first."""
    tests = [
        run.tests[name]
        for status in ("fail", "error", "warn")
        for name in run.with_status(status)
        if "did not build" not in run.tests[name].get("reason", "")
    ]
    return tests if run.events("rewrite") else []


def corrupt(name: str) -> tuple[str, str]:
    """Returns a status with the test that has it, or else "missed" or "not run".

    Only the tests whose shaders hold the instruction run, until one fails.
    """
    known = tests_by_shader()
    groups = [known[shader] for shader in holders().get(name, []) if shader in known]
    was_run = False
    warned = None
    for tests in groups:
        run = sim.run(faults_of(name), "--stop-on-error", "--test", ",".join(tests))
        was_run = was_run or bool(run.faults())
        for test in noticed(run):
            if sim.run([], "--test", test["name"]).with_status("pass"):
                if test["status"] != "warn":
                    return test["status"], test["name"]
                warned = warned or ("warn", test["name"])
    return warned or ("missed" if was_run else "not run", "")
