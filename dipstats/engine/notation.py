"""The stored notation of a game's moves. Archives hold it, so it must stay readable for ever.

    moves 1 zine
    F1903M
    units Austria: A GAL, F TRI; Italy: A APU
    centres as before
    orders Austria: A GAL - WAR, F TRI - VEN; Italy: A APU - VEN
    marks bounce: TRI; bounce: APU
    centres-after Austria: BUD, TRI, VIE, WAR
    W1903A unplayed

docs/replay.md describes it in full.
"""

import re
from itertools import pairwise

from dipstats.engine.map_file import POWER_NAME
from dipstats.engine.memo import Memo
from dipstats.engine.orders import ANYONE, PLACE
from dipstats.engine.phases import NUMBER
from dipstats.engine.record import (
    MOST_ORDERS,
    MOST_TURNS,
    POWER_MARKS,
    UNIT_MARKS,
    Mark,
    Moves,
    Shown,
    Turn,
)
from dipstats.errors import BadInput

VERSION = "1"
LONGEST_ORDER = 100
_AS_BEFORE = "as before"
_UNPLAYED = "unplayed"

Lists = dict[str, list[str]]


def _tidy(order: str) -> str:
    """An unreadable order may hold anything, so the notation's own punctuation is blanked."""
    printable = "".join(c if c.isprintable() and c not in ",;:" else " " for c in order[:1000])
    return " ".join(printable.split())[:LONGEST_ORDER].rstrip() or "?"


def _checker(pattern: str, what: str) -> Memo[str, str]:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise BadInput(f"{text[:40]!r} is not {what}")
        return text

    return Memo(check)


_ORDERS = Memo(_tidy)
_UNITS = _checker(rf"\*?[AF] {PLACE}", "a unit: write it like A VIE or F STP/SC")
_PLACES = _checker(PLACE, "a province: write it like VIE")
_POWERS = _checker(f"(?:{POWER_NAME})?", "the name of a power")
_NUMBERS = _checker(r"[-+]?[0-9]{1,4}", "a whole number")
_SOURCES = _checker(r"[a-z-]{1,20}", "the name of a format")


def dump(moves: Moves) -> str:
    """The same record always gives the same text. Raises `BadInput` if it cannot be stored."""
    _check_turns(moves.turns)
    lines = [f"moves {VERSION} {_SOURCES[moves.source]}"]
    centres: Lists = {}
    for turn in moves.turns:
        lines.append(turn.phase if turn.played else f"{turn.phase} {_UNPLAYED}")
        if turn.before.units:
            lines.append("units " + _dump_sorted(turn.before.units, _UNITS))
        if turn.before.centres:
            same = _same_lists(turn.before.centres, centres)
            centres = turn.before.centres
            lines.append("centres " + (_AS_BEFORE if same else _dump_sorted(centres, _PLACES)))
        if any(turn.orders.values()):
            lines.append("orders " + _dump_orders(turn))
        if turn.marks:
            lines.append(
                "marks " + "; ".join(sorted(set(map(_MARK_TEXTS.__getitem__, turn.marks))))
            )
        if turn.after.units:
            lines.append("units-after " + _dump_sorted(turn.after.units, _UNITS))
        if turn.after.centres:
            lines.append("centres-after " + _dump_sorted(turn.after.centres, _PLACES))
    return "\n".join(lines) + "\n"


def _check_turns(turns: list[Turn]) -> None:
    if len(turns) > MOST_TURNS:
        raise BadInput(f"a game may have at most {MOST_TURNS:,} phases")
    numbers = [NUMBER[turn.phase] for turn in turns]
    for index, (earlier, later) in enumerate(pairwise(numbers)):
        if later <= earlier:
            raise BadInput(
                f"{turns[index + 1].phase} comes after {turns[index].phase}: "
                "give each phase once, in order of play"
            )


def _same_lists(these: Lists, those: Lists) -> bool:
    return these == those or (
        these.keys() == those.keys() and all(sorted(these[p]) == sorted(those[p]) for p in these)
    )


def _dump_sorted(lists: Lists, checked: Memo[str, str]) -> str:
    check = checked.__getitem__
    return "; ".join(
        [
            f"{_POWERS[power]}: {', '.join(sorted(map(check, lists[power])))}"
            for power in sorted(lists)
        ]
    )


def _dump_orders(turn: Turn) -> str:
    """Orders keep their sequence, which decides between too many builds."""
    if sum(map(len, turn.orders.values())) > MOST_ORDERS:
        raise BadInput(f"{turn.phase} has more than {MOST_ORDERS:,} orders")
    return "; ".join(
        f"{_POWERS[power]}: {', '.join(map(_ORDERS.__getitem__, orders))}"
        for power, orders in sorted(turn.orders.items())
        if orders
    )


def _dump_mark(mark: Mark) -> str:
    return f"{mark.kind}: {', '.join(_mark_words(mark))}"


def _mark_words(mark: Mark) -> list[str]:
    if mark.kind in UNIT_MARKS:
        return [_PLACES[mark.subject], *sorted(_PLACES[place] for place in mark.values)]
    if mark.kind in POWER_MARKS and len(mark.values) == 1 and mark.subject != ANYONE:
        return [_POWERS[mark.subject], str(int(_NUMBERS[mark.values[0]]))]
    raise BadInput(f"{mark.kind[:40]!r} is not an outcome that can be recorded")


def source_of(text: str) -> str:
    """The format that stored moves came in, without loading them."""
    match = re.match(r"moves ([0-9]+) ([a-z-]+)(?:\r?\n|\Z)", text)
    if not match:
        raise BadInput(f"stored moves begin with a line like `moves {VERSION} zine`", 1)
    if match[1] != VERSION:
        raise BadInput("these moves were stored by a later dipstats: upgrade it", 1)
    return match[2]


def load(text: str) -> Moves:
    """Read what `dump` wrote. For text from outside, `dump(load(text))` checks every word."""
    moves = Moves(source_of(text))
    turn = None
    centres: Lists = {}
    for row, line in enumerate(text.splitlines()[1:], start=2):
        word, _, rest = line.partition(" ")
        if word[:1].isupper() and rest in ("", _UNPLAYED):
            turn = Turn(word, Shown({}, {}), {}, [], Shown({}, {}), not rest)
            moves.turns.append(turn)
        elif turn and word == "units":
            turn.before.units = _load_lists(rest)
        elif turn and word == "centres":
            turn.before.centres = centres = centres if rest == _AS_BEFORE else _load_lists(rest)
        elif turn and word == "orders":
            turn.orders = _load_lists(rest)
        elif turn and word == "marks":
            turn.marks = [_MARKS[part] for part in rest.split("; ")]
        elif turn and word == "units-after":
            turn.after.units = _load_lists(rest)
        elif turn and word == "centres-after":
            turn.after.centres = _load_lists(rest)
        elif line.strip():
            raise BadInput(f"cannot read {line[:40]!r} in stored moves", row)
    _check_turns(moves.turns)
    return moves


def _load_lists(text: str) -> Lists:
    lists = {}
    for part in text.split("; "):
        power, _, items = part.partition(":")
        lists[power] = items[1:].split(", ") if len(items) > 1 else []
    return lists


def _load_mark(text: str) -> Mark:
    kind, _, words = text.partition(": ")
    subject, *values = words.split(", ")
    mark = Mark(kind, subject, tuple(values))
    _mark_words(mark)
    return mark


_MARK_TEXTS = Memo(_dump_mark)
_MARKS = Memo(_load_mark)
