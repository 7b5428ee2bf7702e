"""The position that a reader asks for."""

from dipstats.engine.board import Board
from dipstats.engine.position import Position
from dipstats.engine.record import Moves
from dipstats.engine.replay import replay
from dipstats.engine.rules import Rules
from dipstats.engine.steps import position_at
from dipstats.errors import DipstatsError


def position_before(name: str, record: tuple[Moves, Rules, Board], phase: str | None) -> Position:
    """Without a phase, the final one."""
    found = position_at(*record, phase.upper()) if phase else replay(*record).final
    if found is None:
        raise DipstatsError(f"The record of {name} shows no position.")
    return found
