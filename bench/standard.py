#!/usr/bin/env python3
"""Times the standard profile on a whole NVIDIA card, and how long the card idles.

Exits 0 if the run passed and met the targets. Other arguments are passed on to gpuvet.
Only reads from nvidia-smi; the card's settings are left alone.
"""

import argparse
import statistics
import subprocess
import sys
import time

from nvidia_smi import Sample, find_card, sampling

TARGET_SECONDS = 60.0
TARGET_IDLE_SHARE = 0.15
IDLE_POWER_SHARE = 0.25  # of the limit


def run_profile(command: list[str]) -> list[tuple[str, float]]:
    """Returns when the run began, each of its lines of results came, and it ended."""
    marks = [("", time.time())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or ():
            if line.startswith("pass "):
                marks.append((line.split()[1], time.time()))
            elif line.startswith("Testing "):
                marks.append(("start-up", time.time()))
    if process.returncode != 0:
        sys.exit(f"the run did not pass: exit status {process.returncode}")
    return [*marks, ("the end", time.time())]


def print_stages(
    marks: list[tuple[str, float]], samples: list[Sample], idle_watts: float
) -> None:
    """A stage is at least half a second, and ends with the line that it names."""
    print(f"{'up to':28}{'s':>6}{'idle s':>8}{'W':>6}{'memory, C':>12}")
    began = marks[0][1]
    for name, ended in marks[1:]:
        within = [sample for sample in samples if began <= sample.at < ended]
        if within and (ended - began >= 0.5 or ended == marks[-1][1]):
            idle = statistics.mean(sample.watts < idle_watts for sample in within)
            celsius = [sample.memory_celsius for sample in within]
            print(
                f"{name:28}{ended - began:6.1f}{idle * (ended - began):8.1f}"
                f"{statistics.mean(sample.watts for sample in within):6.0f}"
                f"{min(celsius):6.0f} to {max(celsius):.0f}"
            )
            began = ended


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gpuvet", help="the path of the gpuvet binary")
    parser.add_argument("--gpu", default="0", help="the card, as nvidia-smi names it")
    arguments, options = parser.parse_known_args()
    card = find_card(arguments.gpu)
    with sampling(card, "power.draw.instant") as samples:
        marks = run_profile([arguments.gpuvet, "--device", card.uuid, *options])
    began, ended = marks[0][1], marks[-1][1]
    samples = [sample for sample in samples if began <= sample.at <= ended]
    if not samples:
        sys.exit("cannot measure: nvidia-smi gave no sample")

    idle_watts = IDLE_POWER_SHARE * card.limit_watts
    print_stages(marks, samples, idle_watts)
    seconds = ended - began
    idle = statistics.mean(sample.watts < idle_watts for sample in samples)
    print(f"\n{card.name}: {seconds:.1f} s; target {TARGET_SECONDS:.0f} s")
    print(f"{idle:.1%} of it below {idle_watts:.0f} W; target {TARGET_IDLE_SHARE:.0%}")
    print(f"{seconds * (1 - idle):.1f} s under load")
    return 0 if seconds <= TARGET_SECONDS and idle <= TARGET_IDLE_SHARE else 1


if __name__ == "__main__":
    sys.exit(main())
