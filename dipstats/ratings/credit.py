"""Who gets a power's result when it changed hands, and for how much of the game."""

from collections.abc import Sequence

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.ratings.recipe import Credit, Recipe
from dipstats.ratings.seasons import (
    fractions_held,
    seasons_through,
    seasons_to_fall,
    with_seasons_held,
)
from dipstats.ratings.selection import of_game
from dipstats.registry.history import History
from dipstats.registry.powers import STANDARD, power_named

SEAT = ("game_id", "power")

_KEY = pl.col("seat")
_LEFT = pl.col("left").is_not_null()
_HOLDER = ("seat", *SEAT, "person_id", "standby", "left", "part", "until", "seasons", "fraction")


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
    given = [pl.when(applies).then(pl.lit(reason)) for reason, applies in reasons.items()]
    return pl.coalesce(given) if given else pl.lit(None, pl.String)


def _holders(history: History, credit: Credit) -> pl.LazyFrame:
    """A row for each person in each seat, with their `part` of it: a half, if two shared it."""
    tenures = history.tenures.rename({"reason": "left"}).with_columns(seat_key(), part=1.0)
    shared_seats = tenures["seat"].filter(tenures["shared"])
    # Most seats have one player throughout, and need none of the work that the others do.
    busy = tenures.select(_LEFT | pl.col("standby") | _among(shared_seats)).to_series()
    plain, changes = tenures.lazy().filter(~busy), tenures.filter(busy)
    if credit.counts_seasons:
        plain = plain.with_columns(seasons=pl.lit(None, pl.Int32), fraction=1.0)
        changes = _with_seasons(_in_spells(changes), history, credit)
    returned = ~(_KEY.hash() ^ pl.col("person_id").cast(pl.UInt64)).is_first_distinct()
    named = pl.col("person_id").is_not_null()
    odd = changes.select(_KEY.filter(pl.col("shared") | (named & returned))).to_series()
    parts = [plain, changes.lazy()]
    if len(odd):
        merged = _merged(_in_spells(changes.filter(_among(odd))))
        parts[1:] = changes.lazy().filter(~_among(odd)), merged.lazy()
    kept = [name for name in _HOLDER if name in changes.columns]
    return pl.concat(part.filter(named).select(kept) for part in parts)


def _among(seats: pl.Series) -> pl.Expr:
    return _KEY.is_in(seats.implode())


def _in_spells(tenures: pl.DataFrame) -> pl.DataFrame:
    """Number the spells, in each of which one player or several together held a seat."""
    seq = pl.col("seq")
    opens = ~pl.col("shared") | (seq == 0)
    follows = _KEY.eq_missing(_KEY.shift()) & (seq.diff() == 1)
    if not tenures.select(((seq == 0) | follows).all()).item():  # Most archives need no sort.
        tenures = tenures.sort("seat", "seq")
    spells = tenures.with_columns(spell=opens.cum_sum())
    if not spells["shared"].any():
        return spells
    together = spells["spell"].rle().struct.field("len")
    return spells.with_columns(part=1 / together[spells["spell"] - 1])


def _with_seasons(tenures: pl.DataFrame, history: History, credit: Credit) -> pl.DataFrame:
    """Add `seasons`, and `fraction`: a player's part, by seasons if the credit is pro rata."""
    outs = history.seats.lazy().drop_nulls("out").select(seat_key(), "out")
    last = of_game(history.games, seasons_through(pl.col("last_season")))
    spells = (
        tenures.lazy()
        .select("seat", "game_id", "standby", "left", "since", "until")
        .filter(tenures["spell"].ne_missing(tenures["spell"].shift()))
        .join(outs, on="seat", how="left", maintain_order="left")
        .with_columns(length=seasons_to_fall(pl.col("out")).fill_null(last))
        .pipe(with_seasons_held)
        .select("seat", "standby", "left", "length", "seasons")
        .collect()
    )
    own = tenures["spell"] - 1
    fraction = fractions_held(spells)[own] if credit.to == "pro-rata" else 1.0
    return tenures.with_columns(spells["seasons"][own], fraction=tenures["part"] * fraction)


def _merged(tenures: pl.DataFrame) -> pl.DataFrame:
    """One row for a player who left and came back: an original still, and judged by the end."""
    timing = [pl.col("until").last()] if "until" in tenures else []
    if "fraction" in tenures:
        seasons = pl.when(pl.col("seasons").null_count() == 0).then(pl.col("seasons").sum())
        timing += [seasons, pl.col("fraction").sum()]
    return tenures.group_by("seat", *SEAT, "person_id").agg(
        pl.col("standby").all(), pl.col("left", "part").last(), *timing
    )
