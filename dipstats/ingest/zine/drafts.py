"""Sorts what is printed under each season line into the phases of the game."""

from dataclasses import dataclass, field

from dipstats.engine.board import Board
from dipstats.engine.orders import BUILD, CONVOY, DISBAND, HOLD, MOVE, RETREAT, SUPPORT
from dipstats.engine.phases import FOLLOWING, NUMBER
from dipstats.errors import BadInput
from dipstats.ingest.zine import headings
from dipstats.ingest.zine.headings import AUTUMN, FALL, SPRING, SUMMER, WINTER, Heading, Season
from dipstats.ingest.zine.printed import LISTED, MOVEMENT_ORDERS, REMARK, REMOVE, Printed, Statement


@dataclass(slots=True)
class Draft:
    """One phase, in the zine's own codes."""

    orders: list[Printed] = field(default_factory=list)
    remarks: list[Printed] = field(default_factory=list)  # on these orders' outcomes
    position: list[Printed] = field(default_factory=list)  # printed apart from any orders
    ending: list[Printed] = field(default_factory=list)  # the position printed after the orders
    statements: list[Statement] = field(default_factory=list)  # of the powers that took part
    played: bool = False

    @property
    def printed(self) -> list[Printed]:
        return [*self.orders, *self.remarks, *self.position, *self.ending]


@dataclass(slots=True)
class Printing:
    """A season line, and each statement under it with the part in which it stands."""

    heading: Heading
    statements: list[tuple[str, Statement]]


class Drafts:
    def __init__(self, printings: list[Printing], board: Board) -> None:
        self.phases: dict[str, Draft] = {}
        self.centres: list[tuple[str, Statement]] = []  # each with the phase it was printed for
        self._board = board
        for printing in printings:
            for part, statement in printing.statements:
                _apply_part(part, statement)
        self._british = _autumn_is_the_moves(printings)
        for printing in printings:
            self._add(printing)

    def draft(self, phase: str) -> Draft:
        return self.phases.get(phase) or self.phases.setdefault(phase, Draft())

    def _add(self, printing: Printing) -> None:
        heading = printing.heading
        moves = self._moves_phase(heading)
        listed = [o for _, s in printing.statements for o in s.orders if o.action == LISTED]
        played = any(_plays(statement) for _, statement in printing.statements)
        shown = None if (played and moves) or not listed else self._position_phase(printing, moves)
        if moves and played:
            self.draft(moves).played = True
        for part, statement in printing.statements:
            if moves and played and part == headings.POSITION and not _plays(statement):
                self._add_position_beside_moves(statement, moves)
            else:
                for order in statement.orders:
                    self._add_order(order, heading, moves, shown)
            if phase := shown or moves:
                self.draft(phase).statements.append(statement)
            if statement.waived:
                self._played(_winter(heading, moves))
            if statement.has_centres:
                self.centres.append(
                    (shown or (moves if played else None) or _winter(heading, None), statement)
                )

    def _moves_phase(self, heading: Heading) -> str | None:
        if heading.part not in ("", headings.MOVES, headings.POSITION):
            return None
        moving = (SPRING, FALL, AUTUMN) if self._british else (SPRING, FALL)
        seasons = [season for season in heading.seasons if season.name in moving]
        return f"{_letter(seasons[-1])}{seasons[-1].year}M" if seasons else None

    def _position_phase(self, printing: Printing, moves: str | None) -> str | None:
        """The phase before which a list of units stands."""
        season = printing.heading.seasons[-1]
        already_played = moves in self.phases and self.phases[moves].played
        if season.name == WINTER:
            if not any(_is_position(part, s) for part, s in printing.statements):
                return None
            begun = self.phases or any(
                o.action != LISTED for _, s in printing.statements for o in s.orders
            )
            return f"S{season.year + 1}M" if begun or printing.heading.after else f"W{season.year}A"
        if moves and not printing.heading.after and not already_played:
            return moves
        if not any(_is_position(part, s) for part, s in printing.statements):
            return None
        return FOLLOWING[f"{_letter(season)}{season.year}R"]

    def _add_position_beside_moves(self, statement: Statement, moves: str) -> None:
        if not self.draft(moves).orders:
            self.draft(moves).position += statement.orders
            return
        played = [phase for phase, draft in self.phases.items() if draft.played]
        self.phases[max(played, key=NUMBER.__getitem__)].ending += statement.orders

    def _add_order(
        self, order: Printed, heading: Heading, moves: str | None, shown: str | None
    ) -> None:
        if order.action == LISTED and shown:
            self.draft(shown).position.append(order)
            return
        if not moves:
            self._read_between_moves(order, heading)
        if order.action == BUILD:
            self._played(_winter(heading, moves)).orders.append(order)
        elif order.action == REMOVE:
            self._add_removal(order, heading, moves)
        elif order.action in (RETREAT, DISBAND):
            self._played(self._retreats(order, heading, moves)).orders.append(order)
            if moves and self._has_moved(order, moves):
                self.draft(moves).remarks.append(order)
        elif moves and (order.action in MOVEMENT_ORDERS or not self._has_moved(order, moves)):
            self._add_movement(order, heading, moves)
        else:
            self.draft(moves or self._retreats(order, heading, None)[:-1] + "M").remarks.append(
                order
            )

    def _add_movement(self, order: Printed, heading: Heading, moves: str) -> None:
        draft = self.draft(moves)
        if order.action == REMARK and order.retreats is None and "annihilated" in order.marks:
            order.action = DISBAND
            self._played(self._retreats(order, heading, moves)).orders.append(order)
        else:
            draft.orders.append(order)

    def _read_between_moves(self, order: Printed, heading: Heading) -> None:
        """Under a season that has no moves, a move is a retreat and a unit alone is a build."""
        homes = self._board.homes.get(order.power or "", frozenset())
        if order.action == MOVE:
            order.action = RETREAT if order.target else DISBAND
        elif order.action == LISTED and "annihilated" in order.marks:
            order.action = DISBAND
        elif order.action == LISTED and ("dislodged" in order.marks or order.retreats):
            order.action = REMARK
        elif order.action == LISTED and homes & {*order.unit.codes} and not order.after_dash:
            order.action = BUILD
        elif order.action in (LISTED, HOLD, SUPPORT, CONVOY):
            name, year = heading.seasons[-1]
            raise BadInput(
                f"'{order.text}' stands under {name.title()} {year}, which has only retreats or "
                "adjustments: write Retreat, Build or Remove, or put a season line above it",
                order.row,
            )

    def _add_removal(self, order: Printed, heading: Heading, moves: str | None) -> None:
        winter = _winter(heading, moves)
        names = {season.name for season in heading.seasons}
        if moves and self._has_moved(order, moves):
            after_fall = moves[0] == "F"
        else:
            after_fall = moves[0] == "S" if moves else not names <= {SPRING, SUMMER}
        if after_fall and (WINTER in names or moves or heading.part != headings.RETREATS):
            # Whether it was dislodged that Fall shows only in the replay.
            self._played(winter).orders.append(order)
        else:
            order.action = DISBAND
            self._played(self._retreats(order, heading, moves)).orders.append(order)

    def _retreats(self, order: Printed, heading: Heading, moves: str | None) -> str:
        if not moves:
            season = heading.seasons[0]
            return f"{_letter(season)}{season.year}R"
        if self._has_moved(order, moves):
            return FOLLOWING[moves]
        year = int(moves[1:-1])
        return f"F{year - 1}R" if moves[0] == "S" else f"S{year}R"

    def _has_moved(self, order: Printed, moves: str) -> bool:
        """Whether this unit's order in these moves is printed above."""
        return any(
            not {*earlier.unit.codes}.isdisjoint(order.unit.codes)
            and order.power in (None, earlier.power)
            for earlier in self.draft(moves).orders
        )

    def _played(self, phase: str) -> Draft:
        draft = self.draft(phase)
        draft.played = True
        return draft


def _apply_part(part: str, statement: Statement) -> None:
    """A label such as `Builds:` says what the orders under it leave unsaid."""
    if any(order.action in (HOLD, SUPPORT, CONVOY) or order.complete for order in statement.orders):
        return
    for order in statement.orders:
        if part == headings.RETREATS and order.action in (MOVE, REMOVE):
            order.action = RETREAT if order.target else DISBAND
        elif part == headings.RETREATS and order.action == LISTED:
            order.action = DISBAND if "annihilated" in order.marks else REMARK
            order.marks.add("dislodged")
        elif order.action == LISTED and part in (headings.BUILDS, headings.REMOVALS):
            order.action = BUILD if part == headings.BUILDS else REMOVE


def _autumn_is_the_moves(printings: list[Printing]) -> bool:
    """In North America Autumn is the retreats after Fall."""
    if any(season.name == FALL for p in printings for season in p.heading.seasons):
        return False
    autumns: list[Printed] = []
    for printing in printings:
        names = [season.name for season in printing.heading.seasons]
        orders = [order for _, statement in printing.statements for order in statement.orders]
        if SPRING in names and orders:
            # A few bare moves ahead of the first Spring are retreats.
            return not autumns or len(autumns) * 3 > len(orders)
        if AUTUMN in names:
            if any(o.action in (HOLD, SUPPORT, CONVOY) or o.complete for o in orders):
                return True
            autumns += [order for order in orders if order.action == MOVE]
    return True


def _plays(statement: Statement) -> bool:
    return statement.missed or statement.has_moves


def _is_position(part: str, statement: Statement) -> bool:
    return part == headings.POSITION or any(order.complete for order in statement.orders)


def _letter(season: Season) -> str:
    return "S" if season.name in (SPRING, SUMMER) else "F"


def _winter(heading: Heading, moves: str | None) -> str:
    if moves:
        return f"W{int(moves[1:-1]) - (moves[0] == 'S')}A"
    season = heading.seasons[-1]
    return f"W{season.year - (_letter(season) == 'S')}A"
