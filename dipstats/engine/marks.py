"""Compares a turn's printed outcomes with the rulings of the replay."""

from collections import Counter

from dipstats.engine.adjustments import build_sites
from dipstats.engine.board import Board
from dipstats.engine.orders import DISBAND, HOLD, SUPPORT
from dipstats.engine.phases import MOVEMENT, RETREATS
from dipstats.engine.position import Position, province_of
from dipstats.engine.record import Mark
from dipstats.engine.rulings import BOUNCED, CUT, DESTROYED, ILLEGAL, SUCCEEDED, VOID, Ruling

_CLAIMS = {
    "succeeded": "succeeded",
    "failed": "failed",
    "bounce": "bounced",
    "cut": "was cut",
    "void": "was void",
    "no such order": "matched no order",
    "no unit": "was for a unit that does not exist",
    "dislodged": "ended with the unit dislodged",
    "stayed": "did not end with the unit dislodged",
    "annihilated": "ended with the unit annihilated",
}
_FINDINGS = {
    SUCCEEDED: "it succeeds",
    BOUNCED: "it bounces",
    DESTROYED: "the unit is destroyed",
}


def unit_mark_fault(mark: Mark, here: list[Ruling], phase: str, after: Position) -> str:
    """How the mark contradicts the rulings for its province, or nothing if it does not."""
    for ruling in here:
        if _bears_out(ruling, mark, phase, after):
            return ""
    if mark.kind == "no unit" and not here:
        return ""
    if not here:
        return f"the record marks a unit in {mark.subject} ({mark.kind}), where the rules have none"
    ruling = next((ruling for ruling in here if ruling.unit), here[0])
    claim = _CLAIMS.get(
        mark.kind, f"ended with a retreat to {' or '.join(mark.values) or 'nowhere'}"
    )
    if mark.kind == "no unit":
        finding = f"{ruling.power} has {ruling.unit}"
    elif mark.kind in ("dislodged", "annihilated", "retreats") and not ruling.dislodged:
        finding = "the unit is not dislodged" if phase[-1] == MOVEMENT else "the unit survives"
    elif mark.kind in ("annihilated", "retreats"):
        places = " or ".join(after.dislodged[mark.subject].retreats)
        left = f"by the rules it can retreat to {places}" if places else "by the rules it has none"
        return f"the record says that {ruling.order} {claim}, but {left}"
    else:
        finding = "the unit is dislodged" if ruling.dislodged else describe(ruling.outcome)
    why = f" ({ruling.reason})" if ruling.reason else ""
    return f"the record says that {ruling.order} {claim}, but by the rules {finding}{why}"


def describe(outcome: str) -> str:
    return _FINDINGS.get(outcome, f"it is {outcome}")


def _bears_out(ruling: Ruling, mark: Mark, phase: str, after: Position) -> bool:
    if ruling.unit is None:
        return mark.kind in ("no unit", "void", "failed")
    if mark.kind in ("dislodged", "stayed", "annihilated", "retreats"):
        if phase[-1] == MOVEMENT:
            return _fate_fits(ruling, mark, after)
        gone = ruling.outcome != SUCCEEDED or ruling.order.action == DISBAND
        return gone if mark.kind == "annihilated" else True
    if mark.kind == "succeeded":
        return ruling.outcome == SUCCEEDED or ruling.moot
    if mark.kind == "failed":
        beaten = ruling.dislodged and ruling.order.action == HOLD
        return ruling.outcome != SUCCEEDED or ruling.moot or beaten
    if mark.kind == "bounce":
        return ruling.outcome == (DESTROYED if phase[-1] == RETREATS else BOUNCED)
    if mark.kind == "cut":  # a support that is no use in any case may be marked either way
        useless = ruling.order.action == SUPPORT and (ruling.outcome == VOID or ruling.moot)
        return ruling.outcome == CUT or useless
    if mark.kind == "void":
        return ruling.outcome in (VOID, ILLEGAL) or ruling.moot
    return mark.kind == "no such order" and ruling.outcome in (VOID, ILLEGAL)


def _fate_fits(ruling: Ruling, mark: Mark, after: Position) -> bool:
    if not ruling.dislodged:
        return mark.kind == "stayed"
    retreats = after.dislodged[mark.subject].retreats
    if mark.kind == "retreats":
        same_provinces = set(map(province_of, mark.values)) == set(map(province_of, retreats))
        return same_provinces and all(place in retreats for place in mark.values if "/" in place)
    return mark.kind == "dislodged" or (mark.kind == "annihilated" and not retreats)


def power_mark_fault(mark: Mark, year_end: Position, board: Board) -> str:
    """`year_end` has the centres as they stand, and any retreats that could still change them."""
    power, stated = mark.subject, int(mark.values[0])
    if power not in board.homes:
        return f"{power} is not a power on this map"
    centres = year_end.centre_counts()[power]
    gains, losses, retreating = _still_at_stake(power, year_end, board)
    if power in year_end.uncounted:
        gains = len(board.centres) - len(year_end.owners) + gains
    least, most = centres - losses, centres + gains
    if mark.kind == "centres":
        if least <= stated <= most:
            return ""
        return f"the record gives {power} {stated} centres, but the rules give {centres}"
    units = len(year_end.units_of(power))
    least, most = least - units - retreating, most - units
    room = len(build_sites(year_end, power, board))  # some print only the builds that fit
    if least <= stated <= most or room == stated < most:
        return ""
    return (
        f"the record has {power} adjust by {stated:+}, but with {centres} centres and "
        f"{units + retreating} units the rules give {centres - units - retreating:+}"
    )


def _still_at_stake(power: str, position: Position, board: Board) -> tuple[int, int, int]:
    """The centres that retreats may yet bring or cost a power, and its units that may retreat."""
    counts: Counter[str] = Counter()
    for unit, retreats in position.dislodged.values():
        owners = {position.owners.get(c) for c in map(province_of, retreats) if c in board.centres}
        if unit.power == power:
            counts["gains"] += bool(owners - {power})
            counts["retreating"] += bool(retreats)
        else:
            counts["losses"] += power in owners
    return counts["gains"], counts["losses"], counts["retreating"]
