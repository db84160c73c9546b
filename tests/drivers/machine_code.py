"""Reads the listings that Mesa's drivers give: their loops, and what those do."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Any, Callable, Mapping, Optional


@dataclass(eq=False)
class InstructionSet:
    listing: str  # the driver's name for it
    branch: str  # a pattern whose group is a label or, without labels, a distance
    label: Optional[str]
    kinds: Mapping[str, str]  # patterns for instructions; "wide" is 128 bits a lane
    spills: Callable[[Any], int]

    def lines(self, program):
        return [line for line in program[self.listing].splitlines() if line.strip()]

    @cache
    def kinds_in(self, line):
        # Adreno repeats an instruction on consecutive registers.
        repeats = re.search(r"\(rpt(\d)\)", line)
        found = [kind for kind, x in self.kinds.items() if re.search(x, line)]
        return found * (1 + int(repeats[1]) if repeats else 1)

    def count(self, lines):
        return Counter(kind for line in lines for kind in self.kinds_in(line))

    def loops(self, lines):
        """The lines between each branch that goes backwards and its target."""
        labels = {}
        for here, line in enumerate(lines):
            if self.label and (label := re.match(self.label, line)):
                labels[label[1]] = here
            elif branch := re.search(self.branch, line):
                to = labels.get(branch[1]) if self.label else here + 1 + int(branch[1])
                if to is not None and to <= here:
                    yield lines[to:here]


AMD = InstructionSet(
    "Assembly",
    branch=r"\bs_c?branch\w* (BB\d+)",
    label=r"(BB\d+):",
    kinds={
        "wide loads": r"\bbuffer_load_(b128|dwordx4)",
        "wide stores": r"\bbuffer_store_(b128|dwordx4)",
        "shared loads": r"\bds_(load|read)",
        "shared stores": r"\bds_(store|write)",
        "integer products": r"\bv_(mul_lo_u32|mad_u64_u32)",
        "float products": r"\bv_(dual_)?(fmac?|ma[cd])_f32",
    },
    spills=lambda program: program["Spilled SGPRs"]
    + program["Spilled VGPRs"]
    + program["Scratch size"],
)

# Up to Tiger Lake, a mask names the words that are left out, and surface 254 is shared
# memory. From DG2 on, a message names its unit and its vector length.
UNTYPED = r"untyped surface {}, Surface = (?!25[34])\d+, SIMD\d+, Mask = {}\)"
UNIT = r"ugm MsgDesc: \( {}, a\d+, d32, {}, (?!transpose)"
SHARED = r"surface {}, Surface = 254|slm MsgDesc: \( {},"
# An instruction may be split by lanes, and a product by its second factor's halves.
FIRST_LANES = r".* 1[QH]\b"
INTEL = InstructionSet(
    "GEN Assembly",
    branch=r"\bwhile\(\d+\) +JIP: +(LABEL\d+)",
    label=r"(LABEL\d+):",
    kinds={
        "wide loads": f"{UNTYPED.format('read', '0x0')}|{UNIT.format('load', 'V4')}",
        "wide stores": f"{UNTYPED.format('write', '0x0')}|{UNIT.format('store', 'V4')}",
        "shared loads": SHARED.format("read", "load"),
        "shared stores": SHARED.format("write", "store"),
        "integer products": r"\bmul\(\d+\) +\S+D (?!.*\.\d*[13579]<\S+UW)"
        + FIRST_LANES,
        "float products": r"\bmad\(\d+\) +\S+F " + FIRST_LANES,
    },
    spills=lambda program: program["Spill Count"] + program["Scratch Memory Size"],
)

ADRENO = InstructionSet(
    "IR3 Assembly",
    branch=r"\b(?:br[a-z]*|jump) .*#(l\d+)",
    label=r"(l\d+):",
    kinds={
        "wide loads": r"\bldib\.\S*\.u32\.4\.|\bisam\.v\S* \(u32\)\(xyzw\)",
        "wide stores": r"\bstib\.\S*\.u32\.4\.",
        "shared loads": r"\bldl\.",
        "shared stores": r"\bstl\.",
        "integer products": r"\bmull\.u ",
        "float products": r"\bmad\.f32 ",
    },
    spills=lambda program: program["STP Count"] + program["LDP Count"],
)

# Mali reaches shared memory with its ordinary loads and stores.
MALI = InstructionSet(
    "Assembly",
    branch=r"\bBRANCHZ\S* .*offset:(-?\d+)",
    label=None,
    kinds={
        "wide loads": r"\bLD_BUFFER\.i128",
        "wide stores": r"\bSTORE\.i128(?!.*_local_pointer)",
        "shared loads": r"\bLOAD\.(?!.*thread_local)",
        "shared stores": r"\bSTORE\.i32(?!.*thread_local)",
        "integer products": r"\bIMUL\.i32",
        "float products": r"\bFMA\.f32",
    },
    spills=lambda program: program["Assembly"].count("thread_local_pointer"),
)
