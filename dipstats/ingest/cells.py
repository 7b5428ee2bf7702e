"""Reading a sheet's cells a column at a time, and keeping every problem with its row."""

from collections.abc import Callable, Sequence
from typing import Any

import polars as pl

from dipstats.errors import BadInput
from dipstats.ingest.reading import Problem
from dipstats.ingest.sheet import ROW, Sheet
from dipstats.registry.batch import TENURE
from dipstats.registry.chains import UNKNOWN
from dipstats.registry.records import Tenure


class Cells:
    """Each distinct text is parsed once, so a long sheet costs little more than its vocabulary."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        cause = "it has more cells than the header: put quotes round a cell that holds a comma"
        self._causes = [(row, cause) for row in sheet.spilled]

    def flag(self, rows: pl.DataFrame, cause: str | pl.Expr) -> None:
        text = pl.lit(cause) if isinstance(cause, str) else cause
        self._causes += rows.with_columns(text.alias("#cause")).select(ROW, "#cause").rows()

    def parsed(
        self,
        frame: pl.DataFrame,
        columns: str | Sequence[str],
        parse: Callable[..., Any],
        dtype: Any = pl.String,
    ) -> pl.DataFrame:
        """`frame` with the last of `columns` parsed. The others are passed to `parse` before it."""
        keys = [columns] if isinstance(columns, str) else list(columns)
        column = keys[-1]
        distinct = frame.select(keys).unique().drop_nulls(column)
        if distinct.is_empty():
            return frame.with_columns(pl.lit(None, dtype).alias(column))
        values, faults = zip(*(_attempt(parse, cells) for cells in distinct.rows()), strict=True)
        answers = distinct.with_columns(
            pl.Series("#value", values, dtype), pl.Series("#fault", faults, pl.String)
        )
        # A join copies every column, so the others stay out of it.
        found = frame.select(ROW, *keys).join(
            answers.drop("#fault"), on=keys, how="left", nulls_equal=True, maintain_order="left"
        )
        if any(faults):
            bad = answers.drop_nulls("#fault")
            self.flag(found.join(bad, on=keys, nulls_equal=True), pl.col("#fault"))
        return frame.with_columns(found["#value"].alias(column))

    def chains(
        self, frame: pl.DataFrame, column: str, parse: Callable[[str], Sequence[Tenure]]
    ) -> pl.DataFrame:
        """A row for each tenure in a column of chains, with `seq` and the tenure's fields."""
        links, faults = [], {}
        for text in frame[column].drop_nulls().unique():
            chain, faults[text] = _attempt(parse, (text,))
            links += [
                (text, seq, t.name, t.since, t.until, t.reason, t.standby, t.shared)
                for seq, t in enumerate(chain or ())
            ]
        if bad := {text: fault for text, fault in faults.items() if fault}:
            cell = pl.col(column)
            self.flag(frame.filter(cell.is_in(list(bad))), cell.replace(bad))
        tenures = pl.DataFrame(links, {column: pl.String(), **TENURE}, orient="row")
        return frame.join(tenures, on=column, maintain_order="left_right")

    def agreed(
        self, frame: pl.DataFrame, keys: Sequence[str], column: str, of: str
    ) -> pl.DataFrame:
        """The one value of `column` for each key, which any of its rows may give."""
        stated = frame.select(ROW, *keys, column).drop_nulls(column)
        first = stated.unique(keys, keep="first")
        if len(first) < len(stated):
            others = stated.join(first, on=keys, suffix="#first").filter(
                pl.col(column) != pl.col(f"{column}#first")
            )
            others = others.filter(_folded(column) != _folded(f"{column}#first"))
            self.flag(
                others,
                pl.format(
                    f"{of} {column} is '{{}}' here and '{{}}' in row {{}}",
                    *(column, f"{column}#first", f"{ROW}#first"),
                ),
            )
        return first.drop(ROW)

    def bad_rows(self) -> list[int]:
        return [row for row, _ in self._causes]

    def problems(self) -> list[Problem]:
        return [Problem(self.sheet.file, *found) for found in sorted(set(self._causes))]


def _folded(column: str) -> pl.Expr:
    return pl.col(column).cast(pl.String).str.to_lowercase()


def _attempt(parse: Callable[..., Any], cells: tuple[Any, ...]) -> tuple[Any, str | None]:
    try:
        return parse(*cells), None
    except BadInput as error:
        return None, None if UNKNOWN.fullmatch(cells[-1]) else str(error)
