"""Adjudicates a movement phase, by the equations in chapter 5 of the DATC.

Three kinds of question stay open until the answers that they depend on are known: whether a
convoy gets through, whether a support is cut, and whether a move succeeds. While any is open a
strength has a least and a most value, and a move is settled as soon as those agree on it. What
remains when nothing more can be settled is a ring of moves or a convoy paradox.
"""

from dipstats.engine.board import Board
from dipstats.engine.convoys import fleets_on_routes, paradox_core
from dipstats.engine.legality import arrival, futility, obeyed_orders
from dipstats.engine.orders import CONVOY, MOVE, SUPPORT, Order, Orders
from dipstats.engine.phases import FOLLOWING
from dipstats.engine.position import ARMY, Dislodged, Position, Unit
from dipstats.engine.rules import Rules


class Movement:
    """One phase, adjudicated. Every unit is known by the province in which it began."""

    def __init__(self, before: Position, orders: Orders, rules: Rules, board: Board) -> None:
        self.units = before.units
        self.rules = rules
        self.board = board
        self.obeyed = obeyed_orders(self.units, orders, rules, board)
        self.moves: dict[str, str] = {}  # to where; a failed convoy drops out
        self.attackers: dict[str, list[str]] = {}  # the same, by destination
        self.backers: dict[str, list[str]] = {}  # of a move or a hold; a cut support drops out
        self.by_sea: dict[str, set[str]] = {}  # the fleets that carry an army
        self.stranded: set[str] = set()  # armies whose convoy failed
        self.paradoxical: set[str] = set()  # those of them that failed by Szykman's rule
        self.cut_by: dict[str, str] = {}
        self.moved: dict[str, bool] = {}  # a move that is left out is still open
        self._open_convoys: set[str] = set()
        self._open_supports: set[str] = set()
        self._sort_orders()
        self._resolve()
        self.after = self._position_after(before)

    # Matching the orders with one another

    def _sort_orders(self) -> None:
        moves, attackers, overland = self.moves, self.attackers, self.board.overland
        supports: list[Order] = []
        convoys: list[Order] = []
        voyages: list[str] = []
        for province, order in self.obeyed.items():
            if order.action == MOVE:
                moves[province] = destination = order.destination
                if destination in attackers:
                    attackers[destination].append(province)
                else:
                    attackers[destination] = [province]
                if order.via_convoy or destination not in overland[province]:
                    voyages.append(province)
            elif order.action == SUPPORT:
                supports.append(order)
            elif order.action == CONVOY:
                convoys.append(order)
        ordered_moves = moves
        if convoys or voyages:
            ordered_moves = moves.copy()
            self._embark(voyages, convoys)
        self._match_supports(supports, ordered_moves)

    def _embark(self, voyages: list[str], convoys: list[Order]) -> None:
        offers: dict[str, set[str]] = {army: set() for army in voyages}
        for order in convoys:
            if self.moves.get(order.helped) == order.destination:
                offers.setdefault(order.helped, set()).add(order.province)
        for army, fleets in offers.items():
            if self.units[army].kind == ARMY and self._goes_by_sea(army, fleets):
                if self.rules.any_route_disrupts:
                    fleets = fleets_on_routes(army, self.moves[army], fleets, self.board)
                self.by_sea[army] = fleets
        self._open_convoys = set(self.by_sea)
        self._settle_convoys()

    def _goes_by_sea(self, army: str, fleets: set[str]) -> bool:
        """DATC 4.A.3 and section 6.G."""
        destination = self.moves[army]
        if destination not in self.board.ranges[self.units[army]].provinces:
            return True
        if self.rules.land_fallback and not self.board.linked(army, destination, fleets):
            return False
        if self.rules.adjacent_convoy == "exchange":
            return self.moves.get(destination) == army
        return self.obeyed[army].via_convoy or (
            self.rules.adjacent_convoy == "intent"
            and any(
                self.units[fleet].power == self.units[army].power
                and not futility(self.obeyed[fleet], self.units, self.board)
                for fleet in fleets
            )
        )

    def _match_supports(self, supports: list[Order], ordered_moves: dict[str, str]) -> None:
        backers = self.backers
        for order in supports:
            helped, supporter = order.helped, order.province
            if ordered_moves.get(helped, "") != order.destination or helped in self.stranded:
                continue
            if order.target != order.destination and self.names_other_coast(order):
                continue
            if self.attackers.get(supporter):
                cut = self._is_cut(supporter)
                if cut:
                    continue
                if cut is None:
                    self._open_supports.add(supporter)
            if helped in backers:
                backers[helped].append(supporter)
            else:
                backers[helped] = [supporter]

    def names_other_coast(self, support: Order) -> bool:
        """DATC 6.B.9."""
        coasts = self.board.coasts(support.destination)
        if not self.rules.support_names_coast or support.target not in coasts:
            return False
        place = self.arrival(support.helped).place
        return place in coasts and place != support.target

    # The three questions. Each is answered True, False, or None while it is still open.

    def _resolve(self) -> None:
        units, attackers, at_sea = self.units, self.attackers, self._open_convoys
        waiting = []
        for origin, destination in self.moves.items():
            if destination in units or len(attackers[destination]) > 1 or origin in at_sea:
                waiting.append(origin)
            else:
                self.moved[origin] = True  # nothing is in its way
        while True:
            still_waiting = self._settle_moves(waiting)
            progress = len(still_waiting) < len(waiting)
            waiting = still_waiting
            if self._open_convoys:
                progress |= self._settle_convoys()
            if self._open_supports:
                progress |= self._settle_supports()
            if not waiting:
                return
            if not progress:
                self._break_deadlock(waiting)
            waiting.reverse()  # a column of units settles from its head, at whichever end

    def _settle_moves(self, waiting: list[str]) -> list[str]:
        moved, moves, at_sea = self.moved, self.moves, self._open_convoys
        still_waiting = []
        for origin in waiting:
            if origin in moved:
                continue
            succeeds = None if origin in at_sea else self._succeeds(origin, moves[origin])
            if succeeds is None:
                still_waiting.append(origin)
            else:
                moved[origin] = succeeds
        return still_waiting

    def _succeeds(self, origin: str, destination: str) -> bool | None:
        rivals = self.attackers[destination]
        vacated = self.moved.get(destination)
        if vacated and self.moves[destination] == origin and self.head_to_head(origin):
            return False
        if vacated and len(rivals) == 1:
            return True
        least, most = self.strength(origin)
        least_against = most_against = 0
        if not vacated and destination in self.units:
            least_hostile, most_hostile = self.strength_against(origin, destination, least, most)
            onward = self.moves.get(destination)
            if onward is None or (onward == origin and self.head_to_head(origin)):
                least, most = least_hostile, most_hostile
                least_against, most_against = self.strength(destination)
                if destination in self._open_convoys:
                    return None
            elif destination in self.moved:  # it failed to leave
                least, most = least_hostile, most_hostile
                least_against = most_against = 1
            else:  # it may yet leave
                least, most_against = least_hostile, 1
        for rival in rivals:
            if rival != origin:
                least_rival, most_rival = self.strength_to_prevent(rival)
                if least_rival > least_against:
                    least_against = least_rival
                if most_rival > most_against:
                    most_against = most_rival
        if most <= least_against:
            return False
        return True if least > most_against else None

    def _settle_supports(self) -> bool:
        were_open = len(self._open_supports)
        for supporter in list(self._open_supports):
            cut = self._is_cut(supporter)
            if cut is not None:
                self._open_supports.remove(supporter)
            if cut and (backers := self.backers.get(self.obeyed[supporter].helped)):
                backers.remove(supporter)
        return len(self._open_supports) < were_open

    def _is_cut(self, supporter: str) -> bool | None:
        order = self.obeyed[supporter]
        power = self.units[supporter].power
        cut: bool | None = False
        for attacker in self.attackers[supporter]:
            if self.units[attacker].power == power:
                continue
            if attacker in self.by_sea and self._spared_by_convoy(order):
                continue
            if attacker == order.destination:  # only dislodging cuts from there: DATC 6.D.15-17
                cuts = self.moved.get(attacker)
            else:
                cuts = None if attacker in self._open_convoys else True
            if cuts:
                self.cut_by[supporter] = attacker
                return True
            if cuts is None:
                cut = None
        return cut

    def _spared_by_convoy(self, support: Order) -> bool:
        """The 1982 rule against paradoxes: DATC 6.F.19-21."""
        aim = support.destination or support.helped
        return self.rules.convoy_spares_support and any(
            aim in fleets for fleets in self.by_sea.values()
        )

    def _settle_convoys(self) -> bool:
        were_open = len(self._open_convoys)
        for army in list(self._open_convoys):
            gets_through = self._gets_through(army)
            if gets_through:
                self._open_convoys.remove(army)
            elif gets_through is False:
                self._disrupt(army)
        return len(self._open_convoys) < were_open

    def _gets_through(self, army: str) -> bool | None:
        fleets = self.by_sea[army]
        if fleets.isdisjoint(self.attackers):
            return self._carry(army, fleets)
        fates = {fleet: self._is_dislodged(fleet) for fleet in fleets}
        afloat = {fleet for fleet in fleets if not fates[fleet]}
        safe = {fleet for fleet in afloat if fates[fleet] is False}
        if self._carry(army, safe):
            return True
        return None if safe != afloat and self._carry(army, afloat) else False

    def _carry(self, army: str, fleets: set[str]) -> bool:
        if self.rules.any_route_disrupts and fleets != self.by_sea[army]:
            return False
        return self.board.linked(army, self.moves[army], fleets)

    def _is_dislodged(self, fleet: str) -> bool | None:
        attacks = [self.moved.get(attacker) for attacker in self.attackers.get(fleet, ())]
        return any(attacks) or (None if None in attacks else False)

    def _disrupt(self, army: str) -> None:
        self._open_convoys.remove(army)
        destination = self.moves[army]
        if self.rules.adjacent_convoy == "exchange" and destination in self.board.overland[army]:
            del self.by_sea[army]  # it marches instead: DATC 6.G.4
            return
        self.stranded.add(army)
        self.moved[army] = False
        self.attackers[destination].remove(army)
        self.backers.pop(army, None)
        del self.moves[army]

    def _break_deadlock(self, waiting: list[str]) -> None:
        if self._open_convoys:
            for army in paradox_core({a: self._awaited_convoys(a) for a in self._open_convoys}):
                self.paradoxical.add(army)
                self._disrupt(army)
            return
        trail = [waiting[0]]
        while (onward := self.moves[trail[-1]]) not in trail:
            trail.append(onward)
        self.moved |= dict.fromkeys(trail[trail.index(onward) :], True)  # a ring: DATC 6.C.1

    def _awaited_convoys(self, army: str) -> set[str]:
        """The armies that might cut a support which decides the fate of this army's fleets."""
        at_risk = {fleet for fleet in self.by_sea[army] if self._is_dislodged(fleet) is None}
        return {
            attacker
            for supporter in self._open_supports
            if (self.obeyed[supporter].destination or self.obeyed[supporter].helped) in at_risk
            for attacker in self._open_convoys.intersection(self.attackers[supporter])
        }

    # Strengths, as the least and the most that they may turn out to be

    def strength(self, province: str) -> tuple[int, int]:
        if province not in self.backers:
            return 1, 1
        backers = self.backers[province]
        most = 1 + len(backers)
        if self._open_supports:
            return most - len(self._open_supports.intersection(backers)), most
        return most, most

    def strength_against(self, origin: str, held: str, least: int, most: int) -> tuple[int, int]:
        """No power dislodges its own unit, or helps to: DATC 6.D.10-14."""
        defender = self.units[held].power
        if self.units[origin].power == defender:
            return 0, 0
        for supporter in self.backers.get(origin, ()):
            if self.units[supporter].power == defender:
                most -= 1
                least -= supporter not in self._open_supports
        return least, most

    def strength_to_prevent(self, origin: str) -> tuple[int, int]:
        """A unit that is beaten head to head keeps nobody out: DATC 6.E.1."""
        least, most = self.strength(origin)
        if self.moves[origin] in self.moves and self.head_to_head(origin):
            beaten = self.moved.get(self.moves[origin])
            if beaten is not False:
                return 0, 0 if beaten else most
        return 0 if origin in self._open_convoys else least, most

    def head_to_head(self, origin: str) -> bool:
        destination = self.moves[origin]
        if self.moves.get(destination) != origin:
            return False
        if self.rules.exchange_by_convoy:
            return origin not in self.by_sea and destination not in self.by_sea
        return True

    # The outcome

    def arrival(self, origin: str) -> Unit:
        unit, order = self.units[origin], self.obeyed[origin]
        return arrival(order, unit, self.board) or Unit(unit.power, ARMY, order.destination)

    def _position_after(self, before: Position) -> Position:
        units, ranges = self.units.copy(), self.board.ranges
        movers = [(origin, units.pop(origin)) for origin, moved in self.moved.items() if moved]
        victors = []
        for origin, unit in movers:
            order = self.obeyed[origin]
            if order.destination in units:
                victors.append(origin)
            arrived = ranges[unit].arrivals.get(order.target)
            units[order.destination] = arrived or self.arrival(origin)
        dislodged = {self.moves[origin]: self._dislodge(origin, units) for origin in victors}
        return Position(FOLLOWING[before.phase], units, before.owners, dislodged, before.uncounted)

    def _dislodge(self, attacker: str, units: dict[str, Unit]) -> Dislodged:
        unit = self.units[self.moves[attacker]]
        barred = None if attacker in self.by_sea else attacker  # DATC 6.H.11
        retreats = [
            place
            for place, province in self.board.ranges[unit].exits
            if province not in units and province != barred
            if not (province in self.attackers and self._stood_off(province))
        ]
        return Dislodged(unit, tuple(retreats))

    def _stood_off(self, vacant: str) -> bool:
        return any(self.strength_to_prevent(rival)[1] for rival in self.attackers[vacant])
