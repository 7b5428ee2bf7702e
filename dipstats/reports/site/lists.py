"""The pages of rating lists and their frozen editions."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

import polars as pl
from markupsafe import Markup

from dipstats.registry.editions import Edition
from dipstats.reports.charts.lists import LEADERS as CHARTED
from dipstats.reports.charts.lists import leaders_figure, tie_note
from dipstats.reports.lists import Layout, edition_table, list_table
from dipstats.reports.printed import PrintedReport
from dipstats.reports.site.catalogue import Catalogue
from dipstats.reports.site.markup import Figures, current, dated, grid, joined, link
from dipstats.reports.site.polls import PRINTED_HEADINGS, printed_stem, printed_with, write_printed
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
    """The first few places of a list that rates somebody."""
    listed = standing.listed
    top = listed.frame.head(_LEADERS)
    places = top.select("rank", "person_id", Layout.of(listed.recipe).figure("score")).rows()
    rows = [(rank, catalogue.name_links[person_id], score) for rank, person_id, score in places]
    size = f"{plural(len(listed.frame), 'player')} in all, from {plural(listed.counted, 'game')}."
    return Card(_title(standing), _leaders(rows), f"{tie_note(listed, _LEADERS)} {size}")


def printed_card(printed: PrintedReport, catalogue: Catalogue) -> Card | None:
    """The first few places of a printed table, if it is one long ranking of players."""
    rows = printed.printed.rows
    ranked = [row for row in rows if row.rank and row.kind == "person" and "score" in row.cells]
    top = sorted(ranked, key=lambda row: row.rank or 0)[:_LEADERS]
    # A name that is printed twice would need its erratum beside it.
    distinct = len({row.subject for row in top}) == _LEADERS
    if len(ranked) < 2 * _LEADERS or not distinct or any(row.category for row in rows):
        return None
    places = [
        (row.rank, catalogue.name_link(row.name_id, row.subject), row.cells["score"]) for row in top
    ]
    title = link(f"{printed_stem(printed.table_id)}.html", printed.title)
    return Card(title, _leaders(places), printed.table.notes[0])


def _title(standing: Standing) -> Markup:
    return link(f"{standing.stem}.html", standing.listed.title)


def _leaders(rows: Sequence[Sequence[object]]) -> Markup:
    return grid((Figures("Rank"), "Player", Figures("Score")), rows, sortable=False)


def _unrated(standings: Sequence[Standing]) -> list[tuple[Markup, str]]:
    """The lists that rate nobody, gathered under each reason."""
    reasons: dict[str, list[Markup]] = {}
    for standing in standings:
        if standing.listed.frame.is_empty():
            reasons.setdefault(list_table(standing.listed).notes[0], []).append(_title(standing))
    return [(joined(titles, " · "), reason) for reason, titles in reasons.items()]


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
        now = [s for s in standings if s.listed.recipe.name == edition.list]
        own = [e for e in editions if e.list == edition.list]
        related = [*(link(f"{s.stem}.html", "The list now") for s in now), *_editions(own, edition)]
        method = table.notes[0].removeprefix(f"Recipe '{edition.list}': ")
        report = Report(_stem(edition), title, table, above, method, related=related)
        write_report(writer, catalogue, "lists", report)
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
            cards=[card(each, catalogue) for each in standings if len(each.listed.frame)],
            unrated=_unrated(standings),
            has_editions=bool(editions),
            printed=grid(PRINTED_HEADINGS, leaf.rows),
            leaf=leaf,
        )


def _reports(
    standing: Standing, editions: Sequence[Edition], in_print: list[Markup]
) -> list[Report]:
    listed = standing.listed
    above = joined([_LISTS, _as_of(listed.as_of)], " · ")
    related = _editions(editions)
    reports = []
    if (countries := standing.best_countries) and len(countries.frame):
        best = countries.frame.filter(pl.col("rank") <= _BEST_OF_A_POWER)
        table = list_table(replace(countries, frame=best))
        scope = f"The first {_BEST_OF_A_POWER} places with each power."
        reports.append(
            Report(
                f"{standing.stem}.countries",
                f"{listed.title}: best countries",
                replace(table, notes=[scope, *table.notes]),
                above,
                countries.method,
                related=[link(f"{standing.stem}.html", "The whole list")],
            )
        )
        related.insert(0, link(reports[0].page, "Best countries"))
    # A row of equal bars says nothing.
    varied = listed.frame["rank"].head(CHARTED).n_unique() > 2
    figures = [leaders_figure(listed) if varied else None, standing.race]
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


def _editions(editions: Sequence[Edition], shown: Edition | None = None) -> list[Markup]:
    """Links to a list's latest editions, or to those about the one shown."""
    middle = (shown.number or 0) if shown else max((e.number or 0 for e in editions), default=0)
    near = sorted(editions, key=lambda e: abs((e.number or 0) - middle))[:_RECENT_EDITIONS]
    links = []
    for edition in sorted(near, key=lambda e: -(e.number or 0)):
        name = joined([f"Edition {edition.number}", dated(edition.as_of)], " · ")
        links.append(current(name) if edition is shown else link(f"{_stem(edition)}.html", name))
    return links


def _stem(edition: Edition) -> str:
    return f"{list_stem(edition.list)}.edition{edition.number}"


def _as_of(day: date | str | None) -> Markup:
    return joined(["as of", dated(str(day))], " ") if day else Markup()
