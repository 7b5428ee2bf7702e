"""A printed table in the charts that a computed one of its kind would get."""

from dataclasses import replace

import polars as pl

from dipstats.ratings.powers import mean_with_interval
from dipstats.ratings.printed.findings import poll_method
from dipstats.ratings.printed.recompute import games_played
from dipstats.registry.printed import DRAW_COLUMNS, PrintedTable
from dipstats.reports.charts.figures import Figure
from dipstats.reports.charts.lists import LEADERS, leaders
from dipstats.reports.charts.polls import make_up_figure, movement_figure
from dipstats.reports.charts.powers import performance_figure
from dipstats.reports.palette import POWER_COLOURS
from dipstats.reports.printed import PrintedReport


def printed_charts(report: PrintedReport) -> dict[str, Figure]:
    """Those that have something to show, by a short name."""
    table, frame = report.printed, report.table.frame
    if len({row.category for row in table.rows}) > 1:
        return {}
    figures = {"ranking": _leaders(table), "performance": _performance(table)}
    if "rank" in frame.columns:
        ranked = frame.drop_nulls("rank").sort("rank", maintain_order=True).head(LEADERS)
        top = ranked.select(
            pl.int_range(pl.len()).alias("position"),
            pl.col("name").alias("entry"),
            pl.col("^(rank|score|firsts|mean|grid|recomputed score)$"),
            pl.col("^last year$").name.map(lambda _: "last_year"),
        )
        figures["ranking"] = _make_up(table, top) or figures["ranking"]
        figures["movement"] = movement_figure(top, table.title)
    return {name: figure for name, figure in figures.items() if figure}


def _leaders(table: PrintedTable) -> Figure | None:
    measure = next(
        (h for h in ("score", "mean", "wins", "votes", "games") if h in table.headings), ""
    )
    rows = [row for row in table.rows if measure in row.cells and not row.is_total]
    rows = sorted(rows, key=lambda row: row.rank or float("inf"))[:LEADERS]
    if len(rows) < 2:
        return None
    bars: list[dict[str, object]] = []
    seen = set()
    for row in rows:
        # A name that is printed twice needs two bars.
        label = (
            f"{row.subject} ({row.rank or len(bars) + 1})" if row.subject in seen else row.subject
        )
        seen.add(row.subject)
        bar = {"player": label, "score": row.figure(measure), "shown": row.cells[measure]}
        if row.kind == "power":
            bar["colour"] = POWER_COLOURS.get(row.subject)
        bars.append(bar | {"games": row.count("games") or games_played(table, row)})
    return leaders(bars, table.title, f"The {measure}, as printed in {table.source}.")


def _make_up(table: PrintedTable, top: pl.DataFrame) -> Figure | None:
    method, has = poll_method(table), set(top.columns)
    if method and len(method.points) > 1 and has >= {"score", "firsts"}:
        from_firsts = pl.min_horizontal(pl.col("firsts").fill_null(0) * method.points[0], "score")
        parts = {"first places": from_firsts, "other places": pl.col("score") - from_firsts}
        decimals = table.decimals("score")
    elif method and has >= {"mean", "grid", "recomputed score"}:
        top = top.with_columns(score="recomputed score")
        parts, decimals = {"mean": pl.col("mean"), "grid": pl.col("grid")}, method.decimals
    else:
        return None
    top = top.drop_nulls("score")
    twice = top["entry"].is_duplicated().any()
    return None if twice or len(top) < 2 else make_up_figure(top, parts, decimals, table.title)


def _performance(table: PrintedTable) -> Figure | None:
    """Calhamer points a game, where the powers' draws are given by size."""
    sizes = {"wins": 1} | DRAW_COLUMNS
    rows = [
        {"power": row.subject, "games": games, "wins": row.count("wins")}
        | {"calhamer": sum((row.count(h) or 0) / size for h, size in sizes.items())}
        | {"squares": sum((row.count(h) or 0) / size**2 for h, size in sizes.items())}
        for row in table.rows
        if row.kind == "power" and "2-way" in table.headings and (games := games_played(table, row))
    ]
    if not rows:
        return None
    interval = mean_with_interval(pl.col("calhamer"), pl.col("squares"), pl.col("games"))
    frame = pl.DataFrame(rows).with_columns(**interval)
    figure = performance_figure(frame.sort("per_game", descending=True))
    source = f"Worked out from the counts in {table.source}."
    return figure and replace(figure, note=f"{source} {figure.note}")
