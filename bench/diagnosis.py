#!/usr/bin/env python3
"""Measures the diagnosis on seeded random faults of the simulated GPU, and on pairs.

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
from itertools import combinations, count, islice
from pathlib import Path
from typing import Callable, Iterable, Optional

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from random_faults import FAMILIES, compute, device, memory  # noqa: E402
from random_faults.case import (  # noqa: E402
    RETENTION_SECONDS,
    Case,
    Family,
    healthy_card,
)
from support import sim  # noqa: E402

TARGET_SINGLES = 0.95
TARGET_PAIRS = 0.90
GRADES = ("right", "unknown", "wrong", "hidden", "missed")
HARDWARE_TESTS = "bandwidth.*,memory.*,logic.*,chip.*,link.*,stress.*"

# Beside another fault a one-off is too little to tell apart. The others end the run.
UNPAIRED = (
    *(memory.one_flip, memory.one_misread, memory.refusal),
    *(device.lost_device, device.dropped_work, device.overheating),
)
# These spoil receipts or self-checks, so gpuvet cannot trust most of its other tests.
BLOCKING = (compute.always_wrong_core, device.host_reads, device.host_writes)
PAIRS = [
    pair
    for pair in combinations((f for f in FAMILIES if f.add not in UNPAIRED), 2)
    if pair[0].right != pair[1].right
]


def run_case(case: Case, seed: int, save: Optional[Path]) -> sim.Run:
    run = sim.run(
        [sim.gpu(**case.gpu), *case.faults],
        *("--profile", "standard", "--seed", str(seed), "--shifts", "2"),
        *("--test", ",".join(filter(None, [HARDWARE_TESTS, case.shader_tests]))),
        *(("--size", f"{case.region // sim.KIB}K") if case.region else ()),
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
    families: tuple[Family, ...]
    kinds: set[str]  # that gpuvet found
    passed: bool
    details: str

    @property
    def wanted(self) -> set[Optional[str]]:
        return {family.right for family in self.families}

    @property
    def others(self) -> set[str]:
        """The kinds that were named, and are of no fault that is there."""
        return self.kinds - self.wanted - {"unknown"}

    @property
    def grade(self) -> str:
        """One fault must be the only one named. Of a pair, both must be named."""
        if not self.kinds:
            may_hide = all(family.may_hide for family in self.families)
            return "hidden" if may_hide and self.passed else "missed"
        if self.wanted <= self.kinds and (len(self.families) > 1 or not self.others):
            return "right"
        if self.others:
            return "wrong"
        return "unknown" if "unknown" in self.kinds else "missed"

    @property
    def confuses_driver(self) -> bool:
        """`driver` for hardware alone, or hardware for a driver's bug."""
        return "driver" in self.others or (
            "driver" in self.wanted and bool(self.others)
        )


def make_case(families: tuple[Family, ...], seed: int) -> Case:
    rng = random.Random(seed)
    case = healthy_card(rng)
    # It sets the size, on which the places of other faults depend.
    for family in sorted(families, key=lambda f: f.add is not memory.slow_allocation):
        family.add(rng, case)
    return case


def try_families(
    families: tuple[Family, ...], seed: int, save: Optional[Path]
) -> Outcome:
    case = make_case(families, seed)
    run = run_case(case, seed, save)
    findings = run.device["diagnosis"]
    names = " + ".join(family.name for family in families)
    details = (
        f"seed {seed}, {names or 'no fault'} {case.region} {case.gpu} {case.faults}: "
        f"exit {run.status}, {[(f['kind'], f['summary']) for f in findings]}"
    )
    kinds = {finding["kind"] for finding in findings}
    # A wrong address can really bring the device down, and saying so blames nothing.
    if any(family.add is compute.always_wrong_core for family in families):
        kinds.discard("lost-device")
    return Outcome(families, kinds, run.status == 0, details)


def single(seed: int) -> tuple[Family, ...]:
    """Successive seeds go through the families in turn."""
    return (FAMILIES[seed % len(FAMILIES)],)


def pair(seed: int) -> tuple[Family, ...]:
    return random.Random(seed).choice(PAIRS)


def print_table(outcomes: list[Outcome]) -> None:
    print("| fault | its kind | " + " | ".join(GRADES) + " |")
    print("|" + " --- |" * (2 + len(GRADES)))
    for family in FAMILIES:
        counts = Counter(o.grade for o in outcomes if o.families == (family,))
        cells = [family.name, f"`{family.right}`"]
        cells += [str(counts[name] or "") for name in GRADES]
        print("| " + " | ".join(cells) + " |")


def judge(outcomes: list[Outcome], noun: str, target: float) -> bool:
    counts = Counter(o.grade for o in outcomes)
    shown = len(outcomes) - counts["hidden"]
    confused = sum(o.confuses_driver for o in outcomes)
    print(
        f"{len(outcomes)} {noun}, of which {shown} showed. "
        + " ".join(f"{name.capitalize()}: {counts[name]}." for name in GRADES)
        + f" Named a fault that was not there: {sum(bool(o.others) for o in outcomes)}."
        + f" Took the driver for hardware, or the reverse: {confused}."
    )
    return confused == 0 and counts["right"] >= target * shown


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=10 * len(FAMILIES))
    parser.add_argument("--pairs", type=int, default=300)
    parser.add_argument("--clean", type=int, default=100, help="runs with no fault")
    parser.add_argument("--first-seed", type=int, default=50000)
    parser.add_argument("--only", default="", help="families with this in their name")
    parser.add_argument("--jobs", type=int, default=2, help="runs at a time")
    parser.add_argument("--save", type=Path, help="a folder to keep the reports in")
    options = parser.parse_args()
    if options.save:
        options.save.mkdir(parents=True, exist_ok=True)

    def measure(
        choose: Callable[[int], tuple[Family, ...]], seeds: Iterable[int]
    ) -> list[Outcome]:
        seeds = [s for s in seeds if options.only in str([f.name for f in choose(s)])]
        outcomes = []
        with ThreadPoolExecutor(options.jobs) as pool:
            run = partial(try_families, save=options.save)
            for outcome in pool.map(run, map(choose, seeds), seeds):
                outcomes.append(outcome)
                print(f"{outcome.grade}: {outcome.details}", file=sys.stderr)
        return outcomes

    seeds = count(options.first_seed)
    singles = measure(single, islice(seeds, options.faults))
    pairs = measure(pair, islice(seeds, options.pairs))
    healthy = measure(lambda _: (), islice(seeds, options.clean))
    print_table(singles)
    print()
    held = [
        judge(singles, "faults", TARGET_SINGLES),
        judge(pairs, "pairs", TARGET_PAIRS),
    ]
    unblocked = [o for o in pairs if all(f.add not in BLOCKING for f in o.families)]
    judge(unblocked, "of those pairs with no fault that blocks other tests", 0)
    alarms = sum(bool(o.kinds) or not o.passed for o in healthy)
    print(f"{len(healthy)} healthy runs: {alarms} failed or were given a diagnosis.")
    missed = any(o.grade == "missed" for o in singles)
    return 0 if all(held) and alarms == 0 and not missed else 1


if __name__ == "__main__":
    sys.exit(main())
