"""How long each player held a seat, counted in Spring and Fall moves."""

import polars as pl

FIRST_YEAR = 1901
_LONGEST_GAME = 198  # seasons; a later last year belongs to a variant set in another age

_SEAT, _SEASONS = pl.col("seat"), pl.col("seasons")
_LEFT = pl.col("left").is_not_null()
_HAS_BEFORE, _HAS_AFTER = (_SEAT.eq_missing(_SEAT.shift(step)) for step in (1, -1))


def year_of(season: pl.Expr) -> pl.Expr:
    return season.str.tail(4).cast(pl.Int32)


def seasons_through(season: pl.Expr) -> pl.Expr:
    """How many moves have been made since 1901 when a season (or a game year) ends."""
    return seasons_to_fall(year_of(season)) - season.str.starts_with("S").cast(pl.Int32)


def seasons_to_fall(year: pl.Expr) -> pl.Expr:
    return 2 * (year - FIRST_YEAR + 1)


def with_seasons_held(spells: pl.LazyFrame) -> pl.LazyFrame:
    """Add the `seasons` of each spell, or null if unknown.

    `spells` is in order within each seat: seat, since, until, left, standby, and length (the
    seasons that the power lasted).
    """
    stated_start, stated_end = pl.col("start"), pl.col("end")
    from_1901 = ~pl.col("standby") & pl.col("length").is_between(1, _LONGEST_GAME)
    start = stated_start.fill_null(
        pl.when(_HAS_BEFORE).then(stated_end.shift()).when(from_1901).then(0)
    )
    handed_over = pl.min_horizontal(stated_end, stated_start.shift(-1))
    end = pl.when(_HAS_AFTER).then(handed_over).when(_LEFT).then(stated_end).otherwise("length")
    stated = spells.with_columns(
        start=_seasons_before(pl.col("since")), end=seasons_through(pl.col("until"))
    )
    return stated.with_columns(seasons=(end - start).clip(0))


def fractions_held(spells: pl.DataFrame) -> pl.Series:
    """Each spell's part of its seat, given its `seasons` too."""
    # Someone unknown came before a first standby, and nobody after a last leaver.
    gaps = (pl.col("standby") & ~_HAS_BEFORE).cast(pl.Int32) + (_LEFT & ~_HAS_AFTER).cast(pl.Int32)
    seats = spells.with_columns(gaps=gaps).with_columns(
        played=_SEASONS.sum().over("seat"),
        dated=_SEASONS.count().over("seat"),
        held=pl.len().over("seat"),
        vacant=pl.col("gaps").sum().over("seat"),
    )
    whole = pl.when(pl.col("vacant") > 0).then("length").otherwise("played")
    # Where a date is missing, the seat is split evenly among all who held it.
    fraction = (
        pl.when(pl.col("dated") == pl.col("held"), whole > 0)
        .then((_SEASONS / whole).clip(0, 1))
        .otherwise(1 / (pl.col("held") + pl.col("vacant")))
    )
    return seats.select(fraction).to_series()


def _seasons_before(season: pl.Expr) -> pl.Expr:
    moves_in_it = (
        pl.when(season.str.starts_with("W")).then(0).when(season.str.len_bytes() == 4).then(2)
    )
    return seasons_through(season) - moves_in_it.otherwise(1)
