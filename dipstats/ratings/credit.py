"""Who gets a power's result when it changed hands, and for how much of the game."""

from collections.abc import Sequence

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.ratings.recipe import Credit, Recipe
from dipstats.registry.history import History
from dipstats.registry.powers import STANDARD, power_named

FIRST_YEAR = 1901
SEAT = ("game_id", "power")

_KEY = pl.col("seat")
_LEFT = pl.col("left").is_not_null()


def seat_key() -> pl.Expr:
    """One integer for a game and a power, which is joined several times faster than the pair."""
    # Not a Categorical's codes: Polars deals those afresh whenever none is in use.
    return (pl.col("power").hash() ^ pl.col("game_id").cast(pl.UInt64)).alias("seat")


def seasons_through(season: pl.Expr) -> pl.Expr:
    """How many Spring and Fall moves have been made since 1901 when a season (or year) ends."""
    return 2 * (_year(season) - FIRST_YEAR) + 2 - season.str.starts_with("S").cast(pl.Int32)


def credit_entries(
    history: History, seats: pl.LazyFrame, recipe: Recipe, timed: bool
) -> pl.LazyFrame:
    """A row for each person in each of `seats`, with `unrated` saying why one is not rated.

    `timed` adds `until`, `seasons` and `fraction`, which cost more than all the rest.
    """
    credit = recipe.credit
    timed = timed or credit.to == "pro-rata" or credit.minimum_seasons > 0
    seats = seats.with_columns(seat_key())
    if timed:
        seats = seats.collect().lazy()
    entries = _holders(history, seats if timed else None).join(seats.drop(SEAT), on="seat")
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


def _holders(history: History, seats_to_time: pl.LazyFrame | None) -> pl.LazyFrame:
    """A row for each person in each seat, with their `part` of it: a half, if two shared it."""
    tenures = history.tenures.rename({"reason": "left"}).with_columns(seat_key(), part=1.0)
    if seats_to_time is None:
        tenures = tenures.drop("since", "until", strict=False)
    else:
        tenures = _with_seasons(_with_parts(tenures), history, seats_to_time)
    # Few seats are shared or see a player return, so only those are regrouped.
    odd = _KEY.is_in(_odd_seats(tenures).implode())
    merged = _merged(_with_parts(tenures.filter(odd)))
    plain = tenures.lazy().filter(~odd & pl.col("person_id").is_not_null())
    return pl.concat([plain.select(merged.columns), merged.lazy()])


def _odd_seats(tenures: pl.DataFrame) -> pl.Series:
    returned = (_KEY.hash() ^ pl.col("person_id").cast(pl.UInt64)).is_duplicated()
    changes = tenures.lazy().filter(_LEFT | (pl.col("seq") > 0))
    return changes.filter(pl.col("shared") | returned).select("seat").collect().to_series()


def _with_parts(tenures: pl.DataFrame) -> pl.DataFrame:
    """Number the spells, in each of which one player or several together held a seat."""
    opens = ~pl.col("shared") | (pl.col("seq") == 0)
    spells = tenures.sort("seat", "seq").with_columns(spell=opens.cum_sum())
    return spells.with_columns(part=1 / pl.len().over("spell"))


def _with_seasons(tenures: pl.DataFrame, history: History, seats: pl.LazyFrame) -> pl.DataFrame:
    """Add the seasons that each player moved in, and their fraction of all the seat's seasons."""
    lengths = seats.join(
        history.games.lazy().select("game_id", "last_season"), on="game_id"
    ).select(
        "seat",
        length=pl.coalesce(
            2 * (pl.col("out") - FIRST_YEAR + 1), seasons_through(pl.col("last_season"))
        ),
    )
    spells = (
        tenures.lazy()
        .filter(pl.col("spell").is_first_distinct())
        .join(lengths, on="seat", maintain_order="left")
    )
    has_before, has_after = (_KEY.eq_missing(_KEY.shift(step)) for step in (1, -1))
    since, until = pl.col("since"), seasons_through(pl.col("until"))
    stated_start = seasons_through(since) - (
        pl.when(since.str.starts_with("W")).then(0).when(since.str.len_bytes() == 4).then(2)
    ).otherwise(1)
    # A variant set in another age does not say when it began.
    from_1901 = ~pl.col("standby") & pl.col("length").is_between(1, 198)
    start = pl.coalesce(
        stated_start, pl.when(has_before).then(until.shift()).when(from_1901).then(0)
    )
    handed_over = pl.min_horizontal(until, stated_start.shift(-1))
    end = pl.when(has_after).then(handed_over).when(_LEFT).then(until).otherwise("length")
    seasons = pl.col("seasons")
    unknown_before = pl.col("standby") & ~has_before
    vacant_after = _LEFT & ~has_after
    spells = spells.with_columns(
        seasons=(end - start).clip(0),
        gaps=unknown_before.cast(pl.Int32) + vacant_after.cast(pl.Int32),
    )
    # Where a date is missing, the seat is split evenly among all who are known to have held it.
    whole = (
        pl.when(pl.col("gaps").sum().over("seat") > 0)
        .then("length")
        .otherwise(seasons.sum().over("seat"))
    )
    dated = seasons.is_not_null().all().over("seat") & (whole > 0)
    holders = (pl.col("gaps") + 1).sum().over("seat")
    fraction = pl.when(dated).then((seasons / whole).clip(0, 1)).otherwise(1 / holders)
    timed = spells.select("spell", "seasons", fraction=fraction).collect()
    return tenures.join(timed, on="spell").with_columns(pl.col("fraction") * pl.col("part"))


def _merged(tenures: pl.DataFrame) -> pl.DataFrame:
    """One row for a player who left and came back: an original still, and judged by the end."""
    timing = []
    if "fraction" in tenures.columns:
        seasons = pl.when(pl.col("seasons").null_count() == 0).then(pl.col("seasons").sum())
        timing = [pl.col("until").last(), seasons.alias("seasons"), pl.col("fraction").sum()]
    return (
        tenures.filter(pl.col("person_id").is_not_null())
        .group_by("seat", *SEAT, "person_id")
        .agg(pl.col("standby").all(), pl.col("left", "part").last(), *timing)
    )


def _year(season: pl.Expr) -> pl.Expr:
    return season.str.tail(4).cast(pl.Int32)
