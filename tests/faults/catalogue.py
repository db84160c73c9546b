"""The faults of docs/fault-coverage.md. Their places lie in a region of 1 MiB.

Memory faults stay within it: other buffers are sized by the clock, so whether a fault
reached them would change from run to run.
"""

from dataclasses import dataclass, field
from typing import Any

from support.sim import KIB, MIB, fault

WORD = 600 * KIB + 40
EARLIER_WORD = 100 * KIB + 8
LOGIC_SHADERS = "sweep_lcg*,signature*,stress_compute*"


@dataclass(frozen=True)
class Entry:
    description: str
    items: list[str]
    card: dict[str, Any] = field(default_factory=dict)  # settings of the GPU
    retention: str = "0.01s"  # longer only where the fault needs a pause


def cell(kind, **settings):
    return fault(kind, **{"offset": WORD, "bit": 13, **settings})


def coupling(aggressor, victim, **settings):
    return fault("coupling", offset=aggressor, bit=5, victim=victim, **settings)


MEMORY = [
    Entry("a bit stuck at 0", [cell("stuck", value=0)]),
    Entry("a bit stuck at 1", [cell("stuck", value=1)]),
    Entry("a bit that cannot rise", [cell("transition", value=0)]),
    Entry("a bit that cannot fall", [cell("transition", value=1)]),
    Entry("a rising bit flips one below it", [coupling(WORD, EARLIER_WORD)]),
    Entry("a rising bit flips one above it", [coupling(EARLIER_WORD, WORD)]),
    Entry(
        "a falling bit sets one above it",
        [coupling(EARLIER_WORD, WORD, edge="fall", value=1)],
    ),
    Entry(
        "two pages alias in one allocation",
        [fault("alias", offset="600K", target="100K", size="4K")],
    ),
    Entry(
        "two allocations alias",
        [fault("alias", offset="768K", target="256K", size="256K")],
        card={"max_allocation": "256K"},
    ),
    Entry("an address line is stuck", [fault("address-line", bit=14, below=MIB)]),
    Entry("memory wraps at half its size", [fault("wrap", size=MIB // 2, below=MIB)]),
    Entry("a data lane is stuck", [fault("lane", size=MIB, bit=77, value=1)]),
    Entry(
        "a data lane fails at 1 address in 1,000",
        [fault("lane", size=MIB, bit=77, value=0, share=0.001)],
    ),
    Entry("a dead range", [fault("dead", offset="640K", size="16K")]),
    Entry(
        "a byte lane of one chip in 8 is stuck",
        [fault("lane", size=MIB, burst=2, bit=8, bits=8, value=1, channel=3)],
        card={"channels": 8},
    ),
    Entry(
        "one chip in 8 is dead",
        [fault("dead", size=MIB, value="random", channel=3)],
        card={"channels": 8},
    ),
    Entry(
        "bits go wrong at ever new addresses", [fault("noise", size=MIB, per_mib=500)]
    ),
    Entry("a bit flips once, at its 9th change", [cell("flip", nth=9)]),
    Entry("a bit flips only in copies", [cell("flip", on="copy")]),
    Entry("a bit fades in 0.6 s", [cell("fade", value=0, idle=0.6)], retention="0.8s"),
    Entry(
        "writes go wrong on waking from 0.3 s idle",
        [cell("flip", offset=at, idle=0.3) for at in range(40, MIB, 128 * KIB)],
        retention="0.8s",
    ),
    Entry("large uploads are corrupt", [fault("transfer", on="upload", min="64K")]),
    Entry("large downloads are corrupt", [fault("transfer", on="download", min="64K")]),
]

EXECUTION = [
    Entry("every dispatch is dropped", [fault("drop")]),
    Entry("every dispatch loses its last work group", [fault("cut", keep=1)]),
    Entry("one write sweep is dropped", [fault("drop", shader="sweep_write", nth=9)]),
    Entry(
        "a product's bit 20 is stuck at 0, in the logic tests",
        [fault("result", op="IMul", clear=1 << 20, shader=LOGIC_SHADERS)],
    ),
    Entry(
        "1 product in 4,096 is wrong, on one core of 2, in the logic tests",
        [
            fault("result", op="IMul", xor=0x100, match="0xfff:0x7f0", core=1, **where)
            # Not in a sweep's receipts, whose products differ from run to run.
            for where in (
                {"shader": "signature*,stress_compute*"},
                {"shader": "sweep_lcg*", "function": "orbit"},
                {"shader": "sweep_lcg*", "function": "run_generator"},
            )
        ],
        card={"cores": 2},
    ),
    Entry(
        "floating-point products lose a bit",
        [fault("result", op="FMul,GLSL.Fma", clear=1 << 22)],
    ),
    Entry(
        "a word of shared memory has a stuck bit", [fault("shared", index=3000, set=4)]
    ),
    Entry("barriers are removed", [fault("remove", op="ControlBarrier")]),
    Entry(
        "a multiplication becomes an addition",
        [fault("replace", op="IMul", with_="IAdd", shader=LOGIC_SHADERS)],
    ),
]

GROUPS = {"Memory faults": MEMORY, "Execution faults": EXECUTION}
