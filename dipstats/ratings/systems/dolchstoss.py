"""Richard Sharp's Dolchstoss ratings: each game shares out the sum of its players' ratings.

A rating is the mean of a player's shares. The figure that is ranked is divided for drop-outs.
"""

from bisect import bisect
from collections import defaultdict

import polars as pl

from dipstats.ratings.boards import CENTRES, on_board, prize, year_out
from dipstats.ratings.ranking import exact_sum
from dipstats.ratings.recipe import Constants
from dipstats.ratings.seasons import seasons_through, seasons_to_fall
from dipstats.ratings.system import (
    KIND_OF_LOSS,
    NO_CENTRES,
    VICTOR,
    Needs,
    Play,
    Rated,
    RatingSystem,
)

_SURVIVED = pl.col("result") == "survived"
_DROPPED = pl.col("left").eq_missing("dropped")
_OUTLASTS_ALL, _ABOVE_SURVIVORS = 10**6, 10**7


class _Career:
    __slots__ = ("finishes", "forfeits", "rating", "total", "worst")

    def __init__(self, start: float) -> None:
        self.rating = start
        self.finishes: list[float] = []  # lowest first
        self.forfeits = 0
        self.total = 0.0
        self.worst = 0.0  # the sum of the finishes that are discarded


def rate(play: Play, constants: Constants) -> Rated:
    entries = _with_shares(play.entries, constants)
    scores, means = _play_through(play, entries, constants)
    games, drops = (
        count.over("person_id") for count in (pl.col("game_id").cum_count(), _DROPPED.cum_sum())
    )
    divisor = (
        pl.when(drops / games > constants["many_dropouts"])
        .then(drops + 2)
        .when(drops / games >= constants["some_dropouts"])
        .then(drops + 1)
        .otherwise(1)
    )
    rows = entries.with_columns(
        points=pl.Series(scores, dtype=pl.Float64), mean=pl.Series(means, dtype=pl.Float64)
    ).select("game_id", "power", "person_id", "points", "mean", rating=pl.col("mean") / divisor)
    players = rows.group_by("person_id").agg(pl.col("mean").last(), score=pl.col("rating").last())
    return Rated(players, rows)


def needs(constants: Constants) -> Needs:
    ranked_by_centres = on_board(_SURVIVED.any())
    return {**KIND_OF_LOSS, NO_CENTRES: ranked_by_centres & CENTRES.is_null()}


def _play_through(
    play: Play, entries: pl.DataFrame, constants: Constants
) -> tuple[list[float], list[float]]:
    """Each entry's score, and its player's mean afterwards."""
    notional, enough = float(constants["start"]), constants["discard_from"]
    discarding = min(max(constants["discard"], 0), 0.99) + 1e-9
    careers: dict[int, _Career] = defaultdict(lambda: _Career(notional))
    columns = entries.select("person_id", "weight", "share", "forfeit")
    people, weights, shares, forfeits = (column.to_list() for column in columns)
    players = [careers[person] for person in people]
    scores, means = [], []
    for start, stop in play.boards():
        pot = 0.0
        for n in range(start, stop):
            pot += weights[n] * players[n].rating
        for n in range(start, stop):
            career, score = players[n], pot * shares[n]
            finishes = career.finishes
            discarded = int(len(finishes) * discarding)
            if not forfeits[n]:
                place = bisect(finishes, score)
                finishes.insert(place, score)
                if place < discarded:
                    career.worst += score - finishes[discarded]
                if int(len(finishes) * discarding) > discarded:
                    career.worst += finishes[discarded]
                    discarded += 1
                career.total += score
            elif score <= career.rating:
                career.forfeits += 1
                career.total += score
            games = len(finishes) + career.forfeits
            if len(finishes) >= enough:
                career.rating = (career.total - career.worst) / (games - discarded)
            else:
                career.rating = (career.total + notional) / (games + 1)
            scores.append(score)
            means.append(career.rating)
    return scores, means


def _with_shares(entries: pl.DataFrame, constants: Constants) -> pl.DataFrame:
    """Add each entry's share of the pot. Two who sat together take one place between them."""
    together = (pl.col("part") < 1) & (pl.col("seat") == pl.col("seat").shift())
    entries = entries.with_columns(place=(~together.fill_null(False)).cum_sum())
    centres = pl.when(VICTOR | _SURVIVED).then(CENTRES.fill_null(1).clip(1)).otherwise(0)
    by_centres = (constants["centres"] * centres / on_board(centres.sum())).fill_nan(0)
    earned = pl.col("earned")
    pooled = on_board(exact_sum(earned * VICTOR)) / on_board(VICTOR.sum())
    shares = (
        entries.lazy()
        .filter(pl.col("place").is_first_distinct())
        .with_columns(standing=_standing())
        .with_columns(earned=prize(pl.col("standing"), constants["places"]) + by_centres)
        .select(
            "place",
            share=pl.when(VICTOR).then(pooled).otherwise(earned) / on_board(exact_sum(earned)),
        )
    )
    return entries.join(shares.collect(), on="place", maintain_order="left")


def _standing() -> pl.Expr:
    """Within a season an elimination ranks above a resignation, and that above a drop."""
    forfeit = pl.col("forfeit")
    lasted = seasons_to_fall(year_out((pl.col("result") == "eliminated") & ~forfeit))
    return (
        pl.when(VICTOR)
        .then(_ABOVE_SURVIVORS)
        .when(_SURVIVED)
        .then(_OUTLASTS_ALL + 1 + CENTRES)
        .when(forfeit)
        .then(3 * seasons_through(pl.col("until")).fill_null(0) + ~_DROPPED)
        .otherwise((3 * lasted + 2).fill_null(_OUTLASTS_ALL))
    )


SYSTEM = RatingSystem(rate=rate, needs=needs)
