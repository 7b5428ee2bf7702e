"""An open archive: queries, and writes that are one transaction and one log entry each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

import duckdb
import polars as pl

Rows = pl.DataFrame | Sequence[Mapping[str, Any]]


class _ArrowStream:
    """Hides that a frame is from Polars, for which DuckDB would ask for pyarrow."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self.frame = frame.cast({pl.Null: pl.String})  # DuckDB cannot read a column of no type.

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.frame.__arrow_c_stream__()


class Archive:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def frame(self, sql: str, *parameters: object) -> pl.DataFrame:
        return pl.DataFrame(self.connection.sql(sql, params=parameters or None))

    def rows(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self.connection.execute(sql, parameters or None).fetchall()

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *parameters)]

    def value(self, sql: str, *parameters: object) -> Any:
        """The first cell of the answer, or None if it has no rows."""
        return next(iter(self.column(sql, *parameters)), None)

    @contextmanager
    def lend(self, name: str, frame: pl.DataFrame) -> Iterator[None]:
        """Let queries read `frame` as the table `name`."""
        stream = _ArrowStream(frame)
        self.connection.register(name, stream)
        yield
        self.connection.unregister(name)
        del stream.frame  # DuckDB keeps the stream, and so its rows, until the transaction ends.

    def insert(self, table: str, rows: Rows) -> None:
        """Add rows outside the change log. Columns go by name; those left out are null."""
        if len(rows):
            with self.lend("new_rows", _as_frame(rows)):
                self.rows(f"INSERT INTO {table} BY NAME FROM new_rows")

    @cached_property
    def logged_tables(self) -> list[str]:
        return self.column(
            "SELECT table_name FROM duckdb_tables()"
            " WHERE schema_name = 'log' AND database_name = current_database() ORDER BY 1"
        )

    def next_id(self, table: str, column: str) -> int:
        """An id that no row of a logged table has ever had."""
        highest = self.value(
            f"SELECT max({column}) FROM"
            f" (SELECT {column} FROM {table} UNION ALL SELECT {column} FROM log.{table})"
        )
        return int(highest or 0) + 1

    def next_entry(self) -> int:
        return int(self.value("SELECT max(entry) FROM changes") or 0) + 1

    @contextmanager
    def transaction(self, keep: bool = True) -> Iterator[None]:
        self.connection.begin()
        try:
            yield
        except BaseException:
            self.connection.rollback()
            raise
        if keep:
            self.connection.commit()
        else:
            self.connection.rollback()

    @contextmanager
    def change(self, summary: str, dry_run: bool = False) -> Iterator[Change]:
        """One transaction and, if it writes anything, one entry in the change log."""
        with self.transaction(keep=not dry_run):
            change = Change(self, self.next_entry(), summary)
            yield change
            if change.wrote:
                made = datetime.now(UTC).isoformat(" ", "seconds").removesuffix("+00:00")
                self.rows(
                    "INSERT INTO changes VALUES (?, ?, ?, ?, false)",
                    *(change.entry, made, change.summary, change.undoes),
                )


@dataclass
class Change:
    """A write in progress. Rows are only added and removed, which is what makes undo general."""

    archive: Archive
    entry: int
    summary: str
    undoes: int | None = None
    wrote: bool = False

    def add(self, table: str, rows: Rows) -> None:
        if len(rows):
            self.archive.insert(table, _as_frame(rows).with_columns(change_id=pl.lit(self.entry)))
            self.wrote = True

    def remove(self, table: str, where: str, *parameters: object) -> None:
        if not self.archive.value(f"SELECT count(*) FROM {table} WHERE {where}", *parameters):
            return
        self.archive.rows(
            f"INSERT INTO log.{table} SELECT *, {self.entry} FROM {table}"
            f" WHERE ({where}) AND change_id <> {self.entry}",
            *parameters,
        )
        self.archive.rows(f"DELETE FROM {table} WHERE {where}", *parameters)
        self.wrote = True

    def update(
        self, table: str, values: Mapping[str, object], where: str, *parameters: object
    ) -> None:
        rows = self.archive.frame(f"FROM {table} WHERE {where}", *parameters)
        self.remove(table, where, *parameters)
        self.add(table, rows.with_columns(**{name: pl.lit(new) for name, new in values.items()}))


def _as_frame(rows: Rows) -> pl.DataFrame:
    return rows if isinstance(rows, pl.DataFrame) else pl.DataFrame(rows, infer_schema_length=None)
