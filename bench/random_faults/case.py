"""A simulated card, and a family of faults that can be added to it."""

import random
from dataclasses import dataclass, field
from typing import Any, Callable, Optional

from support.sim import MIB

RETENTION_SECONDS = 0.2


@dataclass
class Case:
    region: int  # 0 for the default size
    gpu: dict[str, Any]
    faults: list[str] = field(default_factory=list)
    shader_tests: str = ""
    environment: dict[str, str] = field(default_factory=dict)


def healthy_card(rng: random.Random) -> Case:
    return Case(
        region=rng.choice([1, 2, 2, 3]) * MIB,
        gpu={
            "model": rng.choice(["discrete", "discrete", "rebar", "no-bar"]),
            "max_allocation": rng.choice([None, MIB]),
            "channels": rng.choice([4, 8, 12]),
            "interleave": rng.choice([256, 1024, 4096]),
            # On a third of the cards, timing does not show the channels.
            "jitter": rng.choice([0.03, 0.03, 0.9]),
        },
    )


@dataclass(frozen=True)
class Family:
    name: str
    add: Callable[[random.Random, Case], None]
    right: Optional[str]  # None where no kind describes the fault
    may_hide: bool = False  # it may never strike, or be overwritten unread
