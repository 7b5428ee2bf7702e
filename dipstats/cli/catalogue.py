"""Where the commands are, and loading only the one that was named."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command_name, get_group

if TYPE_CHECKING:
    from typer._click import Command, Context, HelpFormatter

# Each of these modules has a Typer `app`. Help lists their commands in this order.
MODULES: dict[str, tuple[str, ...]] = {
    "readers": ("browsing", "site"),
    "statisticians": ("lists", "powers", "editions", "strength", "printed", "simulate"),
    "pollsters": ("polls",),
    "custodians": (
        *("importing", "replaying", "registering", "life"),
        *("people", "keeping", "bulletin"),
    ),
}


def _app(module: str) -> typer.Typer:
    app: typer.Typer = import_module(f"dipstats.cli.{module}").app
    return app


def _names(module: str) -> list[str]:
    """Importing a module is quick. It is Typer's reading of the signatures that takes time."""
    app = _app(module)
    return [
        *(
            c.name or get_command_name(c.callback.__name__)
            for c in app.registered_commands
            if c.callback
        ),
        *(str(group.name) for group in app.registered_groups),
    ]


@cache
def _built(module: str) -> Mapping[str, Command]:
    holder = typer.Typer(rich_markup_mode=None)
    holder.add_typer(_app(module))
    group = get_group(holder)
    for _, command in walk(group):
        command.short_help = _first_sentence(command.help or "")  # Typer's own is cut to a line.
    return group.commands


def _first_sentence(text: str) -> str:
    paragraph = " ".join(text.partition("\n\n")[0].split())
    return re.split(r"(?<=\w\.) (?=[A-Z`])", paragraph)[0]


def walk(command: Command, *words: str) -> Iterator[tuple[tuple[str, ...], Command]]:
    """A command and all those under it, each with the words that call it."""
    yield words, command
    if isinstance(command, TyperGroup):
        for name, below in command.commands.items():
            yield from walk(below, *words, name)


def commands_by_user() -> dict[str, dict[str, Command]]:
    return {
        users: {name: command for module in modules for name, command in _built(module).items()}
        for users, modules in MODULES.items()
    }


class _Commands(Mapping[str, "Command"]):
    modules = tuple(module for modules in MODULES.values() for module in modules)

    def __getitem__(self, name: str) -> Command:
        for module in self.modules:
            if name in _names(module):
                return _built(module)[name]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for module in self.modules for name in _names(module))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Catalogue(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = _Commands()  # type: ignore[assignment]

    def format_commands(self, ctx: Context, formatter: HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for users, commands in commands_by_user().items():
            with formatter.section(f"For {users}"):
                formatter.write_dl(
                    [(name.ljust(width), c.get_short_help_str()) for name, c in commands.items()]
                )
