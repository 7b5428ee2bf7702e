"""Short of a solo, each of s survivors gets its centres and 66 / s, and pays the leaders tribute:
a point for each of the leader's centres above six, up to that 66 / s."""

from operator import itemgetter

import polars as pl

from dipstats.ratings.boards import CENTRES, centres_of_a_draw, on_board
from dipstats.ratings.recipe import Constants
from dipstats.ratings.system import PointSystem

_SURVIVES, _LEADS = CENTRES.gt(0), CENTRES.eq(pl.col("most"))
_STEPS = (
    on_board(CENTRES.max()).alias("most"),
    on_board(_SURVIVES.sum()).alias("survivors"),
    on_board(_LEADS.sum()).alias("leaders"),
)


def points(constants: Constants) -> pl.Expr:
    most, survivors, leaders = pl.col("most"), pl.col("survivors"), pl.col("leaders")
    share = constants["survival_pot"] / survivors
    tribute = pl.min_horizontal((most - constants["tribute_above"]).clip(0), share)
    paid = pl.when(_LEADS).then(tribute * (survivors - leaders) / leaders).otherwise(-tribute)
    return pl.when(_SURVIVES).then(CENTRES + share + paid).otherwise(0.0)


SYSTEM = PointSystem(points=points, steps=_STEPS, solo=itemgetter("solo"), needs=centres_of_a_draw)
