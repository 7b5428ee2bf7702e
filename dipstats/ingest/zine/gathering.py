"""Gathers the grammar's tokens into orders and centres."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dipstats.engine.memo import Memo
from dipstats.engine.orders import BUILD, CONVOY, DISBAND, HOLD, MOVE, RETREAT, SUPPORT
from dipstats.ingest.zine.grammar import Parse, Unreadable, parse
from dipstats.ingest.zine.modes import RETREATS, Governed, apply_modes
from dipstats.ingest.zine.notes import Note, read_note
from dipstats.ingest.zine.printed import (
    LISTED,
    MOVEMENT_ORDERS,
    REMARK,
    REMOVE,
    Printed,
    Spot,
    Statement,
)
from dipstats.ingest.zine.words import Vocabulary, ends_sentence

_MODES = {
    **dict.fromkeys(("build", "gain"), BUILD),
    **dict.fromkeys(("remove", "loss"), REMOVE),
    **{"retreat": RETREAT, "has": LISTED},
}
_OWN_UNIT = re.compile(r"(?:(?!no )[a-z]+:? |[-+])?[AF][ (]", re.I)
_RETREAT_SEASON = re.compile(r"^(?:summer|autumn)(?: '?\d+)?:? ", re.I)
_OPENING_PARTS = frozenset(("owner", "kind", "unit", "flag"))
_HELPER_MARKS = {"dislodged", "annihilated", "cut"}  # after `s by A Vie`, these are about A Vie


class Gathering:
    """Each part that a word can play in the grammar has a method of its name."""

    def __init__(self, text: str, rows: list[int], power: str | None, words: Vocabulary) -> None:
        self.text, self.rows, self.words = text, rows, words
        self.statement = Statement(rows[0], power)
        self.order: Printed | None = None  # the one being read
        self.led: Printed | None = None  # the one that `s by` or `c by` follows
        self.start: int | None = None  # of the next order
        self.next_power, self.next_kind, self.next_marks = power, "", set[str]()
        self.mode, self.help, self.sign, self.may = "", SUPPORT, "", False
        self.group: list[Printed] = []  # `A Mun & A Bur S A Sil`
        self.groups: list[list[Printed]] = []
        self.modes: list[Governed] = []
        self.mutual: list[Printed] = []  # `A Bul MS A Rum`
        self.listed_kind = ""
        self.sentence = 0
        self.order_start = 0

    def gather(self, parsed: Parse) -> Statement:
        has_stops = "." in self.text or "!" in self.text
        for offset, tokens in parsed.clauses:
            for part, value, start, end in tokens:
                if self.start is None and part in _OPENING_PARTS:
                    self.start = offset + start
                _PARTS[part](self, value)
                if self.start is not None or part == "mode":
                    continue
                if self.order and part not in ("comma", "together"):
                    self.order.printing = self.text[self.order_start : offset + end]
                if has_stops and ends_sentence(self.text, offset + end):
                    self.mode = ""
                    self.sentence += 1
        return self._finish()

    def _finish(self) -> Statement:
        for *others, last in self.groups:
            for order in others if last.action in (HOLD, SUPPORT, CONVOY) else ():
                order.action, order.target, order.helped = last.action, last.target, last.helped
                order.helped_kind, order.helped_power = last.helped_kind, last.helped_power
        for one in self.mutual:
            assert one.helped
            other = replace(one, kind=one.helped_kind, unit=one.helped, marks=set())
            self.statement.orders.append(replace(other, helped_kind=one.kind, helped=one.unit))
        apply_modes(self.modes)
        return self.statement

    @property
    def current(self) -> Printed:
        assert self.order  # the grammar puts a unit first
        return self.order

    def _skip(self, _: object) -> None:
        pass

    def _comma(self, _: str) -> None:
        self.sign = self.sign if len(self.sign) > 1 else ""  # `loses` covers a list, `-` does not

    def _mode(self, word: str) -> None:
        (kind,) = _MODES.keys() & self.words.kinds[word]
        self.mode = RETREATS if word == "retreats" else _MODES[kind]
        self.sentence += 1
        self.order = None

    def _owner(self, power: str) -> None:
        self.next_power = power

    def _kind(self, word: str) -> None:
        self.next_kind = word[0].upper()
        self.listed_kind = self.next_kind if word.endswith("s") else ""  # `Armies Par, Mar`

    def _flag(self, word: str) -> None:
        self.next_marks |= read_note(word, self.words).marks

    def _unit(self, spot: Spot) -> None:
        assert self.start is not None
        row = self.rows[self.text.count("\n", 0, self.start)]
        kind = self.next_kind or (self.group[-1].kind if self.group else self.listed_kind)
        self.order = self.led = Printed(row, "", self.next_power, kind, spot, marks=self.next_marks)
        self.statement.orders.append(self.order)
        self.modes.append(Governed(self.order, self.mode, self.sentence))
        if self.group:
            self.groups.append([*self.group, self.order])
        self.order_start, self.start, self.group, self.may = self.start, None, [], False
        self.next_power, self.next_kind, self.next_marks = self.statement.power, "", set()

    def _together(self, _: str) -> None:
        joined = self.groups and self.groups[-1][-1] is self.order
        self.group = self.groups.pop() if joined else [self.current]

    def _move(self, _: str) -> None:
        self.current.action = MOVE

    def _target(self, spot: Spot) -> None:
        self.current.target = spot

    def _onward(self, _: str) -> None:
        self.current.via_convoy = self.current.action == MOVE

    _via = _onward

    def _hold(self, _: str) -> None:
        if not self.current.helped:
            self.current.action = HOLD

    def _unordered(self, _: str) -> None:
        self.current.marks.add("unordered")

    def _build(self, _: str) -> None:
        self.current.action = BUILD

    def _remove(self, _: str) -> None:
        self.current.action = REMOVE

    def _support(self, word: str) -> None:
        self.current.action = SUPPORT
        self.current.marks |= {"failed"} if word == "$" else set()

    def _mutual(self, _: str) -> None:
        self.current.action = SUPPORT
        self.mutual.append(self.current)

    def _convoy(self, word: str) -> None:
        self.current.action = CONVOY
        self.current.marks |= {"failed"} if word == "\xa2" else set()

    def _helped_power(self, power: str) -> None:
        self.current.helped_power = power

    def _helped_kind(self, word: str) -> None:
        self.current.helped_kind = word[0].upper()

    def _helped(self, spot: Spot) -> None:
        self.current.helped = spot

    def _by(self, _: str) -> None:
        self.help, self.current.action = self.current.action, HOLD

    def _supported(self, _: str) -> None:
        self.help = SUPPORT

    def _convoyed(self, _: str) -> None:
        self.help = CONVOY

    _helper_power = _owner
    _helper_kind = _kind

    def _helper(self, spot: Spot) -> None:
        led = self.led
        assert led
        if not led.helped and any(one is led for one in self.mutual):  # `A Bul MS by A Rum`
            led.action, led.helped, led.helped_kind = SUPPORT, spot, self.next_kind
        else:
            order = Printed(led.row, led.text, self.next_power, self.next_kind, spot, self.help)
            order.helped, order.helped_kind = led.unit, led.kind
            order.target = led.target if led.action == MOVE else None
            self.statement.orders.append(order)
            self.order = order
        self.next_power, self.next_kind = self.statement.power, ""

    def _may(self, _: str) -> None:
        self.may = True

    def _retreat(self, _: str) -> None:
        """The retreat may follow the unit's own order, and is then a second order."""
        order = self.current
        if order.action not in (LISTED, REMARK, RETREAT, DISBAND):
            order.marks.add("dislodged")
            self.order = Printed(order.row, order.text, order.power, order.kind, order.unit)
            self.statement.orders.append(self.order)
        elif order.action == LISTED and self._lists_every_unit():
            order.marks.add("dislodged")
            self.order = replace(order, marks=set())
            self.statement.orders.append(self.order)
        self.current.action = REMARK
        self.current.marks.add("dislodged")

    def _lists_every_unit(self) -> bool:
        return self.modes[-1].mode == LISTED or "unordered" in self.current.marks

    def _refuge(self, spot: Spot) -> None:
        if self.may:
            self.current.retreats = [spot]
        else:
            self.current.action, self.current.target = RETREAT, spot

    def _option(self, place: Spot | str) -> None:
        order = self.current
        if order.retreats is None:
            order.retreats = [order.target] if order.target else []
            order.action, order.target = REMARK, None
        if isinstance(place, Spot):
            order.retreats.append(place)

    def _off(self, word: str) -> None:
        if self.current.action == MOVE and not self.current.target:
            self.current.action = LISTED
        self._retreat(word)
        self.current.action, self.current.target = DISBAND, None

    def _mark(self, word: str) -> None:
        self._apply(read_note(word, self.words))

    def _note(self, text: str) -> None:
        if not self._names_its_unit(text) and self.order:
            self._apply(read_note(text, self.words))

    def _names_its_unit(self, note: str) -> bool:
        """`(A Gal r Boh)`, `(Builds A Vie)` and `(A Ser dislodged)` stand on their own."""
        text = _RETREAT_SEASON.sub("Retreat ", note)
        if not _OWN_UNIT.match(text):
            return False
        row = self.order.row if self.order else self.rows[0]
        try:
            inner = Gathering(text, [row], self.statement.power, self.words)
            said = inner.gather(parse(text, self.words)).orders
        except Unreadable:
            return bool(re.match(r"[AF][ (]", text, re.I))
        for order in said:
            if order.action == LISTED and order.marks:
                order.action = REMARK
            # A move in brackets is the gamesmaster quoting an order, not giving one.
            if order.action not in (LISTED, *MOVEMENT_ORDERS):
                self.statement.orders.append(order)
        return True

    def _apply(self, note: Note) -> None:
        order = self.current
        order.marks |= note.marks & _HELPER_MARKS
        led = self.led if self.led and order.helped is self.led.unit else order
        led.marks |= note.marks - _HELPER_MARKS
        if note.missing:
            mine = {*note.missing.codes} & {*order.unit.codes}
            order.marks.add("no unit" if mine else "no such order")
        if note.places is None or not (note.retreats or note.off or "dislodged" in order.marks):
            return
        if note.choice and note.places:
            order.retreats = [*note.places]
            return
        # The note gives the retreat itself.
        order.marks.add("dislodged")
        action, target = (RETREAT, note.places[0]) if note.places else (DISBAND, None)
        retreat = Printed(
            order.row, order.text, order.power, order.kind, order.unit, action, target
        )
        self.statement.orders.append(retreat)

    def _waive(self, _: str) -> None:
        self.statement.waived += 1

    def _owns(self, _: str) -> None:
        self.statement.owns, self.order, self.sign = True, None, ""

    def _count(self, number: str) -> None:
        self.statement.count = int(number)

    def _gain(self, word: str) -> None:
        self.sign = "+" if word == "+" else "gains"

    def _loss(self, word: str) -> None:
        self.sign = "-" if word == "-" else "loses"

    def _centre(self, spot: Spot) -> None:
        statement = self.statement
        if self.sign:
            (statement.gained if self.sign in ("+", "gains") else statement.lost).append(spot)
        else:
            statement.centres.append(spot)
        self._comma("")

    def _home(self, _: str) -> None:
        homes = self.words.board.homes.get(self.statement.power or "", ())
        self.statement.centres += [Spot(home, (home,)) for home in sorted(homes)]


_PARTS = Memo[str, Callable[[Gathering, Any], None]](lambda part: getattr(Gathering, f"_{part}"))
