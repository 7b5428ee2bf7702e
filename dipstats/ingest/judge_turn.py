"""One phase of a judge's results: orders, their outcomes, retreats open and centres owned."""

import re

from dipstats.engine.board import Board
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


def read_turn(phase: str, lines: list[Line], board: Board) -> Turn:
    """`lines` run from the heading to the end of the mail."""
    turn = Turn(phase)
    owners: dict[str, list[str]] = {}
    part = "orders"
    for row, text in _statements(lines[1:]):
        try:
            if text.lower().startswith("ownership of supply"):
                part = "owners"
            elif text.lower().startswith(("the next phase", "the deadline")):
                part = "end"
            elif dislodged := _DISLODGED.match(text.rstrip(".")):
                turn.marks.append(_retreats(dislodged, board))
            elif (labelled := _LABELLED.match(text)) and part == "orders":
                _add_order(turn, labelled[1], labelled[2], board)
            elif labelled and part == "owners":
                _add_ownership(turn, owners, labelled[1], labelled[2], board)
            elif part == "orders" and _UNIT_ORDER.search(text) and "->" in text:
                raise BadInput("it does not begin with a power")
        except BadInput as error:
            raise BadInput(f"cannot read '{text[:120]}': {error}", row) from error
    if phase[-1] == MOVEMENT and not turn.before.units:
        raise BadInput("no orders follow this heading", lines[0].row)
    _set_owners(turn, owners, board)
    return turn


def _statements(lines: list[Line]) -> list[Line]:
    """Wrapped lines, joined again."""
    statements: list[Line] = []
    after_blank = False
    for row, line in lines:
        text = " ".join(line.split())
        if text and statements and _continues(statements[-1].text, text, after_blank):
            earlier = statements[-1].text
            gap = "" if earlier.endswith("-") else " "
            statements[-1] = Line(statements[-1].row, earlier + gap + text)
        elif text:
            statements.append(Line(row, text[:_LONGEST_STATEMENT]))
        after_blank = not text
    return statements


def _continues(statement: str, text: str, after_blank: bool) -> bool:
    if len(statement) > _LONGEST_STATEMENT or _OPENS_STATEMENT.match(text):
        return False
    if text.startswith("(*"):
        return True
    return not _FINISHED.search(statement) and (not after_blank or bool(_FINISHED.search(text)))


def _add_order(turn: Turn, label: str, text: str, board: Board) -> None:
    outcomes = [
        outcome.strip().lower() for notes in _OUTCOMES.findall(text) for outcome in notes.split(",")
    ]
    text = _OUTCOMES.sub("", text).strip(" .")
    power = power_named(label, board.powers)
    if power is None:
        if re.match(r"army|fleet|builds?\b|removes?\b", text, re.I):
            raise BadInput(f"{label} is not a power on the {board.name} map")
        return
    orders = turn.orders.setdefault(power, [])
    if unused := _UNUSED_BUILDS.fullmatch(text):
        orders += ["WAIVE"] * (unused[2].lower() == "waived") * int(unused[1] or 1)
    elif change := _ADJUSTMENT.fullmatch(text):
        action = "B" if change[1].lower() == "build" else "D"
        orders.append(f"{change[2][0].upper()} {_place(change[3], board)} {action}")
    elif order := _UNIT_ORDER.fullmatch(text):
        _add_unit_order(turn, power, order, outcomes, board)
    else:
        raise BadInput("it is not an order as the judges write them")


def _add_unit_order(
    turn: Turn, power: str, order: re.Match[str], outcomes: list[str], board: Board
) -> None:
    kind, origin, alone, missing, helping, helped_kind, helped, goal, route = order.groups("")
    place = _place(origin, board)
    unit, province = f"{kind[0].upper()} {place}", province_of(place)
    moving = turn.phase[-1] == MOVEMENT
    # A convoyed army lists the seas that it crosses.
    *seas, target = [_place(step, board) for step in (route or goal or origin).split("->")]
    if helping:
        text = f"{unit} {helping[0].upper()} {helped_kind[0].upper()} {_place(helped, board)}"
        text += f" - {target}" if goal else ""
    elif route:
        text = f"{unit} {'-' if moving else 'R'} {target}{' VIA' if seas else ''}"
    else:
        text = f"{unit} {alone[:1].upper()}"
    if not missing:
        turn.orders[power].append(text)
    marks = {_MARKS[outcome] for outcome in outcomes if outcome in _MARKS}
    if moving:
        turn.before.units.setdefault(power, []).append(unit)
        # A judge marks every failure, so the lack of a mark is an outcome too.
        if not outcomes and (route or helping.lower() == "support"):
            marks.add("succeeded")
        if not marks & {"dislodged", "annihilated"}:
            marks.add("stayed")
    elif route:
        marks = {"annihilated" if outcomes else "succeeded"}
    else:
        marks = set()
    turn.marks += [Mark(mark, province) for mark in sorted(marks)]


def _retreats(sentence: re.Match[str], board: Board) -> Mark:
    province = province_of(_place(sentence[1], board))
    if not sentence[2]:
        return Mark("annihilated", province)
    places = [_place(name, board) for name in re.split(r",? or |, ", sentence[2])]
    return Mark("retreats", province, tuple(sorted(places)))


def _add_ownership(
    turn: Turn, owners: dict[str, list[str]], label: str, text: str, board: Board
) -> None:
    power = power_named(label, board.powers)
    if power and (count := _COUNT.match(text)):
        turn.marks.append(Mark("centres", power, (count[1],)))
    elif power or label.lower() == "unowned":
        names = [name for name in text.rstrip(".").split(",") if name.strip()]
        owners[power or ""] = [province_of(_place(name, board)) for name in names]


def _set_owners(turn: Turn, owners: dict[str, list[str]], board: Board) -> None:
    if sum(map(len, owners.values())) == len(board.centres):
        owners = {power: [] for power in board.powers} | owners
    owners.pop("", None)
    shown = turn.before if turn.phase[-1] == ADJUSTMENTS else turn.after
    shown.centres = owners


def _place(name: str, board: Board) -> str:
    name = re.sub(r"^the ", "", name.strip(), flags=re.I)
    coast = _COAST.search(name)
    codes = gazetteer(board).known.get(key_of(_COAST.sub("", name)), ())
    if len(codes) != 1:
        raise BadInput(f"'{name[:40]}' is not a province on the {board.name} map")
    # The judges give some provinces of one coast a coast too.
    if coast and (place := f"{codes[0]}/{coast[1].upper()}C") in board.coasts(codes[0]):
        return place
    return codes[0]
