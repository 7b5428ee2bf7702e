"""Reads Droidippy text: blocks of PHASE, POSITIONS (before the phase) and ORDERS."""

import re
from pathlib import PurePath

from dipstats.engine.board import standard
from dipstats.engine.memo import Memo
from dipstats.engine.notation import dump
from dipstats.engine.orders import ANYONE
from dipstats.engine.phases import NUMBER
from dipstats.engine.record import MOST_TURNS, Moves, Shown, Turn
from dipstats.engine.removals import GODIP_CODES
from dipstats.errors import BadInput
from dipstats.ingest.mail import Line
from dipstats.ingest.reading import Problem, Reading
from dipstats.registry.records import Game

MOST_CHARACTERS = 5_000_000
_CODES = {theirs: ours for ours, theirs in GODIP_CODES.items()}
_PHASE = re.compile(
    r"PHASE\s+([0-9]{1,4})\s+(Spring|Fall|Winter)\s+(Movement|Retreat|Adjustment)", re.IGNORECASE
)
_ENTRY = re.compile(r"(\w+):\s*(army|fleet|supply)(/dislodged)?\s+([a-z]{3}(?:/[a-z]{2})?)")
_PLACE = r"([a-z]{3}(?:/[a-z]{2})?)"
_ORDERS = [
    (re.compile(pattern.replace("@", _PLACE)), template)
    for pattern, template in {
        "@ move @": "{} - {}",
        "@ support @ move @": "{} S {} - {}",
        "@ support @": "{} S {}",
        "@ hold": "{} H",
        "build army @": "A {} B",
        "build fleet @": "F {} B",
        "@ convoy @ move @": "{} C {} - {}",
        "@ move @ via convoy": "{} - {} VIA",
        "remove @": "{} D",
        "@ disband": "{} D",
    }.items()
]


def fits(text: str) -> bool:
    return bool(
        re.match(r"\ufeff?\s*PHASE\s+[0-9]+\s+\w+\s+\w+\s+POSITIONS\b", text, re.IGNORECASE)
    )


def read(text: str, file: str) -> Reading:
    strays: list[Line] = []
    game = Game(PurePath(file).stem, moves=dump(read_moves(text, strays)))
    return Reading(games=[game], notes=[str(Problem(file, *stray)) for stray in strays])


def read_moves(text: str, notes: list[Line] | None = None) -> Moves:
    """Each block names its phase, so one that is out of order is put in its place, with a note."""
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"a Droidippy game may have at most {MOST_CHARACTERS:,} characters")
    turns: dict[str, Turn] = {}
    latest = ""
    lists: dict[str, list[str]] = {}  # those that the next line may add to
    row = 0
    lines = map(_LINES.__getitem__, text.removeprefix("\ufeff").splitlines())
    for row, (kind, value) in enumerate(lines, start=1):
        if kind in lists:
            lists[kind].append(value)
        elif kind == "phase" and (not turns or "order" in lists):
            if latest and NUMBER[value] < NUMBER[latest] and notes is not None:
                notes.append(Line(row, f"{value} is written after {latest}, and is put in order"))
            lists, latest = _begin_turn(turns, value, row), value
        elif kind == "orders" and turns:
            lists = {"order": turns[latest].orders.setdefault(ANYONE, [])}
        elif kind == "fault":
            raise BadInput(value, row)
        elif kind != "blank":
            raise BadInput(f"this line is out of place: expected {_expected(lists)}", row)
    if "order" not in lists:
        raise BadInput("the file stops in the middle of a position, before ORDERS", row)
    in_order = [turns[phase] for phase in sorted(turns, key=NUMBER.__getitem__)]
    in_order[-1].played = False
    return Moves("droidippy", in_order)


def _begin_turn(turns: dict[str, Turn], phase: str, row: int) -> dict[str, list[str]]:
    if len(turns) == MOST_TURNS:
        raise BadInput(f"a game may have at most {MOST_TURNS:,} phases", row)
    if phase in turns:
        raise BadInput(f"{phase} is given twice: keep one of its blocks", row)
    shown = Shown({}, {})
    lists: dict[str, list[str]] = {}
    for power in standard().powers:
        shown.units[power] = lists[_UNITS_OF[power]] = []
        shown.centres[power] = lists[_CENTRES_OF[power]] = []
    turns[phase] = Turn(phase, shown, {}, [], Shown({}, {}))
    return lists


def _expected(lists: dict[str, list[str]]) -> str:
    if not lists:
        return "a line like `PHASE 1901 Spring Movement`"
    return "an order or PHASE" if "order" in lists else "a line like `Italy: army rom`, or ORDERS"


def _code(place: str) -> str:
    return _CODES.get(place.upper(), place.upper())


def _read_line(line: str) -> tuple[str, str]:
    """What kind of line it is, and its value in our notation or else what is wrong with it."""
    words = " ".join(line.lower().split())
    if words in ("", "positions"):
        return "blank", ""
    if words == "orders":
        return "orders", ""
    if words.startswith("phase"):
        return _read_phase(line.strip())
    if entry := _ENTRY.fullmatch(words):
        name, what, dislodged, place = entry.groups()
        power = name.title()
        if power not in standard().powers:
            return "fault", f"{power[:40]} is not a power of the standard game"
        if what == "supply":
            return _CENTRES_OF[power], _code(place)
        return _UNITS_OF[power], f"{'*' if dislodged else ''}{what[0].upper()} {_code(place)}"
    if ":" in words:
        return "fault", f"cannot read {line[:60]!r}: expected a line like `Italy: army rom`"
    for pattern, template in _ORDERS:
        if order := pattern.fullmatch(words):
            return "order", template.format(*map(_code, order.groups()))
    return "order", words  # kept, as an order that cannot be read


def _read_phase(line: str) -> tuple[str, str]:
    if match := _PHASE.fullmatch(line):
        year, season, kind = int(match[1]), match[2][0].upper(), match[3][0].upper()
        if season + kind not in ("WM", "WR", "SA"):
            return "phase", f"W{year}A" if kind == "A" else f"{season}{year}{kind}"
    return "fault", f"cannot read {line[:60]!r}: expected `PHASE 1901 Spring Movement`"


_LINES = Memo(_read_line)
_UNITS_OF = Memo("units of {}".format)
_CENTRES_OF = Memo("centres of {}".format)
