"""Tables as the zines printed them, kept apart from anything that we compute."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change
from dipstats.registry.intake import Intake
from dipstats.registry.likeness import name_key
from dipstats.registry.names import Forgotten, enter_names
from dipstats.registry.powers import power_named

KINDS = ("person", "zine", "power", "result", "other")
LIST_METHODS = ("calhamer", "ipr", "dragonstooth")
TOTALS = ("total", "totals")  # names of a row that sums up the others
UNRANKED = "unranked"  # in a sheet, where a blank rank could be taken for a tie
DRAW_COLUMNS = {f"{size}-way": size for size in range(2, 8)}

# The columns that the audit understands, with their other headings.
MEASURES = {
    "score": ("points", "rating", "calhamer points"),
    "mean": ("average", "average score", "mean mark"),
    "grid": ("preference grid",),
}
COUNTS = {
    "games": ("played",),
    "wins": ("won", "solos"),
    "draws": ("drawn",),
    "wins and draws": ("wins+draws",),
    **{heading: (f"{heading} draws", f"draw{size}") for heading, size in DRAW_COLUMNS.items()},
    "survived": ("survivals",),
    "eliminated": ("eliminations",),
    "lost": ("losses",),
    "votes": ("mentions",),
    "firsts": ("first places", "1st places"),
    "last year": ("rank last year",),
}


@dataclass(frozen=True)
class PrintedRow:
    name: str
    kind: str
    rank: int | None = None
    category: str | None = None
    symbol: str | None = None  # a star or the like, printed beside the name
    note: str | None = None
    cells: dict[str, str] = field(default_factory=dict)  # by heading; blank ones are left out
    name_id: int | None = field(default=None, compare=False)

    @property
    def subject(self) -> str:
        """The name, with a power's written out."""
        return (self.kind == "power" and power_named(self.name)) or self.name

    @property
    def is_total(self) -> bool:
        return self.name.lower() in TOTALS

    def figure(self, heading: str) -> float | None:
        return float(self.cells[heading]) if heading in self.cells else None

    def count(self, heading: str) -> int | None:
        return int(self.cells[heading]) if heading in self.cells else None


@dataclass(frozen=True)
class PrintedTable:
    title: str
    source: str
    rows: list[PrintedRow]
    headings: list[str] = field(default_factory=list, compare=False)  # of the cells, in order
    dated: str | None = None
    method: str | None = None
    games: int | None = None  # how many it says it rests on
    listed: str | None = None  # which of them its source lists one by one: wins or all
    note: str | None = None
    table_id: int | None = field(default=None, compare=False)

    def decimals(self, heading: str) -> int:
        """The most in the column, because spreadsheets drop trailing zeros."""
        return max(len(row.cells.get(heading, "").partition(".")[2]) for row in self.rows)

    def enter(self, intake: Intake) -> None:
        change = intake.change
        table = self._as_stored(change.archive)
        subject = f"{table.title} ({table.source})"
        held = _held(change.archive, table)
        if held is None:
            _add(change, table, change.archive.next_id("printed_tables", "table_id"))
            intake.report("added", subject, f"a printed table of {len(table.rows)} rows")
        elif difference := _difference(held, table):
            if intake.accept:
                assert held.table_id is not None
                remove_table(change, held.table_id)
                _add(change, table, held.table_id)
            intake.report("changed" if intake.accept else "conflict", subject, difference)

    def _as_stored(self, archive: Archive) -> PrintedTable:
        scrub = Forgotten(archive).scrub
        rows = [
            replace(
                row,
                name=row.name if row.kind in ("power", "result") else scrub(row.name),
                category=row.category and scrub(row.category),
                note=row.note and scrub(row.note),
                cells={scrub(heading): scrub(cell) for heading, cell in row.cells.items()},
            )
            for row in self.rows
        ]
        title, source, note = scrub(self.title), scrub(self.source), self.note and scrub(self.note)
        headings = list(map(scrub, self.headings))
        return replace(self, title=title, source=source, note=note, rows=rows, headings=headings)


def _held(archive: Archive, table: PrintedTable) -> PrintedTable | None:
    wanted = name_key(table.title), name_key(table.source)
    for table_id, title, source in archive.rows(
        "SELECT table_id, title, source FROM printed_tables"
    ):
        if (name_key(title), name_key(source)) == wanted:
            return load_tables(archive, table_id)[0]
    return None


def _difference(held: PrintedTable, typed: PrintedTable) -> str | None:
    """The first way in which a table typed again differs from the one held."""
    for old, new in zip(held.rows, typed.rows, strict=False):
        if _comparable(old) != _comparable(new):
            return f"the archive has '{_row_text(old)}'; the file has '{_row_text(new)}'"
    if len(held.rows) != len(typed.rows):
        return f"the archive has {len(held.rows)} rows; the file has {len(typed.rows)}"
    for fact in ("dated", "method", "games", "listed", "note"):
        old, new = getattr(held, fact), getattr(typed, fact)
        if old != new:
            return f"{fact}: the archive has '{old or ''}'; the file has '{new or ''}'"
    return None


def _comparable(row: PrintedRow) -> PrintedRow:
    """The same after a trip through a spreadsheet, which turns 3.50 into 3.5."""
    figures = {heading: str(row.figure(heading)) for heading in row.cells.keys() & MEASURES}
    return replace(row, name=name_key(row.name), cells=row.cells | figures)


def _row_text(row: PrintedRow) -> str:
    parts = [row.category, row.rank, row.name, row.symbol, *row.cells.values(), row.kind, row.note]
    return " ".join(str(part) for part in parts if part)


def _add(change: Change, table: PrintedTable, table_id: int) -> None:
    for kind in ("person", "zine"):
        enter_names(change, kind, (r.name for r in table.rows if r.kind == kind), table.source)
    facts = ("title", "source", "dated", "method", "games", "listed", "note")
    change.add("printed_tables", [{"table_id": table_id} | {f: getattr(table, f) for f in facts}])
    change.add(
        "printed_rows",
        [
            {"table_id": table_id, "seq": seq, "category": row.category, "rank": row.rank}
            | {"name": row.name, "kind": row.kind, "symbol": row.symbol, "note": row.note}
            for seq, row in enumerate(table.rows)
        ],
    )
    change.add(
        "printed_cells",
        [
            {"table_id": table_id, "seq": seq, "position": position}
            | {"heading": heading, "value": row.cells[heading]}
            for seq, row in enumerate(table.rows)
            for position, heading in enumerate(table.headings)
            if heading in row.cells
        ],
    )


def remove_table(change: Change, table_id: int) -> None:
    for table in ("printed_tables", "printed_rows", "printed_cells"):
        change.remove(table, "table_id = ?", table_id)


def load_tables(archive: Archive, table_id: int | None = None) -> list[PrintedTable]:
    """Every printed table, or one, oldest source first."""
    chosen = "WHERE table_id = coalesce(?, table_id)"
    cells: dict[tuple[int, int], dict[str, str]] = defaultdict(dict)
    headings: dict[int, dict[str, None]] = defaultdict(dict)
    for of, seq, heading, value in archive.rows(
        f"SELECT table_id, seq, heading, value FROM printed_cells {chosen} ORDER BY position",
        table_id,
    ):
        cells[of, seq][heading] = value
        headings[of][heading] = None
    rows: dict[int, list[PrintedRow]] = defaultdict(list)
    for of, seq, name, kind, rank, category, symbol, note, name_id in archive.rows(
        "SELECT table_id, seq, name, r.kind, rank, category, symbol, note, name_id"
        " FROM printed_rows r LEFT JOIN spellings s ON s.kind = r.kind AND s.spelling = r.name"
        f" {chosen} ORDER BY seq",
        table_id,
    ):
        rows[of].append(
            PrintedRow(name, kind, rank, category, symbol, note, cells[of, seq], name_id)
        )
    return [
        PrintedTable(
            title, source, rows[of], list(headings[of]), dated, method, games, listed, note, of
        )
        for of, title, source, dated, method, games, listed, note in archive.rows(
            "SELECT table_id, title, source, dated, method, games, listed, note"
            f" FROM printed_tables {chosen} ORDER BY dated, source, title",
            table_id,
        )
    ]


def printed_places(archive: Archive, name_id: int | None = None) -> pl.DataFrame:
    """name_id, table_id, title, category, source, dated, rank, of (the rows printed), score."""
    return archive.frame(
        """
        SELECT name_id, table_id, title, category, t.source, dated, rank, "of", value AS score
        FROM (
            SELECT *, count(*) OVER (PARTITION BY table_id, category) AS "of" FROM printed_rows
        ) r
        JOIN spellings s ON s.kind = r.kind AND s.spelling = r.name
        JOIN printed_tables t USING (table_id)
        LEFT JOIN (FROM printed_cells WHERE heading = 'score') USING (table_id, seq)
        WHERE name_id = coalesce(?, name_id)
        ORDER BY dated, t.source, title, seq
        """,
        name_id,
    )


def listed_results(archive: Archive) -> dict[str, list[list[str]]]:
    """For each source with a table that totals its games: the victors of each game it reports."""
    sources = archive.column("SELECT DISTINCT source FROM printed_tables WHERE listed IS NOT NULL")
    return {
        source: archive.column(
            """
            SELECT list(power) FROM results
            WHERE result IN ('won', 'draw') AND game_id IN (
                SELECT game_id FROM citations GROUP BY game_id
                HAVING coalesce(
                    bool_or(lower(source) = lower($1)) FILTER (fact = 'result'),
                    bool_or(lower(source) = lower($1)) FILTER (fact IS NULL)
                )
            )
            GROUP BY game_id
            """,
            source,
        )
        for source in sources
    }


def find_table(archive: Archive, text: str) -> tuple[int, str]:
    """The id and title of the one table that has this id or title, or these words in its title."""
    tables = archive.rows("SELECT table_id, title, source FROM printed_tables ORDER BY table_id")
    found = [t for t in tables if name_key(text) in (str(t[0]), name_key(t[1]))] or [
        t for t in tables if _starts_words(text, f"{t[1]} {t[2]}")
    ]
    if not found:
        raise DipstatsError(f"No printed table is called '{text}'. `dipstats printed` lists them.")
    if len(found) > 1:
        choices = "".join(
            f"\n  {table_id}  {title} ({source})" for table_id, title, source in found
        )
        raise DipstatsError(f"'{text}' could be any of these. Give its id:{choices}")
    return found[0][0], found[0][1]


def _starts_words(text: str, title: str) -> bool:
    wanted, words = ([name_key(w) for w in re.findall(r"\w+", each)] for each in (text, title))
    return all(any(word.startswith(start) for word in words) for start in wanted)
