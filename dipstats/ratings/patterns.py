"""What else the record says of the powers: growth, game length, alliances, prices and openings."""

import polars as pl

from dipstats.ratings.credit import SEAT, seat_key
from dipstats.ratings.powers import (
    CALHAMER,
    Statistic,
    mean_with_interval,
    power_table,
    rate_with_interval,
)
from dipstats.ratings.ranking import exact_sum
from dipstats.ratings.seasons import year_of
from dipstats.ratings.selection import Selection
from dipstats.ratings.system import VICTOR
from dipstats.registry.history import History

BOURSE_TOTAL, BOURSE_STEP = 700, 5

_RESULT, _GAMES = pl.col("result"), pl.col("games")
_COUNT = pl.len().cast(pl.Int64)


def mean_centres(history: History, selection: Selection, charts: pl.DataFrame) -> Statistic:
    """power, year, games, centres: the mean after that Fall, over the games that reached it.

    An eliminated power counts as nought to the end of its game, though its chart stops.
    """
    selection = _having(selection, charts, "no chart of centres")
    counted = pl.col("game_id").is_in(selection.counted["game_id"].implode())
    chart = charts.lazy().filter(counted)
    rows = pl.concat([chart, _years_after_elimination(history, chart)], how="diagonal_relaxed")
    frame = rows.group_by("power", "year").agg(games=_COUNT, centres=pl.col("centres").mean())
    return Statistic(frame.sort("power", "year").collect(), selection)


def game_lengths(selection: Selection) -> Statistic:
    """year (the last of the game), games, wins, draws, share, ended (the share over by then)."""
    dated = selection.games.drop_nulls("last_season")
    selection = _having(selection, dated, "last season unknown")
    won = pl.col("victors") == 1
    frame = (
        selection.counted.group_by(year=year_of(pl.col("last_season")))
        .agg(games=_COUNT, wins=won.sum().cast(pl.Int64), draws=(~won).sum().cast(pl.Int64))
        .sort("year")
        .with_columns(share=_GAMES / _GAMES.sum(), ended=_GAMES.cum_sum() / _GAMES.sum())
    )
    return Statistic(frame, selection)


def draw_partners(history: History, selection: Selection) -> Statistic:
    """power, partner, draws, two_way, expected, ratio: a row for each pair that has drawn.

    `expected` is how often they would have drawn together had partners been picked at random:
    each draw's pairs are spread over all pairs by how often each power is in a draw of that size.
    """
    drawers = selection.seats(history).filter(_RESULT == "draw").select(*SEAT, "victors").collect()
    together = (
        _pairs(drawers, "game_id", "victors")
        .group_by("power", "partner")
        .agg(draws=_COUNT, two_way=(pl.col("victors") == 2).sum().cast(pl.Int64))
    )
    by_size = drawers.group_by("victors", "power").agg(draws=_COUNT)
    chance = pl.col("draws") * pl.col("draws_right")
    size = pl.col("victors")
    pairs_of_size = by_size.group_by("victors").agg(
        pairs=pl.col("draws").sum() * (size.first() - 1) / 2
    )
    expected = (
        _pairs(by_size, "victors")
        .join(pairs_of_size, on="victors")
        .with_columns(expected=pl.col("pairs") * chance / chance.sum().over("victors"))
        .group_by("power", "partner")
        .agg(exact_sum(pl.col("expected")))
    )
    frame = (
        together.join(expected, on=["power", "partner"])
        .with_columns(ratio=pl.col("draws") / pl.col("expected"))
        .sort(-pl.col("draws"), "power", "partner")
    )
    return Statistic(frame, selection)


def bourse_prices(history: History, selection: Selection) -> Statistic:
    """power, wins, share (of all wins), bid, ask: the multiples of five around 700 * share."""
    wins = pl.col("wins")
    table = power_table(history, selection).frame.filter(wins.sum() > 0)
    bid = BOURSE_TOTAL * wins // (wins.sum() * BOURSE_STEP) * BOURSE_STEP
    frame = table.select("power", "wins", share=wins / wins.sum(), bid=bid, ask=bid + BOURSE_STEP)
    return Statistic(frame.sort(-wins, "power"), selection)


def opening_results(
    history: History, selection: Selection, openings: pl.DataFrame, top: int | None = None
) -> Statistic:
    """power, opening, games, share (of the power's openings), results (its games that count),
    wins, draws, win_rate, win_low, win_high, per_game (Calhamer points) and its interval.

    A game with moves and no result shows what was played, and nothing of how it fared.
    `top` keeps only so many of each power's commonest.
    """
    unfinished = pl.col("left_out").is_in(["not known to have finished", "result unknown"])
    played = Selection(
        selection.games.with_columns(pl.when(~unfinished).then("left_out")), selection.as_of
    )
    played = _having(played, openings, "no Spring 1901 orders")
    results = pl.col("results")
    frame = (
        openings.lazy()
        .join(played.counted.lazy().select("game_id"), on="game_id")
        .join(selection.seats(history), on=SEAT, how="left")
        .group_by("power", "opening")
        .agg(
            games=_COUNT,
            results=_RESULT.count().cast(pl.Int64),
            wins=(_RESULT == "won").sum().cast(pl.Int64),
            draws=(VICTOR & (_RESULT != "won")).sum().cast(pl.Int64),
            points=exact_sum(CALHAMER),
            squares=exact_sum(CALHAMER**2),
        )
        .with_columns(
            share=_GAMES / _GAMES.sum().over("power"),
            **rate_with_interval(pl.col("wins"), results.replace(0, None)),
            **mean_with_interval(pl.col("points"), pl.col("squares"), results.replace(0, None)),
        )
        .drop("points", "squares")
        .sort("power", -_GAMES, "opening")
    )
    if top:
        frame = frame.filter(pl.int_range(pl.len()).over("power") < top)
    first = ("power", "opening", "games", "share")
    return Statistic(frame.select(*first, pl.exclude(first)).collect(), played)


def _years_after_elimination(history: History, chart: pl.LazyFrame) -> pl.LazyFrame:
    """The noughts that a chart leaves unsaid."""
    year = pl.col("year")
    ends = chart.group_by(seat_key()).agg(charted=year.max(), fewest=pl.col("centres").min())
    after_chart = pl.col("charted") + 1
    gone_from = (
        pl.when(pl.col("fewest") == 0)
        .then(after_chart)
        .when(pl.col("out").is_not_null())
        .then(pl.max_horizontal("out", after_chart))
    )
    return (
        history.seats.lazy()
        .with_columns(seat_key())
        .join(ends, on="seat", how="left")
        .select(*SEAT, gone_from=gone_from)
        .drop_nulls()
        .join(chart.select("game_id", "year").unique(), on="game_id")
        .filter(year >= pl.col("gone_from"))
        .select(*SEAT, "year", centres=0)
    )


def _having(selection: Selection, rows: pl.DataFrame, otherwise: str) -> Selection:
    lacking = selection.games.join(rows.select("game_id").unique(), on="game_id", how="anti")
    return selection.without(lacking["game_id"], otherwise)


def _pairs(powers: pl.DataFrame, *within: str) -> pl.DataFrame:
    pairs = powers.join(powers.rename({"power": "partner"}), on=within)
    return pairs.filter(pl.col("power") < pl.col("partner"))
