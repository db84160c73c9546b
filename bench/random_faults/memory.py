"""Faults of the memory."""

import random

from support import mock_nvml, sim
from support.sim import KIB, MIB

from .case import RETENTION_SECONDS, Case, Family


def cell(rng: random.Random, case: Case) -> dict[str, int]:
    return {"offset": rng.randrange(0, case.region, 4), "bit": rng.randrange(32)}


def stuck(rng: random.Random, case: Case) -> None:
    for _ in range(rng.choice([1, 1, 2, 5])):
        case.faults += [sim.fault("stuck", **cell(rng, case), value=rng.randrange(2))]


def transition(rng: random.Random, case: Case) -> None:
    case.faults += [sim.fault("transition", **cell(rng, case), value=rng.randrange(2))]


def lane(rng: random.Random, case: Case) -> None:
    burst = rng.choice([16, 32, 64])
    case.faults += [
        sim.fault(
            "lane",
            bit=rng.randrange(8 * burst),
            value=rng.randrange(2),
            burst=burst,
            share=rng.choice([1, 0.25, 0.02, 0.002]),
            seed=rng.getrandbits(31),
        )
    ]


def alias(rng: random.Random, case: Case) -> None:
    size = rng.choice([4, 16, 64, 256]) * KIB
    offset, target = rng.sample(range(0, case.region, size), 2)
    case.faults += [sim.fault("alias", offset=offset, target=target, size=size)]


def address_line(rng: random.Random, case: Case) -> None:
    bit = rng.randrange(12, (case.region - 1).bit_length())
    case.faults += [sim.fault("address-line", bit=bit)]


def wrap(rng: random.Random, case: Case) -> None:
    case.faults += [sim.fault("wrap", size=case.region // rng.choice([2, 2, 4]))]


def dead(rng: random.Random, case: Case) -> None:
    size = rng.choice([256, 4 * KIB, 32 * KIB, 256 * KIB])
    offset = rng.randrange(0, case.region - size + 1, 256)
    value = rng.choice([0, 0xFFFFFFFF, "random"])
    case.faults += [sim.fault("dead", offset=offset, size=size, value=value)]


def fade(rng: random.Random, case: Case) -> None:
    for _ in range(rng.choice([1, 1, 3])):
        # Well inside the wait: the simulation counts less of it when the host is busy.
        idle = round(rng.uniform(0.1, 0.4) * RETENTION_SECONDS, 3)
        value = rng.randrange(2)
        case.faults += [sim.fault("fade", **cell(rng, case), value=value, idle=idle)]


def one_flip(rng: random.Random, case: Case) -> None:
    case.faults += [sim.fault("flip", **cell(rng, case), nth=rng.randrange(1, 56))]


def one_misread(rng: random.Random, case: Case) -> None:
    case.faults += [sim.fault("misread", **cell(rng, case), nth=rng.randrange(1, 240))]


def slow_allocation(rng: random.Random, case: Case) -> None:
    case.region = 8 * MIB
    case.gpu.update(max_allocation=4 * MIB, speed=rng.choice([100, 900]) * 10**9)
    offset = rng.choice([0, 4 * MIB])
    factor = rng.choice([8, 20, 60])
    case.faults += [sim.fault("slow", offset=offset, size=4 * MIB, factor=factor)]


def ecc(rng: random.Random, case: Case) -> None:
    before = rng.choice([0, 3, 70000])
    counts = {"corrected": f"{before}", "uncorrected": "0"}
    counter = rng.choice(sorted(counts))
    counts[counter] += f" {int(counts[counter]) + rng.randrange(1, 50)}"
    case.gpu.update(mock_nvml.CARD)
    case.environment = mock_nvml.environment(**counts)


def coupling(rng: random.Random, case: Case) -> None:
    victim = cell(rng, case)
    case.faults += [
        sim.fault(
            "coupling",
            **cell(rng, case),
            victim=victim["offset"],
            victim_bit=victim["bit"],
            edge=rng.choice(["rise", "fall", "any"]),
        )
    ]


def erratic_cell(rng: random.Random, case: Case) -> None:
    case.faults += [sim.fault("flip", **cell(rng, case), every=rng.choice([1, 3, 7]))]


FAMILIES = [
    Family("stuck bits", stuck, "stuck-bit"),
    Family("a bit that cannot rise or fall", transition, "stuck-bit"),
    Family("a data lane", lane, "data-lane"),
    Family("two ranges alias", alias, "address-fault"),
    Family("an address line", address_line, "address-fault"),
    Family("addresses wrap", wrap, "address-fault"),
    Family("a dead range", dead, "bad-range"),
    Family("cells fade", fade, "retention"),
    Family("a bit flips once", one_flip, "transient", may_hide=True),
    Family("a bit is misread once", one_misread, "transient", may_hide=True),
    Family("a slow allocation", slow_allocation, "slow-memory"),
    Family("ECC counters rise", ecc, "ecc"),
    Family("one cell flips another", coupling, None),
    Family("a bit keeps flipping", erratic_cell, None),
]
