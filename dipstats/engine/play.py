"""Plays one phase of any kind."""

from collections import Counter

from dipstats.engine.adjustments import Adjustments, build_sites, surpluses
from dipstats.engine.board import Board
from dipstats.engine.movement import Movement
from dipstats.engine.orders import Orders
from dipstats.engine.phases import ADJUSTMENTS, MOVEMENT, RETREATS
from dipstats.engine.position import Position
from dipstats.engine.retreats import Retreats
from dipstats.engine.rules import Rules

Adjudication = Movement | Retreats | Adjustments
_ADJUDICATORS: dict[str, type[Adjudication]] = {
    MOVEMENT: Movement,
    RETREATS: Retreats,
    ADJUSTMENTS: Adjustments,
}


def adjudicate(position: Position, orders: Orders, rules: Rules, board: Board) -> Adjudication:
    """Its `after` is the position before the very next phase, even one with nothing to do."""
    return _ADJUDICATORS[position.phase[-1]](position, orders, rules, board)


def play(position: Position, orders: Orders, rules: Rules, board: Board) -> Position:
    """The position before the next phase in which somebody has an order to give."""
    return skip_idle(adjudicate(position, orders, rules, board).after, rules, board)


def skip_idle(position: Position, rules: Rules, board: Board) -> Position:
    while is_idle(position, board):
        position = adjudicate(position, {}, rules, board).after
    return position


def is_idle(position: Position, board: Board) -> bool:
    if position.phase[-1] == RETREATS:
        return not any(loser.retreats for loser in position.dislodged.values())
    if position.phase[-1] == ADJUSTMENTS:
        return not position.uncounted and not any(
            surplus < 0 or (surplus > 0 and build_sites(position, power, board))
            for power, surplus in surpluses(position, board).items()
        )
    return False


def winner(position: Position, rules: Rules, board: Board) -> str | None:
    """The power that has won outright, if one has."""
    if rules.victory_by_units:
        if position.phase[-1] == ADJUSTMENTS:
            return None
        counts = Counter[str | None](unit.power for unit in position.units.values())
    else:
        counts = position.centre_counts()
    counts.pop(None, None)
    leaders = [power for power, count in counts.items() if count == max(counts.values())]
    return leaders[0] if len(leaders) == 1 and counts[leaders[0]] >= board.victory else None
