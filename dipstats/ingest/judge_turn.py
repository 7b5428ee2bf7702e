"""One phase of a judge's results: orders, their outcomes, retreats open and centres owned."""

import re
from functools import partial
from typing import NamedTuple

from dipstats.engine.board import standard
from dipstats.engine.memo import Memo
from dipstats.engine.phases import ADJUSTMENTS, MOVEMENT
from dipstats.engine.position import province_of
from dipstats.engine.record import Mark, Turn
from dipstats.errors import BadInput
from dipstats.ingest.mail import Line
from dipstats.ingest.provinces import gazetteer, key_of
from dipstats.registry.powers import power_named

# "Movement orders for" is the judge's receipt for one player's orders, and no result.
RESULTS_HEADING = re.compile(
    r"(movement +results|(?:retreat|adjustment) +(?:results|orders)) +for +"
    r"(spring|summer|fall|autumn|winter) +of +(\d{4})",
    re.I,
)
_LONGEST_STATEMENT = 1000
_LABELLED = re.compile(r"([A-Za-z][\w-]*): *(.*)")
_OPENS_STATEMENT = re.compile(r"[A-Za-z][\w-]*:|The |Ownership of")
_FINISHED = re.compile(r"(?<!\bSt)\.$|\*\)$|:$")
_OUTCOMES = re.compile(r"\(\*([^*]*)\*\)")
_UNIT_ORDER = re.compile(
    r"(army|fleet) (.+?)"
    r"(?: (holds?|disbands?)|,? (no order processed)|"
    r" (support|convoy)s? (?:[\w-]+ )?(army|fleet) (.+?)(?: holds?|(?: ?-> ?(.+)))?| ?-> ?(.+))",
    re.I,
)
_ADJUSTMENT = re.compile(
    r"(?:defaults?,? )?(build|remov)\w* (?:an? |the )?(army|fleet) (?:in )?(.+)", re.I
)
_UNUSED_BUILDS = re.compile(r"(\d{0,2}) ?(?:unus\w+ )?(?:build|removal)s? (waived|pending)", re.I)
_DISLODGED = re.compile(
    r"The \S+ (?:army|fleet) in (.+?) (?:can retreat to (.+)|with no valid retreats.*)", re.I
)
_COUNT = re.compile(r"(\d{1,3}) supply cent", re.I)
_COAST = re.compile(r" ?[(/]([nsew])\w*(?: coast)?\)?$", re.I)
_MARKS = {
    "bounce": "bounce",
    "cut": "cut",
    "void": "void",
    "dislodged": "dislodged",
    "destroyed": "annihilated",
    "no convoy": "failed",
    "disrupted": "failed",
    "failed": "failed",
}


class _Entry(NamedTuple):
    """What one line of orders says."""

    power: str
    orders: tuple[str, ...]
    unit: str = ""  # where the line shows that one stands
    marks: tuple[Mark, ...] = ()


def read_turn(phase: str, lines: list[Line]) -> Turn:
    """`lines` run from the heading to the end of the mail."""
    turn = Turn(phase)
    owners: dict[str, list[str]] = {}
    entries = _ENTRIES[phase[-1] == MOVEMENT]
    part = "orders"
    for row, text in _statements(lines[1:]):
        try:
            if part == "orders" and (entry := entries[text]):
                turn.orders.setdefault(entry.power, []).extend(entry.orders)
                turn.marks += entry.marks
                if entry.unit:
                    turn.before.units.setdefault(entry.power, []).append(entry.unit)
            elif labelled := _LABELLED.match(text):
                if part == "owners":
                    _add_ownership(turn, owners, labelled[1], labelled[2])
            elif text.lower().startswith("ownership of supply"):
                part = "owners"
            elif text.lower().startswith(("the next phase", "the deadline")):
                part = "end"
            elif dislodged := _DISLODGED.match(text.rstrip(".")):
                turn.marks.append(_retreats(dislodged))
            elif part == "orders" and "->" in text and _UNIT_ORDER.search(text):
                raise BadInput("it does not begin with a power")
        except BadInput as error:
            raise BadInput(f"cannot read '{text[:120]}': {error}", row) from error
    if phase[-1] == MOVEMENT and not turn.before.units:
        raise BadInput("no orders follow this heading", lines[0].row)
    _set_owners(turn, owners)
    return turn


def _statements(lines: list[Line]) -> list[tuple[int, str]]:
    """Wrapped lines, joined again, each with its row."""
    statements: list[tuple[int, str]] = []
    after_blank = False
    for row, line in lines:
        text = " ".join(line.split())
        if text and statements and _continues(statements[-1][1], text, after_blank):
            row, earlier = statements.pop()
            statements.append((row, earlier + ("" if earlier.endswith("-") else " ") + text))
        elif text:
            statements.append((row, text[:_LONGEST_STATEMENT]))
        after_blank = not text
    return statements


def _continues(statement: str, text: str, after_blank: bool) -> bool:
    if _OPENS_STATEMENT.match(text) or len(statement) > _LONGEST_STATEMENT:
        return False
    if text.startswith("(*"):
        return True
    return not _FINISHED.search(statement) and (not after_blank or bool(_FINISHED.search(text)))


def _entry(moving: bool, statement: str) -> _Entry | None:
    """None for a statement that is no power's."""
    if not (labelled := _LABELLED.match(statement)):
        return None
    label, text = labelled.groups()
    outcomes = [
        outcome.strip().lower() for notes in _OUTCOMES.findall(text) for outcome in notes.split(",")
    ]
    text = _OUTCOMES.sub("", text).strip(" .")
    power = _POWERS[label]
    if power is None:
        if re.match(r"army|fleet|builds?\b|removes?\b", text, re.I):
            raise BadInput(f"{label} is not a power on the standard map")
        return None
    if order := _UNIT_ORDER.fullmatch(text):
        return _unit_entry(power, order, outcomes, moving)
    if unused := _UNUSED_BUILDS.fullmatch(text):
        return _Entry(power, ("WAIVE",) * (unused[2].lower() == "waived") * int(unused[1] or 1))
    if change := _ADJUSTMENT.fullmatch(text):
        action = "B" if change[1].lower() == "build" else "D"
        return _Entry(power, (f"{change[2][0].upper()} {_PLACES[change[3]]} {action}",))
    raise BadInput("it is not an order as the judges write them")


def _unit_entry(power: str, order: re.Match[str], outcomes: list[str], moving: bool) -> _Entry:
    kind, origin, alone, missing, helping, helped_kind, helped, goal, route = order.groups("")
    place = _PLACES[origin]
    unit, province = f"{kind[0].upper()} {place}", province_of(place)
    # A convoyed army lists the seas that it crosses.
    *seas, target = [_PLACES[step] for step in (route or goal or origin).split("->")]
    if helping:
        text = f"{unit} {helping[0].upper()} {helped_kind[0].upper()} {_PLACES[helped]}"
        text += f" - {target}" if goal else ""
    elif route:
        text = f"{unit} {'-' if moving else 'R'} {target}{' VIA' if seas else ''}"
    else:
        text = f"{unit} {alone[:1].upper()}"
    marks = {_MARKS[outcome] for outcome in outcomes if outcome in _MARKS}
    if moving:
        # A judge marks every failure, so the lack of a mark is an outcome too.
        if not outcomes and (route or helping.lower() == "support"):
            marks.add("succeeded")
        if not marks & {"dislodged", "annihilated"}:
            marks.add("stayed")
    elif route:
        marks = {"annihilated" if outcomes else "succeeded"}
    else:
        marks = set()
    found = tuple([Mark(mark, province) for mark in sorted(marks)])
    return _Entry(power, () if missing else (text,), unit if moving else "", found)


def _retreats(sentence: re.Match[str]) -> Mark:
    province = province_of(_PLACES[sentence[1]])
    if not sentence[2]:
        return Mark("annihilated", province)
    places = [_PLACES[name] for name in re.split(r",? or |, ", sentence[2])]
    return Mark("retreats", province, tuple(sorted(places)))


def _add_ownership(turn: Turn, owners: dict[str, list[str]], label: str, text: str) -> None:
    power = _POWERS[label]
    if power and (count := _COUNT.match(text)):
        turn.marks.append(Mark("centres", power, (count[1],)))
    elif power or label.lower() == "unowned":
        names = [name for name in text.rstrip(".").split(",") if name.strip()]
        owners[power or ""] = [province_of(_PLACES[name]) for name in names]


def _set_owners(turn: Turn, owners: dict[str, list[str]]) -> None:
    if sum(map(len, owners.values())) == len(standard().centres):
        owners = {power: [] for power in standard().powers} | owners
    owners.pop("", None)
    shown = turn.before if turn.phase[-1] == ADJUSTMENTS else turn.after
    shown.centres = owners


def _place(name: str) -> str:
    board = standard()
    name = re.sub(r"^the ", "", name.strip(), flags=re.I)
    coast = _COAST.search(name)
    codes = gazetteer(board).known.get(key_of(_COAST.sub("", name)), ())
    if len(codes) != 1:
        raise BadInput(f"'{name[:40]}' is not a province on the {board.name} map")
    # The judges give some provinces of one coast a coast too.
    if coast and (place := f"{codes[0]}/{coast[1].upper()}C") in board.coasts(codes[0]):
        return place
    return codes[0]


_PLACES = Memo(_place)
_POWERS = Memo[str, str | None](lambda label: power_named(label, standard().powers))
_ENTRIES = {moving: Memo(partial(_entry, moving)) for moving in (True, False)}
