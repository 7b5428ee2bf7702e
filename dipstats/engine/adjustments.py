"""Adjudicates builds and removals."""

from dipstats.engine.board import Board
from dipstats.engine.legality import CANNOT_BE_READ, WRONG_PHASE, writing_fault
from dipstats.engine.orders import BUILD, DISBAND, PARSED, UNREADABLE, WAIVE, Order, Orders
from dipstats.engine.phases import FOLLOWING
from dipstats.engine.position import ARMY, FLEET, Position, Unit
from dipstats.engine.removals import first_to_go
from dipstats.engine.rules import Rules


def surpluses(position: Position, board: Board) -> dict[str, int]:
    """Centres less units, for each power whose centres are all known."""
    surplus = dict.fromkeys(board.powers, 0)
    for owner in position.owners.values():
        if owner:
            surplus[owner] += 1
    for unit in position.units.values():
        surplus[unit.power] -= 1
    for power in position.uncounted:
        del surplus[power]
    return surplus


def build_sites(position: Position, power: str, board: Board) -> list[str]:
    vacant = board.homes[power].difference(position.units)
    return sorted(home for home in vacant if position.owners.get(home) == power)


def allowance(position: Position, board: Board) -> dict[str, int]:
    """The builds (positive) that each power has room for, or the removals (negative) it owes."""
    return {
        power: min(surplus, len(build_sites(position, power, board)))
        for power, surplus in surpluses(position, board).items()
    }


class Adjustments:
    """Orders are carried out one by one, so the first legal ones count (DATC 4.D.4-6).

    A power whose centres are not all known is taken at its word on how many it is due.
    """

    def __init__(self, before: Position, orders: Orders, rules: Rules, board: Board) -> None:
        self.rules = rules
        self.board = board
        self.units = before.units.copy()
        self.owners = before.owners
        self.due = surpluses(before, board)
        self.carried_out: list[tuple[str, Order, Unit | None, str]] = []  # or else the fault
        self.removed_by_rule: list[Unit] = []
        for power, texts in orders.items():
            for text in texts:
                self._obey(power, PARSED[text])
        for power, due in self.due.items():
            if due < 0:
                self.removed_by_rule += first_to_go(self.units, power, before, rules, board)[:-due]
        for unit in self.removed_by_rule:
            del self.units[unit.province]
        self.after = Position(
            FOLLOWING[before.phase], self.units, self.owners, {}, before.uncounted
        )

    def _obey(self, power: str, order: Order) -> None:
        unit = None
        if order.action == BUILD:
            power = power or self.board.home_of.get(order.province, "")
            unit = self._new_unit(power, order)
            fault = self._build_fault(unit, order)
            if not fault:
                self.units[order.province] = unit
                self._spend(power, 1)
                if order.province not in self.owners:
                    self.owners = self.owners | {order.province: power}
        elif order.action == DISBAND:
            unit = self.units.get(order.province)
            if unit and power and power != unit.power:
                unit = None
            fault = self._removal_fault(unit, order) if unit else "it has no unit in {province}"
            if unit and not fault:
                del self.units[order.province]
                self._spend(unit.power, -1)
        elif order.action == WAIVE:
            fault = ""  # it never costs a build that is also ordered
        else:
            fault = CANNOT_BE_READ if order.action == UNREADABLE else WRONG_PHASE
        self.carried_out.append((power, order, unit, fault))

    def _spend(self, power: str, builds: int) -> None:
        if power in self.due:
            self.due[power] -= builds

    def _new_unit(self, power: str, order: Order) -> Unit:
        kind = order.kind or (FLEET if "/" in order.place else ARMY)
        has_coast = kind == FLEET and self.board.coasts(order.province)
        return Unit(power, kind, order.place if has_coast else order.province)

    def _build_fault(self, unit: Unit, order: Order) -> str:
        site = order.province
        if site not in self.board.homes.get(unit.power, ()):
            return "{province} is not one of its home centres"
        if self.owners.get(site, unit.power if unit.power not in self.due else None) != unit.power:
            return "it does not own {province}"
        if site in self.units:
            return "{province} is occupied"
        if not self.board.can_stand(unit.kind, unit.place):
            coasts = self.board.coasts(site)
            return "a fleet in {province} needs a coast" if coasts else "{unit} cannot stand there"
        if not order.kind and unit.kind == ARMY and self.board.reach(FLEET, site):
            return "the order does not say whether to build an army or a fleet"  # DATC 4.C.3
        return "" if self.due.get(unit.power, 1) > 0 else "it has no build left"

    def _removal_fault(self, unit: Unit, order: Order) -> str:
        if self.rules.strict_writing and (slip := writing_fault(order, unit, {}, self.board)):
            return slip
        return "" if self.due.get(unit.power, -1) < 0 else "it has no removal left to make"
