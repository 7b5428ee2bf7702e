"""Writes docs/commands.md from the commands' own help. `make docs` runs it."""

import re
from enum import EnumType
from pathlib import Path

from typer.core import TyperGroup
from typer.main import get_command

from dipstats.cli.catalogue import commands_by_user, walk
from dipstats.cli.common import Format
from dipstats.cli.main import app

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
OPENING = """\
# Commands

<!-- Written by `make docs` from the commands' help. Edit that, and not this page. -->

`dipstats COMMAND --help` prints the same text. Results go to standard output, and all else to
standard error. `--format` takes `table`, `csv`, `json`, `markdown` or `text` (fixed-width, for a
zine); `csv` and `json` hold every row, with scores unrounded. [Exit status](desk.md#exit-status) is
0, 1 or 2.
"""


def reference() -> str:
    groups = {
        users: {
            " ".join(words): command
            for name, top in commands.items()
            for words, command in walk(top, name)
            if not isinstance(command, TyperGroup)
        }
        for users, commands in commands_by_user().items()
    }
    index = ["| For | Commands |", "|---|---|"]
    for users, commands in groups.items():
        links = ", ".join(f"[{name}](#{name.replace(' ', '-')})" for name in commands)
        index.append(f"| {users.title()} | {links} |")
    parts = [OPENING.rstrip(), "\n".join(index), "## Before the command", _table(get_command(app))]
    for users, commands in groups.items():
        parts.append(f"## For {users}")
        for name, command in commands.items():
            parts += _section(name, command)
    return "\n\n".join(filter(None, parts)) + "\n"


def _section(name, command) -> list[str]:
    about, _, example = command.help.partition("Example:")
    in_order = sorted(command.params, key=lambda parameter: parameter.param_type_name)
    usage = [
        _term(parameter) if parameter.required else f"[{_term(parameter).strip('[]')}]"
        for parameter in in_order
        if parameter.param_type_name == "argument" or parameter.required
    ]
    return [
        f"### {name}",
        f"`{' '.join(['dipstats', name, *usage])}`" if usage else "",
        re.sub(r"(?s)\x08\n(.*?)(?=\n\n|$)", r"```text\n\1\n```", about.strip()),  # set as typed
        _table(command),
        f"```sh\n{' '.join(example.split())}\n```",
    ]


def _table(command) -> str:
    rows = [
        f"| `{_term(parameter)}` | {_meaning(parameter)} |"
        for parameter in command.params
        if not parameter.hidden and (parameter.param_type_name == "option" or _meaning(parameter))
    ]
    return "\n".join(["| Give | Meaning |", "|---|---|", *dict.fromkeys(rows)]) if rows else ""


def _term(parameter) -> str:
    value = parameter.metavar or parameter.opts[0].lstrip("-").upper()
    if parameter.param_type_name == "argument":
        return value
    names = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {value}"


def _meaning(parameter) -> str:
    sentences = [parameter.help]
    kind, default = parameter.type_descriptor.annotation, parameter.default
    if isinstance(kind, EnumType) and kind is not Format:
        sentences.append(f"One of {', '.join(f'`{choice.value}`' for choice in kind)}.")
    if default and not isinstance(default, bool):
        shown = default.as_posix() if isinstance(default, Path) else default
        sentences.append(f"Default: `{shown}`.")
    if parameter.envvar:
        sentences.append(f"Also set by `{parameter.envvar}`.")
    return " ".join(" ".join(filter(None, sentences)).split()).replace("|", r"\|")


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
