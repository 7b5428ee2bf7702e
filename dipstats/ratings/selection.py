"""Which games a list or table counts, and why it leaves out each of the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import cast

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.ratings.recipe import EVERY_VARIANT, REGULAR, Games
from dipstats.ratings.seasons import year_of
from dipstats.ratings.system import VICTOR, Needs
from dipstats.registry.history import History
from dipstats.registry.powers import STANDARD

INCOMPLETE = "roster incomplete"
_GAME = pl.col("game_id")


@dataclass(frozen=True)
class Selection:
    """`games` has every game of the history, with `victors` and `left_out` (null if counted)."""

    games: pl.DataFrame
    as_of: date | None

    @property
    def counted(self) -> pl.DataFrame:
        return self.games.filter(pl.col("left_out").is_null())

    @property
    def count(self) -> int:
        return self.games["left_out"].null_count()

    @property
    def left_out(self) -> dict[str, int]:
        """How many games were left out for each reason, the commonest first."""
        counts = self.games["left_out"].drop_nulls().value_counts()
        return dict(counts.sort("count", "left_out", descending=[True, False]).rows())

    def without(self, game_ids: pl.Series, reason: str) -> "Selection":
        if game_ids.is_empty():
            return self
        return self._unless(_GAME.is_in(game_ids.implode()), reason)

    def seats(self, history: History) -> pl.LazyFrame:
        """The seats of the counted games, with `victors` and `last_year`."""
        victors, last_year = self._facts
        seats = _seats(history).with_columns(victors=victors).drop_nulls("victors")
        return seats.with_columns(last_year=last_year)

    @cached_property
    def _facts(self) -> tuple[pl.Expr, pl.Expr]:
        victors = pl.when(pl.col("left_out").is_null()).then("victors")
        return of_game(self.games, victors), of_game(self.games, year_of(pl.col("last_season")))

    def needing(self, history: History, needs: Needs) -> "Selection":
        """Leave out the games in which a seat lacks what a system needs."""
        selection = self
        for reason, lacks in needs.items():
            lacking = selection.seats(history).filter(lacks).select("game_id").collect()
            selection = selection.without(lacking.to_series(), reason)
        return selection

    def with_whole_boards(self, history: History, reason: str) -> "Selection":
        """Leave out variant games of which only the victors are recorded."""
        small = self.counted.filter(
            pl.col("variant").is_not_null(), pl.col("victors") < len(STANDARD)
        )
        if small.is_empty():
            return self
        with_losers = _seats(history).filter(~VICTOR).select("game_id")
        partial = small.lazy().join(with_losers, on="game_id", how="anti").collect()
        return self.without(partial["game_id"], reason)

    def with_full_rosters(self, history: History, originals: bool) -> "Selection":
        """Leave out the games in which a power's player (or its original player) is unknown."""
        first = pl.col("seq") == 0
        named = _rows_of_game(history.tenures, first & ~pl.col("standby") if originals else first)
        lacking = named.fill_null(0) < _rows_of_game(history.seats)
        return self.with_whole_boards(history, INCOMPLETE)._unless(lacking, INCOMPLETE)

    def _unless(self, lacking: pl.Expr, reason: str) -> "Selection":
        left_out = pl.col("left_out").fill_null(pl.when(lacking).then(pl.lit(reason)))
        return Selection(self.games.with_columns(left_out), self.as_of)


def select_games(history: History, wanted: Games, as_of: date | None = None) -> Selection:
    """Apply a recipe's `[games]`. The date defaults to that of the latest result."""
    as_of = as_of or latest_result(history)
    status, victors = pl.col("status"), pl.col("victors")
    reasons = [
        *kind_reasons(history, wanted),
        ("result disputed", pl.col("disputed")),
        ("abandoned or cancelled", status.is_in(["abandoned", "cancelled"])),
        ("not known to have finished", status != "finished"),
        ("result unknown", victors.is_null()),
        ("size of draw unknown", (victors == 1) & pl.col("winners").is_null()),
        *_date_reasons(wanted, as_of),
    ]
    games = history.games.with_columns(
        victors=_rows_of_game(history.seats, VICTOR),
        winners=_rows_of_game(history.seats, pl.col("result") == "won"),
    )
    left_out = pl.coalesce(pl.when(applies).then(pl.lit(reason)) for reason, applies in reasons)
    return Selection(games.with_columns(left_out=left_out).drop("winners"), as_of)


def of_game(games: pl.DataFrame, fact: pl.Expr) -> pl.Expr:
    """A fact of each row's game. Ids are small numbers, so this is faster than a join."""
    facts = games.select(fact).to_series()
    ids = games["game_id"]
    by_id = facts.clear(cast(int, ids.max() or 0) + 1).scatter(ids, facts)
    return pl.lit(by_id).gather(_GAME, null_on_oob=True)


def latest_result(history: History) -> date | None:
    latest = pl.col("finished").filter(pl.col("status") == "finished").max()
    found: date | None = history.games.select(latest).item()
    return found


def years_before(day: date | None, years: int) -> pl.Expr:
    return pl.lit(day, pl.Date).dt.offset_by(f"-{years}y")


def kind_reasons(history: History, wanted: Games) -> list[tuple[str, pl.Expr]]:
    """The reasons that apply to a game whether or not it has ended."""
    only_regular = wanted.variants == (REGULAR,)
    reasons = [("variant" if only_regular else "another variant", ~_of_variants(wanted.variants))]
    if not wanted.irregular:
        reasons.append(("ruled irregular", pl.col("irregular").is_not_null()))
    if wanted.zines:
        reasons.append(("not in the zines chosen", ~in_zines(history, wanted.zines)))
    return reasons


def unknown_variants(history: History, names: Sequence[str]) -> list[str]:
    """Those of `names` that no game is of."""
    asked = (name for name in names if name.lower() not in (REGULAR, EVERY_VARIANT))
    return [name for name in asked if history.games.filter(_of_variants([name])).is_empty()]


def in_zines(history: History, names: Sequence[str]) -> pl.Expr:
    """True of a game that was ever carried by one of these zines, under any spelling."""
    from dipstats.registry.likeness import name_key  # Most lists name no zine.

    zine_of = {name_key(spelling): zine for spelling, zine in history.zine_spellings.rows()}
    for name in names:
        if name_key(name) not in zine_of:
            raise DipstatsError(f"The archive has no zine '{name}'. See `dipstats zines`.")
    zines = [zine_of[name_key(name)] for name in names]
    return _GAME.is_in(history.zines.filter(pl.col("zine").is_in(zines))["game_id"].implode())


def in_playing_order(games: pl.DataFrame) -> pl.DataFrame:
    """Add `order`: by date, undated games first, and within a day by number (Z before AA)."""
    name = pl.col("game")
    keys = ("finished", name.str.head(4), name.str.len_bytes(), name)
    return games.sort(keys).with_columns(order=pl.int_range(pl.len(), dtype=pl.Int32))


def _rows_of_game(frame: pl.DataFrame, wanted: pl.Expr | None = None) -> pl.Expr:
    """How many rows a game has, or null for none."""
    # They come nearly in order, so sorting is faster than grouping.
    ids = frame.select(_GAME if wanted is None else _GAME.filter(wanted)).to_series()
    runs = ids.sort().rle().struct.unnest().rename({"value": "game_id"})
    return of_game(runs, pl.col("len").cast(pl.Int32))


def _seats(history: History) -> pl.LazyFrame:
    return history.seats.lazy().with_columns(pl.col("result").fill_null("lost"))


def _of_variants(variants: Sequence[str]) -> pl.Expr:
    names = [name.lower() for name in variants]
    if EVERY_VARIANT in names:
        return pl.repeat(True, pl.len())
    variant = pl.col("variant")
    fits = variant.is_null() & (REGULAR in names)
    if others := [name for name in names if name != REGULAR]:
        designator = pl.col("game").str.extract(r"^\d{4}[A-Z]+([a-z][^ ]*)$")
        fits |= variant.str.to_lowercase().is_in(others) | designator.is_in(others)
    return fits.fill_null(False)


def _date_reasons(wanted: Games, as_of: date | None) -> list[tuple[str, pl.Expr]]:
    finished, issue = pl.col("finished"), pl.col("issue")
    reasons = [("finished after the list's date", finished > pl.lit(as_of, pl.Date))]
    outside = []
    if wanted.issues:
        reasons.append(("bulletin issue unknown", issue.is_null()))
        reasons.append(("in another bulletin issue", ~issue.is_between(*wanted.issues)))
    elif wanted.years:
        outside.append(finished <= years_before(as_of, wanted.years))
    if wanted.finished_from:
        outside.append(finished < wanted.finished_from)
    if wanted.finished_to:
        outside.append(finished > wanted.finished_to)
    if outside:
        reasons.append(("undated", finished.is_null()))
        reasons.append(("outside the period", pl.any_horizontal(outside)))
    return reasons
