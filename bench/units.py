#!/usr/bin/env python3
"""Measures the rates of the unit tests, beside cuBLAS if PyTorch can reach the card.

Exits 0 if every test passed, and those with a target reached it. The targets are for
an H100 or an H200.
"""

import argparse
import importlib
import statistics
import sys
from typing import Optional

from memory import Bench

SIDE = 8192
PEER_TURNS = 20

# By test: its target in 10^12 operations a second, and the peer's type of factors.
COMPARED = {
    "unit.f32": (40, "float32"),
    "unit.f64": (22, "float64"),
    "unit.matrix.f16": (450, "float16"),
    "unit.matrix.bf16": (450, "bfloat16"),
    "unit.matrix.i8": (900, "int8"),
}


def peer_rate(type_name: str) -> Optional[float]:
    """Of a product of random square matrices, which nothing checks."""
    try:
        torch = importlib.import_module("torch")
    except ImportError:
        return None
    torch.backends.cuda.matmul.allow_tf32 = False
    left, right = (
        (40 * torch.randn(SIDE, SIDE, device="cuda")).to(getattr(torch, type_name))
        for _ in range(2)
    )
    multiply = torch._int_mm if type_name == "int8" else torch.mm
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    multiply(left, right.t())
    start.record()
    for _ in range(PEER_TURNS):
        multiply(left, right.t())
    end.record()
    end.synchronize()
    return float(2 * SIDE**3 * PEER_TURNS / (start.elapsed_time(end) / 1000))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gpuvet", help="path of the gpuvet binary")
    parser.add_argument("--device", default="0", help="PyTorch uses CUDA's first")
    parser.add_argument("--repeats", type=int, default=3, help="medians are of these")
    options = parser.parse_args()
    runs = Bench(options.gpuvet, options.device, options.repeats).repeat("-t", "unit.*")
    device = runs[0].device
    print(f"{device['name']}, driver {device['driver']['version']}, in 10^12 a second")
    missed = set(COMPARED)
    for test in device["tests"]:
        name = test["name"]
        if test["status"] == "skip":
            print(f"  {name:18} skipped: {test['reason']}")
            continue
        rates = [run.test(name)["operations_per_second"] / 1e12 for run in runs]
        rate = statistics.median(rates)
        line = f"  {name:18} {rate:9.4g} ({min(rates):.4g} to {max(rates):.4g})"
        if name in COMPARED:
            target, type_name = COMPARED[name]
            peer = peer_rate(type_name)
            line += f", target {target}"
            line += f", cuBLAS {peer / 1e12:.1f}" if peer else ""
            missed -= {name} if rate >= target else set()
        print(line)
    print("missed: " + ", ".join(sorted(missed)) if missed else "all targets reached")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
