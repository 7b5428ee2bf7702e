"""The tables that the zines printed."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dipstats.cli.common import Format, FormatOption, changing, reading, show, tell
from dipstats.errors import WrongCall

if TYPE_CHECKING:
    from dipstats.reports.charts.figures import Figure

app = typer.Typer()


class ChartFormat(StrEnum):
    html = "html"
    svg = "svg"
    png = "png"


ChartsOption = Annotated[Path | None, typer.Option(metavar="DIR", help="Save its charts here.")]
ChartFormatOption = Annotated[ChartFormat, typer.Option(help="How to save the charts.")]


@app.command()
def printed(
    context: typer.Context,
    table: Annotated[
        str | None, typer.Argument(metavar="[TABLE]", help="Its id, or words of its title.")
    ] = None,
    charts: ChartsOption = None,
    chart_format: ChartFormatOption = ChartFormat.html,
    remove: Annotated[
        bool, typer.Option("--remove", help="Take it out of the archive. `undo` brings it back.")
    ] = False,
    style: FormatOption = Format.table,
) -> None:
    """List the tables that zines printed, or show one with its errata.

    Example: dipstats printed "great power"
    """
    from dipstats.registry.printed import find_table, remove_table
    from dipstats.reports.printed import index_table, printed_reports

    if table is None and (charts or remove):
        raise WrongCall("Name the table. `dipstats printed` lists them.")
    if table is not None and remove:
        with changing(context, "printed --remove") as change:
            table_id, title = find_table(change.archive, table)
            remove_table(change, table_id)
            change.summary += f" {title}"
        return tell(f"Removed {title}.")
    with reading(context) as archive:
        chosen = None if table is None else find_table(archive, table)[0]
        reports = printed_reports(archive)
    if chosen is None:
        return show(index_table(reports), style)
    (report,) = (report for report in reports if report.table_id == chosen)
    show(report.table, style)
    if charts:
        from dipstats.reports.charts.printed import printed_charts

        save_charts([(report.title, printed_charts(report))], charts, chart_format)
    return None


def save_charts(
    subjects: Sequence[tuple[str, Mapping[str, Figure]]], folder: Path, chart_format: ChartFormat
) -> None:
    """Each subject's figures, in files named after its title."""
    from anyascii import anyascii

    from dipstats.reports.charts.saving import save

    stems: set[str] = set()
    for number, (title, figures) in enumerate(subjects, 1):
        stem = "-".join(re.findall("[a-z0-9]+", anyascii(title).lower()))[:100] or "chart"
        stem += f"-{number}" * (stem in stems)
        stems.add(stem)
        if not figures:
            tell(f"{title} has too little in it for a chart.")
        for name, figure in figures.items():
            save(figure, path := folder / f"{stem}-{name}.{chart_format}")
            tell(f"Wrote {path}")
