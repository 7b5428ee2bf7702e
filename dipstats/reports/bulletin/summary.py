"""The tables that close a bulletin: winners, results by size of draw, and the powers."""

import polars as pl

from dipstats.ingest.report.layout import WINNERS
from dipstats.ratings.method import describe_count
from dipstats.ratings.powers import power_table, select_boards
from dipstats.ratings.ranking import printed
from dipstats.ratings.selection import Selection
from dipstats.registry.history import History
from dipstats.reports.tables import Table

_VARIANT, _IRREGULAR = pl.col("variant"), pl.col("irregular").is_not_null()


def summary_tables(history: History) -> list[Table]:
    """`history` holds only the games that the bulletin reports as ended, in its order."""
    if history.games.is_empty():
        return []
    selection = select_boards(history)
    return [_winners(history), _sizes(selection), _powers(history, selection)]


def _winners(history: History) -> Table:
    won = history.seats.filter(result="won").select("game_id", "power")
    name = pl.col("player").fill_null("CD")
    finishers = (
        history.tenures.filter(pl.col("reason").is_null())
        .join(won, on=["game_id", "power"])
        .join(history.people, on="person_id", how="left")
        .with_columns(player=pl.when("standby").then("*" + name).otherwise(name))
        .group_by("game_id")
        .agg(pl.col("player").sort_by("seq").str.join(" & "), pl.col("standby").any())
    )
    wins = history.games.join(won, on="game_id", maintain_order="left").join(
        finishers, on="game_id", how="left", maintain_order="left"
    )
    if wins.is_empty():
        return Table(wins.select("game"), WINNERS, ["No game was won outright."])
    remarks = (
        _VARIANT,
        pl.when(_IRREGULAR).then(pl.lit("irregular")),
        pl.when("conceded").then(pl.lit("conceded")),
    )
    frame = wins.select(
        "game", "power", "player", note=pl.concat_str(remarks, separator=", ", ignore_nulls=True)
    )
    if (frame["note"] == "").all():
        frame = frame.drop("note")
    return Table(frame, WINNERS, ["* = standby"] if wins["standby"].any() else [])


def _sizes(selection: Selection) -> Table:
    """Variant and irregular games have their own columns, where there are any."""
    victors = pl.col("victors")
    result = (
        pl.when(victors == 1)
        .then(pl.lit("wins"))
        .when(victors > 1)
        .then(pl.format("{}-way draws", victors))
        .when(pl.col("status") == "finished")
        .then(pl.lit("result unknown"))
        .otherwise("status")
    )
    counts = (
        selection.games.group_by(victors, result=result)
        .agg(
            regular=(_VARIANT.is_null() & ~_IRREGULAR).sum(),
            irregular=(_VARIANT.is_null() & _IRREGULAR).sum(),
            variant=_VARIANT.is_not_null().sum(),
        )
        .sort("victors", "result", nulls_last=True)
    )
    kinds = [kind for kind in ("regular", "irregular", "variant") if counts[kind].sum()]
    return Table(counts.select("result", *kinds), "Results")


def _powers(history: History, selection: Selection) -> Table:
    table = power_table(history, selection).frame
    points = printed(pl.col("calhamer"), 2, "down")
    frame = table.select("power", "wins", points.alias("Calhamer points"))
    return Table(frame, "Powers", [describe_count(selection.count, selection.left_out)])
