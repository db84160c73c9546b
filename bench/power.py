#!/usr/bin/env python3
"""Measures what stress.compute draws on an NVIDIA card, against its power limit.

Exits 0 if the test passed and its steady part reached the target, on one host core.
Only reads from nvidia-smi; the card's settings are left alone.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from nvidia_smi import Card, Sample, find_card, sampling

TEST = "stress.compute"
TARGET_SHARE = 0.95
TARGET_CORES = 1.0
LOAD_SECONDS = 12.0  # with which the test ends, as in src/run/budget.c
STEADY_SHARE = 0.6  # of those, as in src/suites/stress/compute.c
# Left out at the start: the second over which nvidia-smi averages, and some slack.
SETTLING_SECONDS = 1.5


def run_test(gpuvet: str, uuid: str, report: Path) -> tuple[Any, float]:
    """Returns the test's entry in the report, and the time at which its load began."""
    command = [gpuvet, "--device", uuid, "--test", TEST, "--json", str(report)]
    ended = None
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or ():
            print(line, end="", flush=True)
            if line.split()[:2] == ["pass", TEST]:
                ended = time.time()
    if process.returncode != 0 or ended is None:
        sys.exit(f"{TEST} did not pass: exit status {process.returncode}")
    (test,) = json.loads(report.read_bytes())["devices"][0]["tests"]
    return test, ended - LOAD_SECONDS


def measure(gpuvet: str, card: Card) -> tuple[Any, list[Sample]]:
    """Returns the test's entry in the report, and the samples of its steady part."""
    with tempfile.TemporaryDirectory() as folder, sampling(
        card, "power.draw"
    ) as samples:
        test, began = run_test(gpuvet, card.uuid, Path(folder, "report.json"))
    last = began + STEADY_SHARE * LOAD_SECONDS
    return test, [s for s in samples if began + SETTLING_SECONDS <= s.at <= last]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gpuvet", help="the path of the gpuvet binary")
    parser.add_argument("--gpu", default="0", help="the card, as nvidia-smi names it")
    arguments = parser.parse_args()
    card = find_card(arguments.gpu)
    test, steady = measure(arguments.gpuvet, card)
    if not steady:
        sys.exit("cannot measure: nvidia-smi gave no sample of the steady part")

    watts = [sample.watts for sample in steady]
    share = statistics.mean(watts) / card.limit_watts
    print(
        f"\n{card.name}: {test['cases']:,} results checked in {test['seconds']:.1f} s"
    )
    print(
        f"steady part: {statistics.mean(watts):.0f} W"
        f" ({min(watts):.0f} to {max(watts):.0f} in {len(watts)} samples),"
        f" {statistics.mean(sample.megahertz for sample in steady):.0f} MHz,"
        f" up to {max(sample.celsius for sample in steady):.0f} C"
    )
    print(
        f"{share:.1%} of the {card.limit_watts:.0f} W limit; target {TARGET_SHARE:.0%}"
    )
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    cores = (usage.ru_utime + usage.ru_stime) / test["seconds"]
    print(
        f"{cores:.2f} host cores, with set-up and sampling; target {TARGET_CORES:.0f}"
    )
    return 0 if share >= TARGET_SHARE and cores <= TARGET_CORES else 1


if __name__ == "__main__":
    sys.exit(main())
