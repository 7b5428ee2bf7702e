"""The Judge Diplomacy Player Ratings: change = E * V * (S - X), on a board of seven:

S = 7/k for a winner or a member of a k-way draw, else 0
X = 7 * exp(R/500) / (the sum of exp(Rj/500))
E = 1 + 40 / (10 + earlier games)
V = 7.5 * (1 + players with at least seven earlier games / 7)

Sums are weighted by the fraction of the game played. A winning or drawing seat splits S and X by
that fraction; in a losing seat the original player bears all of X.
"""

from collections import defaultdict
from collections.abc import Mapping
from math import exp

import polars as pl

from dipstats.ratings.recipe import Constants
from dipstats.ratings.system import VICTOR, Play, Rated, RatingSystem


def rate(play: Play, constants: Constants) -> Rated:
    earlier = pl.col("game_id").cum_count().over("person_id") - 1
    entries = play.entries.with_columns(earlier=earlier)
    return rate_from(Play(play.games, play.seats, entries), constants, {})


def rate_from(play: Play, constants: Constants, before: Mapping[int, float]) -> Rated:
    """Rate entries that have the column `earlier`, from the ratings `before` them."""
    people, presences, stakes, shares = (column.to_list() for column in _terms(play, constants))
    rating: dict[int, float] = defaultdict(lambda: float(constants["start"]), before)
    scale = constants["scale"]
    changes, after, strengths = [], [], []
    for start, stop in play.boards():
        total = 0.0
        for n in range(start, stop):
            strength = exp(rating[people[n]] / scale)
            strengths.append(strength)
            total += presences[n] * strength
        for n in range(start, stop):
            change = stakes[n] * (shares[n] - strengths[n] / total) if total else 0.0
            rating[people[n]] = now = rating[people[n]] + change
            changes.append(change)
            after.append(now)
    return play.rated(changes, after)


def _terms(play: Play, constants: Constants) -> pl.DataFrame:
    """All that does not depend on the ratings. The stake is 7 * E * V, and the share S / 7."""
    sizes = play.seats.group_by("game_id").len("powers")
    earlier, weight, powers = pl.col("earlier"), pl.col("weight"), pl.col("powers")
    experience = 1 + constants["newcomer_boost"] / (constants["newcomer_games"] + earlier)
    established = (weight * (earlier >= constants["established_games"])).sum().over("game_id")
    value = constants["value"] * (1 + established / powers)
    borne = pl.when(VICTOR).then(weight).when("standby").then(0.0).otherwise("part")
    return play.entries.join(sizes, on="game_id", maintain_order="left").select(
        "person_id",
        presence=(weight / weight.sum().over("seat")).fill_nan(0),
        stake=powers * experience * value * borne,
        share=VICTOR / pl.col("victors"),
    )


SYSTEM = RatingSystem(rate=rate)
