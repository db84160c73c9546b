"""Makes docs/fault-coverage.md by running each fault of the catalogue."""

import fnmatch
import re
from dataclasses import dataclass

from catalogue import GROUPS, Entry
from coverage_parts import DOCUMENT, read_parts, table
from matrix import DEVICE_ERROR, FAIL, PASS, SMALL, STEADY_SPEED, in_parallel
from support import sim

PROFILES = {
    "classic": ("--profile", "classic"),
    "standard": ("--profile", "standard", "--skip", "shader.*"),
}
OUTCOMES = {FAIL: "wrong data", DEVICE_ERROR: "work not done", PASS: "**miss**"}
# A family's mark is the first of these that any of its tests has.
MARKS = {"fail": "●", "error": "○", "pass": "·", "warn": "·", "skip": "", "not-run": ""}

# With one thread, work groups that share aliased pages always meet in the same order.
ONE_THREAD = {"LP_NUM_THREADS": "1"}
# One pass, with one round of each stress test, however fast this machine is.
ONE_ROUND = ("--duration", "0.000001s")

INTRODUCTION = f"""\
# Which test catches which fault

Every result on this page comes from the [simulated GPU](simulated-gpu.md), not from
faulty hardware. Each fault was run under the classic and standard profiles, with short
pauses and loads, and `{" ".join(SMALL)}`. The standard profile ran without
`shader.*`: [Shader tests](shader-tests.md) says which faults those catch.

All but this page's [last part](#faults-of-one-unit) is generated from
`tests/faults/catalogue.py`, and a test fails when it is out of date. To make it again,
build with the tests, then run:

```sh
PYTHONPATH=tests python3 tests/faults/coverage_table.py
```
"""

LEGEND = """\
## By test

The tests of the standard profile: ● found wrong data, ○ found that the GPU skipped
work, and · missed the fault. A blank means that the run had already ended. The second
table gives the test for each column. A test that writes a cell only once or twice, with
random data, catches a faulty bit only when that data happens to show it, so some marks
depend on the seed. A fault that occurs once is caught by whichever test is running.
Errors found only in data that waited through other tests give no mark.
"""


@dataclass
class Row:
    entry: Entry
    runs: dict[str, sim.Run]


def measure(entry):
    options = (*SMALL, *ONE_ROUND, "--retention", entry.retention)
    items = [sim.gpu(speed=STEADY_SPEED, **entry.card), *entry.items]
    runs = {
        name: sim.run(items, *profile, *options, env=ONE_THREAD)
        for name, profile in PROFILES.items()
    }
    return Row(entry, runs)


def measure_all():
    return {
        title: [row for _, row in in_parallel(measure, entries)]
        for title, entries in GROUPS.items()
    }


def by_profile(title, rows):
    body = [
        [row.entry.description, *(OUTCOMES[run.status] for run in row.runs.values())]
        for row in rows
    ]
    caught = [sum(row.runs[name].status != PASS for row in rows) for name in PROFILES]
    total = ["**caught**", *(f"**{count} of {len(rows)}**" for count in caught)]
    return f"## {title}\n\n" + table(["fault", *PROFILES], [*body, total])


def own_status(test):
    """How long the tests before it took depends on the machine."""
    waits = test["name"] in ("memory.retention", "memory.idle-burst")
    earlier = test.get("word_errors_after_pause")
    return (
        "pass"
        if not waits and earlier and earlier == test["word_errors"]
        else test["status"]
    )


def mark(run, pattern):
    statuses = {
        own_status(run.tests[name]) for name in fnmatch.filter(run.tests, pattern)
    }
    return next(MARKS[status] for status in MARKS if status in statuses)


def by_test(rows):
    classic = list(rows[0].runs["classic"].tests)
    standard = {
        re.sub(r"^unit\..*", "unit.*", x) for x in rows[0].runs["standard"].tests
    }
    names = classic + sorted(standard - set(classic))
    body = [
        [row.entry.description, *(mark(row.runs["standard"], name) for name in names)]
        for row in rows
    ]
    numbers = range(1, len(names) + 1)
    key = [
        [number, f"`{name}`", "yes" if name in classic else "no"]
        for number, name in zip(numbers, names)
    ]
    return "\n".join(
        [LEGEND, table(["fault", *numbers], body), table(["", "test", "classic"], key)]
    )


def render(groups):
    every_row = [row for rows in groups.values() for row in rows]
    parts = [by_profile(title, rows) for title, rows in groups.items()]
    return "\n".join([INTRODUCTION, *parts, by_test(every_row), ""])


if __name__ == "__main__":
    DOCUMENT.write_text(render(measure_all()) + read_parts()[1], encoding="utf-8")
