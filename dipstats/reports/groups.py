"""A frame's rows by subject, at the cost of a slice for each page."""

from collections import namedtuple
from typing import Any

import polars as pl

Row = Any  # a named tuple of a frame's columns


class Groups:
    """`groups[key]` gives the rows that have that key, in the frame's order."""

    def __init__(self, frame: pl.DataFrame, key: str) -> None:
        frame = frame.drop_nulls(key)
        if not frame[key].is_sorted():  # Sorting would copy it even so.
            frame = frame.sort(key, maintain_order=True)
        runs = frame[key].rle().struct.unnest()
        starts = runs["len"].cum_sum() - runs["len"]
        self._spans = dict(zip(runs["value"], zip(starts, runs["len"], strict=True), strict=True))
        self._frame = frame
        self._row = _row_type(frame)

    def __getitem__(self, key: object) -> list[Row]:
        span = self._spans.get(key)
        return list(map(self._row._make, self._frame.slice(*span).rows())) if span else []

    def count(self, key: object) -> int:
        return int(self._spans.get(key, (0, 0))[1])


def rows_of(frame: pl.DataFrame) -> list[Row]:
    return list(map(_row_type(frame)._make, frame.iter_rows()))


def _row_type(frame: pl.DataFrame) -> Any:
    return namedtuple("Row", frame.columns, rename=True)
