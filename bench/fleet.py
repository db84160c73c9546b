#!/usr/bin/env python3
"""Times `gpuvet report` on 1,000 and on 10,000 standard-profile reports.

The reports are copies of one real report with other hosts and speeds, each with every
sensor's series at its full length. They take about 4 GB in the temporary folder.
A third run, for memory, has 10,000 reports of eight GPUs each, without shader tests.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

SECONDS_ALLOWED = 30  # for 1,000 reports
MIB_ALLOWED = 256
SERIES = (
    "celsius memory_celsius watts core_mhz memory_mhz power_capped throttled "
    "link_width ecc_corrected ecc_uncorrected bytes_per_second stress_bytes_per_second"
).split()


@dataclass
class Fleet:
    reports: Path
    count: int
    gpus: int  # in each report
    kib: int  # of each report


@dataclass
class Cost:
    cpu: float  # for each report
    mib: float


def make_template(gpuvet: str, source: Path, folder: Path, gpus: int) -> str:
    """The report in gpuvet's own layout, with marks for what varies."""
    report = json.loads(source.read_bytes())
    if (report["profile"], report["verdict"]) != ("standard", "pass"):
        sys.exit(f"{source} is not a passing report of the standard profile")
    del report["devices"][1:]
    device = report["devices"][0]
    report["host"] = "HOST-MARK"
    device["type"] = "discrete"
    copy = next(test for test in device["tests"] if test["name"] == "bandwidth.copy")
    copy["bytes_per_second"] = 1234567654321
    noise = random.Random(1)
    for name in SERIES if gpus == 1 else ():
        values = [noise.uniform(0, 1000) for _ in range(256)]
        device["sensors"]["series"][name] = {
            "min": min(values),
            "max": max(values),
            "last": values[-1],
            "at": sorted(noise.uniform(0, 90) for _ in values),
            "values": values,
        }
    if gpus > 1:
        device["tests"] = [t for t in device["tests"] if t["kind"] != "shader"]
        device["sensors"]["series"] = {}
        report["devices"] = [
            {**device, "index": i, "pci": f"0000:0{i}:00.0"} for i in range(gpus)
        ]
    edited = folder / "template.json"
    edited.write_text(json.dumps(report))
    command = [gpuvet, "report", "-q", "--json", "-", str(edited)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def write_reports(template: str, folder: Path, numbers: range) -> None:
    """One card in a hundred is slow."""
    for number in numbers:
        speed = (2000 if number % 100 == 0 else 2900 + number % 97) * 10**9
        text = template.replace("HOST-MARK", f"node{number}")
        Path(folder, f"{number}.json").write_text(
            text.replace("1234567654321", str(speed))
        )


def prepare(gpuvet: str, source: Path, folder: Path, gpus: int) -> list[Fleet]:
    """A fleet of 10,000 reports, and then its ten parts."""
    reports = folder / f"of-{gpus}"
    template = make_template(gpuvet, source, folder, gpus)
    fleets = [Fleet(reports, 10000, gpus, len(template) // 1024)]
    for first in range(0, 10000, 1000):
        fleets.append(replace(fleets[0], reports=reports / str(first), count=1000))
        fleets[-1].reports.mkdir(parents=True)
        write_reports(template, fleets[-1].reports, range(first, first + 1000))
    return fleets


def measure(gpuvet: str, fleet: Fleet, folder: Path) -> Cost:
    """Writes every format, and checks that every report was judged."""
    output = folder / fleet.reports.name
    command = [gpuvet, "report", str(fleet.reports)]
    for kind in ("json", "junit", "prometheus", "html"):
        command += [f"--{kind}", f"{output}.{kind}"]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    # Parsing the JSON here would raise the peak that the next child inherits.
    with open(f"{output}.prometheus") as metrics:
        head = metrics.read(4096)
    gpus = fleet.count * fleet.gpus
    slow = f'results{{standing="slow"}} {gpus // 100}\n'
    if status or f"fleet_gpus {gpus}\n" not in head or slow not in head:
        sys.exit(f"the fleet of {fleet.count} was misjudged:\n{head}")
    cost = Cost((usage.ru_utime + usage.ru_stime) / fleet.count, usage.ru_maxrss / 1024)
    print(
        f"{fleet.count:6} reports of {fleet.gpus} GPU, {fleet.kib} KiB each: "
        f"{cost.cpu * 1000:.2f} ms of CPU for each, at most {cost.mib:.0f} MiB",
        flush=True,
    )
    return cost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="a passing standard-profile report")
    parser.add_argument("--gpuvet", default="build/gpuvet")
    options = parser.parse_args()
    # A machine's speed drifts by a tenth, so the two sizes take turns on one core.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(1) as beside:
        folder = Path(name)
        whole, *parts = prepare(options.gpuvet, options.report, folder, 1)
        wide, *_ = prepare(options.gpuvet, options.report, folder, 8)
        os.sync()  # or the time includes writing the reports out
        long_run = beside.submit(measure, options.gpuvet, whole, folder)
        costs = [measure(options.gpuvet, part, folder) for part in parts]
        small = statistics.mean(cost.cpu for cost in costs)
        large = long_run.result().cpu
        costs += [long_run.result(), measure(options.gpuvet, wide, folder)]
    print(f"ten times the reports took {10 * large / small:.2f} times the CPU time")
    fits = all(cost.mib < MIB_ALLOWED for cost in costs)
    met = fits and small * 1000 < SECONDS_ALLOWED and large <= small
    print("the targets hold" if met else "a target was missed")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
