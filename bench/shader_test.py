#!/usr/bin/env python3
"""Measures gpuvet --shader-test with a cold driver cache: wall time and peak memory.

Then it times the four basic families alone, held to two host processors.

Exits 1 if a run does not pass or a target is missed. Device memory is the rise in what
nvidia-smi or amdgpu reports as used, so the GPU should be otherwise idle.
"""

import argparse
import glob
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

MIB = 1 << 20
GPU_SECONDS = 10
SOFTWARE_SECONDS = 60
MEMORY_MIB = 512
BASIC_TESTS = "shader.int.*,shader.geometry.*,shader.workgroup.*,shader.subgroup.*"


def device_mib_used() -> Optional[float]:
    """Summed over the machine's GPUs; None if none of them tells."""
    used = [
        int(Path(path).read_text()) / MIB
        for path in glob.glob("/sys/bus/pci/devices/*/mem_info_vram_used")
    ]
    if shutil.which("nvidia-smi"):
        query = ["--query-gpu=memory.used", "--format=csv,noheader,nounits"]
        answer = subprocess.run(
            ["nvidia-smi", *query], capture_output=True, text=True, check=False
        )
        used += [int(line) for line in answer.stdout.splitlines() if line.isdigit()]
    return sum(used) if used else None


class DeviceMemoryWatch(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.idle = device_mib_used()
        self.peak = self.idle or 0
        self.done = threading.Event()

    def run(self) -> None:
        while self.idle is not None and not self.done.wait(0.1):
            self.peak = max(self.peak, device_mib_used() or 0)

    def finish(self) -> Optional[float]:
        self.done.set()
        self.join()
        return None if self.idle is None else self.peak - self.idle


@dataclass
class Measurement:
    seconds: float
    cpu_seconds: float
    host_mib: float
    device_mib: Optional[float]
    device: Any  # its entry in the JSON report


def measure(command: list[str]) -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        cold = {
            "XDG_CACHE_HOME": folder,
            "MESA_SHADER_CACHE_DISABLE": "true",
            "__GL_SHADER_DISK_CACHE": "0",
        }
        report = Path(folder, "report.json")
        watch = DeviceMemoryWatch()
        watch.start()
        started = time.monotonic()
        with Path(folder, "output").open("w+", errors="replace") as output:
            process = subprocess.Popen(
                [*command, "--json", str(report)],
                env={**os.environ, **cold},
                stdout=output,
                stderr=subprocess.STDOUT,
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.monotonic() - started
            device_mib = watch.finish()
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode != 0:
                output.seek(0)
                sys.exit(f"{output.read()}gpuvet exited with {process.returncode}")
        return Measurement(
            seconds,
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss / 1024,
            device_mib,
            json.loads(report.read_bytes())["devices"][0],
        )


def print_families(device: Any) -> None:
    families: dict[str, list[Any]] = {}
    for test in device["tests"]:
        families.setdefault(".".join(test["name"].split(".")[:2]), []).append(test)
    for name, tests in families.items():
        statuses = Counter(test["status"] for test in tests)
        print(
            f"  {name:18}{sum(test['seconds'] for test in tests):7.2f} s  "
            + ", ".join(f"{count} {status}" for status, count in statuses.items())
        )


def within(name: str, value: Optional[float], limit: float, unit: str) -> bool:
    if value is None:
        print(f"{name:20} not measured")
        return True
    verdict = "met" if value <= limit else "MISSED"
    print(f"{name:20}{value:7.1f} {unit:4} target {limit} {unit}: {verdict}")
    return value <= limit


def time_runs(command: list[str], count: int) -> list[Measurement]:
    runs = [measure(command) for _ in range(count)]
    for run in runs:
        print(
            f"  {run.seconds:.2f} s of wall time, {run.cpu_seconds:.1f} s of CPU time"
        )
    print(f"the last run, on {runs[-1].device['name']}:")
    print_families(runs[-1].device)
    return runs


def is_fast_enough(runs: list[Measurement]) -> bool:
    limit = SOFTWARE_SECONDS if runs[-1].device["type"] == "software" else GPU_SECONDS
    seconds = statistics.median(run.seconds for run in runs)
    return within("median wall time", seconds, limit, "s")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gpuvet", help="the path of the command")
    parser.add_argument("--device", default="0", help="one device, as gpuvet takes it")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    command = [options.gpuvet, "--device", options.device]
    processors = sorted(os.sched_getaffinity(0))
    print(f"--shader-test, on {len(processors)} host processors")
    runs = time_runs([*command, "--shader-test"], options.runs)
    device_mib = [run.device_mib for run in runs if run.device_mib is not None]
    met = [
        is_fast_enough(runs),
        within("peak host memory", max(r.host_mib for r in runs), MEMORY_MIB, "MiB"),
        within("peak device memory", max(device_mib, default=None), MEMORY_MIB, "MiB"),
    ]

    print(f"the basic families, on host processors {processors[:2]}")
    pinned = ["taskset", "--cpu-list", ",".join(map(str, processors[:2])), *command]
    runs = time_runs([*pinned, "--test", BASIC_TESTS], options.runs)
    met.append(is_fast_enough(runs))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
