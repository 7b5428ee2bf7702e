"""Games, verdicts and positions as tables."""

import polars as pl

from dipstats.engine.phases import in_words
from dipstats.engine.position import Position
from dipstats.reports.tables import Table, without_blank_columns
from dipstats.wording import plural

_FAULTS = ("differs", "impossible")
_VERDICTS = ("agrees", "derived", "plausible", "unchecked", *_FAULTS)


def verdict_totals(verdicts: pl.DataFrame) -> str:
    counts = dict(verdicts["verdict"].value_counts().rows())
    totals = ", ".join(
        f"{counts[verdict]:,} {verdict}" for verdict in _VERDICTS if verdict in counts
    )
    return f"Verdicts: {totals}." if totals else "The archive has no games."


def verdicts_table(verdicts: pl.DataFrame, only_faults: bool = False, every: bool = False) -> Table:
    """People see the faults last, nearest the prompt, and no game that had nothing to check."""
    is_fault = pl.col("verdict").is_in(_FAULTS)
    frame = verdicts.drop("game_id").filter(is_fault | (not only_faults))
    shown = frame.filter((pl.col("verdict") != "unchecked") | every)
    notes = [verdict_totals(verdicts)]
    if len(shown) < len(frame):
        notes.append("Unchecked games are listed in the csv and json formats.")
    return Table(frame, notes=notes, shown=shown.sort(is_fault, maintain_order=True))


def position_table(name: str, position: Position) -> Table:
    columns = {
        **dict.fromkeys(("power", "kind", "province"), pl.String()),
        "dislodged": pl.Boolean(),
    }
    frame = pl.DataFrame(list(position.rows()), columns, orient="row")
    is_centre = pl.col("kind") == "centre"
    unit = pl.format(
        "{} {}{}",
        pl.col("kind").str.head(1).str.to_uppercase(),
        "province",
        pl.when("dislodged").then(pl.lit(" (dislodged)")).otherwise(pl.lit("")),
    )
    shown = frame.group_by("power", maintain_order=True).agg(
        units=unit.filter(~is_centre).str.join(", "),
        centres=pl.col("province").filter(is_centre).str.join(" "),
    )
    notes = []
    if position.uncounted:
        notes.append(
            "The record does not show who owns every centre; only known owners are listed."
        )
    return Table(frame, f"{name} before {in_words(position.phase)}", notes, shown)


def games_table(games: pl.DataFrame) -> Table:
    shown = without_blank_columns(
        games.drop("started", "irregular").with_columns(
            result=pl.col("result").str.replace_all(r"(Drawn by |, )(\w{3})[^,]*", "$1$2")
            + pl.when(games["irregular"].is_null())
            .then(pl.lit(""))
            .otherwise(pl.lit(" (irregular)"))
        )
    )
    return Table(games, notes=[f"{plural(len(games), 'game')}."], shown=shown)
