"""Orders for retreats or adjustments that a record leaves out, read off its next position.

They are then adjudicated like any others, so a position that no legal orders reach still differs.
"""

from dipstats.engine.board import Board
from dipstats.engine.orders import BUILD, DISBAND, PARSED, Orders
from dipstats.engine.phases import ADJUSTMENTS, FOLLOWING, MOVEMENT, NUMBER, RETREATS
from dipstats.engine.play import is_idle
from dipstats.engine.position import KIND_NAMES, Position, Unit, province_of
from dipstats.engine.record import Moves, Turn
from dipstats.engine.recorded import Lists, listed_units


def missing_orders(position: Position, moves: Moves, index: int, board: Board) -> Orders | None:
    """For a phase that is left out before turn `index`. None if they cannot be known."""
    turn = moves.turns[index]
    next_moves = position.phase
    while next_moves[-1] != MOVEMENT:
        next_moves = FOLLOWING[next_moves]
    if next_moves == position.phase:
        return None
    if is_idle(position, board):
        return {}
    if NUMBER[turn.phase] > NUMBER[next_moves]:
        return None
    later = turn.before.units
    if not later and turn.phase[-1] == ADJUSTMENTS:
        spring = [t for t in moves.turns[index + 1 : index + 2] if t.phase == next_moves]
        later = _undo_adjustments(turn, spring[0].before.units) if spring else {}
    # A judge mails every phase, so one that is missing was lost. A zine prints only what was done.
    if not later and moves.source == "judge":
        return None
    return _orders_to_reach(position, later)


def _undo_adjustments(winter: Turn, spring: Lists) -> Lists:
    before = {}
    for power, units in spring.items():
        orders = [PARSED[text] for text in winter.orders.get(power, ())]
        built = {order.province for order in orders if order.action == BUILD}
        before[power] = [unit for unit in units if province_of(unit[2:]) not in built]
        for order in orders:
            if order.action == DISBAND:
                before[power] += [f"{kind} {order.place}" for kind in order.kind or KIND_NAMES]
    return before


def _orders_to_reach(position: Position, later: Lists) -> Orders:
    listed = listed_units(later)
    newcomers = [unit for unit in listed if unit.province not in position.units]
    if position.phase[-1] == RETREATS:
        return _retreats(position, newcomers)
    orders: Orders = {}
    for unit in newcomers:
        orders.setdefault(unit.power, []).append(f"{unit} B")
    remaining = {(unit.power, unit.province) for unit in listed}
    for province, unit in position.units.items():
        if unit.power in later and (unit.power, province) not in remaining:
            orders.setdefault(unit.power, []).append(f"{unit} D")
    return orders


def _retreats(position: Position, newcomers: list[Unit]) -> Orders:
    options = {
        unit: [
            place
            for place in retreats
            if {unit._replace(place=place), unit._replace(place=province_of(place))} & {*newcomers}
        ]
        for unit, retreats in position.dislodged.values()
    }
    orders: Orders = {}
    while options:
        unit = min(options, key=lambda unit: (len(options[unit]), unit))  # least choice first
        if places := options.pop(unit):
            orders.setdefault(unit.power, []).append(f"{unit} R {places[0]}")
            taken = province_of(places[0])
            options = {u: [p for p in ps if province_of(p) != taken] for u, ps in options.items()}
    return orders
