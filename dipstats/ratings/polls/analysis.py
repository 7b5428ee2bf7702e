"""What lies behind a poll's ranking. Nothing here describes a single ballot."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from dipstats.ratings.polls.tally import Tally
from dipstats.ratings.ranking import rank

FEWEST_SHOWN = 3  # A figure from fewer ballots than this all but quotes them.
RESAMPLES = 400

_SEED = 1901


def spread(tally: Tally, entries: Sequence[str]) -> pl.DataFrame:
    """entry, vote (a place or a mark), votes."""
    chosen = tally.box.votes.filter(pl.col("entry").is_in(entries))
    return chosen.group_by("entry", "vote").agg(votes=pl.len()).sort("entry", "vote")


def head_to_head(tally: Tally, entries: Sequence[str]) -> pl.DataFrame:
    """entry, rival, above, below, level: how many ballots put the entry so.

    Marks are compared where a ballot has both. A place beats a lower one, or none.
    """
    box = tally.box
    standings = box.standings[:, [box.entries.index(entry) for entry in entries]]
    rows = []
    for n, entry in enumerate(entries):
        own = standings[:, [n]]
        sides = own > standings, own < standings, (own == standings) & np.isfinite(own)
        above, below, level = (side.sum(axis=0).tolist() for side in sides)
        rows += [
            (entry, rival, above[m], below[m], level[m])
            for m, rival in enumerate(entries)
            if m != n and above[m] + below[m] + level[m] >= FEWEST_SHOWN
        ]
    return pl.DataFrame(rows, schema=["entry", "rival", "above", "below", "level"], orient="row")


def firmness(tally: Tally) -> pl.DataFrame:
    """entry, rank, best, worst: the middle 90% of a ranked entry's ranks over the resamples.

    A resample draws as many ballots as were cast, with replacement, and ranks the same entries.
    """
    box = tally.box
    draws = np.random.default_rng(_SEED).integers(box.size, size=(RESAMPLES, box.size))
    weights = np.stack([np.bincount(draw, minlength=box.size) for draw in draws], axis=1)
    scores = box.figures(weights.astype(np.float64))["score"]
    ranked = tally.table.drop_nulls("rank").select("entry", "rank")
    resampled = pl.DataFrame(
        {
            "entry": pl.Series(box.entries).gather(np.repeat(range(len(box.entries)), RESAMPLES)),
            "resample": np.tile(np.arange(RESAMPLES), len(box.entries)),
            "score": pl.Series(scores.ravel(), nan_to_null=True),
        }
    ).join(ranked, on="entry", how="semi")
    # An entry that a resample misses comes last.
    place = rank(pl.col("score"), box.method.decimals).over("resample").fill_null(len(ranked))
    ranges = (
        resampled.with_columns(place=place)
        .group_by("entry")
        .agg(
            best=pl.col("place").quantile(0.05, "lower").cast(pl.Int64),
            worst=pl.col("place").quantile(0.95, "higher").cast(pl.Int64),
        )
    )
    return ranked.join(ranges, on="entry", maintain_order="left")
