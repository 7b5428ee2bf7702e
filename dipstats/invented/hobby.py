"""A whole invented hobby, made a year at a time. The same shape always gives the same hobby."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np
from numpy.random import Generator

from dipstats.invented.courses import Course, Floats, run_courses
from dipstats.invented.people import Crowd
from dipstats.invented.played import LONGEST_GAME, play_out
from dipstats.invented.reporting import report, surely_ends
from dipstats.invented.shape import Shape
from dipstats.invented.starts import Start, starts_in
from dipstats.invented.variants import REGULAR, VARIANTS
from dipstats.registry.records import Game

_MISSED_MOVES = 2.0  # the skill that a power loses in a year when its player leaves


class Hobby:
    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.crowd = Crowd(shape, np.random.default_rng([shape.seed, 0]))

    def games(self) -> Iterator[Game]:
        """In the order of their starts."""
        shape = self.shape
        rng = np.random.default_rng([shape.seed, 1])
        dice = Random(shape.seed)
        fortunes = rng.uniform(0.75, 1.25, len(shape.years))
        counts = rng.multinomial(shape.games, fortunes / fortunes.sum()).tolist()
        unplayed, last_to_play = shape.played, shape.years[-5]
        for year, count in zip(shape.years, counts, strict=True):
            starts = starts_in(year, count, self.crowd, shape, rng)
            courses = self._courses(starts, rng)
            able = [s for s in starts if s.variant is REGULAR and surely_ends(s, LONGEST_GAME)]
            for start in able[: math.ceil(unplayed / max(last_to_play + 1 - year, 1))]:
                courses[start.number] = play_out(self._skill([start])[0], dice)
                unplayed -= 1
            for start in starts:
                yield report(start, courses[start.number], self.crowd.names, shape, dice)

    def _courses(self, starts: list[Start], rng: Generator) -> dict[str, Course]:
        courses: dict[str, Course] = {}
        for variant in VARIANTS:
            if alike := [start for start in starts if start.variant is variant]:
                played = run_courses(variant, self._skill(alike), self.shape.length, rng)
                courses.update(zip((start.number for start in alike), played, strict=True))
        return courses

    def _skill(self, starts: list[Start]) -> Floats:
        """Of whoever holds each power in each game year: games by years by powers."""
        skill = self.crowd.skill[:, self.shape.years.index(starts[0].day.year)]
        originals = [[seat[0].person for seat in start.seats] for start in starts]
        by_year = np.repeat(skill[originals][:, None, :], self.shape.longest_game, axis=1)
        for game, start in enumerate(starts):
            for power, seat in enumerate(start.seats):
                for standby in seat[1:]:
                    year = standby.first_season // 2
                    by_year[game, year:, power] = skill[standby.person]
                    by_year[game, year, power] -= _MISSED_MOVES
        return by_year
