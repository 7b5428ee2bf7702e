"""Writes the drafted phases as the engine's turns, playing each so as to read the next."""

from dataclasses import replace

from dipstats.engine.board import Board
from dipstats.engine.orders import ANYONE, BUILD, CONVOY, DISBAND, HOLD, MOVE, RETREAT, SUPPORT
from dipstats.engine.phases import ADJUSTMENTS, FOLLOWING, MOVEMENT, NUMBER, RETREATS
from dipstats.engine.play import adjudicate
from dipstats.engine.position import FLEET, Position, Unit, province_of
from dipstats.engine.record import MOST_TURNS, Mark, Turn
from dipstats.engine.recorded import listed_units, same_units, with_units
from dipstats.engine.rules import Rules
from dipstats.errors import BadInput
from dipstats.ingest.mail import Line
from dipstats.ingest.zine.centres import add_centres
from dipstats.ingest.zine.drafts import Draft, Drafts
from dipstats.ingest.zine.notes import NO_SUCH_UNIT
from dipstats.ingest.zine.outcomes import marks_of
from dipstats.ingest.zine.printed import LISTED, REMOVE, Printed
from dipstats.ingest.zine.settle import Settled, Settling, with_coast, written_place

_MOST_PRINTED = 250  # orders and units in one phase
_VERBS = {HOLD: "H", MOVE: "-", RETREAT: "R", SUPPORT: "S", CONVOY: "C", BUILD: "B"}
_VERBS |= {DISBAND: "D", REMOVE: "D"}


class Recording:
    def __init__(self, drafts: Drafts, rules: Rules, board: Board, notes: list[Line]) -> None:
        self._drafts, self._rules, self._board, self._notes = drafts, rules, board, notes
        self._position: Position | None = board.opening
        self._guessed = False  # retreats or adjustments are missing since the units were listed
        self._turns: dict[str, Turn] = {}
        self._after: dict[str, Position] = {}
        if len(drafts.phases) > MOST_TURNS:
            raise BadInput(f"a game may have at most {MOST_TURNS:,} phases")
        for phase in [p for p in drafts.phases if p[0] + p[-1] == "FM"]:
            drafts.draft(FOLLOWING[phase])  # playing the Fall may put orders into it
        for phase in sorted(drafts.phases, key=NUMBER.__getitem__):
            self._add(phase, drafts.phases[phase])
        for phase, statement in drafts.centres:
            add_centres(self._turns, phase, statement, self._after.get(phase), board)

    @property
    def turns(self) -> list[Turn]:
        return [self._turns[phase] for phase in sorted(self._turns, key=NUMBER.__getitem__)]

    def _add(self, phase: str, draft: Draft) -> None:
        if not draft.played and not draft.position:
            return
        if len(draft.printed) > _MOST_PRINTED:
            raise BadInput(f"{phase} has more than {_MOST_PRINTED} orders", draft.printed[0].row)
        self._advance_to(phase)
        turn = self._turns[phase] = Turn(phase, played=draft.played)
        listed = self._settle(draft.position, self._standing())
        self._list_units(turn, listed, draft)
        self._take_up(turn)
        orders = self._settle(draft.orders, self._orderable(phase))
        for order in orders:
            self._write(turn, order)
        if phase[-1] == RETREATS:
            self._question_retreats(orders)
        if phase[-1] == MOVEMENT and draft.played:
            self._list_ordered_units(turn, orders, draft)
            self._take_up(turn)
            self._mark(turn, orders, draft)
        if self._position and draft.played:
            result = adjudicate(self._position, turn.orders, self._rules, self._board)
            self._position = self._after[phase] = result.after
            self._list_ending(turn, draft, result.after)
            if phase[0] + phase[-1] == "FM":
                self._disband_in_retreat(phase)

    def _advance_to(self, phase: str) -> None:
        while (position := self._position) and position.phase != phase:
            if position.phase[-1] == MOVEMENT or NUMBER[position.phase] > NUMBER[phase]:
                self._position = None
            else:
                self._guessed |= self._has_choices(position)
                after = adjudicate(position, {}, self._rules, self._board).after
                # Keep the units that the rules would remove: the zine says which went.
                self._position = replace(after, units=position.units)

    def _has_choices(self, position: Position) -> bool:
        if position.phase[-1] == RETREATS:
            return any(loser.retreats for loser in position.dislodged.values())
        counts = position.centre_counts()
        return any(len(position.units_of(p)) > counts[p] for p in self._board.powers)

    def _standing(self) -> dict[str, Unit]:
        return self._position.units if self._position else {}

    def _orderable(self, phase: str) -> dict[str, Unit]:
        if phase[-1] == RETREATS and self._position:
            return {province: loser.unit for province, loser in self._position.dislodged.items()}
        return self._standing()

    def _settle(self, orders: list[Printed], units: dict[str, Unit]) -> list[Settled]:
        if not orders:
            return []
        settled = Settling(orders, units, self._board, self._notes).orders
        for order in settled:
            if (printed := order.printed).power is None:
                unit = units.get(order.meaning.province)
                stands = unit and printed.action != BUILD
                printed.power = unit.power if unit and stands else self._home_of(order)
        return settled

    def _question_retreats(self, orders: list[Settled]) -> None:
        """A stray `Winter` among the moves would turn those below it into retreats."""
        for order in orders:
            is_retreat = order.printed.action == RETREAT
            if (
                is_retreat
                and self._position
                and order.meaning.province not in self._position.dislodged
            ):
                note = f"'{order.printed.text}' is read as a retreat, but no such unit is dislodged"
                self._notes.append(Line(order.printed.row, note))

    def _home_of(self, order: Settled) -> str | None:
        homes = self._board.homes.items() if order.printed.action == BUILD else ()
        return next((power for power, centres in homes if order.meaning.province in centres), None)

    def _take_up(self, turn: Turn) -> None:
        """Carry on from the units as printed."""
        if not turn.before.units:
            return
        if not (self._position and same_units(self._position, listed_units(turn.before.units))):
            unknown = Position(turn.phase, {}, {}, {}, frozenset(self._board.powers))
            self._position = with_units(self._position or unknown, turn.before.units, self._board)

    def _write(self, turn: Turn, order: Settled) -> None:
        printed, (kind, province, helped, target) = order.printed, order.meaning
        if printed.action not in _VERBS or "unordered" in printed.marks:
            return
        words = [kind if printed.kind or printed.action == BUILD else self._kind(order)]
        words += [written_place(province, printed.unit, self._board), _VERBS[printed.action]]
        if printed.helped:
            words += [printed.helped_kind, helped, "-" if printed.target else ""]
        if printed.target and printed.action not in (DISBAND, REMOVE):
            words.append(written_place(target, printed.target, self._board))
        if printed.via_convoy and printed.action == MOVE:
            words.append("VIA")
        text = " ".join(filter(None, words))
        orders = turn.orders.setdefault(printed.power or ANYONE, [])
        if text not in orders:  # a convoy may be printed with the army and again with the fleet
            orders.append(text)

    def _kind(self, order: Settled) -> str:
        kinds = {meaning.kind for meaning in order.meanings}
        return kinds.pop() if len(kinds) == 1 else ""

    def _list_units(self, turn: Turn, listed: list[Settled], draft: Draft) -> None:
        for order in listed:
            star = "*" if order.printed.marks & {"dislodged"} and turn.phase[-1] == RETREATS else ""
            turn.before.units.setdefault(_power(order), []).append(star + self._unit(order))
        for statement in draft.statements:
            if statement.no_units and statement.power:
                turn.before.units.setdefault(statement.power, [])

    def _list_ending(self, turn: Turn, draft: Draft, after: Position) -> None:
        # Zines differ on whether, and where, to list a unit that has yet to retreat.
        retreating = {unit.power for unit, retreats in after.dislodged.values() if retreats}
        for order in self._settle(draft.ending, after.units):
            if _power(order) not in retreating:
                turn.after.units.setdefault(_power(order), []).append(self._unit(order))

    def _list_ordered_units(self, turn: Turn, orders: list[Settled], draft: Draft) -> None:
        """Zines list every unit, so a power's orders show its position."""
        lists: dict[str, dict[str, str]] = {}
        complete = set()
        for order in orders:
            power = _power(order)
            units = lists.setdefault(power, {})
            if not (order.printed.marks and self._is_absent(order, orders)):
                units.setdefault(order.meaning.province, self._ordered_unit(order))
            if order.printed.complete:
                complete.add(power)
        for power, units in lists.items():
            if power not in turn.before.units and (
                power in complete or not self._leaves_units_out(turn.phase, power, units)
            ):
                turn.before.units[power] = list(units.values())
        self._guessed = False

    def _ordered_unit(self, order: Settled) -> str:
        """A wrong letter or coast in an order is the player's slip, and the rules deal with it."""
        unit = self._standing().get(order.meaning.province)
        printed = order.printed
        if unit and unit.power == printed.power and printed.action != LISTED and not self._guessed:
            is_slip = unit.kind != order.meaning.kind or "/" in unit.place
            if is_slip or not printed.unit.coast:
                return f"{unit.kind} {unit.place}"
        return self._unit(order)

    def _is_absent(self, order: Settled, orders: list[Settled]) -> bool:
        """Whether a note says that the ordered unit does not exist."""
        printed, meaning = order.printed, order.meaning
        if NO_SUCH_UNIT in printed.marks:
            printed.marks.remove(NO_SUCH_UNIT)
            if self._position:
                unit = self._position.units.get(meaning.province)
                exists = bool(unit and unit.power == printed.power and printed.helped)
            else:  # the note may be about the unit that it helps
                exists = bool(printed.helped) and all(
                    other.meaning.province != meaning.helped or "no unit" in other.printed.marks
                    for other in orders
                )
            printed.marks.add("void" if exists else "no unit")
        return "no unit" in printed.marks

    def _leaves_units_out(self, phase: str, power: str, units: dict[str, str]) -> bool:
        """Somebody who types only the orders that were given has not lost the other units."""
        if phase == self._board.opening.phase:
            return True
        if not self._position or self._guessed:
            return False
        replayed = {p: unit.kind for p, unit in self._position.units.items() if unit.power == power}
        return len(units) < len(replayed) and all(
            replayed.get(province) == unit[0] for province, unit in units.items()
        )

    def _unit(self, order: Settled) -> str:
        kind, province, _, target = order.meaning
        place = with_coast(kind, province, order.printed.unit, self._board)
        if kind == FLEET and place == province and not self._position:
            # The coast may show in where the fleet is sent.
            goal = target or order.meaning.helped
            reach = self._board.reach
            coasts = [
                c for c in self._board.coasts(province) if goal in map(province_of, reach(kind, c))
            ]
            place = coasts[0] if len(coasts) == 1 else place
        return f"{kind} {place}"

    def _mark(self, turn: Turn, orders: list[Settled], draft: Draft) -> None:
        remarks = self._settle(
            [replace(remark, target=None) for remark in draft.remarks], self._standing()
        )
        in_disorder = {statement.power for statement in draft.statements if statement.missed}
        for order in (*orders, *remarks):
            if order.printed.marks or order.printed.retreats:
                turn.marks += marks_of(order, order.printed.power in in_disorder, self._board)
        for statement in draft.statements:
            if statement.adjusts is not None and statement.power and turn.phase[0] == "F":
                turn.marks.append(Mark("adjusts", statement.power, (str(statement.adjusts),)))

    def _disband_in_retreat(self, fall: str) -> None:
        """A `Disband` after Fall is a retreat off the board if that unit was dislodged."""
        winter = self._drafts.phases.get(f"W{fall[1:-1]}{ADJUSTMENTS}")
        dislodged = self._after[fall].dislodged
        for order in list(winter.orders) if winter else ():
            losers = [dislodged[code].unit for code in order.unit.codes if code in dislodged]
            if winter and order.action == REMOVE and any(u.power == order.power for u in losers):
                winter.orders.remove(order)
                retreats = self._drafts.draft(fall[:-1] + RETREATS)
                retreats.orders.append(order)
                retreats.played = True


def _power(order: Settled) -> str:
    if order.printed.power is None:
        raise BadInput(
            f"no power is named for '{order.printed.text}': put one before it, as in 'England:'",
            order.printed.row,
        )
    return order.printed.power
