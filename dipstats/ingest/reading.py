"""What every reader returns.

A reader of text is a module with `fits(text) -> bool`, which looks only at enough to tell its
format from the others, and `read(text, file) -> Reading`. A reader of sheets has the same two
functions over a `Sheet`. `ingest.formats` lists them. A reader reports each bad game as a
`Problem` and goes on, or raises `BadInput` when nothing in the file can be used.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from dipstats.registry.records import Game

if TYPE_CHECKING:
    import polars as pl

    from dipstats.registry.batch import Batch
    from dipstats.registry.intake import Entry


@dataclass(frozen=True, slots=True)
class Problem:
    file: str
    row: int | None
    cause: str

    def __str__(self) -> str:
        place = self.file if self.row is None else f"{self.file}, row {self.row}"
        return f"{place}: {self.cause}"


@dataclass(slots=True)
class Reading:
    games: list[Game] = field(default_factory=list)  # one game may come in several pieces
    batch: Batch | None = None  # games in bulk, from a sheet
    entries: list[Entry] = field(default_factory=list)  # all that is not a game
    problems: list[Problem] = field(default_factory=list)
    rejected: str = ""  # the bad games, in the file's own format, to be mended and imported
    rejected_rows: pl.DataFrame | None = None  # the same, from a sheet
    notes: list[str] = field(default_factory=list)  # for the user, such as an ignored column
