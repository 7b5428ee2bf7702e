"""Short of a solo: a point for playing, a point a centre, and bonuses for the top places."""

from operator import itemgetter

import polars as pl

from dipstats.ratings.boards import CENTRES, centres_of_a_draw, prize
from dipstats.ratings.recipe import Constants
from dipstats.ratings.system import PointSystem


def points(constants: Constants) -> pl.Expr:
    earned: pl.Expr = constants["playing"] + CENTRES + prize(CENTRES, constants["places"])
    return earned


SYSTEM = PointSystem(points=points, solo=itemgetter("solo"), needs=centres_of_a_draw)
