"""Adjudicates a retreat phase, and the change of centres that ends a Fall."""

from dipstats.engine.board import Board
from dipstats.engine.legality import CANNOT_BE_READ, WRONG_PHASE, arrival, writing_fault
from dipstats.engine.orders import DISBAND, MOVE, PARSED, RETREAT, UNREADABLE, Order, Orders
from dipstats.engine.phases import FOLLOWING
from dipstats.engine.position import Dislodged, Position, Unit
from dipstats.engine.rules import Rules


class Retreats:
    def __init__(self, before: Position, orders: Orders, rules: Rules, board: Board) -> None:
        self.rules = rules
        self.board = board
        # Where each unit with a legal order is bound; None if it disbands or has two orders.
        self.bound: dict[str, Unit | None] = {}
        self.clashes: set[str] = set()
        units = before.units
        if before.dislodged:
            self._read_orders(before.dislodged, orders)
            units = self._retreat(units)
        owners = captured(units, before, board) if before.phase[0] == "F" else before.owners
        uncounted = before.uncounted if len(owners) < len(board.centres) else frozenset()
        self.after = Position(FOLLOWING[before.phase], units, owners, {}, uncounted)

    def _read_orders(self, dislodged: dict[str, Dislodged], orders: Orders) -> None:
        for power, texts in orders.items():
            for text in texts:
                order = PARSED[text]
                loser = dislodged.get(order.province)
                if loser is None or (power and power != loser.unit.power):
                    continue
                if not self.fault(order, loser):
                    bound = arrival(order, loser.unit, self.board)
                    if self.bound.setdefault(order.province, bound) != bound:
                        self.bound[order.province] = None

    def fault(self, order: Order, loser: Dislodged) -> str:
        if order.action not in (RETREAT, MOVE, DISBAND):
            return CANNOT_BE_READ if order.action == UNREADABLE else WRONG_PHASE
        if order.action == DISBAND:
            return ""
        if self.rules.strict_writing and (slip := writing_fault(order, loser.unit, {}, self.board)):
            return slip
        arrived = arrival(order, loser.unit, self.board)
        if arrived is None or arrived.place not in loser.retreats:
            return "{target} is not open to {unit}"
        return ""

    def _retreat(self, standing: dict[str, Unit]) -> dict[str, Unit]:
        units = standing.copy()
        for unit in self.bound.values():
            if unit:
                province = unit.province
                if province in units:
                    self.clashes.add(province)
                units[province] = unit
        for province in self.clashes:
            del units[province]  # DATC 6.H.7
        return units


def captured(units: dict[str, Unit], before: Position, board: Board) -> dict[str, str | None]:
    """The owners of the centres, if the year ends with these units in place."""
    owners = before.owners.copy()
    for centre in board.centres.intersection(units):
        owners[centre] = units[centre].power
    return owners
