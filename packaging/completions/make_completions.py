#!/usr/bin/env python3
"""Prints the completions for a shell, made from the command's own --help.

    ./make_completions.py ../../build/gpuvet bash > gpuvet.bash
    ./make_completions.py ../../build/gpuvet zsh > _gpuvet
"""

import re
import subprocess
import sys
import textwrap
from dataclasses import dataclass

NOTICE = "Generated from `gpuvet --help` by packaging/completions/make_completions.py."
OPTION = re.compile(
    r"^  (?:(-\w),|   ) (--[\w-]+)(?:\[=(\S+)\]| (\S+))? +(.*(?:\n {9,}.*)*)", re.M
)

BASH = r"""# shellcheck shell=bash
# @NOTICE@

# Completes the last entry of a comma-separated list.
_gpuvet_list() {
    local earlier=
    [[ $1 == *,* ]] && earlier=${1%,*},
    mapfile -t COMPREPLY < <(compgen -P "$earlier" -W "$2" -- "${1##*,}")
}

_gpuvet_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -f -- "$1")
}

_gpuvet() {
    local word=$2 option=$3 joined=
    # Bash splits --name=value into three words.
    if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        word='' option=${COMP_WORDS[COMP_CWORD - 1]} joined=yes
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]} joined=yes
    fi
    COMPREPLY=()

    case $option${joined:+=} in
    @JOINED_GLOBS@)
        _gpuvet_list "$word" "$("$1" --list-tests -q --shader-test |
            sed 's/^shader\.//')"
        return
        ;;
    esac
    case $option in
    @FILE@ | @DIR@ | @PATH@) _gpuvet_files "$word" ;;
    @GLOBS@) _gpuvet_list "$word" "$("$1" --list-tests -q)" ;;
    @LIST@) _gpuvet_list "$word" 'all visible' ;;
    @NAME@) _gpuvet_list "$word" '@PROFILES@' ;;
    @SIZE@) _gpuvet_list "$word" max ;;
    @OTHER_VALUES@) ;;
    *)
        if [[ ${COMP_WORDS[1]} == report && $COMP_CWORD -gt 1 && $word != -* ]]; then
            _gpuvet_files "$word"
        elif [[ ${COMP_WORDS[1]} == report && $COMP_CWORD -gt 1 ]]; then
            _gpuvet_list "$word" '
@REPORT_OPTIONS@'
        elif [[ $COMP_CWORD -eq 1 && $word == r* ]]; then
            _gpuvet_list "$word" report
        else
            _gpuvet_list "$word" '
@OPTIONS@'
        fi
        ;;
    esac
}

complete -F _gpuvet gpuvet"""

ZSH = r"""#compdef gpuvet
# @NOTICE@

_gpuvet_tests() {
    local -a list=($words[1] --list-tests -q $gpuvet_selection)
    local -a names=(${(f)"$(_call_program tests $list)"})
    (( $#gpuvet_selection )) && names=(${names#shader.})
    _sequence compadd - $names
}

_gpuvet_shader_tests() {
    local -a gpuvet_selection=(--shader-test)
    _gpuvet_tests
}

if [[ $words[2] == report ]] && (( CURRENT > 2 )); then
    shift words
    (( CURRENT-- ))
    _arguments -s -S \
@REPORT_OPTIONS@
        '*:saved report:_files -g "*.json(-.)"'
else
    _arguments -s -S \
@OPTIONS@
        '1:MiB or command:(report)' \
        '2:passes: '
fi"""


@dataclass
class Option:
    letter: str
    name: str
    value: str
    optional: bool
    help: str

    @property
    def spellings(self) -> list[str]:
        return [self.letter, self.name] if self.letter else [self.name]


def read_options(*command: str) -> list[Option]:
    usage = subprocess.check_output([*command, "--help"], encoding="utf-8")
    return [
        Option(letter, name, optional or value, bool(optional), " ".join(text.split()))
        for letter, name, optional, value, text in OPTION.findall(usage)
    ]


def profiles(options: list[Option]) -> str:
    text = next(option.help for option in options if option.name == "--profile")
    return " ".join(re.split(r", | or ", text.replace(" (default)", "")))


def bash_fields(options: list[Option], of_report: list[Option]) -> dict[str, str]:
    def names(chosen: list[Option]) -> str:
        words = " ".join(option.name for option in chosen)
        lines = textwrap.wrap(words, 80, break_on_hyphens=False)
        return textwrap.indent("\n".join(lines), " " * 16)

    patterns: dict[str, list[str]] = {}
    for option in options:
        if option.optional:
            patterns.setdefault("JOINED_GLOBS", []).append(f"{option.name}=")
        elif option.value:
            kind = option.value if f"@{option.value}@" in BASH else "OTHER_VALUES"
            patterns.setdefault(kind, []).extend(option.spellings)
    return {
        **{
            kind: " \\\n        ".join(
                textwrap.wrap(" | ".join(words), 80, break_on_hyphens=False)
            )
            for kind, words in patterns.items()
        },
        "PROFILES": profiles(options),
        "OPTIONS": names(options),
        "REPORT_OPTIONS": names(of_report),
    }


def zsh_fields(options: list[Option], of_report: list[Option]) -> dict[str, str]:
    actions = {
        "FILE": "_files",
        "DIR": "_files -/",
        "PATH": "_files",
        "GLOBS": "_gpuvet_tests",
        "LIST": "_sequence compadd - all visible",
        "NAME": f"({profiles(options)})",
        "SIZE": "(max)",
    }

    def specification(option: Option, spelling: str) -> str:
        repeats = "*" if option.value in ("GLOBS", "LIST") else ""
        summary = option.help.split(":")[0].split(" (default")[0]
        if option.name == "--profile":
            summary = "the set of tests to run"
        label = option.value.lower().replace(":", r"\:")
        if option.optional:
            return f"{repeats}{spelling}=-[{summary}]::{label}:_gpuvet_shader_tests"
        if not option.value:
            return f"{spelling}[{summary}]"
        join = "+" if spelling == option.letter else "="
        action = actions.get(option.value, " ")
        return f"{repeats}{spelling}{join}[{summary}]:{label}:{action}"

    def lines(chosen: list[Option]) -> str:
        texts = (specification(o, name) for o in chosen for name in o.spellings)
        quoted = (text.replace("'", r"'\''") for text in texts)
        return "\n".join(f"        '{text}' \\" for text in quoted)

    return {"OPTIONS": lines(options), "REPORT_OPTIONS": lines(of_report)}


def main() -> None:
    if len(sys.argv) != 3 or sys.argv[2] not in ("bash", "zsh"):
        sys.exit(__doc__)
    command, shell = sys.argv[1:]
    script, fill = (BASH, bash_fields) if shell == "bash" else (ZSH, zsh_fields)
    fields = fill(read_options(command), read_options(command, "report"))
    fields["NOTICE"] = NOTICE
    print(re.sub(r"@(\w+)@", lambda match: fields[str(match[1])], script))


if __name__ == "__main__":
    main()
