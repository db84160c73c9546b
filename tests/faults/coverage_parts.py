"""docs/fault-coverage.md has two parts, each made by a script of its own."""

from support import product

DOCUMENT = product.SOURCE_DIR / "docs" / "fault-coverage.md"
UNITS_HEADING = "## Faults of one unit\n"


def read_parts():
    """What coverage_table.py makes, and what tests/unit/unit_table.py makes."""
    others, *units = DOCUMENT.read_text(encoding="utf-8").partition(UNITS_HEADING)
    return others, "".join(units)


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
