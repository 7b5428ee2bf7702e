"""The invented hobby's players and zines: who is about in which year, and how good they are."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from dipstats.invented.names import MOST_ZINES, people_names, zine_names
from dipstats.invented.shape import Shape

_FEWEST_ACTIVE = 30
_FEWEST_ZINES = 3


@dataclass(frozen=True)
class Zine:
    name: str
    publisher: int


class Crowd:
    """People are numbered from 0. `skill` has a row for each person and a column for each year."""

    def __init__(self, shape: Shape, rng: Generator) -> None:
        count = shape.people
        self.years = shape.years
        self.names = people_names(count, shape.similar_names, rng)
        self._careers = _lifespans(count, self.years, rng)
        self._keenness = rng.lognormal(0, 0.7, count)
        self.flightiness: list[float] = rng.gamma(1.5, 1 / 1.5, count).tolist()
        self.skill = self._skill(rng)
        titles = zine_names(min(max(count // 12, _FEWEST_ZINES), MOST_ZINES), rng)
        self.zines = [Zine(title, person) for person, title in enumerate(titles)]

    def active(self, year: int) -> list[int]:
        return _current(self._careers, year, _FEWEST_ACTIVE)

    def zines_in(self, year: int) -> list[Zine]:
        """A zine comes out for as long as its publisher is in the hobby."""
        careers = self._careers[: len(self.zines)]
        return [self.zines[n] for n in _current(careers, year, _FEWEST_ZINES)]

    def waiting_list(self, year: int, rng: Generator) -> "WaitingList":
        active = self.active(year)
        return WaitingList(active, self._keenness[active], rng)

    def _skill(self, rng: Generator) -> NDArray[np.float64]:
        """Talent, plus a novice's handicap that wears off, plus a random walk."""
        experience = np.array(self.years) - self._careers[:, :1]
        greenness = np.exp(-np.maximum(experience, 0) / 2)
        in_career = (experience > 0) & (np.array(self.years) <= self._careers[:, 1:])
        drift = (rng.normal(0, 0.15, experience.shape) * in_career).cumsum(axis=1)
        talent = rng.normal(0, 0.9, (len(self.names), 1))
        return np.asarray(talent - 0.5 * greenness + drift)


class WaitingList:
    """One year's volunteers. The keen come forward more often."""

    def __init__(self, people: list[int], keenness: NDArray[np.float64], rng: Generator) -> None:
        self._people = frozenset(people)
        self._queue = _endless(people, keenness / keenness.sum(), rng)

    def call(self, taken: set[int]) -> int | None:
        """Someone not yet in this game, who is added to `taken`. None if there is nobody left."""
        if taken >= self._people:
            return None
        person = next(person for person in self._queue if person not in taken)
        taken.add(person)
        return person


def _endless(people: list[int], chances: NDArray[np.float64], rng: Generator) -> Iterator[int]:
    while True:
        yield from rng.choice(people, 4096, p=chances).tolist()


def _lifespans(count: int, years: range, rng: Generator) -> NDArray[np.float64]:
    """First and last year. Most stay for a few years, and some for decades."""
    length = rng.lognormal(1.7, 0.7, count)
    first = rng.uniform(years.start - length / 2, years.stop - 1)
    return np.floor(np.column_stack([first, first + length]))


def _current(lifespans: NDArray[np.float64], year: int, fewest: int) -> list[int]:
    """Those whose time includes the year, made up to `fewest` from those whose time is nearest."""
    distance = np.abs(year - np.clip(year, lifespans[:, 0], lifespans[:, 1]))
    count = max(np.count_nonzero(distance == 0), fewest)
    return sorted(np.argsort(distance, kind="stable")[:count].tolist())
