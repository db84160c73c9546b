#!/usr/bin/env python3
"""Counts the instructions that the shader tests hold, and lists the exceptions.

With --corrupt, also makes each instruction wrong in turn on the simulated GPU, and
counts those that a test notices. Needs SPIRV-Headers, and a build with the tests in
build/ or where GPUVET_BUILD_DIR says. Exits 0 if the targets hold, and every exception
has a reason.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatchcase
from os import cpu_count
from pathlib import Path
from typing import Iterable

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from instruction_set import catalog, corruption  # noqa: E402
from instruction_set.catalog import reason_in  # noqa: E402


@dataclass
class InstructionSet:
    title: str
    names: list[str]
    target: float

    @property
    def usable(self) -> list[str]:
        return [n for n in self.names if not reason_in(catalog.NOT_FOR_COMPUTE, n)]

    @property
    def held(self) -> list[str]:
        return [name for name in self.usable if name in catalog.holders()]


def instruction_sets() -> list[InstructionSet]:
    return [
        InstructionSet("GLSL.std.450", [*catalog.glsl_instructions().values()], 0.90),
        InstructionSet("core opcodes", [*catalog.core_opcodes().values()], 0.85),
    ]


def print_by_reason(title: str, reasons: Iterable[tuple[str, str]]) -> None:
    names: dict[str, list[str]] = {}
    for name, reason in reasons:
        names.setdefault(reason, []).append(name)
    for reason, group in names.items():
        print(f"  {title}: {', '.join(group)}: {reason or 'NO REASON IS GIVEN'}")


def count(each: InstructionSet) -> bool:
    """Prints the count, and returns whether all is well."""
    share = len(each.held) / len(each.usable)
    print(
        f"{each.title}: {len(each.held)} of {len(each.usable)}, {share:.1%}"
        f" (target {each.target:.0%})"
    )
    missing = {
        name: reason_in(catalog.LEFT_OUT, name)
        for name in each.usable
        if name not in each.held
    }
    print_by_reason("left out", missing.items())
    print_by_reason(
        "not counted",
        [
            (name, reason_in(catalog.NOT_FOR_COMPUTE, name))
            for name in each.names
            if name not in each.usable
        ],
    )
    return share >= each.target and all(missing.values())


def corrupt_all(each: InstructionSet, glob: str) -> None:
    held = [name for name in each.held if fnmatchcase(name, glob)]
    spared = {name: reason_in(corruption.NOT_CORRUPTED, name) for name in held}
    names = [name for name in held if not spared[name]]
    corruption.tests_by_shader()
    outcomes: Counter[str] = Counter()
    with ThreadPoolExecutor(cpu_count()) as pool:
        for name, (outcome, test) in zip(names, pool.map(corruption.corrupt, names)):
            print(f"  {name:36} {outcome:8} {test}", flush=True)
            outcomes[outcome] += 1
    print_by_reason("not corrupted", [item for item in spared.items() if item[1]])
    totals = ", ".join(f"{outcome} {n}" for outcome, n in outcomes.most_common())
    print(f"{each.title}: {len(names)} corrupted: {totals}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--corrupt",
        nargs="?",
        const="*",
        metavar="GLOB",
        help="corrupt the instructions, or those that match, such as 'GLSL.*'",
    )
    options = parser.parse_args()
    is_well = [count(each) for each in instruction_sets()]
    for each in instruction_sets() if options.corrupt else []:
        corrupt_all(each, options.corrupt)
    return 0 if all(is_well) else 1


if __name__ == "__main__":
    sys.exit(main())
