#!/usr/bin/env python3
"""Flips bits at random in a standard run on the simulated GPU, and counts those found.

Needs a build with the tests. Exits 1 if less than the target is found.
Other arguments are passed on to gpuvet.
"""

import argparse
import csv
import math
import sys
import tempfile
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support import sim  # noqa: E402  (needs the path above)

TARGET = 0.90
WORD_BYTES = 4


def counted_flips(log: list[Any]) -> list[int]:
    """The offsets of the flips, but for those made while gpuvet rechecked wrong words.

    A run that would pass without its flip has no recheck. One begins with a read of a
    single word, and ends when the region is written again.
    """
    offsets: list[int] = []
    is_rechecking = False
    for event in log:
        if event["event"] == "fault" and not is_rechecking:
            offsets.append(event["offset"])
        elif event["event"] == "command":
            is_rechecking |= event["on"] == "download" and event["bytes"] == WORD_BYTES
            is_rechecking &= not event["shader"].startswith("sweep_write")
    return offsets


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mib", type=int, default=64, help="the size of the region")
    parser.add_argument("--per-second", type=float, default=5, help="flips")
    parser.add_argument("--seed", type=int, default=1, help="of the flips")
    arguments, options = parser.parse_known_args()
    size = f"{arguments.mib}M"
    upsets = sim.fault(
        "upset", per_second=arguments.per_second, size=size, seed=arguments.seed
    )
    with tempfile.TemporaryDirectory() as folder:
        errors = Path(folder, "errors.csv")
        run = sim.run(
            [upsets, sim.fault("trace", commands=1)],
            *("--size", size, "--errors", str(errors), *options),
            timeout=3600,
        )
        if run.status != 1:
            sys.exit(f"unexpected exit status {run.status}:\n{run.output}")
        with errors.open(newline="") as file:
            found = {int(row["offset"], 0) for row in csv.DictReader(file)}
    flips = counted_flips(run.log)
    caught = sum(offset in found for offset in flips)
    share = caught / len(flips)
    error = math.sqrt(share * (1 - share) / len(flips))
    print(f"{run.device['seconds']:.0f} s over {arguments.mib} MiB")
    print(
        f"{len(run.faults()) - len(flips)} flips fell into rechecks, and do not count"
    )
    print(
        f"{caught} of {len(flips)} flips were found at their offsets: {share:.1%},"
        f" with a standard error of {error:.1%}; target {TARGET:.0%}"
    )
    return 0 if share >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
