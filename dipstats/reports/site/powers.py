"""The pages on how the powers fare, and on their openings."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import polars as pl
from markupsafe import Markup

from dipstats.ratings import patterns
from dipstats.ratings.powers import Statistic, power_table, select_boards
from dipstats.registry.history import History
from dipstats.reports import powers as tables
from dipstats.reports.charts import powers as charts
from dipstats.reports.charts.figures import Figure
from dipstats.reports.site.catalogue import Catalogue
from dipstats.reports.site.markup import current, link, power
from dipstats.reports.site.reports import Report, table_grid, write_csv, write_report
from dipstats.reports.site.writer import Writer, slug
from dipstats.reports.tables import Table

_ENOUGH = 10  # Fewer games than this make an anecdote, and no section.
_POWERS = link("powers/index.html", "Powers")


class Topic(NamedTuple):
    """`figure` is None where there is too little to draw."""

    name: str
    table: Table
    figure: Figure | None


@dataclass(frozen=True)
class PowerFindings:
    topics: list[Topic]  # the main table first
    openings: Statistic

    @property
    def found(self) -> bool:
        return bool(self.topics or len(self.openings.frame))


class _Shown(NamedTuple):
    title: str
    figure: Figure | None
    table: Markup
    notes: list[str]
    download: str


def study_powers(history: History, centres: pl.DataFrame, openings: pl.DataFrame) -> PowerFindings:
    boards = select_boards(history)
    table = power_table(history, boards)
    growth = patterns.mean_centres(history, boards, centres)
    lengths = patterns.game_lengths(boards)
    partners = patterns.draw_partners(history, boards)
    bourse = patterns.bourse_prices(history, boards)
    found = []
    if len(table.frame):
        found.append(
            Topic("powers", tables.powers_table(table), charts.performance_figure(table.frame))
        )
    if growth.selection.count >= _ENOUGH:
        found.append(
            Topic("growth", tables.centres_table(growth), charts.growth_figure(growth.frame))
        )
    if lengths.selection.count >= _ENOUGH:
        found.append(
            Topic("lengths", tables.lengths_table(lengths), charts.lengths_figure(lengths.frame))
        )
    if partners.frame["draws"].sum() >= _ENOUGH:
        found.append(
            Topic(
                "partners", tables.partners_table(partners), charts.partners_figure(partners.frame)
            )
        )
    if bourse.frame["wins"].sum() >= _ENOUGH:
        found.append(Topic("bourse", tables.bourse_table(bourse), None))
    return PowerFindings(found, patterns.opening_results(history, boards, openings))


def write_powers(writer: Writer, catalogue: Catalogue, findings: PowerFindings) -> None:
    shown = [
        _Shown(
            table.title.partition(", as of")[0],
            figure,
            table_grid(table, catalogue),
            list(table.notes),
            write_csv(writer, catalogue, f"powers/{name}", table),
        )
        for name, table, figure in findings.topics
    ]
    openings = findings.openings
    stems = {name: f"powers/openings-{slug(name)}" for name in sorted(set(openings.frame["power"]))}
    links = [link(f"{stem}.html", power(name)) for name, stem in stems.items()]
    for name, stem in stems.items():
        table = tables.openings_table(
            Statistic(openings.frame.filter(power=name), openings.selection)
        )
        table = replace(table, shown=table.cells().drop("power"))
        figures = [charts.openings_figure(openings.frame, name)]
        title = f"{name}'s openings"
        lede = "Its orders for Spring 1901 in the games whose moves are on record."
        related = [
            current(power(name)) if other == name else each
            for other, each in zip(stems, links, strict=True)
        ]
        report = Report(stem, title, table, _POWERS, lede, figures, related=related)
        write_report(writer, catalogue, "powers", report)
    writer.page("powers/index.html", "powers", "Powers", "powers", topics=shown, openings=links)
