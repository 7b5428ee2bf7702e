"""The statistics of the powers as tables."""

import polars as pl

from dipstats.ratings.method import counted, describe_count
from dipstats.ratings.patterns import BOURSE_TOTAL
from dipstats.ratings.powers import CONFIDENCE, Statistic
from dipstats.ratings.ranking import printed
from dipstats.reports.tables import Table

_FEW_DRAWS = 0.1


def powers_table(statistic: Statistic) -> Table:
    frame = statistic.frame
    kinds = pl.col("survived", "eliminated")
    all_told = pl.sum_horizontal(kinds) == pl.col("lost")
    shown = frame.select(
        *frame.columns[: frame.get_column_index("survived")],
        pl.when((kinds > 0) | all_told).then(kinds),
        "lost",
        printed(pl.col("calhamer"), 2, "down"),
        *_win_rate(),
        "dragonstooth",
    )
    notes = [
        "Lost counts every loss; survived and eliminated count only those known to be so."
        f" Calhamer points are a total. The interval is the {CONFIDENCE} one for the win rate.",
        _dragonstooth_note(statistic),
        *_missing_draws(statistic),
    ]
    return _table(statistic, "Performance by power", notes, shown)


def centres_table(statistic: Statistic) -> Table:
    frame = statistic.frame
    games = frame.group_by("year").agg(pl.col("games").max())
    by_power = frame.pivot("power", index="year", values="centres", sort_columns=True)
    note = "Means are over the games that reached each year. An eliminated power counts as 0."
    shown = games.join(by_power, on="year").sort("year")
    return _table(statistic, "Mean centres by game year", [note], shown)


def lengths_table(statistic: Statistic) -> Table:
    frame = statistic.frame
    shown = frame.select("year", "games", "wins", "draws", _per_cent("share"), _per_cent("ended"))
    median = frame.filter(pl.col("ended") >= 0.5)["year"].head(1)
    notes = [f"Half the games were over by the end of {year}." for year in median]
    return _table(statistic, "Length of games, by the last game year", notes, shown)


def partners_table(statistic: Statistic) -> Table:
    note = (
        "Expected is the count if each draw's members were picked by how often each power is in a"
        " draw of that size. A ratio above 1 means that the two draw together more than that."
    )
    return _table(statistic, "Powers that draw together", [note], statistic.frame)


def bourse_table(statistic: Statistic) -> Table:
    shown = statistic.frame.select("power", "wins", _per_cent("share"), "bid", "ask")
    note = (
        f"The market is {BOURSE_TOTAL} times a power's share of the wins, which is inferred from"
        " the prices in Diplomania 26. Bid and ask are the multiples of five around it."
    )
    return _table(statistic, "Opening prices for a Bourse", [note], shown)


def openings_table(statistic: Statistic) -> Table:
    shown = statistic.frame.select(
        *("power", "opening", "games", _per_cent("share"), "results"),
        pl.when(pl.col("results") > 0).then(pl.col("wins", "draws")),
        *_win_rate(),
    )
    note = (
        "Results counts the games whose result is known. The win rate is of those, with its"
        f" {CONFIDENCE} interval."
    )
    return _table(statistic, "Spring 1901 openings", [note], shown)


def _table(statistic: Statistic, title: str, notes: list[str], shown: pl.DataFrame) -> Table:
    selection = statistic.selection
    count = describe_count(selection.count, selection.left_out)
    notes = [count, *notes] if len(statistic.frame) else ["There is nothing to show.", count]
    dated = f"{title}, as of {selection.as_of}" if selection.as_of else title
    return Table(statistic.frame, dated, notes, shown)


def _per_cent(column: str) -> pl.Expr:
    return printed(100 * pl.col(column), 1).cast(pl.Decimal(38, 1)).alias(f"{column} %")


def _win_rate() -> list[pl.Expr]:
    interval = pl.format("{}-{}", _per_cent("win_low"), _per_cent("win_high"))
    return [_per_cent("win_rate").alias("win %"), interval.alias("interval")]


def _dragonstooth_note(statistic: Statistic) -> str:
    frame = statistic.frame
    note = "DragonsTooth is a reconstruction."
    if frame["dragonstooth_games"].equals(frame["games"]):
        return note
    if not frame["dragonstooth_games"].sum():
        return f"{note} It is blank because no game tells its survivals from its eliminations."
    most = frame.group_by("power").agg(pl.col("dragonstooth_games").sum())["dragonstooth_games"]
    games = counted(max(most), "game")
    return f"{note} It rests on the {games} in which survivals are told from eliminations."


def _missing_draws(statistic: Statistic) -> list[str]:
    victors = statistic.selection.counted["victors"]
    if (victors > 1).sum() >= _FEW_DRAWS * len(victors):
        return []
    return [
        f"{(victors == 1).sum():,} of these games were won outright. If the record lists wins and"
        " omits draws, the rates and scores overstate every power, and serve only to compare them."
    ]
