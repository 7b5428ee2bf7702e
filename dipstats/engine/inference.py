"""Orders for retreats or adjustments that a record leaves out, read off its next position.

They are then adjudicated like any others, so a position that no legal orders reach still differs.
"""

from dipstats.engine.orders import Orders
from dipstats.engine.phases import RETREATS
from dipstats.engine.position import Position, Unit, province_of
from dipstats.engine.recorded import Lists, listed_units


def inferred_orders(position: Position, later: Lists) -> Orders:
    """`later` is the units next recorded, before any more moves."""
    if position.phase[-1] == RETREATS and not position.dislodged:
        return {}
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
