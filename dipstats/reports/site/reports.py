"""The page of a report: a chart or two, a table of any length, its notes and its CSV."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl
from markupsafe import Markup

from dipstats.reports.charts.figures import Figure
from dipstats.reports.palette import POWER_COLOURS
from dipstats.reports.site.catalogue import Catalogue
from dipstats.reports.site.markup import Figures, at_most, grid, joined, power, styled
from dipstats.reports.site.writer import Writer, leaves
from dipstats.reports.tables import Table, as_csv

_IDS = ("person_id", "name_id")
_CHARTS_ABOVE = 2  # Further charts go under the table, which is what the reader came for.
_MOST_REMARKS = 50
_HEADINGS = {"dragonstooth": "DragonsTooth (reconstruction)"}


@dataclass(frozen=True)
class Report:
    stem: str
    title: str
    table: Table
    above: object = ""  # the line over the title
    lede: object = ""
    figures: Sequence[Figure | None] = ()
    errata: Sequence[str] = ()
    related: Sequence[Markup] = ()
    in_print: Sequence[Markup] = ()  # links to the same list as zines printed it

    @property
    def page(self) -> str:
        return f"{self.stem}.html"


def write_report(writer: Writer, catalogue: Catalogue, section: str, report: Report) -> None:
    headings, rows = cells_of(report.table, catalogue)
    download = write_csv(writer, catalogue, report.stem, report.table) if rows else ""
    # What the page has already said is not said again in the notes.
    said = [str(report.lede), *report.errata]
    notes = [n for n in report.table.notes if not any(part and n.endswith(part) for part in said)]
    figures = [_within(report, figure) for figure in report.figures if figure]
    for leaf in leaves(report.stem, rows):
        writer.page(
            leaf.page,
            "report",
            report.title,
            section,
            report=report,
            figures=figures[:_CHARTS_ABOVE] if leaf.number == 1 else (),
            more_figures=figures[_CHARTS_ABOVE:] if leaf.number == 1 else (),
            errata=at_most(_MOST_REMARKS, report.errata),
            table=grid(headings, leaf.rows),
            leaf=leaf,
            notes=at_most(_MOST_REMARKS, notes),
            download=download,
        )


def _within(report: Report, figure: Figure) -> Figure:
    """A chart's title names its subject, which the page's own title has just done."""
    title = figure.title.removeprefix(report.title).lstrip(" :–") or "At a glance"
    return replace(figure, title=title[0].upper() + title[1:])


def write_csv(writer: Writer, catalogue: Catalogue, stem: str, table: Table) -> str:
    frame = table.frame.drop(_IDS, strict=False)
    if catalogue.record.invented:
        frame = frame.with_columns(invented=pl.lit(True))
    writer.draft.write(f"{stem}.csv", as_csv(frame))
    return f"{stem}.csv"


def table_grid(table: Table, catalogue: Catalogue) -> Markup:
    return grid(*cells_of(table, catalogue))


def cells_of(table: Table, catalogue: Catalogue) -> tuple[list[str], list[tuple[object, ...]]]:
    """A table's headings and rows, with names linked and powers coloured."""
    cells = table.cells()
    ids = next((table.frame[name].to_list() for name in _IDS if name in table.frame.columns), None)
    headings, columns = [], []
    for column, numeric in zip(cells, table.numeric(), strict=True):
        texts: Sequence[object] = column.to_list()
        named = column.name in ("player", "name", "entry")
        if ids and named:
            names = zip(ids, table.frame[column.name], column, strict=True)
            texts = _anchored(ids, [_name(catalogue, *name) for name in names])
        elif column.name in ("power", "partner", "category"):
            texts = [power(text) if text in POWER_COLOURS else text for text in column]
        elif column.name in ("movement", "change"):
            texts = [_movement(text) for text in column.cast(pl.String)]
        figures = (numeric or column.name in ("movement", "interval")) and not named
        headings.append((Figures if figures else str)(_heading(column.name)))
        columns.append(texts)
    return headings, list(zip(*columns, strict=True))


def _name(catalogue: Catalogue, name_id: int | None, name: str, marked: str) -> Markup:
    """`marked` is the name with any stars. They follow it, so that the column sorts by name."""
    if name in POWER_COLOURS and not name_id:
        return power(name)
    marks = marked.replace(name, "", 1) if name in marked else ""
    return joined([catalogue.name_link(name_id, name), marks and styled("quiet", marks)], "&nbsp;")


def _anchored(ids: list[int | None], names: list[Markup]) -> list[Markup]:
    """With an anchor on the first row of each name, for its own page to link to."""
    for name_id, row in {n: row for row, n in reversed(list(enumerate(ids))) if n}.items():
        names[row] = Markup(f'<span id="n{name_id}">{names[row]}</span>')
    return names


def _movement(text: str | None) -> Markup:
    if not text:
        return Markup()
    if not re.fullmatch(r"[-+]?[\d.]*[1-9][\d.]*", text):  # new, level or nought
        return styled("quiet", text)
    size = text.lstrip("+-")
    return styled("down", f"\u2212{size}") if text[0] == "-" else styled("up", f"+{size}")


def _heading(name: str) -> str:
    words = re.sub(r"^draw(\d+)$", r"\1-way", _HEADINGS.get(name, name)).replace("_", " ")
    return words[:1].upper() + words[1:]
