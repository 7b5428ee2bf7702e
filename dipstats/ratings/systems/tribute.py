"""Short of a solo, each of s survivors gets its centres and 66 / s, and pays the leaders tribute:
a point for each of the leader's centres above six, up to that 66 / s."""

import polars as pl

from dipstats.ratings.boards import CENTRES, centres_of_a_draw, on_board, unless_solo
from dipstats.ratings.recipe import Constants
from dipstats.ratings.system import PointSystem


def points(constants: Constants) -> pl.Expr:
    most = on_board(CENTRES.max())
    survives, leads = CENTRES.gt(0), CENTRES.eq(most)
    survivors, leaders = on_board(survives.sum()), on_board(leads.sum())
    share = constants["survival_pot"] / survivors
    tribute = pl.min_horizontal((most - constants["tribute_above"]).clip(0), share)
    paid = pl.when(leads).then(tribute * (survivors - leaders) / leaders).otherwise(-tribute)
    earned = pl.when(survives).then(CENTRES + share + paid).otherwise(0.0)
    return unless_solo(constants["solo"], earned)


SYSTEM = PointSystem(points=points, needs=centres_of_a_draw)
