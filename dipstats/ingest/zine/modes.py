"""How far a leading `Build`, `Remove`, `Retreat` or `Has` carries along a list of units."""

from typing import NamedTuple

from dipstats.engine.orders import BUILD, DISBAND, MOVE, RETREAT
from dipstats.ingest.zine.printed import LISTED, REMARK, REMOVE, Printed

RETREATS = "retreats"  # the plural promises more than one


class Governed(NamedTuple):
    order: Printed
    mode: str  # BUILD, REMOVE, RETREAT, RETREATS, LISTED for `Has`, or nothing
    sentence: int  # a full stop or a new leading word starts the next


def apply_modes(units: list[Governed]) -> None:
    """A list ends at the first order that cannot belong to it."""
    ended = -1  # the sentence whose list is over
    refuges: set[str] = set()
    for at, (order, mode, sentence) in enumerate(units):
        order.complete = mode == LISTED
        if sentence == ended or mode in ("", LISTED) or order.action in (RETREAT, DISBAND, REMARK):
            continue
        if mode in (BUILD, REMOVE):
            if order.action in (LISTED, mode) and "unordered" not in order.marks:
                order.action = mode
            else:
                ended = sentence
        elif order.action == LISTED:
            order.action = REMARK if order.retreats else DISBAND
        elif order.action == MOVE and order.unit.word not in refuges and _is_retreat(units, at):
            order.action = RETREAT
            refuges |= {order.target.word} if order.target else set()
        else:
            ended = sentence


def _is_retreat(units: list[Governed], at: int) -> bool:
    """In `Retreat A Gal-Boh, A Vie-Tri` the second is a move, unless the moves come later."""
    _, mode, sentence = units[at]
    is_first = at == 0 or units[at - 1].sentence != sentence
    return (
        is_first
        or mode == RETREATS
        or any(later.sentence > sentence and later.mode in ("", LISTED) for later in units[at:])
    )
