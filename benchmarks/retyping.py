"""Types a real game afresh, as a zine or a judge would have printed it."""

import textwrap
from collections.abc import Callable, Iterator

from dipstats.engine.board import standard
from dipstats.engine.orders import BUILD, CONVOY, DISBAND, HOLD, MOVE, SUPPORT
from dipstats.engine.position import Position
from dipstats.engine.rulings import BOUNCED, CUT, DISRUPTED, ILLEGAL, SUCCEEDED, VOID, Ruling
from dipstats.engine.steps import Step

BOARD = standard()
_SEASONS = {"SM": "Spring", "SR": "Summer", "FM": "Fall", "FR": "Autumn", "WA": "Winter"}
_HEADINGS = {"M": "Movement results", "R": "Retreat orders", "A": "Adjustment results"}
_KINDS = {"A": "Army", "F": "Fleet"}
_COASTS = {"NC": "north", "SC": "south", "EC": "east"}
_ZINE_CODES = {"LVP": "LPL", "LVN": "LVA", "TYR": "TYO", "WES": "WME", "EAS": "EME"}
_ZINE_VERBS = {HOLD: " hold", MOVE: "-", SUPPORT: " sup ", CONVOY: " con "}
_JUDGE_VERBS = {HOLD: " HOLD", MOVE: " -> ", SUPPORT: " SUPPORT ", CONVOY: " CONVOY "}
_JUDGE_MARKS = {BOUNCED: "bounce", CUT: "cut", VOID: "void", DISRUPTED: "disrupted"}

Namer = Callable[[str], str]


def zine_text(name: str, steps: list[Step]) -> str:
    """In the manner of Hoodwink: codes in capitals, wrapped lines, and centres each Winter."""
    lines = [f"Game: {name}"]
    for step in steps:
        lines += ["", f"{_SEASONS[step.phase[0] + step.phase[-1]]} {step.phase[1:-1]}"]
        lines += ["ALLIES FALL OUT AS FRONT SHIFTS"] * (step.phase[-1] == "M")
        for power in BOARD.powers:
            if orders := [_zine_order(r, step) for r in _rulings_of(power, step)]:
                lines += textwrap.wrap(f"{power}: {', '.join(orders)}", 78)
        if step.phase[0] == "W":
            lines += ["", "Supply Centers"]
            for power, centres in _centres(step.before, _code):
                lines += textwrap.wrap(f"{power}: {', '.join(centres)} ({len(centres)})", 78)
    return "\n".join(lines) + "\n"


def judge_mailbox(name: str, steps: list[Step]) -> str:
    return "".join(f"{line}\n" for step in steps for line in _mail(name, step))


def _mail(name: str, step: Step) -> Iterator[str]:
    season, kind = {"S": "Spring", "F": "Fall", "W": "Winter"}[step.phase[0]], step.phase[-1]
    yield from ("From judge@example.org Mon Mar 14 23:30:00 2005", "Subject: Results", "")
    yield from (f":: Judge: XXXX  Game: {name}  Variant: Standard", "")
    yield f"{_HEADINGS[kind]} for {season} of {step.phase[1:-1]}.  ({name}.001)"
    for power in BOARD.powers:
        if orders := [_judge_order(ruling, step) for ruling in _rulings_of(power, step)]:
            yield ""
            yield from (line for order in orders for line in _wrapped(f"{power}: {order}"))
    if kind == "A":
        yield from ("", "Ownership of supply centers:", "")
        for power, centres in _centres(step.before, _name):
            yield from _wrapped(f"{power}: {', '.join(centres)}.")
    yield from ("", f"The next phase of '{name}' will be announced.", "")


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, 78, subsequent_indent=" " * 9, break_on_hyphens=False)


def _rulings_of(power: str, step: Step) -> list[Ruling]:
    """One for each unit. Only among the moves does an illegal order leave its unit to list."""
    ours = [ruling for ruling in step.rulings if ruling.unit and ruling.power == power]
    kept = [r for r in ours if step.phase[-1] == "M" or r.outcome != ILLEGAL]
    return list({ruling.unit: ruling for ruling in kept}.values())


def _centres(position: Position, named: Namer) -> list[tuple[str, list[str]]]:
    owned = [(power, position.centres_of(power)) for power in BOARD.powers]
    return [(power, [*map(named, centres)]) for power, centres in owned if centres]


def _code(place: str) -> str:
    province, _, coast = place.partition("/")
    return _ZINE_CODES.get(province, province) + (f"({coast[0].lower()})" if coast else "")


def _name(place: str) -> str:
    province, _, coast = place.partition("/")
    return BOARD.full_name(province) + (f" ({_COASTS[coast]} coast)" if coast else "")


def _movement(ruling: Ruling, step: Step, verbs: dict[str, str], named: Namer) -> str:
    """All that follows the unit."""
    order = ruling.order
    if ruling.outcome == ILLEGAL or order.action == HOLD:
        return verbs[HOLD]
    if order.action == MOVE:
        return verbs[MOVE] + named(order.target)
    helped = step.before.units.get(order.helped)
    kind = helped.kind if helped else "A"
    text = f"{verbs[order.action]}{_KINDS[kind] if named is _name else kind} {named(order.helped)}"
    return text + (verbs[MOVE] + named(order.target) if order.target else "")


def _zine_order(ruling: Ruling, step: Step) -> str:
    assert ruling.unit
    unit, order = f"{ruling.unit.kind} {_code(ruling.unit.place)}", ruling.order
    if step.phase[-1] == "A":
        return f"{'Build' if order.action == BUILD else 'Remove'} {unit}"
    if step.phase[-1] == "R":
        return f"{unit} r {'OTB' if order.action == DISBAND else _code(order.target)}"
    text = unit + _movement(ruling, step, _ZINE_VERBS, _code)
    text += " via convoy" * (order.via_convoy and ruling.by_sea)
    return text + " (dislodged)" * ruling.dislodged


def _judge_order(ruling: Ruling, step: Step) -> str:
    assert ruling.unit
    kind, place, order = _KINDS[ruling.unit.kind], _name(ruling.unit.place), ruling.order
    if step.phase[-1] == "A":
        built = "Builds an" if kind == "Army" else "Builds a"
        return f"{built if order.action == BUILD else 'Removes the'} {kind.lower()} in {place}."
    if step.phase[-1] == "R":
        if order.action == DISBAND:
            return f"{kind} {place} DISBAND."
        lost = ruling.outcome != SUCCEEDED
        return f"{kind} {place} -> {_name(order.target)}." + "  (*destroyed*)" * lost
    if ruling.by_sea:  # The reader takes any sea on the way as the sign of a convoy.
        place += f" -> {_name(min(BOARD.neighbours[order.province] & BOARD.seas))}"
    marks = [_JUDGE_MARKS[ruling.outcome]] if ruling.outcome in _JUDGE_MARKS else []
    marks += ["dislodged"] * ruling.dislodged
    text = f"{kind} {place}{_movement(ruling, step, _JUDGE_VERBS, _name)}."
    return text + (f"  (*{', '.join(marks)}*)" if marks else "")
