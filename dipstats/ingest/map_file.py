"""A map of the user's own, in TOML."""

import re
from pathlib import PurePosixPath

from dipstats.engine.board import Board
from dipstats.errors import BadInput
from dipstats.ingest.reading import Reading
from dipstats.registry.entries import Map
from dipstats.registry.variants import REGULAR


def fits(text: str) -> bool:
    return bool(re.search(r"(?m)^\[(provinces|powers)[].]", text[:20_000]))


def read(text: str, file: str) -> Reading:
    board = Board.parse(text)
    if board.name.lower() in REGULAR:
        raise BadInput(f"'{board.name}' is the built-in map: give yours another name")
    return Reading(entries=[Map(board.name, text, list(board.powers), PurePosixPath(file).name)])
