"""The result of a poll."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from dipstats.ratings.polls.scoring import BallotBox
from dipstats.ratings.ranking import rank
from dipstats.registry.poll_methods import Method


@dataclass(frozen=True)
class Tally:
    """`table`: rank (null under the minimum), entry, score, votes, and the score's parts."""

    table: pl.DataFrame
    box: BallotBox
    self_votes: int  # that were left out
    doubled: int  # votes left out because, after a merge, their ballot names one entry twice


def tally(votes: pl.DataFrame, method: Method) -> Tally:
    """Count a frame of ballot, entry, vote and own."""
    allowed = votes if method.self_votes else votes.filter(~pl.col("own"))
    best_first = allowed.sort("vote", descending=not method.ranked)
    counted = best_first.unique(["ballot", "entry"], keep="first").select("ballot", "entry", "vote")
    box = BallotBox(counted, method)
    return Tally(_table(box), box, len(votes) - len(allowed), len(allowed) - len(counted))


def _table(box: BallotBox) -> pl.DataFrame:
    method = box.method
    figures = box.figures(np.ones((box.size, 1))) if box.entries else {}
    names = ["score", "votes", *(["firsts"] if method.ranked else []), *figures]
    table = pl.DataFrame(
        [pl.Series("entry", box.entries, pl.String)]
        + [
            # Rounding drops the error of binary fractions, which depends on the ballots' order.
            pl.Series(name, figures[name][:, 0].round(12) if figures else [], pl.Float64)
            for name in dict.fromkeys(names)
        ]
    )
    whole_points = method.ranked and all(points.is_integer() for points in method.points)
    counts = ["votes", *["firsts"] * method.ranked, *["score"] * whole_points]
    eligible = pl.when(pl.col("votes") >= method.minimum_votes).then("score")
    tie_breaks = [pl.when(pl.col("rank").is_null()).then("score"), "votes"]
    tie_breaks += ["firsts" if method.ranked else "score"]
    return (
        table.select(rank(eligible, method.decimals).alias("rank"), pl.all())
        .cast(dict.fromkeys(counts, pl.Int64))
        .sort(
            ["rank", *tie_breaks, pl.col("entry").str.to_lowercase()],
            descending=[False, True, True, True, False],
            nulls_last=True,
        )
    )
