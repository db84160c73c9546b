"""What is wrong with a compiled pipeline. A problem's first word is its kind."""

import re

XE_SECONDS = 2

# As in src/harness/sweep/kernel.c and shaders/sweep/lcg.comp.
DEPTH, STATE_IS_SHARED = 3, 4
LCG_UNROLL = 16
# An 8 x 8 product, in shaders/stress/compute.comp.
PRODUCTS = 64
# Nine vectors, in shaders/unit/float.comp.
UNIT_PRODUCTS = 36


def is_sweep(pipeline):
    return pipeline.shader.startswith("sweep_")


def needed_in_a_loop(pipeline):
    """The least that one loop must hold, or None if the shader's code is not read."""
    depth = pipeline.constants[DEPTH] if is_sweep(pipeline) else 0
    loads, stores = {"wide loads": depth}, {"wide stores": depth}
    generator = {"integer products": LCG_UNROLL}
    if pipeline.shader == "sweep_lcg" and pipeline.constants[STATE_IS_SHARED]:
        generator.update({"shared loads": LCG_UNROLL, "shared stores": LCG_UNROLL})
    needs = {
        "sweep_write": stores,
        "sweep_verify": loads,
        "sweep_verify_modulo": loads,
        "sweep_invert": {**loads, **stores},
        "sweep_copy": {**loads, **stores},
        "sweep_write_others": stores,
        "sweep_lcg": generator,
        # These touch single words.
        "sweep_write_kept": {},
        "sweep_verify_kept": {},
        "sweep_flip": {},
        "signature": {"integer products": 1},
        "stress_compute": {
            "float products": PRODUCTS,
            "integer products": PRODUCTS,
            "wide loads": 1,
        },
        "unit_int32": {"integer products": 3},
        "unit_f32": {"float products": UNIT_PRODUCTS},
        "cache": {"wide loads": 4},
        "shared_memory": {"shared loads": 1, "shared stores": 1},
    }
    shader = re.sub(r"_(subgroup|nv|arm)$", "", pipeline.shader)
    assert shader in needs or not is_sweep(pipeline), f"add {shader} to the table above"
    return needs.get(shader)


def needed_anywhere(pipeline):
    """A generator's outcome is stored by an unrolled loop; one store is the receipt."""
    is_generator = pipeline.shader.startswith("sweep_lcg")
    return {"wide loads": 1, "wide stores": 2} if is_generator else {}


def shortfalls(needed, places, where):
    """Of the place, among several Counters, that lacks the fewest kinds."""
    lacking = [
        [
            f"{'narrow' if kind.startswith('wide') else 'folded'}: "
            f"{counts.get(kind, 0)} {kind} {where}, and {least} are needed"
            for kind, least in needed.items()
            if counts.get(kind, 0) < least
        ]
        for counts in places or [{}]
    ]
    return min(lacking, key=len)


def problems_of_code(instructions, compiled):
    pipeline = compiled.pipeline
    if not compiled.programs:
        yield "unread: the driver gave no machine code"
    for program in compiled.programs:
        if is_sweep(pipeline) and instructions.spills(program):
            yield "spill: registers are kept in memory"
        lines = instructions.lines(program)
        loops = [instructions.count(loop) for loop in instructions.loops(lines)]
        yield from shortfalls(needed_in_a_loop(pipeline), loops, "in a loop")
        whole = [instructions.count(lines)]
        yield from shortfalls(needed_anywhere(pipeline), whole, "in all")


def problems_of_compiling(compiled, max_seconds=None):
    if compiled.crash:
        yield f"crash: signal {compiled.crash}"
    if compiled.messages:
        yield "complaint: " + "\n".join(compiled.messages[:8])
    if compiled.refusal:
        yield f"refusal: {compiled.refusal}"
    if max_seconds and compiled.seconds > max_seconds:
        yield f"slow: {compiled.seconds:.1f} s of processor time"
