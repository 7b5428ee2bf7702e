"""What can be worked out again from a printed table's own figures, or from the games listed."""

import re

import polars as pl

from dipstats.ratings.printed.findings import Evidence, poll_method
from dipstats.ratings.ranking import rank
from dipstats.ratings.systems.dragonstooth import score_from_counts
from dipstats.registry.printed import DRAW_COLUMNS, PrintedRow, PrintedTable

_SIZES = ("two", "three", "four", "five", "six", "seven")


def recomputed(table: PrintedTable, evidence: Evidence) -> list[pl.Series]:
    """The columns to show beside the print."""
    scores = [marked_score(table, row) or _score_from_counts(table, row) for row in table.rows]
    by_power = any(row.kind == "power" for row in table.rows) and "games" not in table.headings
    columns = [
        pl.Series("row total", [(by_power and games_played(table, r)) or None for r in table.rows]),
        pl.Series("listed", [listed_count(table, row, evidence) for row in table.rows]),
        pl.Series("recomputed score", scores, pl.Float64),
        _ranks(table, scores).alias("recomputed rank"),
    ]
    return [column for column in columns if column.null_count() < len(column)]


def _ranks(table: PrintedTable, scores: list[float | None]) -> pl.Series:
    method = poll_method(table)
    if not method:
        return pl.Series([None] * len(scores))
    needed = method.minimum_votes
    enough = [needed if "votes" not in row.cells else row.count("votes") for row in table.rows]
    frame = pl.DataFrame(
        {"score": scores, "votes": enough, "category": [row.category for row in table.rows]},
        schema={"score": pl.Float64, "votes": pl.Int64, "category": pl.String},
    )
    eligible = pl.when(pl.col("votes") >= needed).then("score")
    return frame.select(rank(eligible, method.decimals).over("category")).to_series()


def marked_score(table: PrintedTable, row: PrintedRow) -> float | None:
    mean, grid = row.figure("mean"), row.figure("grid")
    if mean is None or grid is None or not (method := poll_method(table)) or not method.grid_weight:
        return None
    return round((method.mean_weight * mean + method.grid_weight * grid) / method.divisor, 9)


def _score_from_counts(table: PrintedTable, row: PrintedRow) -> float | None:
    """Possible only where the draws are given by size."""
    if "2-way" not in table.headings or "wins" not in row.cells:
        return None
    wins = int(row.cells["wins"])
    draws = {size: row.count(heading) or 0 for heading, size in DRAW_COLUMNS.items()}
    if table.method in ("calhamer", "ipr"):
        return wins + sum(count / size for size, count in draws.items())
    survived, eliminated = row.count("survived"), row.count("eliminated")
    if table.method == "dragonstooth" and survived is not None and eliminated is not None:
        return score_from_counts(wins, draws, survived, eliminated)
    return None


def games_played(table: PrintedTable, row: PrintedRow) -> int | None:
    """The sum of a row's results, if the table has a column for every kind of result."""
    has = set(table.headings)
    draws = ["draws"] if "draws" in has else [name for name in DRAW_COLUMNS if name in has]
    losses = ["survived", "eliminated"] if has >= {"survived", "eliminated"} else ["lost"]
    if not draws or "wins" not in row.cells or not has >= set(losses):
        return None
    return sum(row.count(heading) or 0 for heading in ("wins", *draws, *losses))


def result_size(row: PrintedRow) -> int | None:
    """1 for a row of wins, and k for one of k-way draws."""
    name = row.name.lower()
    if re.match(r"wins?\b|won\b|solos?\b|victor", name):
        return 1
    if size := re.match(rf"([2-7]|{'|'.join(_SIZES)})\W*way", name):
        return _SIZES.index(size[1]) + 2 if size[1] in _SIZES else int(size[1])
    return None


def listed_count(table: PrintedTable, row: PrintedRow, evidence: Evidence) -> int | None:
    """How many of the games that a row counts are listed by its source, if it should list them."""
    if not table.listed or not evidence.victors:
        return None
    if row.kind == "power" and "wins" in row.cells:
        return sum(list(victors) == [row.subject] for victors in evidence.victors)
    size = result_size(row) if row.kind == "result" else None
    if size == 1 or (size and table.listed == "all"):
        return sum(len(victors) == size for victors in evidence.victors)
    return None
