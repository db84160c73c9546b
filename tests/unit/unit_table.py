"""Makes the part of docs/fault-coverage.md that has a row for each unit.

It needs a build with a current glslang and headers, and a lavapipe with ray queries.
With --check it only fails if that part is out of date, or a fault was missed.
"""

import sys
from dataclasses import dataclass, field
from typing import Any

from faults.coverage_parts import DOCUMENT, UNITS_HEADING, read_parts, table
from support import product, sim
from support.sim import fault

CORES = 8
# In the second round, on core 3. With this seed, a ray of that invocation hits.
ONCE = {"xor": 1, "nth": 2, "group": 3, "invocation": 2, "turn": 1}

INTRODUCTION = f"""\
{UNITS_HEADING}
Each test ran alone on a card of {CORES} cores, twice. First the last bit of one
value was wrong, once, on core 3; for the raster units, which have no core ids, in one
sample of one pixel. Then a high bit of every such value was wrong on all cores, which
comparing the cores with each other cannot find. The matrix units were emulated.

To make this part again, with a build and a lavapipe as in `.ci/steps/drivers.sh`:

```sh
export GPUVET_BUILD_DIR=build-ci/current
export GPUVET_LAVAPIPE=$PWD/build-ci/lavapipe/share/vulkan/icd.d/lvp_icd.x86_64.json
PYTHONPATH=tests python3 tests/unit/unit_table.py
```
"""


@dataclass
class Row:
    unit: str
    value: str
    faults: tuple[str, str]  # once, and everywhere
    card: dict[str, Any] = field(default_factory=dict)


def wrong(high_bit, kind="result", **where):
    once = fault(kind, **where, **ONCE, component=0)
    return once, fault(kind, **where, xor=1 << high_bit)


def matrix(factor, total):
    product_of = {"op": "FunctionCall", "function": "multiply_add"}
    card = {"matrix": "khr", "shapes": f"4x8x2:{factor}:{total}"}
    return Row(
        f"matrix.{factor}", "an element of a product", wrong(31, **product_of), card
    )


ROWS = [
    Row("int", "a product's high word", wrong(20, op="UMulExtended", member=1)),
    Row("f16", "a sum", wrong(5, op="FAdd", type="f16")),
    Row("f32", "a fused product", wrong(20, op="GLSL.Fma")),
    Row("f64", "a product", wrong(20, op="FMul", function="run_step")),
    Row("special", "a logarithm", wrong(20, op="GLSL.Log2")),
    Row(
        "convert",
        "a float as an integer",
        wrong(2, op="ConvertFToS", shader="unit_convert_32*"),
    ),
    Row("dot", "a dot product", wrong(10, op="SDot")),
    Row("subgroup", "a shuffled value", wrong(20, op="GroupNonUniformShuffle")),
    Row("atomic", "what an addition returns", wrong(20, op="AtomicIAdd")),
    Row("registers", "a word that was held", wrong(20, "register")),
    *(matrix(factor, "f32") for factor in ("f16", "bf16")),
    matrix("i8", "i32"),
    matrix("u8", "u32"),
    *(matrix(factor, "f32") for factor in ("e4m3", "e5m2", "f32")),
    Row(
        "texture",
        "a filtered color",
        wrong(22, op="ImageSampleExplicitLod", shader="unit_texture*"),
    ),
    Row(
        "raster",
        "a blended color; then all blending",
        (
            fault("texel", on="draw", nth=1, pixel="24:4", sample=2, xor=1),
            fault("raster", break_="blend"),
        ),
    ),
    Row("ray", "the distance to a hit", wrong(20, op="RayQueryGetIntersectionTKHR")),
]


def outcome(row, item):
    done = sim.run(
        [sim.gpu(cores=CORES, **row.card), item],
        *("--test", f"unit.{row.unit}", "--seed", "1", "--size", "1M"),
        env={"LP_NATIVE_VECTOR_WIDTH": "256"},
    )
    if done.status != 1:
        return "**miss**"
    (test,) = done.tests.values()
    cores = [entry["core"] for entry in test.get("faulty_cores", [])]
    named = f" on core {cores[0]}" if len(cores) == 1 else ""
    return f"wrong data{named}; diagnosis `{done.device['diagnosis'][0]['kind']}`"


def render():
    header = ["test", "the value", "one last bit, once", "on all cores alike"]
    body = [
        [f"`unit.{row.unit}`", row.value, *(outcome(row, item) for item in row.faults)]
        for row in ROWS
    ]
    return f"{INTRODUCTION}\n{table(header, body)}"


def main():
    listed = product.run("--list-tests", "-q", "-t", "unit.*", report=False).stdout
    assert listed.split() == [f"unit.{row.unit}" for row in ROWS], "a unit has no row"
    others, saved = read_parts()
    units = render()
    if sys.argv[1:] != ["--check"]:
        DOCUMENT.write_text(others + units, encoding="utf-8")
    elif units != saved or "**miss**" in units:
        sys.exit(f"{DOCUMENT.name} is out of date, or a fault was missed:\n{units}")


if __name__ == "__main__":
    main()
