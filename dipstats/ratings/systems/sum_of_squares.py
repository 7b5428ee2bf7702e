"""A solo takes the pot. Otherwise a power with c centres gets pot * c^2 / (the sum of c^2)."""

from operator import itemgetter

import polars as pl

from dipstats.ratings.boards import CENTRES, centres_of_a_draw, on_board
from dipstats.ratings.recipe import Constants
from dipstats.ratings.system import PointSystem


def points(constants: Constants) -> pl.Expr:
    square = CENTRES.cast(pl.Float64) ** 2
    share = (square / on_board(square.sum())).fill_nan(0)
    return share * float(constants["pot"])


SYSTEM = PointSystem(points=points, solo=itemgetter("pot"), needs=centres_of_a_draw)
