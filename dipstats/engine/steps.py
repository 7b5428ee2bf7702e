"""A game phase by phase, with the ruling on every order."""

from dataclasses import dataclass

from dipstats.engine.board import Board
from dipstats.engine.explanation import explain
from dipstats.engine.phases import NUMBER
from dipstats.engine.play import adjudicate, is_idle
from dipstats.engine.position import Position
from dipstats.engine.record import Moves
from dipstats.engine.rules import Rules
from dipstats.engine.rulings import Ruling
from dipstats.engine.walk import Walk
from dipstats.errors import DipstatsError


@dataclass(frozen=True, slots=True)
class Step:
    phase: str
    before: Position
    rulings: list[Ruling]
    after: Position  # by the rules; the next step starts from the record, where that differs
    disagreement: str | None
    disputed: frozenset[str]  # the provinces that it concerns


def steps(moves: Moves, rules: Rules, board: Board) -> list[Step]:
    """Each phase that was played and in which anything happened."""
    walk = Walk(moves, rules, board)
    details: dict[str, list[str]] = {}
    disputed: dict[str, set[str]] = {}
    for found_out in walk.disagreements:
        phase, detail = explain(found_out)
        details.setdefault(phase, []).append(detail)
        disputed.setdefault(phase, set()).update(found_out.provinces)
    found = []
    for played in walk.played:
        phase, after = played.before.phase, played.result.after
        if (
            is_idle(played.before, board)
            and not any(played.orders.values())
            and phase not in details
        ):
            continue
        if after.phase[-1] == "R" and not after.dislodged:  # so that a Fall shows its captures
            after = adjudicate(after, {}, rules, board).after
        disagreement = " ".join(details.get(phase, ())) or None
        provinces = frozenset(disputed.get(phase, ()))
        found.append(Step(phase, played.before, played.rulings(), after, disagreement, provinces))
    return found


def position_at(moves: Moves, rules: Rules, board: Board, phase: str) -> Position:
    """The position before a phase, which need not be one that the record lists."""
    phase = phase.strip().upper()
    wanted = NUMBER[phase]
    walk = Walk(moves, rules, board)
    known = {played.result.after.phase: played.result.after for played in walk.played}
    known |= {played.before.phase: played.before for played in walk.played}
    if walk.last_known:
        known[walk.last_known.phase] = walk.last_known
    if not known:
        raise DipstatsError("the record of this game shows no position")
    in_order = sorted(known, key=NUMBER.__getitem__)
    if earlier := [name for name in in_order if NUMBER[name] <= wanted]:
        position = known[earlier[-1]]
        while position.phase != phase and is_idle(position, board):
            position = adjudicate(position, {}, rules, board).after
        if position.phase == phase:
            return position
    raise DipstatsError(
        f"the record does not show the position in {phase}: "
        f"what it has lies between {in_order[0]} and {in_order[-1]}"
    )
