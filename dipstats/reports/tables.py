"""A table in each of the output formats."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl
import polars.selectors as cs

_FORMULA = r"^('*[=+\-@\t\r])"
_WIDEST_COLUMN = 72


@dataclass(frozen=True)
class Table:
    """`frame` is for programs: every row, unrounded. People see `shown`, where it is given."""

    frame: pl.DataFrame
    title: str = ""
    notes: Sequence[str] = ()
    shown: pl.DataFrame | None = None
    decimals: int = 2

    def cells(self) -> pl.DataFrame:
        """What people see, as text. An unknown value is blank."""
        return self._source.select(self._as_text(name) for name in self._source.columns)

    def numeric(self) -> list[bool]:
        """Which of the shown columns hold figures, and so are set flush right."""
        return [
            column.dtype.is_numeric()
            or (column.dtype == pl.String and _holds_figures(column.drop_nulls()))
            for column in self._source
        ]

    @property
    def _source(self) -> pl.DataFrame:
        return self.frame if self.shown is None else self.shown

    def _as_text(self, name: str) -> pl.Expr:
        column, dtype = pl.col(name), self._source.schema[name]
        if dtype == pl.Boolean:
            column = pl.when(column).then(pl.lit("yes")).when(~column).then(pl.lit("no"))
        elif dtype.is_float():
            rounded = column.fill_nan(None).round(self.decimals, mode="half_away_from_zero")
            column = rounded.cast(pl.Decimal(38, self.decimals), strict=False)
        # Control characters in a name would drive the terminal.
        return column.cast(pl.String).fill_null("").str.replace_all(r"\p{Cc}+", " ").alias(name)


def _holds_figures(column: pl.Series) -> bool:
    return bool(len(column) and column.str.contains(r"^[*+\-=]?[\d.]*[*%=]?$").all())


def render(table: Table, style: str) -> str:
    """The table as `table`, `text`, `markdown`, `csv` or `json`."""
    match style:
        case "csv":
            return as_csv(table.frame)
        case "json":
            return table.frame.write_json() + "\n"
        case "markdown":
            return _markdown(table)
    return _fixed_width(table, rule="\u2500" if style == "table" else "-")


def as_csv(frame: pl.DataFrame) -> str:
    """CSV in which no text can run as a spreadsheet formula. `import` drops the apostrophe."""
    cells = frame.with_columns(cs.string().str.replace(_FORMULA, "'$1"))
    # A printed table keeps the zine's own headings, such as `+/-`.
    return cells.rename(lambda heading: re.sub(_FORMULA, r"'\1", heading)).write_csv()


def markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~])", r"\\\1", text)


def _markdown(table: Table) -> str:
    cells = table.cells()
    head, *body = (
        "| " + " | ".join(map(markdown_text, row)) + " |" for row in [cells.columns, *cells.rows()]
    )
    rule = "|" + "|".join("--:" if right else "---" for right in table.numeric()) + "|"
    title = [f"## {markdown_text(table.title)}"] if table.title else []
    grid = ["\n".join([head, rule, *body])] if body else []
    return "\n\n".join([*title, *grid, *map(markdown_text, table.notes)]) + "\n"


def _fixed_width(table: Table, rule: str) -> str:
    notes = "\n".join(textwrap.fill(note, 100, break_on_hyphens=False) for note in table.notes)
    parts = [table.title, _grid(table, rule), notes]
    return "\n\n".join(part for part in parts if part) + "\n"


def _grid(table: Table, rule: str) -> str:
    cells = table.cells()
    if cells.is_empty():
        return ""
    cells = pl.concat([pl.DataFrame({name: [name] for name in cells.columns}), cells])
    longest = cells.select(pl.all().str.len_chars().max()).row(0)
    widths = [min(width, _WIDEST_COLUMN) for width in longest]
    padded = (
        pl.nth(n).str.pad_start(width) if right else pl.nth(n).str.pad_end(width)
        for n, (width, right) in enumerate(zip(widths, table.numeric(), strict=True))
    )
    lines = cells.select(pl.concat_str(padded, separator="  ").str.strip_chars_end()).to_series()
    head, *body = lines.to_list()
    return "\n".join([head, "  ".join(rule * width for width in widths), *body])


def without_blank_columns(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.select(column.name for column in frame if column.is_not_null().any())
