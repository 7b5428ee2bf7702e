"""Puts a printed list of centres with the turn that it describes."""

from dipstats.engine.board import Board
from dipstats.engine.phases import year_of
from dipstats.engine.position import Position
from dipstats.engine.record import Mark, Shown, Turn
from dipstats.errors import BadInput
from dipstats.ingest.zine.printed import Spot, Statement
from dipstats.ingest.zine.settle import one_of


def add_centres(
    turns: dict[str, Turn], phase: str, statement: Statement, after: Position | None, board: Board
) -> None:
    """`phase` is the one that the list was printed with, and `after` the position that followed."""
    power = statement.power
    if power is None:
        return
    held = [code for code, owner in after.owners.items() if owner == power] if after else []
    held += [code for code, unit in after.units.items() if unit.power == power] if after else []

    def codes(spots: list[Spot]) -> list[str]:
        if not spots:
            return []
        strays = [spot.word for spot in spots if board.centres.isdisjoint(spot.codes)]
        if strays and statement.count is None and not statement.owns:
            cause = f"'{strays[0]}' is no supply centre: put A or F before it if it is a unit"
            raise BadInput(cause, statement.row)
        likely = (board.centres, [*held, *board.homes[power]])
        return [one_of(spot, likely, statement.row, board) for spot in spots]

    turn, shown = _slot(turns, phase)
    lost = codes(statement.lost)
    owned = [code for code in codes(statement.centres + statement.gained) if code not in lost]
    owned = list(dict.fromkeys(owned))
    # Gains and losses alone are not the whole list, unless the count says so.
    if statement.centres or statement.count == len(owned):
        shown.centres[power] = owned
    if statement.count not in (None, len(owned)):
        turn.marks.append(Mark("centres", power, (str(statement.count),)))


def _slot(turns: dict[str, Turn], phase: str) -> tuple[Turn, Shown]:
    if phase[0] != "W":
        turn = turns.setdefault(phase, Turn(phase, played=False))
        return turn, turn.after if turn.played and phase[0] == "F" else turn.before
    if phase in turns and turns[phase].before.units:
        return turns[phase], turns[phase].before
    year = year_of(phase)
    for fall in (f"F{year}R", f"F{year}M"):
        if fall in turns and f"F{year}M" in turns and turns[f"F{year}M"].played:
            return turns[fall], turns[fall].after
    # Centres are compared only where the units are known.
    turn = turns.get(f"S{year + 1}M") or turns.setdefault(phase, Turn(phase, played=False))
    return turn, turn.before
