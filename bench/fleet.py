#!/usr/bin/env python3
"""Times `gpuvet report` on 1,000 and on 10,000 standard-profile reports.

The reports are copies of one real report with other hosts and speeds, each with every
sensor's series at its full length. They take about 2.5 GB in the temporary folder.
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
from dataclasses import dataclass
from pathlib import Path

SECONDS_ALLOWED = 30  # for 1,000 reports
MIB_ALLOWED = 256
SERIES = (
    "celsius memory_celsius watts core_mhz memory_mhz power_capped throttled "
    "link_width ecc_corrected ecc_uncorrected bytes_per_second stress_bytes_per_second"
).split()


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


def measure(gpuvet: str, source: Path, count: int, gpus: int) -> Cost:
    """Writes every format, and checks that every report was judged."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        template = make_template(gpuvet, source, folder, gpus)
        reports = folder / "reports"
        reports.mkdir()
        write_reports(template, reports, range(count))
        command = [gpuvet, "report", str(reports)]
        for kind in ("json", "junit", "prometheus", "html"):
            command += [f"--{kind}", str(folder / f"fleet.{kind}")]
        os.sync()  # or the time includes writing the reports out
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        # Parsing the JSON here would raise the peak that the next child inherits.
        with open(folder / "fleet.prometheus") as metrics:
            head = metrics.read(4096)
    slow = f'results{{standing="slow"}} {count * gpus // 100}\n'
    if status or f"fleet_gpus {count * gpus}\n" not in head or slow not in head:
        sys.exit(f"the fleet of {count} was misjudged:\n{head}")
    cost = Cost((usage.ru_utime + usage.ru_stime) / count, usage.ru_maxrss / 1024)
    print(
        f"{count:6} reports of {gpus} GPU, {len(template) // 1024} KiB each: "
        f"{cost.cpu * 1000:.1f} ms of CPU for each, at most {cost.mib:.0f} MiB",
        flush=True,
    )
    return cost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path, help="a passing standard-profile report")
    parser.add_argument("--gpuvet", default="build/gpuvet")
    options = parser.parse_args()
    # The short run is the noisier, so it is taken on both sides of the long one.
    costs = [
        measure(options.gpuvet, options.report, count, 1)
        for count in (1000, 1000, 10000, 1000, 1000)
    ]
    large = costs[2].cpu
    small = statistics.mean(cost.cpu for cost in costs[:2] + costs[3:])
    costs.append(measure(options.gpuvet, options.report, 10000, 8))
    print(f"ten times the reports took {10 * large / small:.2f} times the CPU time")
    fits = all(cost.mib < MIB_ALLOWED for cost in costs)
    met = fits and small * 1000 < SECONDS_ALLOWED and large <= small
    print("the targets hold" if met else "a target was missed")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
