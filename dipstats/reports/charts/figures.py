"""A kind of chart, and a figure: that kind with one subject's data."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import altair as alt
import polars as pl

from dipstats.reports.charts.theme import CONFIG

Rows = pl.DataFrame | Sequence[Mapping[str, Any]]

ROWS = alt.NamedData("rows")


def key_columns(entry_width: int) -> alt.ExprRef:
    """As many columns as fit in `room`, the whole chart's width, which whoever draws it sets."""
    return alt.ExprRef(f"max(1, floor((room - 50) / {entry_width}))")


class Kind:
    """Decorates a function that draws `ROWS` as one view or as layers, and sets no width."""

    def __init__(self, build: Callable[[], Any]) -> None:
        self.build = build
        self.name = f"{build.__module__.rpartition('.')[2]}.{build.__name__}"

    @cached_property
    def spec(self) -> dict[str, Any]:
        """The Vega-Lite specification, without data. Checking it is slow, and left to tests."""
        spec: dict[str, Any] = self.build().to_dict(validate=False)
        return spec | {"config": CONFIG, "autosize": {"type": "fit-x", "contains": "padding"}}

    def __call__(self, rows: Rows, title: str, note: str = "") -> "Figure":
        return Figure(
            self, rows.to_dicts() if isinstance(rows, pl.DataFrame) else rows, title, note
        )


@dataclass(frozen=True, slots=True)
class Figure:
    kind: Kind
    rows: Sequence[Mapping[str, Any]]
    title: str
    note: str = ""  # how to read it


def script_json(value: object) -> str:
    """JSON that is safe inside a script element, whatever its text says."""
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False, default=str)
    return text.replace("<", "\\u003c")
