"""Goes through a record turn by turn, comparing it with what the rules give."""

from dataclasses import dataclass, replace

from dipstats.engine import recorded
from dipstats.engine.board import Board
from dipstats.engine.inference import missing_orders
from dipstats.engine.marks import power_mark_fault, unit_mark_fault
from dipstats.engine.orders import Orders
from dipstats.engine.phases import COMPLETED_YEAR, RETREATS, year_of
from dipstats.engine.plausibility import list_faults, position_faults
from dipstats.engine.play import Adjudication, adjudicate
from dipstats.engine.position import Position, province_of
from dipstats.engine.record import POWER_MARKS, Mark, Moves, Shown, Turn
from dipstats.engine.recorded import Difference, Lists
from dipstats.engine.retreats import captured
from dipstats.engine.rules import Rules
from dipstats.engine.rulings import Ruling, rulings

MOST_SUSPECTS = 10  # two years


@dataclass(slots=True)
class Played:
    before: Position
    orders: Orders
    result: Adjudication
    recorded: bool  # False for a phase that the record leaves out

    def rulings(self, *, brief: bool = False) -> list[Ruling]:
        return rulings(self.before, self.orders, self.result, brief=brief)

    def mark_faults(self, marks: list[Mark], *, brief: bool) -> dict[str, frozenset[str]]:
        """Each way in which a unit's mark contradicts the rulings, with its province."""
        found: dict[str, list[Ruling]] = {mark.subject: [] for mark in marks}
        for ruling in self.rulings(brief=brief):
            if ruling.order.province in found:
                found[ruling.order.province].append(ruling)
        phase, after = self.before.phase, self.result.after
        return {
            fault: frozenset([mark.subject])
            for mark in marks
            if (fault := unit_mark_fault(mark, found[mark.subject], phase, after))
        }


@dataclass(frozen=True, slots=True)
class Disagreement:
    phase: str  # of the turn in which it came to light
    differences: list[Difference]
    suspects: list[Played]  # the phases played since the record last showed the units

    @property
    def provinces(self) -> frozenset[str]:
        return frozenset[str]().union(*(difference.provinces for difference in self.differences))


class Walk:
    """After a disagreement it carries on from the recorded position."""

    def __init__(
        self, moves: Moves, rules: Rules, board: Board, *, stop_early: bool = False
    ) -> None:
        self.rules = rules
        self.board = board
        self.position: Position | None = board.opening  # None in a gap
        self.last_known: Position | None = None
        self.played: list[Played] = []
        self.disagreements: list[Disagreement] = []
        self.compared = False  # whether anything recorded could have disagreed
        self.gaps: list[str] = []  # the first phase of each stretch that could not be played
        self._moves = moves
        self._unlisted: set[str] = set()  # powers whose units have not been shown since a gap
        self._confirmed = 0  # how many of `played` the record has since shown the units for
        self._agreed_centres: tuple[object, object] = (None, None)
        self._before_gap = board.opening
        for index, turn in enumerate(moves.turns):
            self._advance_to(index)
            self._take(turn)
            if stop_early and self.disagreements:
                break

    def _advance_to(self, index: int) -> None:
        """Play the retreats and adjustments that the record leaves out, or else enter a gap."""
        phase = self._moves.turns[index].phase
        while (position := self.position) and position.phase != phase:
            if position.phase[-1] == RETREATS and not position.dislodged:
                self.position = adjudicate(position, {}, self.rules, self.board).after
            elif (orders := missing_orders(position, self._moves, index, self.board)) is not None:
                self._play(position, orders, recorded=False)
            else:
                self._before_gap, self.position = position, None
                self.gaps.append(position.phase)

    def _take(self, turn: Turn) -> None:
        if self.position:
            position = self._compare(self.position, turn.before, turn.phase)
        elif turn.before.units or (turn.before.centres and not turn.played):
            position = self._resume(turn)
        else:
            return  # there is nothing to play these orders on
        self.position = position
        if turn.played:
            after = self._play(position, turn.orders, recorded=True)
            if turn.after.units or turn.after.centres:
                self.position = self._compare_after(after, turn)
        if turn.marks:
            self._compare_marks(turn, position)
        self.last_known = self.position

    def _play(self, position: Position, orders: Orders, *, recorded: bool) -> Position:
        result = adjudicate(position, orders, self.rules, self.board)
        self.played.append(Played(position, orders, result, recorded))
        self.position = result.after
        return result.after

    def _resume(self, turn: Turn) -> Position:
        """Take up the recorded position. Centres carry over a gap that holds no end of a year."""
        board, earlier = self.board, self._before_gap
        position = Position(turn.phase, {}, {}, {}, frozenset(board.powers))
        if COMPLETED_YEAR[turn.phase] == COMPLETED_YEAR[earlier.phase]:
            position = replace(position, owners=earlier.owners, uncounted=earlier.uncounted)
        position = recorded.with_units(position, turn.before.units, board)
        self._unlisted = set(board.powers) - turn.before.units.keys()
        self._confirmed = len(self.played)
        if turn.phase[0] == "W":
            position.owners = captured(position.units, position, board)
        position = self._compare(position, Shown({}, turn.before.centres), turn.phase)
        faults = list_faults(Shown(turn.before.units), turn.phase, board)
        self._disagree(
            turn.phase, [Difference(f) for f in faults or position_faults(position, board)]
        )
        return position

    def _compare(self, position: Position, shown: Shown, phase: str) -> Position:
        differences: list[Difference] = []
        if shown.units:
            position = self._compare_units(position, shown.units, differences)
        if shown.centres:
            position = self._compare_centres(position, shown.centres, differences)
        if differences:
            self._disagree(phase, differences)
        if shown.units:
            self._confirmed = len(self.played)
        return position

    def _compare_units(self, position: Position, lists: Lists, found: list[Difference]) -> Position:
        if not self._unlisted and recorded.same_units(position, recorded.listed_units(lists)):
            self.compared = True
            return position
        known = {power: units for power, units in lists.items() if power not in self._unlisted}
        self.compared |= bool(known)
        self._unlisted -= lists.keys()
        found += recorded.unit_differences(position, known) or [
            Difference(fault) for fault in list_faults(Shown(lists), position.phase, self.board)
        ]
        return recorded.with_units(position, lists, self.board)

    def _compare_centres(
        self, position: Position, lists: Lists, found: list[Difference]
    ) -> Position:
        if self._agreed_centres == (position.owners, lists):  # neither changes for most of a year
            return position
        self.compared |= bool(position.owners)
        if not position.uncounted and recorded.same_centres(position.owners, lists):
            self._agreed_centres = position.owners, lists
            return position
        differences = self._centre_differences(position, lists, set())
        if differences and recorded.same_centres(self._year_end(position).owners, lists):
            early = "the record has centres change hands before the Fall retreats, not after them"
            differences = [Difference(f"{early}: {differences[0].words}")]
        found += differences
        return recorded.with_centres(position, lists, self.board)

    def _centre_differences(
        self, position: Position, lists: Lists, may_retreat_to: set[tuple[str, str]]
    ) -> list[Difference]:
        faults = list_faults(Shown({}, lists), position.phase, self.board)
        differences = recorded.centre_differences(position, lists, may_retreat_to, self.board)
        return [Difference(fault) for fault in faults] + differences

    def _compare_after(self, after: Position, turn: Turn) -> Position:
        lists = turn.after.centres
        if not (lists and _awaits_year_end(after)):
            return self._compare(after, turn.after, turn.phase)
        # A zine prints the centres with the Fall moves, though retreats may yet change them.
        after = self._compare(after, Shown(turn.after.units), turn.phase)
        year_end = self._year_end(after)
        may_retreat_to = {
            (unit.power, province_of(place))
            for unit, retreats in after.dislodged.values()
            for place in retreats
        }
        self.compared |= bool(year_end.owners)
        self._disagree(turn.phase, self._centre_differences(year_end, lists, may_retreat_to))
        listed = recorded.with_centres(year_end, lists, self.board)
        in_play = after.units.keys() | {centre for _, centre in may_retreat_to}
        not_yet_taken = {
            centre: owner for centre, owner in after.owners.items() if centre in in_play
        }
        return replace(after, owners=listed.owners | not_yet_taken, uncounted=listed.uncounted)

    def _year_end(self, position: Position) -> Position:
        if not _awaits_year_end(position):
            return position
        return replace(position, owners=captured(position.units, position, self.board))

    def _compare_marks(self, turn: Turn, before: Position) -> None:
        faults: dict[str, frozenset[str]] = {}
        if of_powers := [mark for mark in turn.marks if mark.kind in POWER_MARKS]:
            counted = self._year_end(self.position or before) if turn.phase[0] == "F" else before
            for mark in of_powers:
                if mark.subject not in self._unlisted:
                    self.compared |= mark.subject not in counted.uncounted
                    faults[power_mark_fault(mark, counted, self.board)] = frozenset()
        of_units = [mark for mark in turn.marks if mark.kind not in POWER_MARKS]
        if turn.played and of_units:
            self.compared = True
            if self.played[-1].mark_faults(of_units, brief=True):
                faults |= self.played[-1].mark_faults(of_units, brief=False)
        if differences := [Difference(fault, where) for fault, where in faults.items() if fault]:
            self.disagreements.append(Disagreement(turn.phase, differences, []))

    def _disagree(self, phase: str, differences: list[Difference]) -> None:
        if differences:
            suspects = self.played[max(self._confirmed, len(self.played) - MOST_SUSPECTS) :]
            self.disagreements.append(Disagreement(phase, differences, suspects))


def _awaits_year_end(position: Position) -> bool:
    return position.phase == f"F{year_of(position.phase)}{RETREATS}"
