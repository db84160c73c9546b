"""Faults of the link, and a device that stops."""

import random

from support import sim
from support.sim import KIB

from .case import Case, Family


def transfer(rng: random.Random, case: Case) -> None:
    case.faults += [
        sim.fault(
            "transfer",
            on=rng.choice(["upload", "download", "upload,download"]),
            bit=rng.randrange(32),
            at=rng.randrange(0, 4 * KIB, 4),
            stride=rng.choice([None, 4 * KIB]),
            every=rng.choice([1, 3]),
        )
    ]


def failing_device(rng: random.Random, case: Case) -> None:
    kind = rng.choice(["drop", "cut", "lost"])
    case.faults += [sim.fault(kind, from_=rng.randrange(1, 100))]


FAMILIES = [
    Family("corrupt transfers", transfer, "link"),
    Family("dropped work, a lost device", failing_device, None),
]
