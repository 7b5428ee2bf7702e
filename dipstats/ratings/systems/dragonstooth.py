"""DragonsTooth, reconstructed from the lists in Diplomacy World 39.

score = mean points per game * (1 - decay^games), the factor rounded to two places.
"""

from collections.abc import Mapping

import polars as pl

from dipstats.ratings.ranking import printed
from dipstats.ratings.recipe import Constants, load_recipe
from dipstats.ratings.seasons import FIRST_YEAR
from dipstats.ratings.system import KIND_OF_LOSS, NO_CENTRES, Needs, PointSystem

_RESULT = pl.col("result")
_YEARS_SURVIVED = (
    pl.when(_RESULT == "eliminated")
    .then(pl.col("out") - FIRST_YEAR)
    .otherwise(pl.col("last_year") - FIRST_YEAR + 1)
)


def points(constants: Constants) -> pl.Expr:
    earned = (
        pl.when(_RESULT == "won")
        .then(constants["win"])
        .when(_RESULT == "draw")
        .then(constants["draw_pot"] / pl.col("victors") + constants["draw_bonus"])
        .when(_RESULT == "survived")
        .then(constants["survival"])
        .otherwise(constants["elimination"])
    )
    if constants["per_centre"]:
        earned += constants["per_centre"] * pl.col("centres")
    if constants["per_year"]:
        earned += constants["per_year"] * _YEARS_SURVIVED
    return earned


def factor(constants: Constants) -> pl.Expr:
    whole = 1 - pl.lit(float(constants["decay"])).clip(0, 1).pow(pl.col("games"))
    return printed(whole, min(max(int(constants["factor_decimals"]), 0), 9))


def needs(constants: Constants) -> Needs:
    return {
        **KIND_OF_LOSS,
        **({NO_CENTRES: pl.col("centres").is_null()} if constants["per_centre"] else {}),
        **({"years survived unknown": _YEARS_SURVIVED.is_null()} if constants["per_year"] else {}),
    }


def score_from_counts(
    wins: int, draws: Mapping[int, int], survivals: int, eliminations: int
) -> float | None:
    """The score of a power or player by the built-in constants. `draws` is size -> how many."""
    constants = load_recipe("dragonstooth").constants
    results = pl.DataFrame(
        [
            ("won", 1, wins),
            *(("draw", size, count) for size, count in draws.items()),
            ("survived", 1, survivals),
            ("eliminated", 1, eliminations),
        ],
        schema=["result", "victors", "games"],
        orient="row",
    )
    games = pl.col("games")
    sums = results.select(games.sum(), points=(points(constants) * games).sum())
    score: float | None = sums.select(
        pl.when(games > 0).then(pl.col("points") / games * factor(constants))
    ).item()
    return score


SYSTEM = PointSystem(
    points=points, needs=needs, factor=factor, forfeit=lambda constants: constants["elimination"]
)
