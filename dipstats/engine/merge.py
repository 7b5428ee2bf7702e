"""Joins the pieces of one game's record, such as a judge's mails or a later, longer file."""

from dipstats.engine.notation import Lists, dump, load
from dipstats.engine.orders import ANYONE, PARSED, UNREADABLE, Orders
from dipstats.engine.phases import NUMBER
from dipstats.engine.position import province_of
from dipstats.engine.record import POWER_MARKS, Mark, Moves, Shown, Turn
from dipstats.errors import DipstatsError


class Contradiction(DipstatsError):
    """Two records of one game disagree, first in `phase`."""

    def __init__(self, phase: str, detail: str) -> None:
        super().__init__(phase, detail)
        self.phase = phase
        self.detail = detail

    def __str__(self) -> str:
        return f"the two records of the moves disagree in {self.phase}: {self.detail}"


def merge(held_text: str, new_text: str) -> str:
    """Every turn and fact of both records. Merging a piece again changes nothing."""
    if held_text == new_text:
        return held_text
    held, new = load(held_text), load(new_text)
    turns = {turn.phase: turn for turn in held.turns}
    for turn in new.turns:
        turns[turn.phase] = _join_turns(turns[turn.phase], turn) if turn.phase in turns else turn
    # The source decides the default rules, and a position alone says nothing about those.
    source = held.source if _has_play(held) or not _has_play(new) else new.source
    return dump(Moves(source, sorted(turns.values(), key=lambda turn: NUMBER[turn.phase])))


def _has_play(moves: Moves) -> bool:
    return any(turn.played for turn in moves.turns)


def _join_turns(held: Turn, new: Turn) -> Turn:
    before = _join_shown(held.phase, held.before, new.before)
    if held.played != new.played:
        orders = held.orders if held.played else new.orders  # unfinished orders could still change
    elif held.played:
        orders = _join_orders(held.phase, held.orders, new.orders)
    else:
        orders = new.orders | held.orders
    marks = _join_marks(held.phase, held.marks + new.marks)
    after = _join_shown(held.phase, held.after, new.after)
    return Turn(held.phase, before, orders, marks, after, held.played or new.played)


def _join_shown(phase: str, held: Shown, new: Shown) -> Shown:
    return Shown(
        _join_lists(phase, "units", held.units, new.units),
        _join_lists(phase, "centres", held.centres, new.centres),
    )


def _join_lists(phase: str, what: str, held: Lists, new: Lists) -> Lists:
    for power in sorted(held.keys() & new.keys()):
        these, those = set(held[power]), set(new[power])
        # One source may leave out a coast that the other gives.
        only_held = {item for item in these - those if not _but_for_coast(item, those)}
        only_new = {item for item in those - these if not _but_for_coast(item, these)}
        if only_held or only_new:
            raise Contradiction(phase, _versions(f"the {what} of {power}", only_held, only_new))
    return new | held


def _but_for_coast(unit: str, others: set[str]) -> bool:
    return province_of(unit) in others or unit in map(province_of, others)


def _join_orders(phase: str, held: Orders, new: Orders) -> Orders:
    if held and new and (ANYONE in held or ANYONE in new):
        _check_orders(phase, "the orders", _pooled(held), _pooled(new))
        return held
    for power in sorted(held.keys() & new.keys()):
        _check_orders(phase, f"the orders of {power}", held[power], new[power])
    return new | held


def _pooled(orders: Orders) -> list[str]:
    return [text for texts in orders.values() for text in texts]


def _check_orders(phase: str, what: str, held: list[str], new: list[str]) -> None:
    these, those = _meanings(held), _meanings(new)
    if these.keys() != those.keys():
        only_held = {these[meaning] for meaning in these.keys() - those.keys()}
        only_new = {those[meaning] for meaning in those.keys() - these.keys()}
        raise Contradiction(phase, _versions(what, only_held, only_new))


def _meanings(texts: list[str]) -> dict[tuple[str, ...], str]:
    """Orders by what they ask, since formats differ in unit letters and in listing holds."""
    meanings: dict[tuple[str, ...], str] = {}
    for text in texts:
        order = PARSED[text]
        if order.action == UNREADABLE:
            meanings[text,] = text
        elif order.action not in ("hold", "waive"):
            action = "move" if order.action == "retreat" else order.action
            target = order.destination if order.helped else order.target
            kind = order.kind if action == "build" else ""
            meanings[action, kind, order.province, order.helped, target] = text
    return meanings


def _join_marks(phase: str, marks: list[Mark]) -> list[Mark]:
    values: dict[tuple[str, str], tuple[str, ...]] = {}
    for kind, subject, stated in marks:
        earlier = values.setdefault((kind, subject), stated)
        if kind in POWER_MARKS and earlier != stated:
            raise Contradiction(phase, _versions(f"{subject}'s {kind}", {*earlier}, {*stated}))
    return marks


def _versions(what: str, held: set[str], new: set[str]) -> str:
    these, those = (", ".join(sorted(items)) or "nothing more" for items in (held, new))
    return f"for {what}, the record held has {these} and the new one has {those}"
