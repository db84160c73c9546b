#!/usr/bin/env python3
"""Measures the diagnosis on seeded random faults of the simulated GPU.

Each run is the standard profile on a few MiB, with short waits, two shifts, and only
those shader.* tests that the fault needs. Needs a build with the tests, in build/ or
where GPUVET_BUILD_DIR says. Exits 0 if the targets hold.
"""

import argparse
import json
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Optional

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from random_faults import FAMILIES  # noqa: E402
from random_faults.case import (  # noqa: E402
    RETENTION_SECONDS,
    Case,
    Family,
    healthy_card,
)
from support import sim  # noqa: E402

TARGET_SHARE = 0.95
GRADES = ("right", "unknown", "wrong", "hidden", "missed")
HARDWARE_TESTS = "bandwidth.*,memory.*,logic.*,chip.*,link.*,stress.*"


def run_case(case: Case, seed: int, save: Optional[Path]) -> sim.Run:
    run = sim.run(
        [sim.gpu(**case.gpu), *case.faults],
        *("--profile", "standard", "--seed", str(seed), "--shifts", "2"),
        *("--test", ",".join(filter(None, [HARDWARE_TESTS, case.shader_tests]))),
        *("--size", f"{case.region // sim.KIB}K"),
        *("--retention", f"{RETENTION_SECONDS}s"),
        *("--hang-timeout", "120s"),  # a busy host must not look like a hung GPU
        env=case.environment,
    )
    if run.report is None:
        raise RuntimeError(f"seed {seed} left no report:\n{run.output}")
    if save:
        (save / f"{seed}.json").write_text(json.dumps(run.report))
    return run


@dataclass
class Outcome:
    family: Family
    grade: str
    details: str


def grade(family: Family, run: sim.Run) -> str:
    kinds = [finding["kind"] for finding in run.device["diagnosis"]]
    if not kinds:
        return "hidden" if family.may_hide and run.status == 0 else "missed"
    if kinds[0] == "unknown":
        return "unknown"
    return "right" if kinds[0] == family.right else "wrong"


def try_fault(seed: int, save: Optional[Path] = None) -> Outcome:
    """Successive seeds go through the families in turn."""
    family = FAMILIES[seed % len(FAMILIES)]
    rng = random.Random(seed)
    case = healthy_card(rng)
    family.add(rng, case)
    run = run_case(case, seed, save)
    findings = [f"{f['kind']}: {f['summary']}" for f in run.device["diagnosis"]]
    details = f"seed {seed}, {family.name} {case.faults}: exit {run.status}, {findings}"
    return Outcome(family, grade(family, run), details)


def try_clean(seed: int, save: Optional[Path] = None) -> Optional[str]:
    """How a healthy card failed or was diagnosed; None if it was not."""
    run = run_case(healthy_card(random.Random(seed)), seed, save)
    if run.status == 0 and not run.device["diagnosis"]:
        return None
    return f"seed {seed}, no fault: exit {run.status}, {run.device['diagnosis']}"


def print_table(outcomes: list[Outcome]) -> None:
    print("| fault | its kind | " + " | ".join(GRADES) + " |")
    print("|" + " --- |" * (2 + len(GRADES)))
    for family in FAMILIES:
        counts = Counter(o.grade for o in outcomes if o.family is family)
        cells = [family.name, f"`{family.right}`" if family.right else "none"]
        cells += [str(counts[name] or "") for name in GRADES]
        print("| " + " | ".join(cells) + " |")


def judge_faults(outcomes: list[Outcome]) -> bool:
    """A fault that no kind describes must be `unknown`, and is not in the share."""
    print_table(outcomes)
    named = [o for o in outcomes if o.family.right and o.grade != "hidden"]
    right = sum(o.grade == "right" for o in named)
    counts = Counter(o.grade for o in outcomes)
    print(
        f"\n{len(outcomes)} faults. Right: {right} of the {len(named)} "
        "that changed data and are of a kind that gpuvet can name. "
        f"Wrong: {counts['wrong']}. Missed: {counts['missed']}."
    )
    flawless = counts["wrong"] + counts["missed"] == 0
    return flawless and right >= TARGET_SHARE * len(named)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=13 * len(FAMILIES))
    parser.add_argument("--clean", type=int, default=200, help="runs with no fault")
    parser.add_argument("--first-seed", type=int, default=30000)
    parser.add_argument("--only", default="", help="families with this in their name")
    parser.add_argument("--jobs", type=int, default=2, help="runs at a time")
    parser.add_argument("--save", type=Path, help="a folder to keep the reports in")
    options = parser.parse_args()
    if options.save:
        options.save.mkdir(parents=True, exist_ok=True)

    first_clean = options.first_seed + options.faults
    faulty_seeds = [
        seed
        for seed in range(options.first_seed, first_clean)
        if options.only in FAMILIES[seed % len(FAMILIES)].name
    ]
    clean_seeds = range(first_clean, first_clean + options.clean)
    outcomes = []
    false_alarms = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for outcome in pool.map(partial(try_fault, save=options.save), faulty_seeds):
            outcomes.append(outcome)
            print(f"{outcome.grade}: {outcome.details}", file=sys.stderr)
        held = not outcomes or judge_faults(outcomes)
        for false_alarm in pool.map(partial(try_clean, save=options.save), clean_seeds):
            false_alarms += false_alarm is not None
            print(false_alarm or "clean", file=sys.stderr)
    print(
        f"{options.clean} healthy runs: "
        f"{false_alarms} failed or were given a diagnosis."
    )
    return 0 if held and false_alarms == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
