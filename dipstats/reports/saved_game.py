"""A game as saved-game JSON, which the `diplomacy` package loads and `import` reads back."""

import json
from typing import Any

from dipstats.engine.adjustments import allowance, build_sites
from dipstats.engine.board import Board
from dipstats.engine.orders import BUILD, CONVOY, DISBAND, HOLD, MOVE, SUPPORT, WAIVE
from dipstats.engine.phases import ADJUSTMENTS, RETREATS
from dipstats.engine.play import adjudicate
from dipstats.engine.position import ARMY, Position
from dipstats.engine.record import Moves, show
from dipstats.engine.replay import final_position
from dipstats.engine.rules import Rules
from dipstats.engine.rulings import ILLEGAL, SUCCEEDED, Ruling, rulings
from dipstats.engine.walk import Played, Walk
from dipstats.errors import DipstatsError

Json = dict[str, Any]
_RESULTS = {
    "bounced": "bounce",
    "cut": "cut",
    "void": "void",
    "illegal": "void",
    "disrupted": "no convoy",
    "destroyed": "disband",
}


def saved_game(name: str, moves: Moves, rules: Rules, board: Board) -> str:
    """To other programs, a centre whose owner is unknown is unowned."""
    walk = Walk(moves, rules, board)
    final = final_position(walk, moves)
    if final is None:
        raise DipstatsError(f"the record of {name} shows no position, so it cannot be exported")
    phases = [
        _played_phase(played, board)
        for played in walk.played
        if played.recorded or played.orders or played.before.dislodged
    ]
    last = moves.turns[-1]
    unfinished = last.orders if last.phase == final.phase and not last.played else {}
    pending = rulings(final, unfinished, adjudicate(final, unfinished, rules, board))
    phases.append(_phase(final, pending, board))
    game = {"id": name, "map": board.name, "rules": [], "rule_set": rules.name, "phases": phases}
    return json.dumps(game) + "\n"


def _played_phase(played: Played, board: Board) -> Json:
    found = played.rulings()
    phase = _phase(played.before, found, board)
    # A unit with several orders has the result of the one that it obeyed.
    for ruling in sorted(found, key=lambda ruling: ruling.outcome != ILLEGAL):
        if ruling.unit:
            results = [] if ruling.outcome == SUCCEEDED else [_RESULTS[ruling.outcome]]
            phase["results"][str(ruling.unit)] = results + ["dislodged"] * ruling.dislodged
    return phase


def _phase(position: Position, found: list[Ruling], board: Board) -> Json:
    orders: dict[str, list[str]] = {power.upper(): [] for power in board.powers}
    for ruling in found:
        if ruling.power in board.powers and ruling.given:
            orders[ruling.power.upper()].append(_in_full(ruling, position))
    state = _state(position, board)
    return {"name": position.phase, "state": state, "orders": orders, "results": {}, "messages": []}


def _in_full(ruling: Ruling, position: Position) -> str:
    """The order with the letter of each unit, which other programs require."""
    order, unit = ruling.order, ruling.unit
    if unit is None or order.action in (BUILD, WAIVE) or order.kind not in ("", unit.kind):
        return order.text
    if order.action in (SUPPORT, CONVOY):
        helped = position.units.get(order.helped)
        words = f"{unit} {order.action[0].upper()} {helped or f'{ARMY} {order.helped}'}"
        return f"{words} - {order.target}" if order.target else words
    if order.action in (HOLD, DISBAND):
        return f"{unit} {order.action[0].upper()}"
    if order.action == MOVE and position.phase[-1] != RETREATS:
        return f"{unit} - {order.target}{' VIA' if order.via_convoy or ruling.by_sea else ''}"
    return f"{unit} R {order.target}"


def _state(position: Position, board: Board) -> Json:
    units = show(position, board.powers).units
    due = allowance(position, board) if position.phase[-1] == ADJUSTMENTS else {}
    state: Json = {"name": position.phase}
    for power in board.powers:
        centres, builds = position.centres_of(power), due.get(power, 0)
        parts = {
            "units": units[power],
            "centers": centres,
            "homes": sorted(board.homes[power]),
            "retreats": {
                str(unit): list(places)
                for unit, places in position.dislodged.values()
                if unit.power == power
            },
            "builds": {
                "count": builds,
                "homes": build_sites(position, power, board) if builds > 0 else [],
            },
        }
        for key, value in parts.items():
            state.setdefault(key, {})[power.upper()] = value
    if position.uncounted:  # The format has no way of its own to say so.
        state["centers_unknown"] = sorted(power.upper() for power in position.uncounted)
    return state
