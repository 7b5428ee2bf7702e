"""A report's chart of centres: a line of years, then a line for each power."""

import re
from itertools import pairwise
from typing import NamedTuple

from dipstats.errors import BadInput
from dipstats.ingest.report.fields import QUOTED

_MARKS = "*&+%#@^†‡§"
_YEARS = re.compile(r"\s*(?:(?:years?|powers?):?\s+)?(?:'?(?:\d\d){1,2}(?:\s+|\Z))++", re.I | re.A)
_YEAR = re.compile(r"\d+")
_CELL = rf"(?:\d{{1,3}}(?:[{_MARKS}¹²³]{{1,4}}|[a-z])?|[-?.\u2013\u2014]{{1,2}})"
_ROW = re.compile(rf"\s*({QUOTED}|[^\W\d][^\d:\t]{{0,40}}?):?((?:\s+{_CELL}(?!\S))++)\s*", re.A)
_WORD = re.compile(r"\S+")
_COUNT = re.compile(r"[0-9]+")
_FOOTNOTE = re.compile(rf"\s*\(?(?:[{_MARKS}¹²³]|[a-z]\) )")


class ChartRow(NamedTuple):
    power: str  # as typed
    counts: dict[int, int]
    row: int


def is_years(line: str) -> bool:
    return bool(_YEARS.fullmatch(line))


def is_counts(line: str) -> bool:
    return bool(_ROW.fullmatch(line))


def is_footnote(line: str) -> bool:
    return bool(_FOOTNOTE.match(line))


def read_counts(heading: str, line: str, row: int) -> ChartRow:
    """A line that `is_counts`, under the line of years `heading`."""
    found = _ROW.fullmatch(line)
    assert found
    columns = list(_YEAR.finditer(heading))
    years = [int(year[0]) + (1900 if len(year[0]) == 2 else 0) for year in columns]
    if any(later <= earlier for earlier, later in pairwise(years)):
        raise BadInput("the chart's years are out of order", row)
    cells = list(_WORD.finditer(line, found.start(2)))
    if len(cells) > len(years):
        raise BadInput(f"{found[1]} has {len(cells)} counts for {len(years)} years", row)
    places = list(range(len(cells)))
    if len(cells) < len(years):
        places = _places(cells, columns, found.end(1), row)
    counts = (_COUNT.match(cell[0]) for cell in cells)
    by_year = {years[at]: int(count[0]) for at, count in zip(places, counts, strict=True) if count}
    return ChartRow(found[1], by_year, row)


def _places(
    cells: list[re.Match[str]], columns: list[re.Match[str]], label_end: int, row: int
) -> list[int]:
    """The column of each count in a line that has blanks."""
    line = cells[0].string
    if "\t" in line:
        places = [line.count("\t", label_end, cell.start()) - 1 for cell in cells]
    elif columns[0].start() >= label_end and (under := _columns_over(cells, columns)):
        places = under
    elif _evenly_spaced(cells):
        places = list(range(len(cells)))
    else:
        places = [-1]
    if places[0] < 0 or places[-1] >= len(columns) or len(set(places)) < len(places):
        raise BadInput("the counts do not line up with the years: write ? for a missing one", row)
    return places


def _columns_over(cells: list[re.Match[str]], columns: list[re.Match[str]]) -> list[int] | None:
    owners = {at: n for n, column in enumerate(columns) for at in range(*column.span())}
    places = [owners.get(cell.start(), -1) for cell in cells]
    return places if -1 not in places and len(set(places)) == len(places) else None


def _evenly_spaced(cells: list[re.Match[str]]) -> bool:
    steps = [right.start() - left.start() for left, right in pairwise(cells)]
    return not steps or max(steps) - min(steps) <= 2
