"""Printed tables as people see them, with their errata, and as sheets that `import` reads."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from dipstats.ratings.printed.audit import audit, evidence_for
from dipstats.ratings.printed.findings import Finding
from dipstats.ratings.printed.recompute import recomputed
from dipstats.registry.archive import Archive
from dipstats.registry.printed import (
    COUNTS,
    MEASURES,
    UNRANKED,
    PrintedTable,
    listed_results,
    load_tables,
)
from dipstats.reports.tables import Table

_HOW_RECOMPUTED = {
    "dragonstooth": "The recomputed scores are ours, from the printed counts. The DragonsTooth"
    " formula that gives them is a reconstruction, so a small difference is no error in the print.",
    "freshman": "The recomputed scores and ranks are ours: the printed mean plus the printed grid.",
}


@dataclass(frozen=True)
class PrintedReport:
    printed: PrintedTable
    table_id: int
    title: str
    source: str
    dated: str | None
    table: Table
    errata: list[str]


def printed_reports(archive: Archive) -> list[PrintedReport]:
    tables, victors = load_tables(archive), listed_results(archive)
    reports = []
    for printed in tables:
        evidence = evidence_for(printed, tables, victors)
        errata = list(map(_erratum, audit(printed, evidence)))
        table = _table(printed, recomputed(printed, evidence), errata)
        facts = printed.table_id or 0, printed.title, printed.source, printed.dated
        reports.append(PrintedReport(printed, *facts, table, errata))
    return reports


def audit_findings(archive: Archive) -> pl.DataFrame:
    """subject, problem, source."""
    tables, victors = load_tables(archive), listed_results(archive)
    rows = [
        (": ".join(filter(None, [table.title, finding.name])), finding.problem, table.source)
        for table in tables
        for finding in audit(table, evidence_for(table, tables, victors))
    ]
    schema = dict.fromkeys(("subject", "problem", "source"), pl.String)
    return pl.DataFrame(rows, schema, orient="row")


def index_table(reports: Sequence[PrintedReport]) -> Table:
    rows = [
        (r.table_id, r.title, r.source, r.dated, len(r.printed.rows), len(r.errata))
        for r in reports
    ]
    frame = pl.DataFrame(rows, ["id", "table", "source", "dated", "rows", "errata"], orient="row")
    hint = "`dipstats printed TABLE` shows one." if rows else "The archive has none yet."
    return Table(frame, "Printed tables", [hint])


def _erratum(finding: Finding) -> str:
    sentence = " ".join(filter(None, [finding.name, finding.problem]))
    return f"{sentence if finding.name else sentence[0].upper() + sentence[1:]}."


def _table(printed: PrintedTable, ours: list[pl.Series], errata: list[str]) -> Table:
    rows = printed.rows
    before = [
        pl.Series("category", [row.category for row in rows], pl.String),
        pl.Series("rank", [row.rank for row in rows], pl.Int64),
        pl.Series("name", [row.subject for row in rows], pl.String),
        pl.Series("symbol", [row.symbol for row in rows], pl.String),
    ]
    links = [
        pl.Series("kind", [row.kind for row in rows], pl.String),
        pl.Series("name_id", [row.name_id for row in rows], pl.Int64),
    ]
    taken = {column.name for column in (*ours, *links)}
    cells = [
        pl.Series(h + " (printed)" * (h in taken), [row.cells.get(h) for row in rows], pl.String)
        for h in printed.headings
    ]
    before = [column for column in before if column.count()]
    frame = pl.DataFrame([*before, *map(_as_figures, cells), *ours, *links])
    shown = pl.DataFrame([*before, *cells, *ours])
    return Table(frame, printed.title, _notes(printed, ours, errata), shown)


def _as_figures(cells: pl.Series) -> pl.Series:
    if cells.name in COUNTS:
        return cells.cast(pl.Int64)
    return cells.cast(pl.Float64) if cells.name in MEASURES else cells


def _notes(printed: PrintedTable, ours: list[pl.Series], errata: list[str]) -> list[str]:
    added = {column.name for column in ours}
    dated = f" ({printed.dated})" if printed.dated else ""
    notes = [
        f"As printed in {printed.source}{dated}.",
        printed.games and f"It states that it rests on {printed.games} games.",
        printed.note,
        *(row.note and f"{row.subject}: {row.note}" for row in printed.rows),
        "row total" in added and "The row totals are ours.",
        "listed" in added and "'Listed' counts the archive's games from the same source.",
        "recomputed score" in added
        and _HOW_RECOMPUTED.get(printed.method or "", "The recomputed scores are ours."),
        *(f"Erratum: {erratum}" for erratum in errata),
    ]
    return [note for note in notes if isinstance(note, str)]


def printed_files(archive: Archive) -> dict[str, pl.DataFrame]:
    """Each table's sheet, by its path in an export."""
    return {f"printed/{table.table_id:04}.csv": as_sheet(table) for table in load_tables(archive)}


def as_sheet(table: PrintedTable) -> pl.DataFrame:
    ranked = any(row.rank for row in table.rows)
    facts = {
        "source": table.source,
        "source date": table.dated,
        "method": table.method,
        "total games": table.games and str(table.games),
        "games listed": table.listed,
        "table note": table.note,
    }
    rows = [
        {"table": table.title, "category": row.category}
        | {"rank": str(row.rank or UNRANKED) if ranked else None, "name": row.name}
        | {heading: row.cells.get(heading) for heading in table.headings}
        | {"kind": row.kind, "symbol": row.symbol, "note": row.note}
        | (dict.fromkeys(facts) if seq else facts)
        for seq, row in enumerate(table.rows)
    ]
    sheet = pl.DataFrame(rows, dict.fromkeys(rows[0], pl.String))
    return sheet.select(column for column in sheet if column.count())
