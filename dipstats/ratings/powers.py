"""How each power has fared: the table of Diplomacy World 39, with confidence intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import polars as pl

from dipstats.ratings.credit import powers_named
from dipstats.ratings.ranking import exact_sum
from dipstats.ratings.recipe import Games, load_recipe
from dipstats.ratings.selection import Selection, select_games
from dipstats.ratings.system import UNTOLD, VICTOR
from dipstats.ratings.systems import dragonstooth
from dipstats.registry.history import History
from dipstats.registry.powers import STANDARD

CONFIDENCE = "95%"
_Z = 1.959964

_RESULT, _GAMES = pl.col("result"), pl.col("games")
CALHAMER = pl.when(VICTOR).then(1 / pl.col("victors")).otherwise(0.0)


@dataclass(frozen=True)
class Statistic:
    """A frame, and the games that it rests on."""

    frame: pl.DataFrame
    selection: Selection


def select_boards(
    history: History, games: Games | None = None, as_of: date | None = None
) -> Selection:
    """The games that the statistics of the powers count. They need no players."""
    return select_games(history, games or Games(), as_of).with_whole_boards(
        history, "losing powers unknown"
    )


def power_table(history: History, selection: Selection, by: str | None = None) -> Statistic:
    """A row for each power, and for each `year`, `decade`, `zine` or `variant` if `by` names one.

    power, games, wins, draw2 ... draw7, survived, eliminated, lost (every loss), calhamer (total),
    win_rate, win_low, win_high, per_game (Calhamer points), per_game_low, per_game_high,
    dragonstooth, dragonstooth_games (those in which every loss is of a known kind)
    """
    groups = [by] if by else []
    keys = [*groups, "power"]
    seats = (
        selection.seats(history).select("game_id", "power", "result", "victors").collect().lazy()
    )
    if by:
        seats = seats.join(_groups(history, selection, by), on="game_id")
    untold = seats.filter(UNTOLD).select("game_id").collect().to_series()
    counts = (
        seats.with_columns(told=~pl.col("game_id").is_in(untold.implode()))
        .group_by(*keys, "result", "victors", "told")
        .agg(games=pl.len().cast(pl.Int64))
        .collect()
    )
    sizes = sorted({*range(2, len(STANDARD) + 1), *counts["victors"]} - {1})
    drew = _RESULT == "draw"
    table = counts.group_by(keys).agg(
        _GAMES.sum(),
        wins=_count(_RESULT == "won"),
        **{f"draw{size}": _count(drew & (pl.col("victors") == size)) for size in sizes},
        survived=_count(_RESULT == "survived"),
        eliminated=_count(_RESULT == "eliminated"),
        lost=_count(~VICTOR),
        calhamer=exact_sum(CALHAMER * _GAMES),
        squares=exact_sum(CALHAMER**2 * _GAMES),
    )
    table = table.with_columns(
        **rate_with_interval(pl.col("wins"), _GAMES),
        **mean_with_interval(pl.col("calhamer"), pl.col("squares"), _GAMES),
    )
    table = table.join(_dragonstooth(counts, keys), on=keys, how="left", nulls_equal=True)
    table = table.with_columns(pl.col("dragonstooth_games").fill_null(0)).drop("squares")
    return Statistic(table.sort(*groups, -pl.col("calhamer"), "power", nulls_last=True), selection)


def only_powers(statistic: Statistic, history: History, names: Sequence[str]) -> Statistic:
    """The rows about the powers named, or all rows if none is."""
    if not names:
        return statistic
    named = pl.col("^(power|partner)$").is_in(powers_named(history, names))
    return Statistic(statistic.frame.filter(pl.any_horizontal(named)), statistic.selection)


def rate_with_interval(wins: pl.Expr, games: pl.Expr) -> dict[str, pl.Expr]:
    rate = wins / games
    low, high = _wilson(rate, games)
    return {"win_rate": rate, "win_low": low, "win_high": high}


def mean_with_interval(total: pl.Expr, squares: pl.Expr, games: pl.Expr) -> dict[str, pl.Expr]:
    """Calhamer points a game: Wilson's interval, narrowed as far as draws lessen the variance."""
    mean = total / games
    # One notional win and one loss keep a short or uniform record from seeming certain.
    padded_mean = (total + 1) / (games + 2)
    variance = (squares + 1) / (games + 2) - padded_mean**2
    low, high = _wilson(mean, games * padded_mean * (1 - padded_mean) / variance)
    return {"per_game": mean, "per_game_low": low, "per_game_high": high}


def _wilson(rate: pl.Expr, trials: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
    pull = _Z**2 / trials
    middle = (rate + pull / 2) / (1 + pull)
    half = (pull * rate * (1 - rate) + pull**2 / 4).sqrt() / (1 + pull)
    return (middle - half).clip(0, rate), (middle + half).clip(rate, 1)


def _count(which: pl.Expr) -> pl.Expr:
    return _GAMES.filter(which).sum()


def _dragonstooth(counts: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    # Dropping only the unknown losses would leave a power with its wins alone.
    constants = load_recipe("dragonstooth").constants
    points = exact_sum(dragonstooth.points(constants) * _GAMES)
    sums = counts.filter("told").group_by(keys).agg(_GAMES.sum(), points=points)
    score = pl.col("points") / _GAMES * dragonstooth.factor(constants)
    return sums.select(*keys, dragonstooth=score, dragonstooth_games=_GAMES)


def _groups(history: History, selection: Selection, by: str) -> pl.LazyFrame:
    games = selection.counted.lazy()
    if by == "zine":
        last_zines = history.zines.lazy().group_by("game_id").agg(pl.col(by).sort_by("seq").last())
        return games.select("game_id").join(last_zines, on="game_id", how="left")
    year = pl.col("finished").dt.year()
    group = {
        "year": year,
        "decade": year // 10 * 10,
        "variant": pl.col("variant").fill_null("regular"),
    }
    return games.select("game_id", group[by].alias(by))
