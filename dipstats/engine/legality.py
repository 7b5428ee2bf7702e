"""Which orders of a movement phase are obeyed. An illegal order is ignored (DATC 4.E.1).

A fault is a template for `rulings.py` to fill in, so that nothing is spent on words here.
"""

from dipstats.engine.board import Board
from dipstats.engine.convoys import fleets_on_routes
from dipstats.engine.orders import CONVOY, HOLD, MOVE, PARSED, SUPPORT, UNREADABLE, Order, Orders
from dipstats.engine.position import ARMY, FLEET, Unit
from dipstats.engine.rules import Rules

Units = dict[str, Unit]

WRONG_PHASE = "this kind of order cannot be given in this phase"
CANNOT_BE_READ = "the order cannot be read"


def obeyed_orders(units: Units, orders: Orders, rules: Rules, board: Board) -> dict[str, Order]:
    """The legal order of each unit that has exactly one, by province."""
    obeyed: dict[str, Order] = {}
    repeated: dict[str, list[Order]] = {}
    for power, texts in orders.items():
        for order in map(PARSED.__getitem__, texts):
            province = order.province
            unit = units.get(province)
            if unit is None or (power and power != unit.power):
                continue
            if fault(order, unit, units, rules, board):
                continue
            if province in obeyed:
                repeated.setdefault(province, [obeyed[province]]).append(order)
            obeyed[province] = order
    for province, rivals in repeated.items():
        possible = {
            (order.action, order.helped, order.target): order
            for order in sorted(rivals, key=lambda order: (order.via_convoy, order.text))
            if not futility(order, units, board)
        }
        if len(possible) == 1:
            (obeyed[province],) = possible.values()
        else:
            del obeyed[province]  # DATC 4.D.3
    return obeyed


def fault(order: Order, unit: Unit, units: Units, rules: Rules, board: Board) -> str:
    """Why the unit may not obey, or nothing if it may."""
    if rules.strict_writing and (miswritten := writing_fault(order, unit, units, board)):
        return miswritten
    action = order.action
    if action == MOVE:
        if order.target in board.ranges[unit].arrivals:
            return ""
        return _distant_move_fault(order, unit, units, board)
    if action == SUPPORT:
        if (order.destination or order.helped) in board.ranges[unit].provinces:
            return ""
        return "{unit} could not move to {aim}, and so cannot support there"
    if action == HOLD:
        return ""
    if action == CONVOY:
        if order.province not in board.seas:
            return "only a fleet at sea can convoy"
        return "" if order.destination else "the convoy names no destination"
    return CANNOT_BE_READ if action == UNREADABLE else WRONG_PHASE


def arrival(order: Order, unit: Unit, board: Board) -> Unit | None:
    """The unit after a move without convoy, if it can make one."""
    arrivals = board.ranges[unit].arrivals
    if order.target in arrivals:
        return arrivals[order.target]
    if unit.kind == FLEET and order.target in board.coasts(order.destination):
        return None  # DATC 6.B.3
    return arrivals.get(order.destination)  # DATC 4.B.6: a coast that means nothing is ignored


def _distant_move_fault(order: Order, unit: Unit, units: Units, board: Board) -> str:
    if arrival(order, unit, board):
        return ""
    if unit.kind == FLEET and order.target in board.ranges[unit].provinces:
        return "{unit} can reach two coasts of {aim}, and the order names neither"
    if unit.kind == FLEET or not board.can_stand(ARMY, order.destination):
        return "{unit} cannot reach {target}"
    if order.destination == order.province:
        return "a unit cannot move to where it stands"
    if not board.linked(order.province, order.destination, units.keys() & board.seas):
        return "{unit} does not border {aim}, and no fleets could convoy it there"  # DATC 6.D.32
    return ""


def writing_fault(order: Order, unit: Unit, units: Units, board: Board) -> str:
    """A slip that most rule sets overlook."""
    if order.kind not in ("", unit.kind):
        return "the unit is {unit}, and these rules take an order as it is written"
    if unit.kind == FLEET and "/" in unit.place and order.place != unit.place:
        return "these rules require the coast that {unit} stands on"
    if unit.kind == FLEET and not order.helped and board.coasts(order.target):
        return "these rules require a coast of {aim}"
    if order.helped in units and order.helped_kind not in ("", units[order.helped].kind):
        return "it mistakes the kind of unit in {helped}"
    return ""


def futility(order: Order, units: Units, board: Board) -> str:
    """Why a support or convoy could not match any order that might be given.

    It is void in any case, so this matters only where a unit has another order, or where a
    convoy would show intent (DATC 6.D.31, 6.G.7, 6.G.19).
    """
    if not order.helped:
        return ""
    helped = units.get(order.helped)
    if helped is None:
        return "there is no unit in {helped}"
    if not order.destination:
        return ""
    if order.action == SUPPORT and order.destination in board.ranges[helped].provinces:
        return ""
    ashore = helped.kind == ARMY and board.can_stand(ARMY, order.destination)
    if not ashore or order.destination == order.helped:
        return "the unit in {helped} cannot go to {aim} that way"
    fleets = units.keys() & board.seas
    if order.action == SUPPORT:
        linked = board.linked(order.helped, order.destination, fleets - {order.province})
        return "" if linked else "no other fleets could convoy {helped} to {aim}"
    if order.province not in fleets_on_routes(order.helped, order.destination, fleets, board):
        return "{unit} is on no route from {helped} to {aim}"
    return ""
