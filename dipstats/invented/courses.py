"""The course of a game without its moves: centres change hands, and someone wins or all agree.

Each year has a few battles for one centre each. Size, skill and the year's form decide who takes
it and who loses it. Many games are played at once, as arrays of games by powers.
"""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from dipstats.engine.record import Moves
from dipstats.invented.variants import Variant

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

_SKILL = 0.15  # what a unit of skill adds to a power's form
_LUCK = 0.3
_MOMENTUM = 0.7  # alliances and stabs outlast a year
_BATTLES_PER_CENTRE = 0.21
_DRAW_CHANCE = 0.21  # a year, once the game is old enough
_FIRST_DRAW_YEAR = 7


@dataclass(frozen=True)
class Course:
    chart: list[list[int]]  # for each game year, each power's centres after Fall
    victors: list[int]  # the winner or the drawing powers, by their places in the chart
    moves: Moves | None = None


def run_courses(variant: Variant, skill: Floats, length: float, rng: Generator) -> list[Course]:
    """Play a game for each row of `skill`, which is games by game years by powers."""
    games, longest, powers = skill.shape
    charts = np.zeros(skill.shape, dtype=np.int64)
    years = np.full(games, longest)
    live = np.arange(games)
    neutral = np.tile(variant.first_gains, (games, 1))
    centres = np.tile(variant.homes, (games, 1))
    luck = rng.normal(0, _LUCK, (games, powers))
    for year in range(longest):
        luck = _MOMENTUM * luck + rng.normal(0, _LUCK * np.sqrt(1 - _MOMENTUM**2), luck.shape)
        form = _SKILL * skill[live, year] + luck
        before = centres
        gains = np.minimum(rng.binomial(neutral, 0.8), before)
        centres, neutral = before + gains, neutral - gains
        if year:
            battles = round(variant.centres * _BATTLES_PER_CENTRE / length)
            _fight(variant, centres, 2 * before, form, max(battles, 1), rng)
        charts[live, year] = centres
        going = ~_ends(variant, centres, (year + 1) / length, 1 / length, rng)
        years[live[~going]] = year + 1
        live, centres, neutral, luck = live[going], centres[going], neutral[going], luck[going]
    played = (chart[:count].tolist() for chart, count in zip(charts, years, strict=True))
    dice = Random(int(rng.integers(2**62)))
    return [Course(chart, settle(chart[-1], variant.victory, dice)) for chart in played]


def settle(final: list[int], victory: int, dice: Random) -> list[int]:
    """Who shares the result: a winner, outright or by concession, or the larger survivors."""
    most, second = sorted(final, reverse=True)[:2]
    if most >= victory or (most >= victory - 3 and most >= 2 * second and dice.random() < 0.4):
        return [final.index(most)]
    smallest = min(dice.choice((1, 3, 5, 8, 9)), second)
    return [power for power, count in enumerate(final) if count >= smallest]


def _fight(
    variant: Variant, centres: Counts, most: Counts, form: Floats, battles: int, rng: Generator
) -> None:
    games = np.arange(len(centres))
    attack, exposure = np.exp(form + variant.attack), np.exp(-form - variant.defence)
    for _ in range(battles):
        taker = _pick(centres**0.55 * attack, rng)
        targets = centres**0.3 * exposure
        targets[games, taker] = 0
        loser = _pick(targets, rng)
        count = centres[games, taker]
        taken = (count < most[games, taker]) & (count <= variant.victory)
        centres[games, taker] += taken
        centres[games, loser] -= taken


def _pick(weights: Floats, rng: Generator) -> Counts:
    """One column from each row, in proportion to its weight."""
    running = weights.cumsum(axis=1)
    return np.asarray((running > rng.random((len(weights), 1)) * running[:, -1:]).argmax(axis=1))


def _ends(
    variant: Variant, centres: Counts, age: float, pace: float, rng: Generator
) -> NDArray[np.bool_]:
    agreed = rng.random(len(centres)) < _DRAW_CHANCE * pace * (age >= _FIRST_DRAW_YEAR)
    return np.asarray(agreed | (centres.max(axis=1) >= variant.victory))
