"""A simple player: it goes for the centres worth most to it, and brings its other units nearer.

Sets are sorted before use, so that the same dice give the same orders in any process.
"""

from collections.abc import Mapping
from functools import cache
from random import Random

from dipstats.engine.adjustments import allowance, build_sites
from dipstats.engine.board import Board
from dipstats.engine.phases import MOVEMENT, RETREATS
from dipstats.engine.position import ARMY, FLEET, Position, Unit, province_of

_FADING = 0.4  # what a centre is worth for each move further off


class Bot:
    """One power in one phase. `hostility` runs from 0, for an ally, to 1 for the chief enemy."""

    def __init__(
        self,
        power: str,
        position: Position,
        board: Board,
        hostility: Mapping[str, float],
        care: float,
        dice: Random,
    ) -> None:
        """`care` is the chance that it remembers each support."""
        self.power, self.position, self.board = power, position, board
        self._hostility, self._care, self._dice = hostility, care, dice
        self._units = position.units_of(power)
        self._worth = {centre: self._value(centre) for centre in sorted(board.centres)}
        self._orders: dict[Unit, str] = {}
        self._claimed: dict[str, str] = {}  # province -> how to support what is ordered there
        self._leaving: set[Unit] = set()
        self._staying: list[Unit] = []  # those that keep a centre, and are free to support

    def orders(self) -> list[str]:
        if self.position.phase[-1] == MOVEMENT:
            return self._moves()
        return self._retreats() if self.position.phase[-1] == RETREATS else self._adjustments()

    def _value(self, centre: str) -> float:
        owner = self.position.owners[centre]
        if owner == self.power:
            worth = 0.9 * max(self._threats(centre), default=0.0)
            worth *= 1 if self.position.phase[0] == "F" else 0.5
        else:
            worth = self._hostility[owner] if owner else 1.2
        occupant = self.position.units.get(centre)
        if occupant and occupant.power == self.power and owner != self.power:
            worth *= 2
        elif occupant and occupant.power != self.power:
            worth *= 3 if owner == self.power else 0.8 * (self._hostility[occupant.power] > 0)
        return worth * self._dice.uniform(0.7, 1.3)

    def _threats(self, province: str) -> list[float]:
        near = sorted(self.board.neighbours[province] | {province})
        units = (self.position.units.get(place) for place in near)
        return [self._hostility[u.power] for u in units if u and self._hostility[u.power]]

    def _moves(self) -> list[str]:
        for centre in sorted(self._worth, key=self._worth.__getitem__, reverse=True):
            if self._worth[centre] > 0.25:
                self._go_for(centre)
        for unit in sorted(self._free(), key=lambda unit: -self._prospect(unit.kind, unit.place)):
            if unit not in self._orders:
                self._advance(unit)
        for unit in self._staying:
            self._orders.setdefault(unit, self._support_or_hold(unit))
        return [self._orders[unit] for unit in self._units]

    def _go_for(self, centre: str) -> None:
        occupant = self.position.units.get(centre)
        if occupant and occupant.power == self.power:
            if occupant in self._free():
                self._stay(occupant)
            if occupant not in self._leaving:
                return
            occupant = None
        helpers = self._helpers(centre)
        movers = [unit for unit in helpers if unit not in self._staying]
        if all(unit.kind == FLEET for unit in movers) and self._convoy(centre):
            helpers = self._helpers(centre)
        elif movers and (len(helpers) > 1 or not occupant or self._dice.random() < 0.3):
            mover = self._dice.choice(movers)
            self._move(mover, self._landing(mover, centre))
            helpers.remove(mover)
        else:
            return
        helpers.sort(key=lambda unit: unit not in self._staying)
        for helper in helpers[: len(self._threats(centre))]:
            if self._dice.random() < self._care:
                self._orders[helper] = f"{helper} S {self._claimed[centre]}"

    def _convoy(self, province: str) -> bool:
        """Ferry an army that has nothing to do where it is, by one fleet."""
        for fleet in self._free():
            shores = self.board.neighbours[fleet.province]
            if fleet.province not in self.board.seas or province not in shores:
                continue
            for army in self._free():
                if army.kind == ARMY and army.province in shores and self._is_idle(army):
                    self._move(army, province)
                    self._orders[fleet] = f"{fleet} C {army} - {province}"
                    self._claimed[fleet.province] = str(fleet)
                    return True
        return False

    def _is_idle(self, army: Unit) -> bool:
        near = self.board.ranges[army].provinces | {army.province}
        return all(self._worth.get(province, 0) < 0.4 for province in near)

    def _advance(self, unit: Unit) -> None:
        exits = self.board.ranges[unit].exits
        places = [place for place, province in exits if self._is_open(province)]
        if unit.province not in self._claimed:
            places.append(unit.place)
        best = max(places, key=lambda p: self._prospect(unit.kind, p), default=unit.place)
        if best == unit.place:
            self._stay(unit)
            return
        self._move(unit, best)
        target = province_of(best)
        if target in self.position.units and self.position.units[target].power != self.power:
            for helper in self._helpers(target)[:1]:
                self._orders[helper] = f"{helper} S {self._claimed[target]}"

    def _is_open(self, province: str) -> bool:
        """Not wanted by another of its units, and not an ally's."""
        occupant, owner = self.position.units.get(province), self.position.owners.get(province)
        if province in self._claimed or (owner not in (None, self.power) and self._is_ally(owner)):
            return False
        if occupant and occupant.power == self.power:
            return occupant in self._leaving
        return not (occupant and self._is_ally(occupant.power))

    def _is_ally(self, power: str | None) -> bool:
        return power is not None and not self._hostility[power]

    def _prospect(self, kind: str, place: str) -> float:
        pulls = _pulls(self.board, kind, place)
        return sum(self._worth[c] * pull for c, pull in pulls) * self._dice.uniform(0.85, 1.15)

    def _free(self) -> list[Unit]:
        return [u for u in self._units if u not in self._orders and u not in self._staying]

    def _helpers(self, province: str) -> list[Unit]:
        unordered = (unit for unit in self._units if unit not in self._orders)
        return [unit for unit in unordered if province in self.board.ranges[unit].provinces]

    def _landing(self, unit: Unit, province: str) -> str:
        places = [place for place, where in self.board.ranges[unit].exits if where == province]
        return max(places, key=lambda place: self._prospect(unit.kind, place))

    def _move(self, unit: Unit, place: str) -> None:
        self._orders[unit] = f"{unit} - {place}"
        self._leaving.add(unit)
        self._claimed[province_of(place)] = f"{unit} - {province_of(place)}"

    def _stay(self, unit: Unit) -> None:
        self._staying.append(unit)
        self._claimed.setdefault(unit.province, str(unit))

    def _support_or_hold(self, unit: Unit) -> str:
        near = sorted(self.board.ranges[unit].provinces & self._claimed.keys())
        neediest = max(near, key=lambda province: sum(self._threats(province)), default=None)
        if neediest and self._threats(neediest):
            return f"{unit} S {self._claimed[neediest]}"
        return f"{unit} H"

    def _retreats(self) -> list[str]:
        orders, taken = [], set()
        for unit, retreats in sorted(self.position.dislodged.values()):
            if unit.power == self.power and retreats:
                places = sorted(place for place in retreats if province_of(place) not in taken)
                best = max(places, key=lambda p: self._prospect(unit.kind, p), default=None)
                orders.append(f"{unit} R {best}" if best else f"{unit} D")
                taken.add(province_of(best or unit.place))
        return orders

    def _adjustments(self) -> list[str]:
        due = allowance(self.position, self.board)[self.power]
        if due < 0:
            by_use = sorted(self._units, key=lambda unit: self._prospect(unit.kind, unit.place))
            return [f"{unit} D" for unit in by_use[:-due]]
        builds = []
        for site in build_sites(self.position, self.power, self.board):
            choices = [(ARMY, site), *((FLEET, c) for c in self.board.coasts(site) or [site])]
            legal = (choice for choice in choices if self.board.can_stand(*choice))
            builds.append(max((self._appeal(*choice), *choice) for choice in legal))
        return [f"{kind} {place} B" for _, kind, place in sorted(builds, reverse=True)[:due]]

    def _appeal(self, kind: str, place: str) -> float:
        """Of a build. It falls with each unit of that kind, so that forces stay mixed."""
        return self._prospect(kind, place) / (1 + sum(unit.kind == kind for unit in self._units))


@cache
def _pulls(board: Board, kind: str, place: str) -> list[tuple[str, float]]:
    """How strongly each centre draws a unit here. An army counts a convoy as three moves."""
    moves = {place: 0}
    reached = [place]
    for origin in reached:
        steps = dict.fromkeys(_crossings(board, origin) if kind == ARMY else (), 3)
        steps |= dict.fromkeys(sorted(board.reach(kind, origin)), 1)
        for onward, cost in steps.items():
            if moves[origin] + cost < moves.get(onward, 99):
                moves[onward] = moves[origin] + cost
                reached.append(onward)
    nearest = {province_of(p): moves[p] for p in sorted(moves, key=lambda p: -moves[p])}
    return [(centre, _FADING ** nearest[centre]) for centre in sorted(board.centres & set(nearest))]


def _crossings(board: Board, province: str) -> list[str]:
    seas = board.neighbours[province] & board.seas
    return sorted({shore for sea in seas for shore in board.neighbours[sea]} - board.seas)
