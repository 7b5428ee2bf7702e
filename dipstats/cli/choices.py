"""The options that choose a statistician's games and dates, and where the table goes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dipstats.cli.common import Format, show, tell

if TYPE_CHECKING:
    from dipstats.ratings.recipe import Games
    from dipstats.registry.history import History
    from dipstats.reports.tables import Table

_STYLES = {".csv": "csv", ".json": "json", ".md": "markdown", ".txt": "text", ".xlsx": "xlsx"}


def _check_suffix(path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in _STYLES:
        raise typer.BadParameter(f"the name must end in one of {', '.join(_STYLES)}")
    return path


def _option(name: str, metavar: str, text: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=text, **more)


RecipeArgument = Annotated[
    str, typer.Argument(metavar="RECIPE", help="A built-in list (see `recipe`) or a TOML file.")
]
AsOf = Annotated[
    str | None, _option("--as-of", "DATE", "A day, month or year. Default: the latest result.")
]
Since = Annotated[str | None, _option("--since", "DATE", "Show movement since this date.")]
Variants = Annotated[
    list[str] | None, _option("--variant", "NAME", "A name, a designator, 'regular' or 'all'.")
]
Zines = Annotated[list[str] | None, _option("--zine", "NAME", "Only games in this zine.")]
Powers = Annotated[list[str] | None, _option("--power", "POWER", "Only this power.")]
From = Annotated[str | None, _option("--from", "DATE", "Only games finished from this date.")]
To = Annotated[str | None, _option("--to", "DATE", "Only games finished up to this date.")]
Issues = Annotated[
    str | None, _option("--issues", "48-63", "Only results in these bulletin issues.")
]
Irregular = Annotated[bool, typer.Option("--irregular", help="Count games ruled irregular too.")]
Top = Annotated[int | None, _option("--top", "N", "Only the first N places.", min=1, max=10**9)]
Out = Annotated[
    Path | None,
    _option("--out", "FILE", "Save as .csv, .json, .xlsx, .md or .txt.", callback=_check_suffix),
]


def tell_unknown_variants(history: History, games: Games) -> None:
    from dipstats.ratings.selection import unknown_variants

    for name in unknown_variants(history, games.variants):
        held = history.games["variant"].drop_nulls().unique().sort()
        tell(f"No game is of the variant '{name}'. The archive has: {'; '.join(held) or 'none'}.")


def deliver(table: Table, style: Format, out: Path | None, invented: bool) -> None:
    """Print the table, or save it in the format that the file's name asks for."""
    if invented:
        table = replace(table, notes=[*table.notes, "These games and people are invented."])
    if out is None:
        show(table, style)
    else:
        save(table, out)


def save(table: Table, out: Path, sections: Sequence[Table] = ()) -> None:
    """Text and Markdown, being for people, have the table's `sections` in its place."""
    if (saved_as := _STYLES[out.suffix.lower()]) == "xlsx":
        from dipstats.reports.xlsx import write_xlsx

        write_xlsx(table, out)
    else:
        from dipstats.reports.tables import render

        parts = sections if sections and saved_as in ("text", "markdown") else [table]
        out.write_text("\n".join(render(part, saved_as) for part in parts), encoding="utf-8")
    for line in filter(None, (table.title, *table.notes, f"Saved as {out}.")):
        tell(line)
