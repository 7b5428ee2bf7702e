"""Settles which province each printed code means, by where units stand and what they can reach."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from dipstats.engine.board import Board
from dipstats.engine.memo import MOST_REMEMBERED
from dipstats.engine.orders import BUILD, CONVOY, HOLD, MOVE, RETREAT, SUPPORT
from dipstats.engine.position import ARMY, FLEET, KIND_NAMES, Unit, province_of
from dipstats.errors import BadInput
from dipstats.ingest.mail import Line
from dipstats.ingest.provinces import gazetteer, key_of
from dipstats.ingest.zine.printed import LISTED, Printed, Spot

_MOST_MEANINGS = 12  # of one code; more would be a guess
_PASSES = 3  # one order may settle a second, and that a third


class Meaning(NamedTuple):
    kind: str
    province: str
    helped: str
    target: str


@dataclass(slots=True)
class Settled:
    printed: Printed
    meanings: Sequence[Meaning]
    meaning: Meaning  # the first of them

    @property
    def is_doubtful(self) -> bool:
        printed = self.printed
        return bool(
            len(self.meanings) > 1
            or printed.unit.misread
            or (printed.helped and printed.helped.misread)
            or (printed.target and printed.target.misread)
        )

    def narrow(self, fits: Callable[["Settled", Meaning], object]) -> None:
        """Keep the meanings that fit, unless none does: an illegal order is still an order."""
        if len(self.meanings) > 1:
            self.meanings = [m for m in self.meanings if fits(self, m)] or self.meanings
            self.meaning = self.meanings[0]


class Settling:
    """One phase's orders. `units` are those that could be ordered, as far as they are known."""

    def __init__(
        self, orders: list[Printed], units: dict[str, Unit], board: Board, notes: list[Line]
    ) -> None:
        self._board, self._units, self._notes = board, units, notes
        self.orders = []
        for printed in orders:
            meanings = self._meanings(printed)
            self.orders.append(Settled(printed, meanings, meanings[0]))
        if doubtful := [order for order in self.orders if order.is_doubtful]:
            self._settle(doubtful)

    def _settle(self, doubtful: list[Settled]) -> None:
        tests = (self._is_on_the_board, self._is_alone, self._is_legal, self._helps_a_unit)
        for _ in range(_PASSES):
            for test in (*tests, self._matches_another):
                for order in doubtful:
                    order.narrow(test)
        for order in doubtful:
            self._insist_on_one(order)

    def _meanings(self, order: Printed) -> Sequence[Meaning]:
        helped = order.helped.codes if order.helped else ("",)
        target = order.target.codes if order.target else ("",)
        if standing := _standing(self._board, order.kind, order.unit.codes, helped, target):
            return standing
        for spot in filter(None, (order.unit, order.helped, order.target)):
            if len(spot.codes) > _MOST_MEANINGS:
                raise BadInput(f"in '{order.text}', '{spot.word}' is too short to read", order.row)
        # No such unit can be there at all, so the scanner may have slipped.
        slips = gazetteer(self._board).misread(key_of(order.unit.word))
        mended = [
            meaning
            for meaning in _standing(self._board, order.kind, slips, helped, target)
            if meaning.target and self._is_legal(Settled(order, [], meaning), meaning)
        ]
        order.unit = order.unit._replace(misread=bool(mended))
        return mended or _combined(order.kind, order.unit.codes, helped, target)

    def _can_stand(self, kind: str, province: str) -> bool:
        return bool(self._board.reach(kind, province))

    def _is_on_the_board(self, order: Settled, meaning: Meaning) -> bool:
        if order.printed.action == BUILD:
            return meaning.province in self._board.homes.get(order.printed.power or "", ())
        unit = self._units.get(meaning.province)
        return bool(
            unit and unit.kind == meaning.kind and order.printed.power in (None, unit.power)
        )

    def _is_alone(self, order: Settled, meaning: Meaning) -> bool:
        return not any(
            other is not order
            and other.printed.unit is not order.printed.unit
            and all(m.province == meaning.province for m in other.meanings)
            for other in self.orders
        )

    def _is_legal(self, order: Settled, meaning: Meaning) -> bool:
        printed = order.printed
        kind, province, helped, target = meaning
        if printed.action in (MOVE, RETREAT):
            return self._reaches(kind, self._place(order, meaning), target) or (
                printed.action == MOVE and kind == ARMY and self._has_convoy(province, target)
            )
        if printed.action == CONVOY:
            seas = self._board.seas
            return province in seas and bool(target) and self._may_sail(helped, target, seas)
        if printed.action == SUPPORT:
            kinds = [printed.helped_kind] if printed.helped_kind else [ARMY, FLEET]
            return self._reaches(kind, self._place(order, meaning), target or helped) and any(
                self._can_stand(each, helped) and (not target or self._may_go(each, helped, target))
                for each in kinds
            )
        return True

    def _place(self, order: Settled, meaning: Meaning) -> str:
        unit = self._units.get(meaning.province)
        if unit and unit.kind == meaning.kind:
            return unit.place
        return with_coast(meaning.kind, meaning.province, order.printed.unit, self._board)

    def _reaches(self, kind: str, place: str, province: str) -> bool:
        return province in map(province_of, self._board.reach(kind, place))

    def _may_go(self, kind: str, origin: str, target: str) -> bool:
        return self._reaches(kind, origin, target) or (
            kind == ARMY and self._may_sail(origin, target, self._board.seas)
        )

    def _may_sail(self, origin: str, target: str, seas: Iterable[str]) -> bool:
        ashore = self._can_stand(ARMY, origin) and self._can_stand(ARMY, target)
        return ashore and origin != target and self._board.linked(origin, target, seas)

    def _has_convoy(self, origin: str, target: str) -> bool:
        convoying = {
            meaning.province
            for order in self.orders
            if order.printed.action == CONVOY
            for meaning in order.meanings
            if (meaning.helped, meaning.target) == (origin, target)
        }
        return self._may_sail(origin, target, convoying)

    def _helps_a_unit(self, order: Settled, meaning: Meaning) -> bool:
        printed = order.printed
        return any(
            printed.helped_kind in ("", kind) and printed.helped_power in (None, power)
            for power, kind in self._occupants(meaning.helped)
        )

    def _occupants(self, province: str) -> list[tuple[str | None, str]]:
        if unit := self._units.get(province):
            return [(unit.power, unit.kind)]
        return [
            (order.printed.power, meaning.kind)
            for order in self.orders
            for meaning in order.meanings
            if meaning.province == province
        ]

    def _matches_another(self, order: Settled, meaning: Meaning) -> bool:
        """Whether it helps an order that was given, or is itself helped."""
        for other in self.orders:
            for theirs in other.meanings if other is not order else ():
                if _helps(meaning, other, theirs) or (
                    _helps(theirs, order, meaning)
                    and other.printed.helped_kind in ("", meaning.kind)
                ):
                    return True
        return False

    def _insist_on_one(self, order: Settled) -> None:
        printed, first = order.printed, order.meaning
        spots = {1: printed.unit, 2: printed.helped, 3: printed.target}
        for at, spot in spots.items():
            codes = sorted({meaning[at] for meaning in order.meanings})
            if spot and len(codes) > 1 and self._matters(order):
                raise BadInput(two_readings(printed.text, spot, codes, self._board), printed.row)
            if spot and (len(codes) > 1 or spot.misread):
                why = "it fails either way" if len(codes) > 1 else "the scan seems to have slipped"
                name = self._board.full_name(first[at])
                note = f"in '{printed.text}', '{spot.word}' is read as {name}: {why}"
                self._notes.append(Line(printed.row, note))
        if len({meaning.kind for meaning in order.meanings}) > 1 and self._needs_a_kind(printed):
            kinds = " or ".join(f"{kind} ({name})" for kind, name in KIND_NAMES.items())
            raise BadInput(f"'{printed.text}' needs {kinds} before it", printed.row)

    def _needs_a_kind(self, order: Printed) -> bool:
        return order.action == BUILD or (
            not self._units and order.action in (HOLD, MOVE, SUPPORT, LISTED)
        )

    def _matters(self, order: Settled) -> bool:
        if len({meaning.province for meaning in order.meanings}) > 1 and (
            not self._units or self._is_on_the_board(order, order.meaning)
        ):
            return True
        if not self._is_legal(order, order.meaning):
            return False
        return not order.printed.helped or self._matches_another(order, order.meaning)


def _combined(kind: str, *places: tuple[str, ...]) -> list[Meaning]:
    return [*map(Meaning._make, product([kind] if kind else [ARMY, FLEET], *places))]


@lru_cache(maxsize=MOST_REMEMBERED)
def _standing(board: Board, kind: str, *places: tuple[str, ...]) -> tuple[Meaning, ...]:
    """The meanings in which the unit can be where it is. None, if there are too many to weigh."""
    if max(map(len, places)) > _MOST_MEANINGS:
        return ()
    return tuple([m for m in _combined(kind, *places) if board.reach(m.kind, m.province)])


def _helps(helper: Meaning, order: Settled, meaning: Meaning) -> bool:
    going_to = meaning.target if order.printed.action == MOVE else ""
    return (helper.helped, helper.target) == (meaning.province, going_to)


def with_coast(kind: str, province: str, spot: Spot, board: Board) -> str:
    """Where a unit stands: only a fleet has a coast, and only one that the province has."""
    place = written_place(province, spot, board)
    return place if kind == FLEET and place in board.coasts(province) else province


def written_place(province: str, spot: Spot, board: Board) -> str:
    if not spot.coast or not board.coasts(province):
        return province
    # Bulgaria's east coast was long called its north coast.
    return "BUL/EC" if (province, spot.coast) == ("BUL", "NC") else f"{province}/{spot.coast}"


def one_of(spot: Spot, likely: Iterable[Iterable[str]], row: int, board: Board) -> str:
    """The province that a code in a list means. Each of `likely` narrows it further, if it can."""
    codes: Sequence[str] = spot.codes
    for provinces in likely:
        if len(codes) > 1:
            allowed = set(provinces)
            codes = [code for code in codes if code in allowed] or codes
    if len(codes) > 1:
        raise BadInput(two_readings("", spot, codes, board), row)
    return codes[0]


def two_readings(order: str, spot: Spot, codes: Sequence[str], board: Board) -> str:
    names = " or ".join(f"{board.full_name(code)} ({code})" for code in codes)
    where = f"in '{order}', " if order else ""
    return f"{where}'{spot.word}' could be {names}: write the one that is meant"
