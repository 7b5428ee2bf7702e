"""Ghost Ratings: change = pot / (17.5 * weight) * (actual - expected).

The pot is the sum of the board's ratings; expected is rating / pot; actual is 1, 1/k or 0.
"""

from collections import defaultdict

import polars as pl

from dipstats.ratings.recipe import Constants
from dipstats.ratings.system import VICTOR, Play, Rated, RatingSystem


def rate(play: Play, constants: Constants) -> Rated:
    gunboats = play.games.filter(pl.col("variant").str.contains("(?i)gunboat"))["game_id"]
    press = (
        pl.when(pl.col("game_id").is_in(gunboats.implode()))
        .then(constants["gunboat_weight"])
        .otherwise(constants["weight"])
    )
    stake = pl.col("weight") / (constants["divisor"] * press)
    columns = play.entries.select(
        "person_id", "weight", stake=stake, actual=VICTOR / pl.col("victors")
    )
    people, weights, stakes, actuals = (column.to_list() for column in columns)
    rating: dict[int, float] = defaultdict(lambda: float(constants["start"]))
    changes, after = [], []
    for start, stop in play.boards():
        pot = 0.0
        for n in range(start, stop):
            pot += weights[n] * rating[people[n]]
        for n in range(start, stop):
            changes.append(stakes[n] * (pot * actuals[n] - rating[people[n]]))
        for n in range(start, stop):
            rating[people[n]] = now = rating[people[n]] + changes[n]
            after.append(now)
    return play.rated(changes, after)


SYSTEM = RatingSystem(rate=rate)
