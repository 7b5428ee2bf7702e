"""The pages of rating lists and their frozen editions."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

import polars as pl
from markupsafe import Markup

from dipstats.registry.editions import Edition
from dipstats.reports.charts.lists import leaders_figure, tie_note
from dipstats.reports.lists import Layout, edition_table, list_table
from dipstats.reports.printed import PrintedReport
from dipstats.reports.site.catalogue import Catalogue
from dipstats.reports.site.markup import Figures, dated, grid, joined, link
from dipstats.reports.site.polls import PRINTED_HEADINGS, printed_with, write_printed
from dipstats.reports.site.reports import Report, write_report
from dipstats.reports.site.standings import Standing, list_stem
from dipstats.reports.site.writer import Writer, leaves
from dipstats.wording import plural

_LEADERS, _RECENT_EDITIONS, _BEST_OF_A_POWER = 5, 8, 10
_LISTS = link("lists/index.html", "Lists")


class Card(NamedTuple):
    title: Markup
    leaders: Markup
    note: str


def card(standing: Standing, catalogue: Catalogue) -> Card:
    """A list's first few places, or why it has none."""
    listed = standing.listed
    top = listed.frame.head(_LEADERS)
    places = top.select("rank", "person_id", Layout.of(listed.recipe).figure("score")).rows()
    rows = [(rank, catalogue.name_links[person_id], score) for rank, person_id, score in places]
    size = f"{plural(len(listed.frame), 'player')} in all, from {plural(listed.counted, 'game')}."
    return Card(
        link(f"{standing.stem}.html", listed.title),
        grid((Figures("Rank"), "Player", Figures("Score")), rows, sortable=False),
        f"{tie_note(listed, _LEADERS)} {size}" if rows else list_table(listed).notes[0],
    )


def write_lists(
    writer: Writer,
    catalogue: Catalogue,
    standings: Sequence[Standing],
    editions: Sequence[Edition],
    printed: Sequence[PrintedReport],
) -> None:
    for standing in standings:
        own = [edition for edition in editions if edition.list == standing.listed.recipe.name]
        for report in _reports(standing, own, printed_with(standing.listed.recipe.name, printed)):
            write_report(writer, catalogue, "lists", report)
    for edition in editions:
        table = edition_table(edition)
        title = f"{edition.title}, edition {edition.number}"
        above = joined([_LISTS, _as_of(edition.as_of)], " · ")
        write_report(writer, catalogue, "lists", Report(_stem(edition), title, table, above))
    rows = [
        (link(f"{_stem(e)}.html", f"{e.title}, edition {e.number}"), dated(e.as_of), len(e.frame))
        for e in reversed(editions)
    ]
    for page in leaves("lists/editions", rows) if rows else ():
        table_of_editions = grid(("Edition", "As of", Figures("Players")), page.rows)
        writer.table_page(page, "Earlier editions", "lists", table_of_editions, above=_LISTS)
    for leaf in leaves("lists/index", write_printed(writer, catalogue, "lists", printed)):
        writer.page(
            leaf.page,
            "lists",
            "Lists",
            "lists",
            cards=[card(standing, catalogue) for standing in standings],
            has_editions=bool(editions),
            printed=grid(PRINTED_HEADINGS, leaf.rows),
            leaf=leaf,
        )


def _reports(
    standing: Standing, editions: Sequence[Edition], in_print: list[Markup]
) -> list[Report]:
    listed = standing.listed
    above = joined([_LISTS, _as_of(listed.as_of)], " · ")
    related = [
        link(f"{_stem(e)}.html", f"Edition {e.number}") for e in editions[::-1][:_RECENT_EDITIONS]
    ]
    reports = []
    if (countries := standing.best_countries) and len(countries.frame):
        best = countries.frame.filter(pl.col("rank") <= _BEST_OF_A_POWER)
        reports.append(
            Report(
                f"{standing.stem}.countries",
                f"{listed.title}: best countries",
                list_table(replace(countries, frame=best)),
                above,
                f"The first {_BEST_OF_A_POWER} places with each power.",
            )
        )
        related.insert(0, link(reports[0].page, "Best countries"))
    figures = [leaders_figure(listed), standing.race]
    table = list_table(listed)
    main = Report(
        standing.stem,
        listed.title,
        table,
        above,
        listed.method,
        figures,
        related=related,
        in_print=in_print,
    )
    return [main, *reports]


def _stem(edition: Edition) -> str:
    return f"{list_stem(edition.list)}.edition{edition.number}"


def _as_of(day: date | str | None) -> Markup:
    return joined(["as of", dated(str(day))], " ") if day else Markup()
