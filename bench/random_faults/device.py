"""Faults of the link, and a device that stops."""

import random
from typing import Any

from support import mock_nvml, sim
from support.sim import KIB

from .case import Case, Family


def damage(rng: random.Random) -> dict[str, Any]:
    return {
        "bit": rng.randrange(32),
        "at": rng.randrange(0, 4 * KIB, 4),
        "stride": rng.choice([None, 4 * KIB]),
        "every": rng.choice([1, 3]),
    }


def transfer(rng: random.Random, case: Case) -> None:
    on = rng.choice(["upload", "download", "upload,download"])
    case.faults += [sim.fault("transfer", on=on, **damage(rng))]


def host_reads(rng: random.Random, case: Case) -> None:
    on = rng.choice([None, "upload,dispatch,draw"])
    case.faults += [sim.fault("transfer", on=on, shaders="read", **damage(rng))]


def host_writes(rng: random.Random, case: Case) -> None:
    shaders = rng.choice(["write", "read,write"])
    case.faults += [sim.fault("transfer", shaders=shaders, **damage(rng))]


def strike_dispatch(rng: random.Random, case: Case, kinds: list[str]) -> None:
    """Early, or in a test that every run has."""
    shader = rng.choice([None, "sweep_verify*", "signature*", "link_transfer"])
    first = rng.randrange(1, 5 if shader else 100)
    case.faults += [sim.fault(rng.choice(kinds), shader=shader, from_=first)]


def lost_device(rng: random.Random, case: Case) -> None:
    strike_dispatch(rng, case, ["lost"])


def dropped_work(rng: random.Random, case: Case) -> None:
    strike_dispatch(rng, case, ["drop", "cut"])


def overheating(rng: random.Random, case: Case) -> None:
    limit = rng.randrange(85, 100)
    celsius = f"60 70 {limit + rng.randrange(1, 10)}"
    case.gpu.update(mock_nvml.CARD)
    case.environment.update(mock_nvml.environment(celsius=celsius, slowdown=f"{limit}"))


FAMILIES = [
    Family("link: copies", transfer, "link"),
    Family("link: copies and shaders' reads", host_reads, "link"),
    Family("link: copies and receipts", host_writes, "link"),
    Family("a lost device", lost_device, "lost-device"),
    Family("dropped work", dropped_work, "skipped-work"),
    Family("overheating", overheating, "overheat"),
]
