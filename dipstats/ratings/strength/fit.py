"""The fit to a history, in rating points."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from dipstats.errors import DipstatsError
from dipstats.ratings.recipe import Constants
from dipstats.ratings.strength.careers import Floats, Indices, Walk
from dipstats.ratings.strength.evidence import UNDATED, Evidence, gather
from dipstats.ratings.strength.groups import linked_groups
from dipstats.ratings.strength.solver import Solution, solve
from dipstats.ratings.system import Play

AVERAGE = 1000
POINTS = 400 / math.log(10)  # A lead of 400 is odds of ten to one on finishing ahead.
_NINETY_PER_CENT = 1.6449
_LIMITS = {"spread": (1, 1000), "drift": (0.01, 1000), "handicap": (0.01, 1000), "learn": (0, 1)}


@dataclass(frozen=True)
class Fit:
    evidence: Evidence
    solution: Solution
    provisional_share: float

    @cached_property
    def players(self) -> pl.DataFrame:
        """person_id, score, low, high, provisional, last_year, group: as of their last result."""
        widest = self.provisional_share * 2 * _NINETY_PER_CENT * POINTS * self.solution.walk.spread
        return self._years.filter("last").select(
            *("person_id", "score", "low", "high"),
            provisional=pl.col("high") - pl.col("low") > widest,
            last_year="year",
            group="group",
        )

    @property
    def entries(self) -> pl.DataFrame:
        """game_id, power, person_id, points (the game's effect); its year's rating, low, high."""
        problem, solution = self.evidence.problem, self.solution
        surprise = solution.surprise[problem.seat]
        effect = POINTS * solution.skill_variance[problem.player_year] * problem.part * surprise
        ratings = self._years.select(pl.col("score").alias("rating"), "low", "high")
        entries = self.evidence.entries.drop("order").with_columns(points=pl.Series(effect))
        return entries.hstack(ratings[problem.player_year])

    @property
    def handicaps(self) -> pl.DataFrame:
        """variant, power, games, handicap, low, high: the points that a power is worth."""
        solution = self.solution
        figures = _with_interval("handicap", POINTS * solution.handicap, solution.handicap_variance)
        frame = self.evidence.powers.hstack(figures)
        return frame.sort("variant", -pl.col("handicap").round(6), "power")

    @cached_property
    def _years(self) -> pl.DataFrame:
        years, solution = self.evidence.player_years, self.solution
        group = self._groups[years["player"].to_numpy()]
        # However often a group plays, its average level is known only as that of so many newcomers.
        members = np.bincount(self._groups)[group]
        variance = solution.skill_variance + (
            np.maximum(solution.walk.spread**2 - solution.skill_variance, 0) / members
        )
        figures = _with_interval("score", AVERAGE + POINTS * solution.skill, variance)
        return years.hstack(figures).with_columns(
            pl.col("person_id").cast(self.evidence.entries["person_id"].dtype),
            pl.col("year").replace(UNDATED, None),
            group=pl.Series(group),
        )

    @cached_property
    def _groups(self) -> Indices:
        """Each player's group: 1 is the largest, and among equals the first to finish a game."""
        evidence = self.evidence
        game = evidence.entries["order"].to_numpy().astype(np.intp)
        player = evidence.player_years["player"].to_numpy()[evidence.problem.player_year]
        root = linked_groups(game, player, evidence.problem.careers.players)
        first_game = np.full(len(root), game.max(initial=0))
        np.minimum.at(first_game, root[player], game)
        by_size = np.lexsort((first_game, -np.bincount(root, minlength=len(root))))
        return np.argsort(by_size)[root] + 1


def fit(play: Play, constants: Constants) -> Fit:
    for name, (least, most) in _LIMITS.items():
        if not least <= constants[name] <= most:
            raise DipstatsError(f"'{name}' in [constants] must be from {least} to {most}.")
    if play.entries["forfeit"].any():
        raise DipstatsError(
            "Strength rates a power's players together, so a leaver cannot lose alone."
            ' Under [credit], set leavers = "keep" or "skip".'
        )
    evidence = gather(play)
    guess = Walk(constants["spread"] / POINTS, constants["drift"] / POINTS)
    handicap_spread = constants["handicap"] / POINTS
    solution = solve(evidence.problem, guess, handicap_spread, bool(constants["learn"]))
    return Fit(evidence, solution, constants["provisional"])


def _with_interval(name: str, points: Floats, variance: Floats) -> pl.DataFrame:
    reach = _NINETY_PER_CENT * POINTS * np.sqrt(variance)
    return pl.DataFrame({name: points, "low": points - reach, "high": points + reach})
