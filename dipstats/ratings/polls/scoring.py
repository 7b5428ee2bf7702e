"""The arithmetic of a poll.

Every figure is computed for a batch of counts at once. A count gives each ballot a weight: all
ones for the real tally, and the number of times that it was drawn for a resample.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from dipstats.registry.poll_methods import Method

Figures = NDArray[np.float64]


@dataclass(frozen=True)
class Votes:
    """One entry's votes, from the lowest place or mark to the highest."""

    ballots: NDArray[np.int64]
    values: Figures
    grids: Figures  # for each, the entries on its ballot that are marked no higher


class BallotBox:
    """The votes that count, with entries numbered in the order of their names."""

    def __init__(self, votes: pl.DataFrame, method: Method) -> None:
        self.method = method
        self.votes = votes.with_columns(
            pl.col("ballot").rank("dense").cast(pl.Int64) - 1,
            grid=pl.col("vote").rank("max").over("ballot").cast(pl.Float64),
        ).sort("entry", "vote", "ballot")
        runs = self.votes.group_by("entry", maintain_order=True).len()
        self.entries: list[str] = runs["entry"].to_list()
        self.size = self.votes["ballot"].n_unique()
        ends = runs["len"].cum_sum().to_list()
        ballots, values, grids = (self.votes[c].to_numpy() for c in ("ballot", "vote", "grid"))
        self.by_entry = [
            Votes(ballots[start:end], values[start:end], grids[start:end])
            for start, end in zip([0, *ends], ends, strict=False)
        ]

    @cached_property
    def standings(self) -> NDArray[np.float32]:
        """Ballot by entry; more is better. Unmarked is NaN, and unplaced is below every place."""
        ranked = self.method.ranked
        table = np.full((self.size, len(self.entries)), -np.inf if ranked else np.nan, np.float32)
        for entry, votes in enumerate(self.by_entry):
            table[votes.ballots, entry] = -votes.values if ranked else votes.values
        return table

    def figures(self, weights: Figures) -> dict[str, Figures]:
        """The score and its parts, entry by count, from weights that are ballot by count."""
        with np.errstate(invalid="ignore", divide="ignore"):  # A resample can miss an entry.
            rows = [self._own_figures(votes, weights[votes.ballots]) for votes in self.by_entry]
        figures = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        method = self.method
        if method.ranked:
            return figures
        if method.contest_weight:
            figures["contests"] = self._shares_won(weights) * method.highest_mark
        total = sum(figures[part] * weight for part, weight in method.weights.items())
        return {"score": np.divide(total, method.divisor)} | figures

    def _own_figures(self, votes: Votes, weights: Figures) -> dict[str, Figures]:
        method, count = self.method, weights.sum(axis=0)
        if method.ranked:
            points = np.array(method.points)[votes.values.astype(int) - 1]
            firsts = weights[votes.values == 1].sum(axis=0)
            return {"score": points @ weights, "votes": count, "firsts": firsts}
        figures = {"votes": count, "mean": _mean(votes.values, weights, method.trim)}
        return figures | ({"grid": votes.grids @ weights / count} if method.grid_weight else {})

    def _shares_won(self, weights: Figures) -> Figures:
        """Two entries have a contest if they share a voter. A level one is half won."""
        # Each pair is settled once, from the ballots of the entry that has fewer.
        order = np.argsort([-len(votes.ballots) for votes in self.by_entry], kind="stable")
        standings, drawn = self.standings[:, order], weights.astype(np.float32)
        leads, contests = np.zeros((2, len(order), weights.shape[1]), np.float32)
        for n, entry in enumerate(order):
            ballots = self.by_entry[entry].ballots
            own, rivals = standings[ballots, n], standings[ballots, :n].T
            sides = np.subtract(own > rivals, own < rivals, dtype=np.float32)
            won = np.sign(sides @ drawn[ballots])
            met = np.sign((~np.isnan(rivals)).astype(np.float32) @ drawn[ballots])
            leads[n], contests[n] = won.sum(axis=0), met.sum(axis=0)
            leads[:n] -= won
            contests[:n] += met
        shares = 0.5 + leads.astype(np.float64) / np.maximum(contests, 1) / 2
        return np.take(shares, np.argsort(order), axis=0)


def _mean(marks: Figures, weights: Figures, trim: float) -> Figures:
    """The mean of ascending marks, less the `trim` share (rounded down) at each end."""
    if trim:
        count = weights.sum(axis=0)
        dropped = np.floor(count * trim + 1e-9)
        reached = np.clip(weights.cumsum(axis=0), dropped, count - dropped)
        weights = np.diff(reached, axis=0, prepend=dropped[np.newaxis])
    mean: Figures = marks @ weights / weights.sum(axis=0)
    return mean
