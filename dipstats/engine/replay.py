"""Replays a record, and sums up what it shows."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, fields, replace

from dipstats.engine.board import Board
from dipstats.engine.explanation import explain
from dipstats.engine.movement import Movement
from dipstats.engine.orders import MOVE, SUPPORT
from dipstats.engine.phases import COMPLETED_YEAR, NUMBER, RETREATS, year_of
from dipstats.engine.play import Adjudication, skip_idle, winner
from dipstats.engine.position import Dislodged, Position, Unit, province_of
from dipstats.engine.record import Moves
from dipstats.engine.retreats import captured
from dipstats.engine.rules import RULE_SETS, Rules
from dipstats.engine.walk import Walk

AGREES, DIFFERS, DERIVED = "agrees", "differs", "derived"
PLAUSIBLE, IMPOSSIBLE, UNCHECKED = "plausible", "impossible", "unchecked"


@dataclass(slots=True)
class Replay:
    verdict: str
    phase: str | None  # of the first disagreement
    detail: str
    final: Position | None  # the last that is known
    chart: dict[str, dict[int, int]] = field(default_factory=dict)  # until a power is out
    eliminated: dict[str, int] = field(default_factory=dict)
    winner: str | None = None
    last_phase: str | None = None  # the last that was played
    whole: bool = False  # played from the opening, with no gap
    openings: dict[str, str] = field(default_factory=dict)

    def to_json(self) -> str:
        values = {part.name: getattr(self, part.name) for part in fields(self)}
        if final := self.final:
            units, dislodged = list(final.units.values()), list(final.dislodged.values())
            values["final"] = [final.phase, units, final.owners, dislodged, sorted(final.uncounted)]
        return json.dumps(values, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Replay:
        summary = cls(**json.loads(text))
        summary.chart = {
            power: {int(year): count for year, count in counts.items()}
            for power, counts in summary.chart.items()
        }
        if isinstance(summary.final, list):
            phase, units, owners, dislodged, uncounted = summary.final
            summary.final = Position(
                phase,
                {province_of(unit[2]): Unit(*unit) for unit in units},
                owners,
                {province_of(u[2]): Dislodged(Unit(*u), tuple(places)) for u, places in dislodged},
                frozenset(uncounted),
            )
        return summary


def replay(moves: Moves, rules: Rules, board: Board) -> Replay:
    walk = Walk(moves, rules, board)
    final = final_position(walk, moves)
    summary = Replay(*_verdict(walk, moves), final)
    if final is None:
        return summary
    closing = _with_certain_centres(final, board) if moves.turns[-1].played else final
    _chart_centres(summary, [*(played.before for played in walk.played), closing], board)
    summary.winner = winner(closing, rules, board)
    phases = [played.before.phase for played in walk.played if played.recorded]
    summary.last_phase = phases[-1] if phases else None
    summary.whole = not walk.gaps and bool(phases)
    if phases and phases[0] == board.opening.phase:
        summary.openings = _openings(walk.played[0].result, board)
    return summary


def final_position(walk: Walk, moves: Moves) -> Position | None:
    final = walk.last_known
    if final is None or any(not t.played and t.phase == final.phase for t in moves.turns[-1:]):
        return final
    return skip_idle(final, walk.rules, walk.board)


def _verdict(walk: Walk, moves: Moves) -> tuple[str, str | None, str]:
    # A server's game in which no turn was finished is still a game, not a position alone.
    first_phases = [turn.phase for turn in moves.turns[:1]]
    just_begun = moves.source != "zine" and first_phases == [walk.board.opening.phase]
    alone = not walk.played and not just_begun
    if walk.disagreements:
        phase, detail = min(
            map(explain, walk.disagreements[:2]), key=lambda found: NUMBER[found[0]]
        )
        if alone:
            return IMPOSSIBLE, phase, detail
        return DIFFERS, phase, f"{detail} {_other_rules(moves, walk)}"
    if walk.last_known is None:
        return UNCHECKED, None, "The record shows no position to play its orders on."
    if alone:
        return PLAUSIBLE, None, "The position could have arisen in play."
    if not walk.played and walk.compared:
        return AGREES, None, "The opening position is right, and no turn has been played."
    count = sum(played.recorded for played in walk.played)
    replayed = f"{count} {'phase' if count == 1 else 'phases'} replayed under {walk.rules.title}"
    if gaps := [phase for phase in walk.gaps if phase != walk.board.opening.phase]:
        replayed += f", though the record has a gap at {' and '.join(gaps[:3])}"
    if walk.compared:
        return AGREES, None, f"{replayed}."
    return DERIVED, None, f"{replayed}, with nothing recorded to compare."


def _other_rules(moves: Moves, walk: Walk) -> str:
    agreeing, outlasting = [], []
    for name, rules in RULE_SETS.items():
        if rules != walk.rules:
            found = Walk(moves, rules, walk.board, stop_early=True).disagreements
            if not found:
                agreeing.append(name)
            elif NUMBER[found[0].phase] > NUMBER[walk.disagreements[0].phase]:
                outlasting.append(name)
    played = f"Replayed under {walk.rules.title};"
    if agreeing:
        return f"{played} the record agrees with these rule sets: {', '.join(agreeing)}."
    if outlasting:
        return f"{played} these rule sets agree here, but not later: {', '.join(outlasting)}."
    return f"{played} no other rule set agrees."


def _with_certain_centres(final: Position, board: Board) -> Position:
    """A Fall's centres count already, if no retreat that is still to come can change them."""
    if final.phase[0] + final.phase[-1] != "F" + RETREATS:
        return final
    owners = captured(final.units, final, board)
    for unit, retreats in final.dislodged.values():
        centres = board.centres.intersection(map(province_of, retreats))
        if any(owners.get(centre) != unit.power for centre in centres):
            return final
    return replace(final, phase=f"W{year_of(final.phase)}A", owners=owners)


def _chart_centres(summary: Replay, positions: list[Position], board: Board) -> None:
    # The owners during Fall retreats may already have come from that Fall's lists.
    by_year = {
        COMPLETED_YEAR[position.phase]: position
        for position in positions
        if position.phase[0] != "F" or position.phase[-1] != RETREATS
    }
    alive: set[tuple[str, int]] = set()  # each power, with a year that it is known to have survived
    for position in positions:
        if position.uncounted and position.phase[0] != "W":
            alive |= {(u.power, year_of(position.phase) - 1) for u in position.units.values()}
    for year, position in by_year.items():
        counts = position.centre_counts()
        for power in board.powers:
            count = counts.get(power, 0)
            if count:
                alive.add((power, year))
                summary.eliminated.pop(power, None)
            if power in position.uncounted or year < board.first_year:
                continue
            if not count and (year == board.first_year or (power, year - 1) in alive):
                summary.eliminated[power] = year
            chart = summary.chart.setdefault(power, {})
            if count or not chart or chart[max(chart)]:
                chart[year] = count


def _openings(spring: Adjudication, board: Board) -> dict[str, str]:
    """Each power's first orders, written one way. A power that gave none has no opening."""
    assert isinstance(spring, Movement)
    openings = {}
    for power in board.powers:
        units = sorted(board.opening.units_of(power), key=lambda unit: unit.place)
        as_at_start = all(spring.units.get(unit.province) == unit for unit in units)
        if as_at_start and any(unit.province in spring.obeyed for unit in units):
            openings[power] = ", ".join(_written(unit, spring) for unit in units)
    return openings


def _written(unit: Unit, spring: Movement) -> str:
    order = spring.obeyed.get(unit.province)
    if order and order.action == MOVE:
        return f"{unit} - {spring.arrival(unit.province).place}"
    if order and order.action == SUPPORT and order.helped in spring.units:
        support = f"{unit} S {spring.units[order.helped]}"
        return f"{support} - {order.destination}" if order.destination else support
    return f"{unit} H"
