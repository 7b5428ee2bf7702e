"""Rule 6.2 of World Diplomacy VI: six points for the result, and a fifth of a point a centre.

A draw of seven or eight shares no six points. A winner is credited with every centre on the board.
"""

import polars as pl

from dipstats.ratings.boards import CENTRES, centres_of_a_draw
from dipstats.ratings.recipe import Constants
from dipstats.ratings.system import VICTOR, PointSystem


def points(constants: Constants) -> pl.Expr:
    pot, per_centre, size = constants["pot"], constants["per_centre"], pl.col("victors")
    shares = VICTOR & (size <= constants["largest_draw"])
    earned: pl.Expr = shares * pot / size + per_centre * CENTRES
    return earned


def solo(constants: Constants) -> float:
    return float(constants["pot"] + constants["per_centre"] * constants["centres"])


SYSTEM = PointSystem(points=points, solo=solo, needs=centres_of_a_draw)
