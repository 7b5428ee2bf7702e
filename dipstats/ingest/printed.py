"""A sheet of printed tables: a row for each printed row, under its table's title."""

import re
from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from dipstats.errors import BadInput
from dipstats.ingest.cells import Cells
from dipstats.ingest.context import Context
from dipstats.ingest.reading import Problem, Reading
from dipstats.ingest.sheet import ROW, Sheet, heading_key
from dipstats.registry.calendar import parse_date
from dipstats.registry.likeness import name_key
from dipstats.registry.poll_methods import BUILT_IN
from dipstats.registry.powers import power_named
from dipstats.registry.printed import (
    COUNTS,
    KINDS,
    LIST_METHODS,
    MEASURES,
    TOTALS,
    UNRANKED,
    PrintedRow,
    PrintedTable,
)

_TABLE = ("table", "table title")
_NAME = ("name", "player", "entry", "power", "country", "zine")
_TABLE_COLUMNS = {
    "source": (),
    "source date": ("date", "dated"),
    "method": (),
    "total games": (),
    "games listed": (),
    "table note": (),
}
_ROW_COLUMNS = {"rank": ("place",), "category": (), "kind": (), "symbol": (), "note": ("notes",)}
_PLURALS = {"people": "person", "player": "person", "gm": "person", "subzine": "zine"}
_RANK = re.compile(r"[=t#]?([0-9]{1,6})(?:st|nd|rd|th|\.0*)? ?=?", re.IGNORECASE)
_NOTHING = re.compile(r"[-=\u2013\u2014\"]+|n/?a|new", re.IGNORECASE)
_SYMBOLS = "*#\u2020 "

Typed = dict[str, str]  # one row's, without the blank ones


def fits(headings: list[str]) -> bool:
    keys = set(map(heading_key, headings))
    return all(keys & set(map(heading_key, names)) for names in (_TABLE, _NAME))


def kind_named(text: str, kinds: Sequence[str]) -> str:
    word = text.lower().removesuffix("s")
    if (kind := _PLURALS.get(word, word)) not in kinds:
        raise BadInput(f"'{text}' is not a kind: write {', '.join(kinds[:-1])} or {kinds[-1]}")
    return kind


def read(sheet: Sheet, context: Context) -> Reading:
    frame = _with_our_headings(sheet)
    fixed = {ROW, "table", "name", *_TABLE_COLUMNS, *_ROW_COLUMNS}
    headings = [heading for heading in frame.columns if heading not in fixed]
    reading, rejected, spilled = Reading(), [], Cells(sheet).problems()
    for rows in _tables(frame):
        faults = [BadInput(p.cause, p.row) for p in spilled if p.row in rows]
        table = _table(rows, headings, faults)
        if faults:
            reading.problems += [Problem(sheet.file, fault.row, str(fault)) for fault in faults]
            rejected += list(rows)
            continue
        reading.entries.append(table)
        if table.method and table.method not in (known := (*LIST_METHODS, *BUILT_IN)):
            reading.notes.append(
                f"{table.title}: the audit has no rules for scores by '{table.method}', only for"
                f" {', '.join(known)}."
            )
    if rejected:
        reading.rejected_rows = sheet.frame.filter(pl.col(ROW).is_in(rejected)).drop(ROW)
    return reading


def _with_our_headings(sheet: Sheet) -> pl.DataFrame:
    """A column that means nothing to the audit keeps the heading that it was typed with."""
    known = {"table": _TABLE} | _TABLE_COLUMNS | _ROW_COLUMNS | MEASURES | COUNTS
    ours = {heading: name for name, heading in sheet.columns(known).items()}
    typed = {heading_key(heading): heading for heading in sheet.frame.columns if heading != ROW}
    name = next(typed[key] for key in map(heading_key, _NAME) if key in typed)
    # To Polars these would be patterns.
    quoted = {h: f"'{h}'" for h in sheet.headings if h == "*" or h.startswith("^")}
    return sheet.frame.rename(quoted | ours | {name: "name"})


def _tables(frame: pl.DataFrame) -> list[dict[int, Typed]]:
    """Each table's rows, by their number. A blank title or source is as that table's last row."""
    tables: dict[tuple[str, str], dict[int, Typed]] = {}
    sources: dict[str, str] = {}
    typed_title = ""
    for row in frame.iter_rows(named=True):
        number = row.pop(ROW)
        cells = {heading: cell for heading, cell in row.items() if cell is not None}
        typed_title = cells.get("table", typed_title)
        title = name_key(typed_title)
        if "source" in cells:
            sources[title] = name_key(cells["source"])
            if (title, "") in tables:  # The source came on a later row.
                tables[title, sources[title]] = tables.pop((title, ""))
        tables.setdefault((title, sources.get(title, "")), {})[number] = cells | {
            "table": typed_title
        }
    return list(tables.values())


def _table(typed: dict[int, Typed], headings: list[str], faults: list[BadInput]) -> PrintedTable:
    try:
        table = _facts(typed)
    except BadInput as fault:
        faults.append(BadInput(str(fault), fault.row or min(typed)))
        table = PrintedTable("", "", [])
    printed = {n: cells for n, cells in typed.items() if cells.keys() - {"table", *_TABLE_COLUMNS}}
    kind = _usual_kind(table, list(printed.values()))
    if not printed:
        faults.append(BadInput("the table has no rows", min(typed)))
    elif not kind and not faults:
        cause = f"say what the table lists in the column kind: {', '.join(KINDS)}"
        faults.append(BadInput(cause, min(typed)))
    rows, category = [], None
    for number, cells in printed.items():
        kind, category = cells.get("kind", kind), cells.get("category", category)
        try:
            rows.append(_row(cells, headings, kind or "other", category))
        except BadInput as fault:
            faults.append(BadInput(str(fault), number))
    if faults:
        return table
    rows = _with_ties(rows, [cells.get("rank", "") for cells in printed.values()])
    used = [heading for heading in headings if any(heading in row.cells for row in rows)]
    return replace(table, rows=rows, headings=used)


def _facts(typed: dict[int, Typed]) -> PrintedTable:
    facts: Typed = {}
    for number, cells in typed.items():
        for fact in cells.keys() & {"table", *_TABLE_COLUMNS}:
            if name_key(first := facts.setdefault(fact, cells[fact])) != name_key(cells[fact]):
                raise BadInput(
                    f"one table has both '{first}' and '{cells[fact]}' as {fact}", number
                )
    if not facts["table"]:
        raise BadInput("give the table's title in the column table")
    if "source" not in facts:
        raise BadInput(f"say where '{facts['table']}' was printed, in the column source")
    listed = facts.get("games listed", "").lower() or None
    if listed not in (None, "wins", "all"):
        raise BadInput(f"games listed must be wins or all, not '{listed}'")
    return PrintedTable(
        facts["table"],
        facts["source"],
        rows=[],
        dated=parse_date(facts["source date"]) if "source date" in facts else None,
        method=facts.get("method", "").lower() or None,
        games=int(_count(facts.get("total games", "0"), "total games")) or None,
        listed=listed,
        note=facts.get("table note"),
    )


def _usual_kind(table: PrintedTable, rows: list[Typed]) -> str | None:
    if stated := next((cells["kind"] for cells in rows if "kind" in cells), None):
        return stated
    names = [cells.get("name", "") for cells in rows]
    if all(power_named(name) or name.lower() in TOTALS for name in names):
        return "power"
    return "person" if table.method in LIST_METHODS else None


def _row(cells: Typed, headings: list[str], kind: str, category: str | None) -> PrintedRow:
    typed = cells.get("name", "")
    name = typed.strip(_SYMBOLS)
    if not name:
        raise BadInput("the row has no name")
    symbol = cells.get("symbol", "") + typed.replace(name, "", 1).replace(" ", "")
    figures = {
        heading: _cell(cells[heading], heading)
        for heading in headings
        if heading in cells and not _NOTHING.fullmatch(cells[heading])
    }
    rank = _rank(cells.get("rank", "-"))
    kind = "other" if name.lower() in TOTALS else kind
    return PrintedRow(
        name, kind_named(kind, KINDS), rank, category, symbol or None, cells.get("note"), figures
    )


def _rank(text: str) -> int | None:
    if _NOTHING.fullmatch(text) or text.lower() in (UNRANKED, "nr"):
        return None
    if not (found := _RANK.fullmatch(text)) or not int(found[1]):
        raise BadInput(f"'{text}' is not a rank: write a number, or leave it blank for a tie")
    return int(found[1])


def _cell(text: str, heading: str) -> str:
    if heading in COUNTS:
        return _count(text, heading)
    if heading not in MEASURES:
        return text
    if re.fullmatch(r"-?[1-9][0-9]{0,2},[0-9]{3}", text):
        raise BadInput(f"{heading} '{text}' could be thousands or decimals: leave out the comma")
    figure = text.replace("\u2212", "-").removeprefix("+")
    figure = figure.replace(",", "" if "." in figure else ".")
    if not re.fullmatch(r"-?([0-9]{1,9}(\.[0-9]{1,17})?|\.[0-9]{1,17})", figure):
        raise BadInput(f"{heading} '{text}' is not a number")
    return figure


def _count(text: str, heading: str) -> str:
    found = re.fullmatch(r"([0-9]{1,7}|[0-9]{1,3}[, ][0-9]{3})(?:[.,]00?)?=?", text)
    if not found:
        raise BadInput(f"{heading} '{text}' is not a whole number")
    return str(int(re.sub(r"\D", "", found[1])))


def _with_ties(rows: list[PrintedRow], typed: list[str]) -> list[PrintedRow]:
    """A blank rank is a tie with the row above, unless only unranked rows follow."""
    last_ranked = {row.category: n for n, row in enumerate(rows) if row.rank}
    tied = rows[:1]
    for n, row in enumerate(rows[1:], 1):
        above = tied[-1]
        blank = not typed[n] or _NOTHING.fullmatch(typed[n])
        goes_on = n < last_ranked.get(row.category, 0) or typed[n] == "="
        if blank and row.category == above.category and (goes_on or _level(above, row)):
            row = replace(row, rank=above.rank)
        tied.append(row)
    return tied


def _level(above: PrintedRow, row: PrintedRow) -> bool:
    measures = ["score"] if "score" in row.cells else row.cells.keys() & MEASURES or ["votes"]
    return all(above.figure(heading) == row.figure(heading) for heading in measures)
