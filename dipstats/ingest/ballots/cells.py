"""Places and marks, as voters and forms write them."""

import re
from collections.abc import Callable
from typing import Any

import polars as pl

TICKS = ("x", "1", "yes", "y", "true", "\u2713", "\u2714")
UNTICKED = ("0", "no", "n", "false")
SUMMARIES = ("total", "totals", "sum", "average", "averages", "avg", "mean")

_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)
_CHOICE = r"(?:choice|place|preference|pick|rank|vote)"
_PLACE = re.compile(
    rf"(?:{_CHOICE} ?)?#? ?(?:([0-9]{{1,3}})(?:st|nd|rd|th|[.,]0*)?|({'|'.join(_ORDINALS)}))"
    rf"(?: {_CHOICE})?"
)
_MARK = re.compile(r"([+-]?(?:[0-9]{1,9}(?:[.,][0-9]*)?|\.[0-9]+))(?: ?/ ?([0-9]{1,9})| ?\(.*\))?")
_HALF = re.compile(r" ?\u00bd|(?<=[0-9]) 1/2\b")
_ABSTENTION = re.compile(
    r"[-?\u2013\u2014]+|n/?a|none|nobody|abstain(ed)?|no[ -]?(one|vote|opinion|award|answer)"
    r"|(not|never|haven.?t) (seen|read|rated)( it)?|don.?t know"
)


def place_in(text: str) -> int | None:
    """`2`, `2nd` or `Second choice` as 2."""
    if not (found := _PLACE.fullmatch(text.lower())):
        return None
    return int(found[1]) if found[1] else _ORDINALS.index(found[2]) + 1


def mark_in(text: str, highest: float) -> float | None:
    """`7.5`, `7,5`, `7 1/2`, `7.5/10` or `10 (best)` as a number."""
    found = _MARK.fullmatch(_HALF.sub(".5", text))
    if not found or (found[2] and int(found[2]) != highest):
        return None
    return float(found[1].replace(",", "."))


def is_figure(text: str) -> bool:
    return bool(_MARK.fullmatch(_HALF.sub(".5", text)) or place_in(text))


def abstains(text: str) -> bool:
    return bool(_ABSTENTION.fullmatch(text.lower().removesuffix(".")))


def mapped(column: pl.Series, read: Callable[[str], Any], dtype: type[pl.DataType]) -> pl.Series:
    """`read` is called once for each distinct text."""
    meanings = {text: read(text) for text in column.drop_nulls().unique()}
    return column.replace_strict(meanings, default=None, return_dtype=dtype).cast(dtype)
