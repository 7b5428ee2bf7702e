"""Short of a solo: a point for playing, a point a centre, and bonuses for the top places."""

import polars as pl

from dipstats.ratings.boards import CENTRES, centres_of_a_draw, prize, unless_solo
from dipstats.ratings.recipe import Constants
from dipstats.ratings.system import PointSystem


def points(constants: Constants) -> pl.Expr:
    earned = constants["playing"] + CENTRES + prize(CENTRES, constants["places"])
    return unless_solo(constants["solo"], earned)


SYSTEM = PointSystem(points=points, needs=centres_of_a_draw)
