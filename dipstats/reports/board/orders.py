"""A phase's orders and their outcomes, as marks on the board."""

from collections.abc import Sequence

from dipstats.engine.board import standard
from dipstats.engine.orders import BUILD, CONVOY, DISBAND, HOLD, MOVE, RETREAT, SUPPORT, Order
from dipstats.engine.position import ARMY, Unit
from dipstats.engine.rulings import DESTROYED, SUCCEEDED, Ruling
from dipstats.reports.board.arrows import Arrows, Stroke, arrow, link_to_move, link_to_unit
from dipstats.reports.board.geometry import Point, standard_geometry
from dipstats.reports.board.pieces import piece, unit_piece
from dipstats.reports.board.scene import Scene


class OrderMarks:
    """Markup in three layers: `below` the units, `between` them and the dislodged, and `above`."""

    def __init__(self, scene: Scene) -> None:
        self._geometry = standard_geometry()
        self._units = scene.position.units
        self._arrows = Arrows()
        self.below = self.between = self.above = ""
        kind = scene.position.phase[-1]
        if kind == "R":
            self._retreats(scene.rulings)
        elif kind == "A":
            for ruling in scene.rulings:
                self._adjustment(ruling)
        else:
            for ruling in scene.rulings:
                self._movement(ruling)
            self.below += self._arrows.markup()

    def _movement(self, ruling: Ruling) -> None:
        order, unit = ruling.order, ruling.unit
        if unit is None:
            self._refused(order.place)
            return
        spot = self._geometry.units[unit.place]
        if ruling.dislodged:
            self.below += piece("dislodged", spot)
        if stroke := self._stroke(order, unit, spot):
            self._arrows.add(order.action, stroke, failed=ruling.outcome != SUCCEEDED)
        elif order.action != HOLD:
            self._refused(unit.place)
        elif not ruling.dislodged:
            self.below += piece("hold", spot)

    def _stroke(self, order: Order, unit: Unit, spot: Point) -> Stroke | None:
        """The order's line, unless it has none or names a place that is not on the map."""
        if order.action == MOVE:
            goal = self._arrival(unit, order)
            return arrow(spot, goal, order.destination in self._units) if goal else None
        if order.action not in (SUPPORT, CONVOY):
            return None
        helped = self._units.get(order.helped) or Unit("", ARMY, order.helped)
        origin = self._geometry.units.get(helped.place)
        if origin is None:
            return None
        if not order.target:
            return link_to_unit(spot, origin)
        goal = self._arrival(helped, order)
        return link_to_move(spot, origin, goal) if goal else None

    def _arrival(self, unit: Unit, order: Order) -> Point | None:
        """Where a unit would stand in the order's target, on the coast that it can reach."""
        if order.destination == unit.province:
            return None
        arrived = standard().ranges[unit].arrivals.get(order.target)
        return self._geometry.units.get(arrived.place if arrived else order.destination)

    def _retreats(self, rulings: Sequence[Ruling]) -> None:
        escaped = set()
        for ruling in rulings:
            order, unit = ruling.order, ruling.unit
            if unit and order.action in (RETREAT, MOVE) and (goal := self._arrival(unit, order)):
                spot = self._geometry.dislodged[unit.place]
                stroke = arrow(spot, goal, order.destination in self._units)
                self._arrows.add(MOVE, stroke, failed=ruling.outcome != SUCCEEDED)
                if ruling.outcome == SUCCEEDED:
                    escaped.add(unit)
        self.between = self._arrows.markup()
        for unit in sorted({ruling.unit for ruling in rulings if ruling.unit} - escaped):
            self.above += piece("removed", self._geometry.dislodged[unit.place])

    def _adjustment(self, ruling: Ruling) -> None:
        order, unit = ruling.order, ruling.unit
        if unit is None or ruling.outcome not in (SUCCEEDED, DESTROYED):
            self._refused(order.place)
            return
        spot = self._geometry.units[unit.place]
        if order.action == BUILD:
            self.above += unit_piece(unit.power, unit.kind, spot) + piece("built", spot)
        elif order.action == DISBAND:
            self.above += piece("removed", spot)

    def _refused(self, place: str) -> None:
        """A cross at the shoulder of the spot, for an order that has no line to carry one."""
        if spot := self._geometry.units.get(place):
            self.above += piece("failed", (spot[0] + 14, spot[1] - 14))
