"""The powers' handicaps, the chances on a board, and backtests, as tables."""

import polars as pl

from dipstats.ratings.backtest import NO_SKILL, Backtest
from dipstats.ratings.method import counted, describe_count
from dipstats.ratings.selection import Selection
from dipstats.ratings.strength.fit import Fit
from dipstats.reports.tables import Table

_SHARE = "A win is the whole of a game's point, and each member of a k-way draw has 1/k of it."


def handicaps_table(fitted: Fit, selection: Selection | None = None) -> Table:
    frame = fitted.handicaps.with_columns(pl.col("variant").fill_null("regular"))
    shown = frame if (frame["variant"] != "regular").any() else frame.drop("variant")
    notes = [
        "The rating points that a power adds to its player, with a 90% interval. They go by the"
        " whole finishing order, so a power that often survives does well even if it seldom wins."
        if len(frame)
        else "There are no handicaps, for no finished game has a whole roster."
    ]
    if selection:
        notes.append(describe_count(selection.count, selection.left_out))
    return Table(frame, "Handicaps of the powers", notes, shown, decimals=0)


def chances_table(board: pl.DataFrame, people: pl.DataFrame, selection: Selection) -> Table:
    """`board` is from `board_chances`."""
    frame = board.join(people, on="person_id", how="left", maintain_order="left").select(
        "power", "player", "score", "provisional", "handicap", "win", "share", "place"
    )
    mark = pl.when("provisional").then(pl.lit("?")).otherwise(pl.lit(""))
    shown = frame.select(
        "power",
        (pl.col("player") + mark).fill_null("(a newcomer)"),
        pl.col("score", "handicap").round().cast(pl.Int64),
        *map(_percent, ("win", "share")),
        "place",
    )
    notes = [
        "Win is the chance of winning outright. Share is the part of the game's point to expect,"
        f" and place the finishing place. {_SHARE}",
        describe_count(selection.count, selection.left_out),
    ]
    if frame.drop_nulls("player")["provisional"].any():
        notes.append("? Provisional. A player with no game that counts is rated as a newcomer.")
    if board["group"].drop_nulls().n_unique() > 1:
        notes.append(
            "Some of these players never met, even through others, so the chances assume that"
            " their groups are equally strong."
        )
    return Table(frame, "Chances on a proposed board", notes, shown, decimals=1)


def backtest_table(tested: Backtest) -> Table:
    notes = [
        f"Log loss: lower is better. Gain is on '{NO_SKILL}', which rates all seats alike,"
        " and has a 95% interval. Calibration error is the mean gap between the share of the point"
        f" that was predicted and the share that came. {_SHARE}",
        *_method(tested),
    ]
    return Table(tested.summary, "Backtest", notes, decimals=4)


def calibration_table(tested: Backtest) -> Table:
    frame = tested.calibration
    ends = ((100 * pl.col(end)).round().cast(pl.Int64) for end in ("chance_from", "chance_to"))
    shown = frame.select(
        "list",
        pl.format("{}-{}%", *ends).alias("band"),
        "seats",
        *map(_percent, frame.columns[-2:]),
    )
    notes = [f"Seats are banded by the share of the point predicted for them. {_SHARE}"]
    return Table(frame, "Backtest: calibration", [*notes, *_method(tested)], shown)


def _method(tested: Backtest) -> list[str]:
    trial = tested.trial
    rounds = counted(len(trial.cuts) - trial.first_round, "round")
    return [
        f"The games that finished after {trial.cuts[trial.first_round]} were predicted in {rounds},"
        " for their original players. Each list was drawn up before each round, and its scale was"
        " tuned on earlier games only.",
        describe_count(trial.games, trial.left_out),
    ]


def _percent(column: str) -> pl.Expr:
    return pl.format("{}%", (100 * pl.col(column)).round(1)).alias(column)
