"""A user's own SQL."""

from collections.abc import Sequence

import duckdb
import polars as pl
import polars.selectors as cs

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive


def query(archive: Archive, text: str, parameters: Sequence[object]) -> pl.DataFrame:
    """The archive must be open read-only: that is what keeps the query from changing it."""
    try:
        answer = archive.connection.sql(text, params=parameters or None)
        if answer is None:
            raise DipstatsError("That statement gives no table. Write a SELECT.")
        frame = pl.DataFrame(answer)
    except (duckdb.Error, pl.exceptions.PolarsError, ValueError) as error:
        raise DipstatsError(f"The query failed: {error}") from error
    # DuckDB gives a sum of integers as a decimal, which few libraries take.
    sums = [name for name, kind in frame.schema.items() if kind == pl.Decimal(38, 0)]
    return frame.cast({cs.by_name(sums): pl.Int64})
