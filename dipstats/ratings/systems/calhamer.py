"""A win is one point, each member of a k-way draw gets 1/k, and all else is nothing."""

import polars as pl

from dipstats.ratings.recipe import Constants
from dipstats.ratings.system import VICTOR, PointSystem


def points(constants: Constants) -> pl.Expr:
    return pl.when(VICTOR).then(constants["win"] / pl.col("victors")).otherwise(0.0)


SYSTEM = PointSystem(points=points)
