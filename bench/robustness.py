#!/usr/bin/env python3
"""Measures, on the simulated GPU, how gpuvet bears a long run and a flood of errors.

Needs a build with the tests. Exits 1 if memory use grows, or if a pass in which every
word is wrong takes more than three times as long as a clean one.
"""

import argparse
import json
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support import product, sim  # noqa: E402  (needs the path above)

MAX_SLOWDOWN = 3.0
MAX_GROWTH_KIB = 1024
SWEEPING_TESTS = ("--profile", "classic", "--skip", "logic.*", "--shifts", "2")


def all_wrong(size: str) -> list[str]:
    return [sim.fault("dead", size=size, value="random")]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def pass_seconds(items: list[str], size: str) -> float:
    """Processor time of host and device, less what it took to corrupt the memory."""
    before = children_seconds()
    run = sim.run([*items, sim.fault("trace", commands=1)], "-s", size, *SWEEPING_TESTS)
    if run.status != (1 if items else 0):
        sys.exit(f"unexpected exit status {run.status}:\n{run.output}")
    overhead = sum(event["overhead"] for event in run.events("command"))
    return float(children_seconds() - before - overhead)


def measure_slowdown(size: str, repeats: int) -> bool:
    pass_seconds([], "1M")  # fills the driver's shader cache
    pairs = [
        (pass_seconds([], size), pass_seconds(all_wrong(size), size))
        for _ in range(repeats)
    ]
    clean, wrong = (statistics.median(times) for times in zip(*pairs))
    print(
        f"a pass of {size}: {clean:.2f} s clean, {wrong:.2f} s with every word wrong: "
        f"{wrong / clean:.2f}x (at most {MAX_SLOWDOWN:g}x; medians of {repeats})"
    )
    return bool(wrong / clean <= MAX_SLOWDOWN)


def resident_kib(process: int) -> int:
    status = Path(f"/proc/{process}/status").read_text()
    found = re.search(r"RssAnon:\s*(\d+)", status)
    return int(found[1]) if found else 0


def measure_growth(label: str, items: list[str], passes: int) -> bool:
    """Compares the second quarter of a run with its last; the first is warm-up."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        command = [product.GPUVET, "-s", "1M", "--skip", "shader.*", "--shifts", "1"]
        command += ["--retention", "0.01s", "--passes", str(passes)]
        process = subprocess.Popen(
            [*command, "--json", str(report)],
            env=product.environment(sim.environment(items)),
            stdout=subprocess.DEVNULL,
        )
        samples = []
        while process.poll() is None:
            samples.append(resident_kib(process.pid))
            time.sleep(0.25)
        if json.loads(report.read_bytes())["devices"][0]["passes"] != passes:
            sys.exit(f"{label}: the run ended early, with status {process.returncode}")
    quarter = len(samples) // 4
    early = statistics.median(samples[quarter:][:quarter])
    late = statistics.median(samples[-quarter:])
    print(
        f"{label}, {passes} passes: {early:.0f} KiB early, {late:.0f} KiB late: "
        f"{late - early:+.0f} KiB (at most {MAX_GROWTH_KIB})"
    )
    return late - early <= MAX_GROWTH_KIB


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="32M", help="of the timed pass: K, M or G")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--passes", type=int, default=200, help="of each long run")
    options = parser.parse_args()
    results = [
        measure_slowdown(options.size, options.repeats),
        measure_growth("clean", [], options.passes),
        measure_growth("every word wrong", all_wrong("1M"), options.passes),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
