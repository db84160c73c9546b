#!/usr/bin/env python3
"""Measures gpuvet's memory tests on one card, in turn with MemtestG80 if given.

Exits 0 if every test passed, and each figure that has a target on this card reached it.
"""

import argparse
import importlib
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

PEER_SIZES_MIB = (128, 4096, 16384)
STREAMING = (
    "memory.ones-zeros,memory.walk*,memory.random-*,memory.address,memory.march,"
    "memory.scatter,memory.block-move,bandwidth.copy,stress.memory"
)
# It takes cache lines in random order, and is listed only for comparison.
NOT_STREAMING = "memory.scatter"

SLOWEST = "the slowest streaming test, % of the bandwidth"
PEER = "MemtestG80's time over ours, on 16 GiB"
LINK = "link.transfer, GB/s"
# By a part of the card's name.
TARGETS: dict[str, dict[str, float]] = {
    "H100": {SLOWEST: 92, PEER: 1.42, LINK: 52},
    "H200": {SLOWEST: 89, PEER: 1.55, LINK: 52},
}


@dataclass
class Measurement:
    device: Any
    wall_seconds: float
    peak_host_mib: float

    def test(self, name: str) -> Any:
        return next(test for test in self.device["tests"] if test["name"] == name)


@dataclass
class Bench:
    gpuvet: str
    device: str
    repeats: int
    card: str = ""
    figures: dict[str, float] = field(default_factory=dict)

    def measure(self, *arguments: str) -> Measurement:
        with tempfile.TemporaryDirectory() as folder:
            report = Path(folder, "report.json")
            command = [self.gpuvet, "-d", self.device, "--json", str(report)]
            started = time.monotonic()
            child = subprocess.Popen([*command, *arguments], stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.monotonic() - started
            child.returncode = os.waitstatus_to_exitcode(status)
            if child.returncode != 0:
                sys.exit(f"gpuvet {' '.join(arguments)}: exit {child.returncode}")
            device = json.loads(report.read_bytes())["devices"][0]
        self.card = device["name"]
        return Measurement(device, seconds, usage.ru_maxrss / 1024)

    def repeat(self, *arguments: str) -> list[Measurement]:
        return [self.measure(*arguments) for _ in range(self.repeats)]


def rate_of(test: Any) -> float:
    """Copies are timed on the device; all else by the test's wall time."""
    if test["kind"] in ("bandwidth", "link"):
        return float(test["bytes_per_second"])
    return float((test["bytes_written"] + test["bytes_verified"]) / test["seconds"])


def median_rate(runs: list[Measurement], name: str) -> float:
    """In GB/s."""
    return statistics.median(rate_of(run.test(name)) for run in runs) / 1e9


def streaming(bench: Bench, peak: float) -> None:
    runs = bench.repeat("-s", "16G", "-t", STREAMING, "--duration=2s", "--passes=1")
    device = runs[0].device
    print(f"{device['name']}, driver {device['driver']['version']}, 16 GiB")
    rates = {test["name"]: median_rate(runs, test["name"]) for test in device["tests"]}
    for name, rate in rates.items():
        print(f"  {name:26} {rate:6.0f} GB/s  {rate / peak:.1%}")
    del rates[NOT_STREAMING]
    bench.figures[SLOWEST] = 100 * min(rates.values()) / peak


def link(bench: Bench) -> None:
    runs = bench.repeat("-t", "link.transfer")
    bench.figures[LINK] = median_rate(runs, "link.transfer")


def ceilings(peak: float) -> None:
    """CUDA's copies, which nothing checks, if PyTorch can reach the card."""
    try:
        torch = importlib.import_module("torch")
    except ImportError:
        return

    def copy_rate(source: Any, target: Any) -> float:
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        times = []
        for _ in range(9):
            start.record()
            target.copy_(source, non_blocking=True)
            end.record()
            end.synchronize()
            times.append(start.elapsed_time(end))
        return float(source.nbytes / statistics.median(times) / 1e6)

    half = torch.randint(2**31, (2**31,), dtype=torch.int32, device="cuda")
    within = 2 * copy_rate(half, torch.empty_like(half))
    piece = half[: 2**23]
    pinned = piece.cpu().pin_memory()
    across = statistics.harmonic_mean(
        [copy_rate(pinned, piece), copy_rate(piece, pinned)]
    )
    print("CUDA's copies")
    print(f"  8 GiB within the card    {within:6.0f} GB/s  {within / peak:.1%}")
    print(f"  32 MiB across the link   {across:6.1f} GB/s")


def peer_milliseconds(peer: str, size_mib: int) -> float:
    output = subprocess.run(
        [peer, str(size_mib), "1"], capture_output=True, text=True, check=True
    ).stdout
    times = re.findall(r": 0 errors \((\d+) ms\)", output)
    if len(times) != 13:
        sys.exit(f"MemtestG80 did not pass its 13 tests:\n{output}")
    return sum(map(float, times))


def classic_milliseconds(run: Measurement) -> float:
    tests = [test for test in run.device["tests"] if test["kind"] != "bandwidth"]
    return 1000 * sum(float(test["seconds"]) for test in tests)


def against_peer(bench: Bench, peer: str) -> None:
    print("The 13 classic tests, sum of test times")
    for size in PEER_SIZES_MIB:
        ours, theirs = [], []
        for _ in range(bench.repeats):
            theirs.append(peer_milliseconds(peer, size))
            ours.append(classic_milliseconds(bench.measure(str(size), "1")))
        our_time, their_time = statistics.median(ours), statistics.median(theirs)
        print(
            f"  {size:6} MiB: gpuvet {our_time:.0f} ms, MemtestG80 {their_time:.0f} ms,"
            f" {their_time / our_time:.2f}x"
        )
    bench.figures[PEER] = their_time / our_time


def whole_card(bench: Bench) -> None:
    runs = bench.repeat("--profile", "quick")
    small = bench.measure("--profile", "quick", "--size", "1G")
    memory = runs[0].device["memory"]
    print("The quick profile on the whole card")
    print(f"  coverage     {memory['tested_bytes'] / memory['heap_bytes']:.2%}")
    print("  wall time    " + ", ".join(f"{run.wall_seconds:.2f} s" for run in runs))
    print(
        f"  host memory  {runs[-1].peak_host_mib:.0f} MiB;"
        f" {small.peak_host_mib:.0f} MiB at 1 GiB"
    )


def logic_scaling(bench: Bench) -> None:
    print("The long logic tests at 1 GiB: a folded loop would not slow down")
    for repeats in (4, 16, 64):
        run = bench.measure(
            "-s", "1G", "-t", "logic.*-long", f"--lcg-repeats={repeats}"
        )
        times = (
            f"{t['name']} {t['seconds'] * 1000:.1f} ms" for t in run.device["tests"]
        )
        print(f"  {repeats:2} repeats: " + ", ".join(times))


def reaches_targets(bench: Bench) -> bool:
    card = next((name for name in TARGETS if name in bench.card), "")
    targets = TARGETS.get(card, {})
    missed = [name for name, x in bench.figures.items() if x < targets.get(name, 0)]
    for name, figure in bench.figures.items():
        verdict = "MISSED" if name in missed else "met"
        target = f", target {targets[name]}: {verdict}" if targets else ""
        print(f"{name}: {figure:.4g}{target}")
    return not missed


def main() -> int:
    parts = ("streaming", "peer", "link", "quick", "logic", "ceilings")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gpuvet", help="path of the gpuvet binary")
    parser.add_argument("--memtestg80", help="path of a MemtestG80 binary")
    parser.add_argument("--peak", type=float, required=True, help="the card's GB/s")
    parser.add_argument("--device", default="0", help="MemtestG80 uses CUDA's first")
    parser.add_argument("--repeats", type=int, default=3, help="medians are of these")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    bench = Bench(options.gpuvet, options.device, options.repeats)
    if "quick" in options.only:
        whole_card(bench)
    if "streaming" in options.only:
        streaming(bench, options.peak)
    if "peer" in options.only and options.memtestg80:
        against_peer(bench, options.memtestg80)
    if "link" in options.only:
        link(bench)
    if "logic" in options.only:
        logic_scaling(bench)
    # Last, since PyTorch keeps memory on the card and on the host.
    if "ceilings" in options.only:
        ceilings(options.peak)
    return 0 if reaches_targets(bench) else 1


if __name__ == "__main__":
    sys.exit(main())
