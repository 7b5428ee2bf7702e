"""What the scores for one board have in common: solos, and places that are shared when tied."""

from collections.abc import Sequence
from itertools import accumulate

import polars as pl

from dipstats.ratings.recipe import Constants
from dipstats.ratings.system import NO_CENTRES, Needs

CENTRES = pl.col("centres")
SOLO = pl.col("victors") == 1


def unless_solo(solo: float, otherwise: pl.Expr) -> pl.Expr:
    """A winner scores `solo`, and the others nothing."""
    return pl.when(SOLO).then((pl.col("result") == "won") * solo).otherwise(otherwise)


def centres_of_a_draw(constants: Constants) -> Needs:
    return {NO_CENTRES: ~SOLO & (CENTRES.is_null() | (on_board(CENTRES.sum()) == 0))}


def on_board(summary: pl.Expr) -> pl.Expr:
    return summary.over("game_id")


def prize(standing: pl.Expr, prizes: Sequence[float]) -> pl.Expr:
    """The prize for a seat's place on its board, a higher `standing` being the better."""
    # One ranking of all boards together is many times faster than one for each.
    board = pl.col("game_id").cast(pl.Int64) * 2**32
    order = board - standing.fill_null(0)
    above = board.rank("min")
    first, last = order.rank("min") - above, order.rank("max") - above + 1
    totals = pl.lit(pl.Series(list(accumulate(map(float, prizes), initial=0.0))))
    pooled = totals.gather(last.clip(0, len(prizes))) - totals.gather(first.clip(0, len(prizes)))
    return pooled / (last - first)


def year_out(eliminated: pl.Expr) -> pl.Expr:
    """The year of elimination, or null for the whole board if one of its years is unknown."""
    return pl.when(~on_board((eliminated & pl.col("out").is_null()).any())).then("out")
