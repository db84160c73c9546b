#!/usr/bin/env python3
"""Prints the man page, made from docs/options.md.

    packaging/man/make_man_page.py > packaging/man/gpuvet.1
"""

import re
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "options.md"

HEAD = r""".\" Generated from docs/options.md by packaging/man/make_man_page.py.
.TH GPUVET 1 "" gpuvet "User Commands"
.nh
.ad l
.SH NAME
gpuvet \- tell whether a GPU can be trusted"""


def literal(text: str) -> str:
    for plain, escaped in (("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ("^", r"\(ha")):
        text = text.replace(plain, escaped)
    return text


def text_line(markdown: str) -> str:
    markdown = re.sub(r"\[([^]]+)\]\((\w[\w-]*\.md)[^)]*\)", r"\1 (\2)", markdown)
    line = re.sub(r"`([^`]*)`", r"\\fB\1\\fR", literal(markdown))
    return rf"\&{line}" if line.startswith(".") else line


def convert(block: str) -> list[str]:
    lines = block.splitlines()
    if block.startswith("# "):
        return [".SH SYNOPSIS"]
    if block.startswith("## "):
        return [f".SH {block[3:].upper()}"]
    if block.startswith("```"):
        return [".RS 4", ".nf", *map(text_line, lines[1:-1]), ".fi", ".RE"]
    if block.startswith("|"):
        rows = (line.strip("| ").split(" | ") for line in lines[2:])
        return [part for row in rows for part in (".TP", *map(text_line, row))]
    return [".PP", *map(text_line, lines)]


def main() -> None:
    blocks = MANUAL.read_text(encoding="utf-8").strip().split("\n\n")
    page = "\n".join([HEAD, *(line for block in blocks for line in convert(block))])
    print(re.sub(r"^(\.SH .*\n)\.PP\n", r"\1", page, flags=re.MULTILINE))


if __name__ == "__main__":
    main()
