"""The outcomes printed with an order, as marks for the replay to compare."""

from dipstats.engine.board import Board
from dipstats.engine.orders import CONVOY, MOVE, SUPPORT
from dipstats.engine.position import province_of
from dipstats.engine.record import Mark
from dipstats.ingest.zine.notes import MOVE_FAILED
from dipstats.ingest.zine.printed import Printed
from dipstats.ingest.zine.settle import Settled, one_of, with_coast

_OF_ANY_UNIT = ("dislodged", "annihilated", "no unit")
# Zines do not draw the engine's distinctions, so most failures are only failures.
_BY_ACTION = {
    MOVE: {"succeeded": "succeeded"}
    | dict.fromkeys((MOVE_FAILED, "failed", "void", "no such order"), "failed"),
    SUPPORT: {"cut": "cut", "failed": "failed", "void": "failed", "no such order": "no such order"},
    CONVOY: dict.fromkeys(("failed", "void", "no such order"), "failed"),
}
_FEWEST_CASED_MOVES = 3


def marks_of(order: Settled, in_disorder: bool, board: Board) -> list[Mark]:
    printed, (kind, province, _, _) = order.printed, order.meaning
    if "no unit" in printed.marks:
        return [Mark("no unit", province)]
    meanings = {mark: mark for mark in _OF_ANY_UNIT} | _BY_ACTION.get(printed.action, {})
    if in_disorder:  # its units are disbanded though they have somewhere to go
        meanings["annihilated"] = "dislodged"
    marks = [Mark(meanings[mark], province) for mark in sorted(printed.marks & meanings.keys())]
    if printed.retreats:
        reach = [*map(province_of, board.reach(kind, province))]
        places = {
            with_coast(kind, one_of(spot, [reach], printed.row, board), spot, board)
            for spot in printed.retreats
        }
        marks.append(Mark("retreats", province, tuple(sorted(places))))
    return marks


def read_capitals(orders: list[Printed], board: Board) -> None:
    """Some zines print in capitals where each unit ends: `a gal-BOH` moved, `a VEN-rom` did not.

    Others print seas in capitals, so the custom is taken only where every move keeps to it
    and some land is in capitals.
    """
    moves = [(o, o.unit, o.target) for o in orders if o.action == MOVE and o.target]
    ends = [(order, unit, target) for order, unit, target in moves if not _is_dislodged(order)]
    in_capitals = [spot for _, *spots in ends for spot in spots if spot.word.isupper()]
    if (
        len(ends) >= _FEWEST_CASED_MOVES
        and all(
            {_case(unit.word), _case(target.word)} == {"upper", "lower"} for _, unit, target in ends
        )
        and any(board.seas.isdisjoint(spot.codes) for spot in in_capitals)
    ):
        for order, _, target in ends:
            order.marks.add("succeeded" if target.word.isupper() else "failed")


def _is_dislodged(order: Printed) -> bool:
    return not order.marks.isdisjoint(_OF_ANY_UNIT) or order.retreats is not None


def _case(word: str) -> str:
    return "upper" if word.isupper() else "lower" if word.islower() else "mixed"
