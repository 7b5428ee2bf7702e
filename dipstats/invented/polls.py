"""Invented polls, by every method, about an invented hobby's people and zines."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dipstats.registry.poll_methods import method_named

_VOTERS = 70
_FRESHMEN = 10
_DRIFT = 0.35  # of an entry's standing, from one year to the next
_HEADER = ("category", "voter", "entry", "place", "mark", "poll", "year", "method", "kind")


@dataclass(frozen=True)
class _Category:
    poll: str
    name: str
    method: str
    kind: str
    field: int  # how many entries are in the running


_CATEGORIES = (
    _Category("Pen and Sword Poll", "Zines", "marco", "zine", 25),
    _Category("Pen and Sword Poll", "Players", "caruso", "person", 40),
    _Category("Milestone Poll", "Zines", "runestone", "zine", 25),
    _Category("Newcomers Poll", "New zines", "freshman", "zine", _FRESHMEN),
    _Category("Tin Dagger Awards", "Best ally", "plurality", "person", 8),
    _Category("Tin Dagger Awards", "Best liar", "plurality", "person", 8),
)


def write_polls(
    folder: Path, people: Sequence[str], zines: Sequence[str], years: Sequence[int], seed: int
) -> None:
    """A sheet of ballots for each year, in folder/polls. Earlier names tend to do better."""
    chance = np.random.default_rng(seed)
    rows: dict[int, list[tuple[object, ...]]] = {year: [] for year in years}
    for category in _CATEGORIES:
        names = people if category.kind == "person" else zines
        standing = chance.normal(0, 0.6, len(names)) - np.log1p(np.arange(len(names))) / 2
        for edition, year in enumerate(years):
            standing += chance.normal(0, _DRIFT, len(names))
            field = np.arange(len(names))
            if category.method == "freshman":  # A zine is new only once.
                field = field[edition :: len(years)]
            field = field[: category.field]
            voters = chance.permutation(len(people))[: chance.integers(_VOTERS // 2, _VOTERS)]
            facts: tuple[object, ...] = category.poll, year, category.method, category.kind
            for voter, entry, place, mark in _votes(category, standing[field], voters, chance):
                rows[year].append(
                    (category.name, people[voter], names[field[entry]], place, mark, *facts)
                )
                facts = ("",) * len(facts)
    (folder / "polls").mkdir(parents=True, exist_ok=True)
    for year in filter(rows.get, years):
        with (folder / "polls" / f"{year}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([_HEADER, *rows[year]])


def _votes(
    category: _Category,
    standing: NDArray[np.float64],
    voters: NDArray[np.int64],
    chance: np.random.Generator,
) -> Iterator[tuple[int, int, int | None, int | None]]:
    """(voter, entry, place, mark). Entries that stand higher are also read by more people."""
    if not len(standing):
        return
    method, standing = method_named(category.method), standing - standing.mean()
    for voter in voters:
        liking = standing + chance.normal(0, 1, len(standing))
        known = np.flatnonzero(
            chance.random(len(standing)) < np.clip(0.4 + standing / 5, 0.05, 0.9)
        )
        if method.ranked:
            chosen = known[np.argsort(-liking[known])][: len(method.points)]
            yield from ((voter, entry, place, None) for place, entry in enumerate(chosen, 1))
        else:
            marks = np.clip(np.rint(chance.normal(6.3, 0.6) + 1.3 * liking), 1, 10)
            yield from ((voter, int(entry), None, int(marks[entry])) for entry in known)
