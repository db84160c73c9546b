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
SUBCOMMAND = re.compile(r"^ {7}gpuvet (\w+) ", re.M)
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
        if [[ $COMP_CWORD -eq 1 && $word == [a-z]* ]]; then
            _gpuvet_list "$word" '@SUBCOMMANDS@'
@SUBCOMMAND_BRANCHES@
        else
            _gpuvet_list "$word" '
@OPTIONS@'
        fi
        ;;
    esac
}

complete -F _gpuvet gpuvet"""

BASH_SUBCOMMAND = """\
        elif [[ ${COMP_WORDS[1]} == @SUBCOMMAND@ && $word != -* ]]; then
            _gpuvet_files "$word"
        elif [[ ${COMP_WORDS[1]} == @SUBCOMMAND@ ]]; then
            _gpuvet_list "$word" '
@OPTIONS@'\
"""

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

case $(( CURRENT > 2 )):$words[2] in
@SUBCOMMAND_BRANCHES@
*)
    _arguments -s -S \
@OPTIONS@
        '1:MiB or command:(@SUBCOMMANDS@)' \
        '2:passes: '
    ;;
esac"""

ZSH_SUBCOMMAND = r"""1:@SUBCOMMAND@)
    shift words
    (( CURRENT-- ))
    _arguments -s -S \
@OPTIONS@
        '*:saved report:_files -g "*.json(-.)"'
    ;;"""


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


def read_help(*command: str) -> str:
    return subprocess.check_output([*command, "--help"], encoding="utf-8")


def read_options(usage: str) -> list[Option]:
    return [
        Option(letter, name, optional or value, bool(optional), " ".join(text.split()))
        for letter, name, optional, value, text in OPTION.findall(usage)
    ]


def profiles(options: list[Option]) -> str:
    text = "".join(option.help for option in options if option.name == "--profile")
    return " ".join(re.split(r", | or ", text.replace(" (default)", "")))


def bash_fields(options: list[Option]) -> dict[str, str]:
    names = " ".join(option.name for option in options)
    lines = textwrap.wrap(names, 80, break_on_hyphens=False)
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
        "OPTIONS": textwrap.indent("\n".join(lines), " " * 16),
    }


def zsh_fields(options: list[Option]) -> dict[str, str]:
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

    texts = (specification(o, name) for o in options for name in o.spellings)
    quoted = (text.replace("'", r"'\''") for text in texts)
    return {"OPTIONS": "\n".join(f"        '{text}' \\" for text in quoted)}


def fill(template: str, fields: dict[str, str]) -> str:
    return re.sub(r"@(\w+)@", lambda match: fields[str(match[1])], template)


def main() -> None:
    if len(sys.argv) != 3 or sys.argv[2] not in ("bash", "zsh"):
        sys.exit(__doc__)
    command, shell = sys.argv[1:]
    script, branch, fields_of = {
        "bash": (BASH, BASH_SUBCOMMAND, bash_fields),
        "zsh": (ZSH, ZSH_SUBCOMMAND, zsh_fields),
    }[shell]

    def branch_of(subcommand: str) -> str:
        options = read_options(read_help(command, subcommand))
        return fill(branch, {**fields_of(options), "SUBCOMMAND": subcommand})

    usage = read_help(command)
    subcommands = SUBCOMMAND.findall(usage)
    fields = {
        **fields_of(read_options(usage)),
        "NOTICE": NOTICE,
        "SUBCOMMANDS": " ".join(subcommands),
        "SUBCOMMAND_BRANCHES": "\n".join(map(branch_of, subcommands)),
    }
    print(fill(script, fields))


if __name__ == "__main__":
    main()
