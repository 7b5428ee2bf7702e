"""What every command shares: the archive, the output formats and progress."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from dipstats.registry.archive import Archive, Change
    from dipstats.reports.tables import Table


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    markdown = "markdown"
    text = "text"

    @property
    def for_programs(self) -> bool:
        return self in (Format.csv, Format.json)


FormatOption = Annotated[Format, typer.Option("--format", help="How to print the table.")]
GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="A number or a label.")]
SourceOption = Annotated[
    str | None, typer.Option("--source", help="Where the news comes from, such as a zine's issue.")
]


def archive_path(context: typer.Context) -> Path:
    return Path(context.obj)


@contextmanager
def reading(context: typer.Context) -> Iterator[Archive]:
    """The archive, read-only. Writers wait while it is open, so print after closing it."""
    from dipstats.registry.cache import up_to_date

    with up_to_date(archive_path(context), lambda done, total: None) as archive:
        yield archive


@contextmanager
def changing(
    context: typer.Context, summary: str, create: bool = False, dry_run: bool = False
) -> Iterator[Change]:
    """One write: a transaction, and an entry in the change log."""
    from dipstats.registry import storage
    from dipstats.registry.cache import refresh
    from dipstats.registry.names import without_forgotten

    with (
        storage.writing(archive_path(context), create) as archive,
        archive.change(summary, dry_run) as change,
    ):
        yield change
        change.summary = without_forgotten(archive, change.summary)
        refresh(archive, lambda done, total: None)


def show(table: Table, style: Format) -> None:
    from dipstats.reports.tables import render

    sys.stdout.write(render(table, style))
    if style.for_programs:
        for note in filter(None, [table.title, *table.notes]):
            tell(note)


def show_all(tables: Sequence[Table], style: Format) -> None:
    for place, table in enumerate(tables):
        sys.stdout.write("\n" * bool(place))
        show(table, style)


def typed(text: str | None) -> str | None:
    """An argument without stray spaces, or None if that leaves nothing."""
    return " ".join((text or "").split()) or None


def tell(message: str) -> None:
    """All that is not a result goes to standard error."""
    print(message, file=sys.stderr)


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with (done, total). The bar appears only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
