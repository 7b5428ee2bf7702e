"""What the audit's rules are given, and what they return."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from dipstats.registry.poll_methods import BUILT_IN, Method, method_named
from dipstats.registry.printed import PrintedRow, PrintedTable

SLACK = 1e-9  # for the error of binary fractions


@dataclass(frozen=True)
class Finding:
    problem: str
    name: str | None = None  # of the row at fault, unless it is the table as a whole


@dataclass(frozen=True)
class Evidence:
    """What else a table's source printed."""

    siblings: Sequence[PrintedTable] = ()  # its other tables that rest on the same games
    victors: Sequence[Sequence[str]] = ()  # of each game whose result it lists


Findings = Iterator[Finding]


def categories(table: PrintedTable) -> list[list[PrintedRow]]:
    """The rows of each list within a table. Most tables are one list."""
    return [list(rows) for _, rows in groupby(table.rows, key=lambda row: row.category)]


def poll_method(table: PrintedTable) -> Method | None:
    return method_named(table.method) if table.method in BUILT_IN else None


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"
