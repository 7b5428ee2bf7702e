"""Every format that `import` reads. A file goes to the first reader that it fits."""

from typing import Protocol

from dipstats.ingest import (
    droidippy,
    game_report,
    judge_results,
    judge_summary,
    long_sheet,
    map_file,
    printed,
    registers,
    saved_game,
    stored_moves,
    wide_sheet,
)
from dipstats.ingest.ballots import reader as ballots
from dipstats.ingest.context import Context
from dipstats.ingest.reading import Reading
from dipstats.ingest.sheet import Sheet
from dipstats.ingest.zine import reader as zine


class TextReader(Protocol):
    def fits(self, text: str) -> bool: ...
    def read(self, text: str, file: str) -> Reading: ...


class SheetReader(Protocol):
    def fits(self, headings: list[str]) -> bool: ...
    def read(self, sheet: Sheet, context: Context) -> Reading: ...


TEXTS: tuple[TextReader, ...] = (
    droidippy,
    saved_game,
    stored_moves,
    map_file,
    judge_summary,
    judge_results,
    zine,
    game_report,
)
# Games are read in the light of these, so they are entered first.
REGISTERS: tuple[SheetReader, ...] = (
    registers.VARIANTS,
    registers.ALIASES,
    registers.ZINES,
    registers.BLOCKS,
)
GAME_SHEETS: tuple[SheetReader, ...] = (wide_sheet, long_sheet)
SHEETS: tuple[SheetReader, ...] = (
    *REGISTERS,
    *GAME_SHEETS,
    printed,
    ballots,
)


def turn_of(reader: SheetReader) -> int:
    """Games come before polls and printed tables, whose spellings are the less careful."""
    return 0 if reader in REGISTERS else 1 if reader in GAME_SHEETS else 2
