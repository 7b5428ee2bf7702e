"""Two lists side by side."""

import polars as pl

from dipstats.ratings.lists import RatingList


def side_by_side(first: RatingList, second: RatingList) -> pl.DataFrame:
    """player, rank_a, score_a, rank_b, score_b, difference (places higher in b), person_id."""
    a, b = (
        listed.frame.select("person_id", "player", pl.col("rank", "score").name.suffix(suffix))
        for listed, suffix in ((first, "_a"), (second, "_b"))
    )
    return (
        a.join(b, on=["person_id", "player"], how="full", coalesce=True)
        .with_columns(difference=pl.col("rank_a") - pl.col("rank_b"))
        .sort("rank_a", "rank_b", "player", "person_id", nulls_last=True)
        .select(pl.exclude("person_id"), "person_id")
    )


def agreement(both: pl.DataFrame) -> float | None:
    """Spearman's rank correlation among the players on both lists."""
    correlation = pl.corr("rank_a", "rank_b", method="spearman").fill_nan(None)
    found: float | None = both.drop_nulls("difference").select(correlation).item()
    return found
