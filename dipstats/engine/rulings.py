"""What became of each order, and why. Worked out only when somebody asks."""

from dataclasses import dataclass

from dipstats.engine.adjustments import Adjustments
from dipstats.engine.legality import CANNOT_BE_READ, fault, futility
from dipstats.engine.movement import Movement
from dipstats.engine.orders import (
    CONVOY,
    DISBAND,
    MOVE,
    PARSED,
    SUPPORT,
    UNREADABLE,
    Order,
    Orders,
)
from dipstats.engine.play import Adjudication
from dipstats.engine.position import Position, Unit
from dipstats.engine.retreats import Retreats

SUCCEEDED, BOUNCED, CUT, VOID = "succeeded", "bounced", "cut", "void"
ILLEGAL, DISRUPTED, DESTROYED = "illegal", "disrupted", "destroyed"


@dataclass(slots=True)
class Ruling:
    power: str  # empty if the record names none and there is no such unit
    order: Order
    unit: Unit | None
    outcome: str
    reason: str = ""
    dislodged: bool = False
    moot: bool = False  # help that was given, but could not be used; sources mark it either way
    by_sea: bool = False  # an army whose move needed its convoy
    given: bool = True  # False for what the rules do with a unit that has no order


def rulings(
    before: Position, orders: Orders, result: Adjudication, *, brief: bool = False
) -> list[Ruling]:
    """One for each order, and one for each unit that needed an order and had none.

    Brief ones do not tell how each battle went, which is most of the work.
    """
    if isinstance(result, Movement):
        found = _movement_rulings(orders, result)
        for ruling in () if brief else found:
            _tell_battle(ruling, result)
        return found
    if isinstance(result, Retreats):
        return _retreat_rulings(before, orders, result)
    return _adjustment_rulings(result)


def _worded(template: str, order: Order, unit: Unit | None) -> str:
    return template.format(
        unit=unit,
        province=order.province,
        target=order.target,
        helped=order.helped,
        aim=order.destination or order.helped,
    )


def _each_order(orders: Orders, units: dict[str, Unit]) -> list[tuple[str, Order, Unit | None]]:
    found: list[tuple[str, Order, Unit | None]] = []
    for power, texts in orders.items():
        for order in (PARSED[text] for text in texts):
            unit = units.get(order.province)
            if unit and power in ("", unit.power):
                found.append((unit.power, order, unit))
            else:
                found.append((power, order, None))
    return found


def _without_unit(power: str, order: Order, missing: str) -> Ruling:
    absent = f"{power} has no {missing}" if power else f"there is no {missing}"
    reason = CANNOT_BE_READ if order.action == UNREADABLE else f"{absent} in {order.province}"
    return Ruling(power, order, None, ILLEGAL, reason)


def _movement_rulings(orders: Orders, phase: Movement) -> list[Ruling]:
    found = [
        _rule_on(order, unit, phase) if unit else _without_unit(power, order, "unit")
        for power, order, unit in _each_order(orders, phase.units)
    ]
    unordered = set(phase.units.values()).difference([ruling.unit for ruling in found])
    found += [
        Ruling(unit.power, PARSED[f"{unit} H"], unit, SUCCEEDED, "it had no order", given=False)
        for unit in sorted(unordered)
    ]
    for ruling in found if phase.after.dislodged else ():
        ruling.dislodged = bool(ruling.unit) and ruling.order.province in phase.after.dislodged
    return found


def _tell_battle(ruling: Ruling, phase: Movement) -> None:
    order = ruling.order
    if order.action == MOVE and ruling.outcome != ILLEGAL:
        marched = order.via_convoy and not ruling.by_sea
        ruling.reason = _joined(
            "it was not convoyed, and so went by land" if marched else "",
            _course_of_move(order.province, ruling.outcome, phase),
        )
    if ruling.dislodged:
        ruling.reason = _joined(ruling.reason, _dislodgement(order.province, phase))


def _joined(*reasons: str) -> str:
    return "; ".join(reason for reason in reasons if reason)


def _rule_on(order: Order, unit: Unit, phase: Movement) -> Ruling:
    ruling = Ruling(unit.power, order, unit, SUCCEEDED)
    origin = order.province
    if phase.obeyed.get(origin) is not order and (flaw := _why_not_obeyed(order, unit, phase)):
        ruling.outcome, ruling.reason = ILLEGAL, _worded(flaw, order, unit)
    elif order.action == MOVE:
        ruling.by_sea = origin in phase.by_sea
        if origin in phase.stranded:
            ruling.outcome = DISRUPTED
        elif not phase.moved[origin]:
            ruling.outcome = BOUNCED
    elif order.action == SUPPORT:
        _rule_on_support(ruling, phase)
    elif order.action == CONVOY:
        _rule_on_convoy(ruling, phase)
    return ruling


def _why_not_obeyed(order: Order, unit: Unit, phase: Movement) -> str:
    """Nothing, if it is the order that was obeyed in other words."""
    if flaw := fault(order, unit, phase.units, phase.rules, phase.board):
        return flaw
    obeyed = phase.obeyed.get(order.province)
    if obeyed and _meaning(obeyed) == _meaning(order):
        return ""
    return futility(order, phase.units, phase.board) or "{unit} was given different orders"


def _meaning(order: Order) -> tuple[str, str, str]:
    return order.action, order.helped, order.target


def _course_of_move(origin: str, outcome: str, phase: Movement) -> str:
    if outcome == DISRUPTED:
        return _why_stranded(origin, phase)
    destination = phase.moves[origin]
    if outcome == BOUNCED:
        return _joined(_why_bounced(origin, destination, phase), _lost_help(origin, phase))
    if destination in phase.after.dislodged:
        victory = f"it dislodged {phase.units[destination]}"
        return _joined(victory, _lost_help(destination, phase))
    rivals = [rival for rival in phase.attackers[destination] if rival != origin]
    beaten = [_joined(f"it beat {phase.units[r]}", _lost_help(r, phase)) for r in rivals]
    return _joined("it went by convoy" if origin in phase.by_sea else "", *beaten)


def _why_stranded(army: str, phase: Movement) -> str:
    if army in phase.paradoxical:
        return "the convoy makes a paradox, and so fails"
    if sunk := sorted(phase.by_sea[army] & phase.after.dislodged.keys()):
        return f"the convoying fleet in {' and '.join(sunk)} was dislodged"
    return "no chain of fleets was ordered to convoy it"


def _why_bounced(origin: str, destination: str, phase: Movement) -> str:
    strength = phase.strength(origin)[1]
    if destination in phase.units and not phase.moved.get(destination):
        defender = phase.units[destination]
        if defender.power == phase.units[origin].power:
            return f"its own {defender} did not leave"
        strength = phase.strength_against(origin, destination, strength, strength)[1]
        leaving = destination in phase.moves and not phase.head_to_head(origin)
        defence = 1 if leaving else phase.strength(destination)[1]
        if strength <= defence:
            return f"{defender} kept it out, {defence} against {strength}"
    for rival in sorted(phase.attackers[destination]):
        if rival != origin and (against := phase.strength_to_prevent(rival)[1]) >= strength:
            return f"{phase.units[rival]} also moved there, {against} against {strength}"
    return f"{phase.units[destination]} beat it head to head"


def _lost_help(helped: str, phase: Movement) -> str:
    """The supports meant for a unit that did it no good."""
    losses = []
    for supporter, order in sorted(phase.obeyed.items()):
        if order.action == SUPPORT and order.helped == helped:
            if _mismatch(order, phase):
                losses.append(f"support from {supporter} did not match its order")
            elif supporter in phase.cut_by:
                losses.append(f"support from {supporter} was cut by {phase.cut_by[supporter]}")
            elif _against_own(order, phase):
                losses.append(f"support from {supporter} cannot dislodge a unit of its own power")
    return _joined(*losses)


def _dislodgement(province: str, phase: Movement) -> str:
    attacker = next(origin for origin in phase.attackers[province] if phase.moved[origin])
    backers = sorted(phase.backers.get(attacker, ()))
    retreats = phase.after.dislodged[province].retreats
    return _joined(
        f"dislodged by {phase.units[attacker]} with support from {' and '.join(backers)}",
        "" if province in phase.moves else _lost_help(province, phase),
        f"it can retreat to {' or '.join(retreats)}" if retreats else "it has no retreat",
    )


def _mismatch(order: Order, phase: Movement) -> str:
    """Why a support or convoy is for an order that was not given."""
    helped = phase.units.get(order.helped)
    if helped is None:
        return f"there is no unit in {order.helped}"
    given = phase.obeyed.get(order.helped)
    bound = given.destination if given and given.action == MOVE else ""
    if bound != order.destination:
        return f"{helped} was ordered to {bound}" if bound else f"{helped} did not move"
    if order.action == SUPPORT and bound and phase.names_other_coast(order):
        return f"{helped} moved to the other coast"
    return ""


def _against_own(support: Order, phase: Movement) -> bool:
    defender = phase.units.get(support.destination)
    if defender is None or phase.moved.get(support.destination):
        return False
    return defender.power == phase.units[support.province].power


def _rule_on_support(ruling: Ruling, phase: Movement) -> None:
    order = ruling.order
    if mismatch := _mismatch(order, phase):
        ruling.outcome, ruling.reason = VOID, mismatch
    elif order.helped in phase.stranded:
        ruling.moot, ruling.reason = True, f"the convoy of {phase.units[order.helped]} failed"
    elif order.province in phase.cut_by:
        ruling.outcome, ruling.reason = CUT, f"cut by {phase.units[phase.cut_by[order.province]]}"
    elif _against_own(order, phase):
        ruling.moot, ruling.reason = True, "it cannot help to dislodge a unit of its own power"


def _rule_on_convoy(ruling: Ruling, phase: Movement) -> None:
    order = ruling.order
    if mismatch := _mismatch(order, phase):
        ruling.outcome, ruling.reason = VOID, mismatch
    elif order.province in phase.after.dislodged:
        ruling.outcome = DISRUPTED
    elif order.helped in phase.stranded:
        ruling.outcome, ruling.reason = DISRUPTED, _why_stranded(order.helped, phase)
        ruling.moot = True
    elif order.province not in phase.by_sea.get(order.helped, ()):
        ruling.outcome, ruling.reason = VOID, f"{phase.units[order.helped]} did not go that way"
        ruling.moot = True


def _retreat_rulings(before: Position, orders: Orders, phase: Retreats) -> list[Ruling]:
    losers = {province: loser.unit for province, loser in before.dislodged.items()}
    found = []
    for power, order, unit in _each_order(orders, losers):
        bound = phase.bound.get(order.province)
        if unit is None:
            found.append(_without_unit(power, order, "dislodged unit"))
        elif flaw := phase.fault(order, before.dislodged[order.province]):
            reason = _joined(_worded(flaw, order, unit), "" if bound else "it is disbanded")
            found.append(Ruling(power, order, unit, ILLEGAL, reason))
        elif order.action != DISBAND and bound is None:
            found.append(Ruling(power, order, unit, DESTROYED, "it was given different orders"))
        elif bound and bound.province in phase.clashes:
            found.append(Ruling(power, order, unit, DESTROYED, "another unit retreated there too"))
        else:
            found.append(Ruling(power, order, unit, SUCCEEDED))
    ordered = {ruling.unit for ruling in found}
    for unit, retreats in sorted(before.dislodged.values()):
        if unit not in ordered:
            reason = "it had no order" if retreats else "it had no retreat"
            found.append(
                Ruling(unit.power, PARSED[f"{unit} D"], unit, DESTROYED, reason, given=False)
            )
    return found


def _adjustment_rulings(phase: Adjustments) -> list[Ruling]:
    found = [
        Ruling(
            unit.power if unit else power,
            order,
            unit,
            ILLEGAL if flaw else SUCCEEDED,
            _worded(flaw, order, unit),
        )
        for power, order, unit, flaw in phase.carried_out
    ]
    reason = "a removal was owed and not ordered, and the rules choose this unit"
    return found + [
        Ruling(unit.power, PARSED[f"{unit} D"], unit, DESTROYED, reason, given=False)
        for unit in phase.removed_by_rule
    ]
