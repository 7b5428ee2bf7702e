"""Who gets a power's result when it changed hands, and for how much of the game."""

from collections.abc import Sequence

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.ratings.recipe import Credit, Recipe
from dipstats.ratings.seasons import seasons_through, seasons_to_fall, timed
from dipstats.registry.history import History
from dipstats.registry.powers import STANDARD, power_named

SEAT = ("game_id", "power")

_KEY = pl.col("seat")
_LEFT = pl.col("left").is_not_null()


def seat_key() -> pl.Expr:
    """One integer for a game and a power, which is joined several times faster than the pair."""
    # Not a Categorical's codes: Polars deals those afresh whenever none is in use.
    return (pl.col("power").hash() ^ pl.col("game_id").cast(pl.UInt64)).alias("seat")


def credit_entries(history: History, seats: pl.LazyFrame, recipe: Recipe) -> pl.LazyFrame:
    """A row for each person in each of `seats`, with `unrated` saying why one is not rated."""
    credit = recipe.credit
    entries = _holders(history, credit).join(seats.with_columns(seat_key()).drop(SEAT), on="seat")
    forfeit = _LEFT & (credit.leavers_fate == "lose")
    return entries.with_columns(
        weight=pl.col("fraction" if credit.to == "pro-rata" else "part"),
        forfeit=forfeit,
        result=pl.when(forfeit).then(pl.lit("eliminated")).otherwise("result"),
        unrated=_why_unrated(credit, powers_named(history, recipe.games.powers)),
    )


def powers_named(history: History, texts: Sequence[str]) -> list[str]:
    if not texts:
        return []
    known = sorted({*STANDARD, *history.seats["power"].unique()})
    powers = []
    for text in texts:
        if not (power := power_named(text) or power_named(text, known)):
            raise DipstatsError(f"'{text}' is not a power. The powers are {', '.join(known)}.")
        powers.append(power)
    return powers


def _why_unrated(credit: Credit, powers: list[str]) -> pl.Expr:
    standby = pl.col("standby")
    reasons = {}
    if powers:
        reasons["played another power"] = ~pl.col("power").is_in(powers)
    if credit.to == "original":
        reasons["standbys are not rated"] = standby
    if credit.leavers_fate == "skip":
        reasons["leavers are not rated"] = _LEFT
    if credit.minimum_seasons:
        brief = pl.col("seasons") < credit.minimum_seasons
        reasons[f"a standby for fewer than {credit.minimum_seasons} seasons"] = standby & brief
    return pl.coalesce(
        *(pl.when(applies).then(pl.lit(reason)) for reason, applies in reasons.items()),
        pl.lit(None, pl.String),
    )


def _holders(history: History, credit: Credit) -> pl.LazyFrame:
    """A row for each person in each seat, with their `part` of it: a half, if two shared it."""
    tenures = history.tenures.rename({"reason": "left"}).with_columns(seat_key(), part=1.0)
    changes = tenures.filter(_LEFT | pl.col("standby") | pl.col("shared"))
    # Most seats have one player throughout, and need none of the work that the others do.
    plain = tenures.lazy()
    if credit.counts_seasons:
        plain, busy = _set_apart(plain, changes["seat"])
        busy = _with_seasons(_in_spells(busy), history)
        plain = plain.with_columns(seasons=pl.lit(None, pl.Int32), fraction=1.0)
        plain = pl.concat([plain, busy.lazy().drop("spell")], how="diagonal_relaxed")
    returned = (_KEY.hash() ^ pl.col("person_id").cast(pl.UInt64)).is_duplicated()
    plain, odd = _set_apart(plain, changes.filter(pl.col("shared") | returned)["seat"])
    merged = _merged(_in_spells(odd))
    named = plain.filter(pl.col("person_id").is_not_null()).select(merged.columns)
    return pl.concat([named, merged.lazy()])


def _set_apart(tenures: pl.LazyFrame, seats: pl.Series) -> tuple[pl.LazyFrame, pl.DataFrame]:
    among = _KEY.is_in(seats.implode())
    return tenures.filter(~among), tenures.filter(among).collect()


def _in_spells(tenures: pl.DataFrame) -> pl.DataFrame:
    """Number the spells, in each of which one player or several together held a seat."""
    opens = ~pl.col("shared") | (pl.col("seq") == 0)
    spells = tenures.sort("seat", "seq").with_columns(spell=opens.cum_sum().set_sorted())
    return spells.with_columns(part=1 / pl.len().over("spell"))


def _with_seasons(tenures: pl.DataFrame, history: History) -> pl.DataFrame:
    outs = history.seats.filter(pl.col("out").is_not_null()).select(seat_key(), "out")
    ends = history.games.select("game_id", last=seasons_through(pl.col("last_season")))
    spells = (
        tenures.filter(pl.col("spell").is_first_distinct())
        .join(outs, on="seat", how="left", maintain_order="left")
        .join(ends, on="game_id", how="left", maintain_order="left")
        .with_columns(length=seasons_to_fall(pl.col("out")).fill_null(pl.col("last")))
    )
    shared_out = pl.col("fraction") * pl.col("part")
    return tenures.join(timed(spells), on="spell").with_columns(shared_out)


def _merged(tenures: pl.DataFrame) -> pl.DataFrame:
    """One row for a player who left and came back: an original still, and judged by the end."""
    timing = [pl.col("until").last()] if "until" in tenures else []
    if "fraction" in tenures:
        seasons = pl.when(pl.col("seasons").null_count() == 0).then(pl.col("seasons").sum())
        timing += [seasons, pl.col("fraction").sum()]
    return (
        tenures.filter(pl.col("person_id").is_not_null())
        .group_by("seat", *SEAT, "person_id")
        .agg(pl.col("standby").all(), pl.col("left", "part").last(), *timing)
    )
