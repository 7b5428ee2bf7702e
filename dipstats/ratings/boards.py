"""What the scores for one board have in common: centres, and places that are shared when tied."""

from collections.abc import Sequence
from itertools import accumulate

import polars as pl

from dipstats.ratings.recipe import Constants
from dipstats.ratings.system import NO_CENTRES, SOLO, Needs

CENTRES = pl.col("centres")

_BOARD = 2**32
_ABOVE = pl.col("above")


def centres_of_a_draw(constants: Constants) -> Needs:
    return {NO_CENTRES: ~SOLO & CENTRES.is_null()}


def on_board(summary: pl.Expr) -> pl.Expr:
    return summary.over("game_id")


def prize(standing: pl.Expr, prizes: Sequence[float]) -> pl.Expr:
    """The prize for a seat's place on its board, a higher `standing` being the better."""
    totals = pl.Series(list(accumulate(map(float, prizes), initial=0.0)))
    order = pl.col("game_id").cast(pl.Int64) * _BOARD + _BOARD // 2 - standing.fill_null(0)
    return order.map_batches(lambda order: _pooled(order, totals), pl.Float64)


def _pooled(order: pl.Series, totals: pl.Series) -> pl.Series:
    """One sort of all boards together is many times faster than a ranking of each."""
    rows = order.arg_sort()
    order = order.gather(rows)
    ties = order.rle().struct.unnest()
    above = pl.col("len").cum_sum() - pl.col("len")
    board = pl.col("value") // _BOARD
    opens = board.ne_missing(board.shift())
    first = ties.with_columns(above=above).select(_ABOVE - (_ABOVE * opens).cum_max()).to_series()
    before, through = (
        totals.gather(n.clip(0, len(totals) - 1)) for n in (first, first + ties["len"])
    )
    each = (through - before) / ties["len"]
    return pl.zeros(len(order), eager=True).scatter(rows, each.gather(order.rle_id()))


def year_out(eliminated: pl.Expr) -> pl.Expr:
    """The year of elimination, or null for the whole board if one of its years is unknown."""
    game = pl.col("game_id")
    unknown = game.filter(eliminated & pl.col("out").is_null())
    return pl.when(~game.is_in(unknown.implode())).then("out")
