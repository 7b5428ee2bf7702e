"""Short of a solo: points for the place, and one a centre. A later elimination ranks higher."""

from operator import itemgetter

import polars as pl

from dipstats.ratings.boards import CENTRES, centres_of_a_draw, prize, year_out
from dipstats.ratings.recipe import Constants
from dipstats.ratings.system import PointSystem

_AFTER_ANY_YEAR = 10_000


def points(constants: Constants) -> pl.Expr:
    eliminated = CENTRES == 0
    standing = pl.when(eliminated).then(year_out(eliminated)).otherwise(_AFTER_ANY_YEAR + CENTRES)
    return CENTRES + prize(standing, constants["places"])


SYSTEM = PointSystem(points=points, solo=itemgetter("solo"), needs=centres_of_a_draw)
