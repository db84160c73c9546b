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


def one_chip(rng: random.Random, case: Case) -> dict[str, int]:
    """The fault reaches the start of the other tests' buffers too. To simulate it in
    all of them would take ten times as long."""
    return {"channel": rng.randrange(case.gpu["channels"]), "size": case.region + MIB}


def steadiness(rng: random.Random) -> dict[str, float]:
    """A line fails at some addresses always, or at any now and then."""
    return {rng.choice(["share", "chance"]): rng.choice([1, 0.25, 0.02])}


def lane(rng: random.Random, case: Case) -> None:
    burst = rng.choice([16, 32, 64])
    case.faults += [
        sim.fault(
            "lane",
            bit=rng.randrange(8 * burst),
            value=rng.randrange(2),
            burst=burst,
            size=case.region + MIB,
            share=rng.choice([1, 0.25, 0.02, 0.002]),
            seed=rng.getrandbits(31),
        )
    ]


def chip_lines(rng: random.Random, case: Case) -> None:
    """Of a 16-bit or a 32-bit channel."""
    burst = rng.choice([2, 4])
    where: dict[str, float]
    where = {**one_chip(rng, case), "burst": burst, **steadiness(rng)}
    for bit in rng.sample(range(8 * burst), rng.choice([1, 1, 2, 3, 5])):
        value, seed = rng.randrange(2), rng.getrandbits(31)
        case.faults += [sim.fault("lane", bit=bit, value=value, seed=seed, **where)]


def byte_lane(rng: random.Random, case: Case) -> None:
    burst = rng.choice([2, 4, 32])
    case.faults += [
        sim.fault(
            "lane",
            burst=burst,
            bit=8 * rng.randrange(burst),
            bits=8,
            value=rng.choice([0, 1, "random"]),
            seed=rng.getrandbits(31),
            **one_chip(rng, case),
            **steadiness(rng),
        )
    ]


def dead_chip(rng: random.Random, case: Case) -> None:
    value = rng.choice([0, 0xFFFFFFFF, "random"])
    case.faults += [sim.fault("dead", **one_chip(rng, case), value=value)]


def overclock(rng: random.Random, case: Case) -> None:
    case.faults += [
        sim.fault(
            "noise",
            per_mib=rng.choice([0.1, 1, 20]),
            bursts=rng.choice([0, 0.05, 0.3]),
            access=rng.choice(["read", "write", "read,write"]),
            seed=rng.getrandbits(31),
        )
    ]


def alias(rng: random.Random, case: Case) -> None:
    """Not of the region's two ends, which is what a wrap is."""
    size = rng.choice([4, 16, 64, 256]) * KIB
    offset, target = rng.sample(range(0, case.region - size, size), 2)
    case.faults += [sim.fault("alias", offset=offset, target=target, size=size)]


def address_line(rng: random.Random, case: Case) -> None:
    """Nor the highest, for the same reason."""
    bit = rng.randrange(12, (case.region - 1).bit_length() - 1)
    case.faults += [sim.fault("address-line", bit=bit)]


def wrap(rng: random.Random, case: Case) -> None:
    size = case.region * rng.choice([1, 2, 2, 3]) // 4
    case.faults += [sim.fault("wrap", size=size)]


def refusal(rng: random.Random, case: Case) -> None:
    case.gpu.update(heap=8 * MIB)
    case.region = 0
    case.faults += [sim.fault("refuse", total=rng.choice([2, 3, 4, 5]) * MIB)]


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
    case.environment.update(mock_nvml.environment(**counts))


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
    Family("one cell flips another", coupling, "coupled-cells", may_hide=True),
    Family("a bit keeps flipping", erratic_cell, "weak-cell"),
    Family("cells fade", fade, "retention"),
    Family("a bit flips once", one_flip, "transient", may_hide=True),
    Family("a bit is misread once", one_misread, "transient", may_hide=True),
    Family("a data line of all chips", lane, "data-lane"),
    Family("one to five data lines of a chip", chip_lines, "data-lane"),
    Family("a byte lane of a chip", byte_lane, "byte-lane"),
    Family("a dead chip", dead_chip, "memory-channel"),
    Family("a dead range", dead, "bad-range"),
    Family("too high a memory clock", overclock, "unstable-memory"),
    Family("two ranges alias", alias, "address-fault"),
    Family("an address line", address_line, "address-fault"),
    Family("addresses wrap", wrap, "false-size"),
    Family("allocations are refused", refusal, "false-size"),
    Family("a slow allocation", slow_allocation, "slow-memory"),
    Family("ECC counters rise", ecc, "ecc"),
]
