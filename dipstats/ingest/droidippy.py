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
from dipstats.ingest.reading import Reading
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
    return Reading(games=[Game(PurePath(file).stem, moves=dump(read_moves(text)))])


def read_moves(text: str) -> Moves:
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"a Droidippy game may have at most {MOST_CHARACTERS:,} characters")
    lines = text.removeprefix("\ufeff").splitlines()
    turns: list[Turn] = []
    shown = Shown()
    orders: list[str] | None = None  # None while the positions are being read
    for row, line in enumerate(lines, start=1):
        try:
            kind, power, value = _LINES[line]
        except BadInput as error:
            raise BadInput(str(error), row) from None
        if kind == "centre" and orders is None and turns:
            shown.centres[power].append(value)
        elif kind == "unit" and orders is None and turns:
            shown.units[power].append(value)
        elif kind == "order" and orders is not None:
            orders.append(value)
        elif kind == "phase" and (orders is not None or not turns):
            if turns and NUMBER[value] <= NUMBER[turns[-1].phase]:
                raise BadInput(
                    f"{value} comes after {turns[-1].phase}: phases must be in order", row
                )
            if len(turns) == MOST_TURNS:
                raise BadInput(f"a game may have at most {MOST_TURNS:,} phases", row)
            powers = standard().powers
            shown, orders = Shown({p: [] for p in powers}, {p: [] for p in powers}), None
            turns.append(Turn(value, shown))
        elif kind == "orders" and turns:
            orders = turns[-1].orders.setdefault(ANYONE, [])
        elif kind != "blank":
            raise BadInput(
                f"{line[:60]!r} is out of place: expected {_expected(turns, orders)}", row
            )
    if not turns:
        raise BadInput("there is no PHASE line")
    if orders is None:
        raise BadInput("the file stops in the middle of a position, before ORDERS", len(lines))
    turns[-1].played = False
    return Moves("droidippy", turns)


def _expected(turns: list[Turn], orders: list[str] | None) -> str:
    if not turns:
        return "a line like `PHASE 1901 Spring Movement`"
    return "a line like `Italy: army rom`" if orders is None else "an order or PHASE"


def _code(place: str) -> str:
    return _CODES.get(place.upper(), place.upper())


def _read_line(line: str) -> tuple[str, str, str]:
    """What kind of line it is, the power that it names, and its value in our notation."""
    words = " ".join(line.lower().split())
    if words in ("", "positions"):
        return "blank", "", ""
    if words == "orders":
        return "orders", "", ""
    if words.startswith("phase"):
        return "phase", "", _read_phase(line.strip())
    if entry := _ENTRY.fullmatch(words):
        power, what, dislodged, place = entry.groups()
        if power.title() not in standard().powers:
            raise BadInput(f"{power.title()[:40]} is not a power of the standard game")
        if what == "supply":
            return "centre", power.title(), _code(place)
        return "unit", power.title(), f"{'*' if dislodged else ''}{what[0].upper()} {_code(place)}"
    if ":" in words:
        raise BadInput(f"cannot read {line[:60]!r}: expected a line like `Italy: army rom`")
    for pattern, template in _ORDERS:
        if order := pattern.fullmatch(words):
            return "order", "", template.format(*map(_code, order.groups()))
    return "order", "", words  # kept, as an order that cannot be read


def _read_phase(line: str) -> str:
    match = _PHASE.fullmatch(line)
    if not match:
        raise BadInput(f"cannot read {line[:60]!r}: expected `PHASE 1901 Spring Movement`")
    year, season, kind = int(match[1]), match[2][0].upper(), match[3][0].upper()
    if season == "W" and kind != "A":
        raise BadInput(f"{line[:60]!r} is not a phase: winter has only adjustments")
    return f"W{year}A" if kind == "A" else f"{season}{year}{kind}"


_LINES = Memo(_read_line)
