"""Skill over a career: a random walk with a value for each year in which a player has a result.

Evidence about each value comes as a Gaussian: its `information` (one over the variance) and its
`pull` (information times mean). A Kalman filter and smoother then run for all players at once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

NONE = -1  # As an index it finds the zero that pads the end of an array.
_LEEWAY = np.array([0.3, 0.5, 0.1])  # The prior's doubt about the logs of spread, drift and scale.


@dataclass(frozen=True)
class Walk:
    spread: float  # the standard deviation of newcomers' skill
    drift: float  # that of a year's change


class Careers:
    """Player-years: all the first years, then all the second years, and so on."""

    def __init__(self, step: Indices, previous: Indices, gap: Floats) -> None:
        """`previous` is the same player's entry before this one, `gap` years earlier, or NONE."""
        self.previous = previous
        self.players = int(np.count_nonzero(previous == NONE))
        self._gap = gap
        edges = np.searchsorted(step, np.arange(step.max(initial=0) + 2)).tolist()
        self.steps = [(slice(a, b), previous[a:b]) for a, b in pairwise(edges)]

    def __len__(self) -> int:
        return len(self.previous)

    def innovations(self, walk: Walk) -> Floats:
        """The variance that each entry adds to the one before."""
        return np.where(self.previous == NONE, walk.spread**2, walk.drift**2 * self._gap)

    def restraint(self, skill: Floats, innovations: Floats) -> Floats:
        """The prior's precision matrix times `skill`."""
        strain = _padded((skill - _padded(skill)[self.previous]) / innovations)
        strain[self.previous] -= strain[:-1].copy()
        return strain[:-1]


class Smoother:
    def __init__(self, careers: Careers, walk: Walk, information: Floats) -> None:
        self._careers = careers
        self._information = information
        self._predicted = careers.innovations(walk)
        self._filtered = np.zeros(len(careers) + 1)
        for now, before in careers.steps:
            self._predicted[now] += self._filtered[before]
            self._filtered[now] = 1 / (1 / self._predicted[now] + information[now])
        self._gain = self._filtered[careers.previous] / self._predicted

    def means(self, pull: Floats) -> Floats:
        means = self._forward(pull)
        for now, before in self._careers.steps[:0:-1]:
            means[before] += self._gain[now] * (means[now] - means[before])
        return means[:-1]

    def variances(self) -> Floats:
        variances = self._filtered.copy()
        for now, before in self._careers.steps[:0:-1]:
            variances[before] += self._gain[now] ** 2 * (variances[now] - self._predicted[now])
        return variances[:-1]

    def log_evidence(self, pull: Floats) -> float:
        """How well this walk accounts for the evidence, up to a constant."""
        surprise = pull - self._information * self._forward(pull)[self._careers.previous]
        widening = 1 + self._information * self._predicted
        misfit = np.log(widening / self._information) + surprise**2 / (self._information * widening)
        return float(-misfit.sum() / 2)

    def _forward(self, pull: Floats) -> Floats:
        means = np.zeros(len(pull) + 1)
        for now, before in self._careers.steps:
            prior = means[before]
            means[now] = prior + self._filtered[now] * (pull[now] - self._information[now] * prior)
        return means


def likeliest_walk(careers: Careers, guess: Walk, information: Floats, pull: Floats) -> Walk:
    """The spread and drift that the evidence favours. With little of it they stay near `guess`.

    The scale of `information` is fitted beside them. It is only an approximation, and where careers
    are short a small error in it would pass for a large change in the spread.
    """

    def merit(offset: Floats) -> float:
        spread, drift, scale = (start * np.exp(offset * _LEEWAY)).tolist()
        smoother = Smoother(careers, Walk(spread, drift), scale * information)
        return smoother.log_evidence(scale * pull) - float(offset @ offset) / 2

    start = np.array([guess.spread, guess.drift, 1.0])
    offset = np.zeros(3)
    for reach in (0.7, 0.5, 0.2):
        offset += reach * _newton_step(merit, offset, reach)
    return Walk(*(start * np.exp(offset * _LEEWAY))[:2].tolist())


def _newton_step(merit: Callable[[Floats], float], at: Floats, reach: float) -> Floats:
    """To the top of a quadratic fitted within `reach` of a point, but at most three reaches off."""
    axes = np.eye(len(at))
    middle = merit(at)
    up, down = (np.array([merit(at + way * reach * axis) for axis in axes]) for way in (1, -1))
    bend = np.diag(2 * middle - up - down)
    for i, j in combinations(range(len(at)), 2):
        corner = merit(at + reach * (axes[i] + axes[j]))
        bend[i, j] = bend[j, i] = up[i] + up[j] - middle - corner
    bends, directions = np.linalg.eigh(bend)
    step = directions.T @ (up - down) / 2 / np.maximum(bends, reach**2)
    return np.asarray(directions @ np.clip(step, -3, 3))


def _padded(values: Floats) -> Floats:
    return np.append(values, 0.0)
