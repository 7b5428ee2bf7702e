"""A game played out by bots on the standard map, with alliances that form and break."""

import math
from random import Random

from dipstats.engine.board import Board, standard
from dipstats.engine.phases import COMPLETED_YEAR
from dipstats.engine.play import play
from dipstats.engine.position import Position
from dipstats.engine.record import Moves, Turn
from dipstats.engine.rules import RULE_SETS
from dipstats.invented.bots import Bot
from dipstats.invented.courses import Course, Floats, settle

LONGEST_GAME = 14  # game years
RULES = RULE_SETS["1971"]  # No invented game is older.

Hostility = dict[str, dict[str, float]]


def play_out(skill: Floats, dice: Random) -> Course:
    """`skill` is game years by powers."""
    board = standard()
    position, turns, chart = board.opening, [], []
    hostility = _diplomacy(position, board, dice)
    for year in range(dice.randint(8, LONGEST_GAME)):
        care = [1 / (1 + math.exp(-1.5 - level)) for level in skill[year]]
        while COMPLETED_YEAR[position.phase] < board.first_year + year:
            orders = {
                power: Bot(power, position, board, hostility[power], care[n], dice).orders()
                for n, power in enumerate(board.powers)
            }
            turns.append(Turn(position.phase, orders=orders))
            position = play(position, orders, RULES, board)
        chart.append([len(position.centres_of(power)) for power in board.powers])
        if max(chart[-1]) >= board.victory:
            break
        if dice.random() < 0.4:
            hostility = _diplomacy(position, board, dice)
    return Course(chart, settle(chart[-1], board.victory, dice), Moves("invented", turns))


def _diplomacy(position: Position, board: Board, dice: Random) -> Hostility:
    """Neighbours pair off, and each pair picks on a neighbour, for choice a weak one."""
    centres = {power: position.centres_of(power) for power in board.powers}
    alive = [power for power in board.powers if centres[power]]
    hostility = {power: dict.fromkeys(board.powers, 0.45) | {power: 0.0} for power in board.powers}

    def remoteness(power: str, other: str) -> float:
        apart = min(board.distances[a][b] for a in centres[power] for b in centres[other])
        return apart + dice.uniform(0, 2)

    single = dice.sample(alive, len(alive))
    while single:
        party = [single.pop()]
        if single and len(alive) > 2:
            party.append(min(single, key=lambda other: remoteness(party[0], other)))
            single.remove(party[1])
        victim = min(
            (other for other in alive if other not in party),
            key=lambda other: sum(remoteness(p, other) for p in party) + len(centres[other]) / 3,
        )
        for power in party:
            hostility[power] |= dict.fromkeys(party, 0.0) | {victim: 1.0}
    return hostility
