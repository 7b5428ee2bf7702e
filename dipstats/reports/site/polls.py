"""The pages of printed tables and of polls, and each person's and zine's places in them."""

from collections.abc import Sequence

import polars as pl
from markupsafe import Markup

from dipstats.reports.charts.polls import poll_charts
from dipstats.reports.charts.printed import printed_charts
from dipstats.reports.groups import Groups, Row
from dipstats.reports.polls import PollReport
from dipstats.reports.printed import PrintedReport
from dipstats.reports.site.catalogue import Catalogue
from dipstats.reports.site.markup import Figures, current, dated, grid, joined, link
from dipstats.reports.site.reports import Report, write_report
from dipstats.reports.site.writer import ROWS_A_PAGE, Writer, leaves

PRINTED_HEADINGS = ("Table", "Source", "Date", Figures("Rows"), Figures("Errata"))

_RANK, _SCORE = Figures("Rank"), Figures("Score")
_MOST_RELATED = 12


def printed_stem(table_id: int) -> str:
    return f"printed/{table_id}"


def _poll_stem(poll_id: int | None) -> str:
    return f"poll/{poll_id}"


class Places:
    def __init__(self, printed: pl.DataFrame, polls: pl.DataFrame) -> None:
        self._printed = Groups(printed, "name_id")
        self._polls = Groups(polls.sort("year", descending=True, maintain_order=True), "name_id")

    def count(self, name_id: int) -> int:
        return self._printed.count(name_id) + self._polls.count(name_id)

    def printed_table(self, name_id: int) -> Markup:
        rows = [
            (
                link(f"{printed_stem(place.table_id)}.html", place.title),
                place.category,
                _rank(place),
                place.score,
                joined([place.source, dated(place.dated)]),
            )
            for place in self._printed[name_id][-ROWS_A_PAGE:]
        ]
        return grid(("Table", "Category", _RANK, _SCORE, "Source"), rows)

    def polls_table(self, name_id: int) -> Markup:
        rows = [
            (
                link(f"{_poll_stem(place.poll_id)}.html", place.title),
                _rank(place),
                None if place.score is None else f"{round(place.score, 2):g}",
                place.votes,
            )
            for place in self._polls[name_id][:ROWS_A_PAGE]
        ]
        return grid(("Poll", _RANK, _SCORE, Figures("Votes")), rows)


def _rank(place: Row) -> Markup | None:
    return Markup(f"{place.rank} <small>of {place.of}</small>") if place.rank else None


def printed_with(method: str, tables: Sequence[PrintedReport]) -> list[Markup]:
    """Links to the latest tables that a zine worked out by this method."""
    alike = [table for table in tables if table.printed.method == method][-_MOST_RELATED:]
    return [link(f"{printed_stem(t.table_id)}.html", f"{t.title} ({t.source})") for t in alike]


def write_printed(
    writer: Writer, catalogue: Catalogue, section: str, tables: Sequence[PrintedReport]
) -> list[tuple[object, ...]]:
    """Gives a row for each table, for the section's index."""
    rows: list[tuple[object, ...]] = []
    for printed in tables:
        report = Report(
            printed_stem(printed.table_id),
            printed.title,
            printed.table,
            joined([link(f"{section}/index.html", section.title()), "as printed"], " · "),
            printed.table.notes[0],
            list(printed_charts(printed).values()),
            printed.errata,
        )
        write_report(writer, catalogue, section, report)
        counts = len(printed.table.frame), len(printed.errata) or None
        rows.append(
            (link(report.page, printed.title), printed.source, dated(printed.dated), *counts)
        )
    return rows


def write_polls(
    writer: Writer,
    catalogue: Catalogue,
    polls: Sequence[PollReport],
    printed: Sequence[PrintedReport],
) -> None:
    in_print = write_printed(writer, catalogue, "polls", printed)
    polls = sorted(polls, key=lambda poll: -(poll.year or 0))
    rows: list[tuple[object, ...]] = []
    for poll in polls:
        series = [p for p in polls if (p.poll, p.category) == (poll.poll, poll.category)]
        nearest = sorted(series, key=lambda p: abs((p.year or 0) - (poll.year or 0)))
        years = [
            current(p.year) if p is poll else link(f"{_poll_stem(p.poll_id)}.html", p.year)
            for p in sorted(nearest[:_MOST_RELATED], key=lambda p: p.year or 0)
        ]
        report = Report(
            _poll_stem(poll.poll_id),
            poll.title,
            poll.table,
            link("polls/index.html", "Polls"),
            poll.table.notes[0],
            list(poll_charts(poll).values()),
            related=years if len(years) > 1 else (),
        )
        write_report(writer, catalogue, "polls", report)
        first = poll.table.frame.filter(rank=1).select("name_id", "entry").head(3).rows()
        winners = joined(catalogue.name_link(*entry) for entry in first)
        rows.append((link(report.page, poll.title), winners, len(poll.table.frame)))
    # The two tables share the first page, and each goes on by itself.
    counted, *more_counted = leaves("polls/index", rows)
    reprinted, *more_reprinted = leaves("polls/index", in_print, series="printed")
    headings = ("Poll", "First", Figures("Entries"))
    writer.page(
        counted.page,
        "polls",
        "Polls",
        "polls",
        polls=grid(headings, counted.rows),
        leaf=counted,
        printed=grid(PRINTED_HEADINGS, reprinted.rows),
        printed_leaf=reprinted,
    )
    for leaf in more_counted:
        writer.table_page(leaf, "Polls counted from ballots", "polls", grid(headings, leaf.rows))
    for leaf in more_reprinted:
        writer.table_page(leaf, "Polls as printed", "polls", grid(PRINTED_HEADINGS, leaf.rows))
