"""The centre counts of a judge's summary, checked against its ownership grid and its index."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from dipstats.errors import BadInput
from dipstats.ingest.mail import Line

_GRID_ROW = re.compile(r"\s*(\d{4})((?: +[A-Z0-9.])+)$")
_GRID_HEADING = re.compile(r"\s*Historical Supply Cent\w+ Summary", re.I)
_COUNTS_HEADING = re.compile(r"\s*History of Supply Cent\w+ Counts", re.I)
_YEARS = re.compile(r"\s*Power +(\d{4})((?: +'\d\d)*)", re.I)
_INDEX = re.compile(r"\s*Index:((?: +\d{1,5})+)$", re.I)
# A sign after a count marks unused builds, or (X) more units than centres.
_COUNT = re.compile(r" {0,5}(\d{1,3})(?:[*&+%$#@!X]|(?=[ \\]|$))")
_NAME_WIDTH = 10


@dataclass(slots=True)
class _Year:
    row: int
    counts: dict[str, int] = field(default_factory=dict)
    index: int | None = None


def centre_counts(lines: list[Line], powers: Sequence[str]) -> dict[int, dict[str, int]]:
    """Each year's counts, the opening year first. An eliminated power has none."""
    grid = _grid(_after(lines, _GRID_HEADING))
    years = _counts(_after(lines, _COUNTS_HEADING), powers)
    initials = {power[0]: power for power in powers}
    if not years and len(initials) == len(powers):
        return {
            year: {initials[mark]: count for mark, count in owners.items() if mark in initials}
            for year, (_, owners) in grid.items()
        }
    for year, printed in years.items():
        if grid:
            _check_grid(year, printed, grid, len(initials) == len(powers))
        _check_index(year, printed, len(powers))
    for year in sorted(grid.keys() - years.keys()) if years else ():
        raise BadInput(f"the ownership grid has {year} but the counts do not", grid[year][0])
    return {year: printed.counts for year, printed in years.items()}


def _after(lines: list[Line], heading: re.Pattern[str]) -> list[Line]:
    return next((lines[at:] for at, line in enumerate(lines) if heading.match(line.text)), [])


def _grid(lines: list[Line]) -> dict[int, tuple[int, Counter[str]]]:
    """For each year, its row and how many centres bear each power's letter."""
    grid: dict[int, tuple[int, Counter[str]]] = {}
    for row, text in lines:
        if _COUNTS_HEADING.match(text) or "Historical City" in text:
            break
        if match := _GRID_ROW.match(text):
            # A wide map's grid continues in a second block, with the same years.
            _, owners = grid.setdefault(int(match[1]), (row, Counter()))
            owners.update(match[2].replace(".", "").split())
    return grid


def _counts(lines: list[Line], powers: Sequence[str]) -> dict[int, _Year]:
    years: dict[int, _Year] = {}
    block: list[_Year] = []
    power = None
    for row, text in lines:
        if heading := _YEARS.match(text):
            block = [_Year(row) for _ in range(1 + heading[2].count("'"))]
            years.update(enumerate(block, int(heading[1])))
            power = None
        elif index := _INDEX.match(text):
            for year, value in zip(block, index[1].split(), strict=False):
                year.index = int(value)
            block = []
        elif block:
            text = text.strip()
            if named := _power_heading(text, powers):
                power, text = named, text[len(named[:_NAME_WIDTH]) :]
            if power:
                _add_counts(text, power, block)
    return years


def _power_heading(text: str, powers: Sequence[str]) -> str | None:
    fitting = [power for power in powers if text.lower().startswith(power[:_NAME_WIDTH].lower())]
    return max(fitting, key=len, default=None)


def _add_counts(text: str, power: str, block: list[_Year]) -> None:
    """A change of player splits a row, so these counts follow any that the power has."""
    at, text = 0, text.lstrip()
    for year in block:
        if power not in year.counts:
            if not (count := _COUNT.match(text, at)):
                return
            year.counts[power], at = int(count[1]), count.end()


def _check_grid(
    year: int, printed: _Year, grid: dict[int, tuple[int, Counter[str]]], by_initial: bool
) -> None:
    if year not in grid:
        raise BadInput(f"the counts have {year} but the ownership grid does not", printed.row)
    row, owners = grid[year]
    counts = {power: count for power, count in printed.counts.items() if count}
    # A variant's powers need not go by their initials, so the sizes alone may have to do.
    if by_initial and owners.keys() <= {power[0] for power in counts}:
        for power, count in counts.items():
            if count != owners[power[0]]:
                raise BadInput(
                    f"in {year} the counts give {power} {count} centres, "
                    f"but the ownership grid gives it {owners[power[0]]}",
                    row,
                )
    elif sorted(counts.values()) != sorted(owners.values()):
        raise BadInput(f"in {year} the counts do not match the ownership grid", row)


def _check_index(year: int, printed: _Year, powers: int) -> None:
    index = sum(count**2 for count in printed.counts.values()) // powers
    if printed.index not in (None, index):
        raise BadInput(
            f"the index for {year} is printed as {printed.index}, but the counts give {index}",
            printed.row,
        )
