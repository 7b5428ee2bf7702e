"""Finds the most probable skills and handicaps, and how sure they are.

A seat's strength is its power's handicap plus its players' skills, each times their part of the
game. The posterior is log-concave; conjugate gradients climb it, with each career's smoother as
the preconditioner. The unknowns are one vector: skills, then handicaps.
"""

from dataclasses import dataclass

import numpy as np

from dipstats.ratings.strength.boards import Results
from dipstats.ratings.strength.careers import (
    Careers,
    Floats,
    Indices,
    Smoother,
    Walk,
    likeliest_walk,
)

_ROUGH, _FINE = 2e-2, 1e-4  # the largest step left; 1e-4 is a fiftieth of a rating point
_MOST_STEPS = 500
_MOST_SORTING = 0.75
_PLAYERS_FOR_HALF_TRUST = 100


@dataclass(frozen=True)
class Problem:
    results: Results
    careers: Careers
    powers: int
    seat_power: Indices
    # One entry for each player in each seat:
    seat: Indices
    player_year: Indices
    part: Floats

    def strengths(self, unknowns: Floats) -> Floats:
        skills = _sums(self.seat, self.part * unknowns[self.player_year], len(self.seat_power))
        return skills + unknowns[len(self.careers) :][self.seat_power]

    def shared_out(self, by_seat: Floats, parts: Floats) -> Floats:
        """Each seat's amount, given to its power and, times `parts`, to its players."""
        players = _sums(self.player_year, parts * by_seat[self.seat], len(self.careers))
        return np.concatenate([players, _sums(self.seat_power, by_seat, self.powers)])


@dataclass(frozen=True)
class Solution:
    walk: Walk
    skill: Floats
    skill_variance: Floats
    handicap: Floats
    handicap_variance: Floats
    strength: Floats  # of each seat
    surprise: Floats  # by how much each seat beat its expectation


def solve(problem: Problem, guess: Walk, handicap_spread: float, learn: bool) -> Solution:
    skills = len(problem.careers)
    climb = _Climb(problem, guess, handicap_spread, np.zeros(skills + problem.powers))
    if learn and skills:
        climb.run(_ROUGH)
        climb = _Climb(problem, _learnt_walk(climb), handicap_spread, climb.unknowns)
    climb.run(_FINE)
    return climb.solution()


def _learnt_walk(climb: "_Climb") -> Walk:
    """A few players barely move the guess: else one result could sway every score."""
    problem, guess, skills = climb.problem, climb.walk, len(climb.problem.careers)
    skill, information = climb.unknowns[:skills], climb.information()[:skills]
    pull = information * skill + climb.evidence()[:skills]
    likeliest = likeliest_walk(problem.careers, guess, information, pull)
    variance = Smoother(problem.careers, guess, information).variances()
    spread = likeliest.spread / (1 - _sorting(problem, skill, variance)) ** 0.5
    trust = 1 / (1 + (_PLAYERS_FOR_HALF_TRUST / problem.careers.players) ** 2)
    return Walk(
        guess.spread * (spread / guess.spread) ** trust,
        guess.drift * (likeliest.drift / guess.drift) ** trust,
    )


def _sorting(problem: Problem, skill: Floats, variance: Floats) -> float:
    """The share of the variance in skill that lies between boards, because like plays like.

    Results show only the rest. Estimates of those who meet are correlated by this share times
    their reliability; what chance could explain is ignored.
    """
    seats = problem.strengths(np.concatenate([skill, np.zeros(problem.powers)]))
    seats -= seats.mean()
    products, explained = problem.results.products(seats), float((seats**2).mean())
    beyond_chance = products.mean() - 3 * explained / len(seats) ** 0.5
    if beyond_chance <= 1e-9:
        return 0.0
    reliability = explained / (explained + variance[problem.player_year].mean())
    return float(min(beyond_chance / explained / reliability, _MOST_SORTING))


class _Climb:
    def __init__(self, problem: Problem, walk: Walk, handicap_spread: float, start: Floats) -> None:
        self.problem = problem
        self.walk = walk
        self.unknowns = start.copy()
        self._skills = len(problem.careers)
        self._strength = problem.strengths(start)
        self._innovations = problem.careers.innovations(walk)
        self._handicap_precision = handicap_spread**-2

    def evidence(self) -> Floats:
        """The gradient of the log likelihood."""
        problem = self.problem
        return problem.shared_out(problem.results.surprise(self._strength), problem.part)

    def information(self) -> Floats:
        problem = self.problem
        return problem.shared_out(problem.results.information(self._strength), problem.part**2)

    def run(self, tolerance: float) -> None:
        smoother, handicap_variance = self._uncertainty()
        direction = last_step = np.zeros_like(self.unknowns)
        last_progress = 1.0
        for _ in range(_MOST_STEPS):
            slope = self.evidence() - self._restraint(self.unknowns)
            on_skills, on_handicaps = np.split(slope, [self._skills])
            step = np.concatenate([smoother.means(on_skills), on_handicaps * handicap_variance])
            if np.abs(step).max(initial=0) < tolerance:
                return
            momentum = max(_dot(slope, step - last_step) / last_progress, 0)  # Polak and Ribière
            direction = step + momentum * direction
            last_step, last_progress = step, _dot(slope, step)
            self._advance(direction, _dot(slope, direction))

    def solution(self) -> Solution:
        smoother, handicap_variance = self._uncertainty()
        skill, handicap = np.split(self.unknowns, [self._skills])
        surprise = self.problem.results.surprise(self._strength)
        variance = smoother.variances()
        return Solution(
            self.walk, skill, variance, handicap, handicap_variance, self._strength, surprise
        )

    def _advance(self, direction: Floats, slope: float) -> None:
        """The bound on the curvature means that this never overshoots."""
        change = self.problem.strengths(direction)
        curvature = self.problem.results.most_curvature(change)
        length = slope / (curvature + _dot(direction, self._restraint(direction)))
        self.unknowns += length * direction
        self._strength += length * change

    def _uncertainty(self) -> tuple[Smoother, Floats]:
        on_skills, on_handicaps = np.split(self.information(), [self._skills])
        smoother = Smoother(self.problem.careers, self.walk, on_skills)
        return smoother, 1 / (on_handicaps + self._handicap_precision)

    def _restraint(self, unknowns: Floats) -> Floats:
        skill, handicap = np.split(unknowns, [self._skills])
        on_skills = self.problem.careers.restraint(skill, self._innovations)
        return np.concatenate([on_skills, handicap * self._handicap_precision])


def _sums(index: Indices, values: Floats, count: int) -> Floats:
    return np.bincount(index, values, count).astype(np.float64, copy=False)


def _dot(first: Floats, second: Floats) -> float:
    return float(np.einsum("i,i", first, second))  # `@` would wake BLAS's threads for this.
