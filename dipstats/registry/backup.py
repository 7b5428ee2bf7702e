"""The whole archive as plain tables, change log included, and back."""

import hashlib
from collections.abc import Iterable, Iterator

import polars as pl

from dipstats.errors import BadInput
from dipstats.registry.archive import Archive

_GAMES_A_PART = 500  # of moves, so that no part is too large to import
_ROWS_A_PART = 500_000


def digest(data: bytes) -> str:
    """Of an exported file. Blind to line endings, which version control and mail may change."""
    return hashlib.sha1(data.replace(b"\r\n", b"\n")).hexdigest()


def tables(archive: Archive) -> list[str]:
    """All but the cache, which is derived."""
    return archive.column(
        "SELECT CASE schema_name WHEN 'log' THEN 'log.' ELSE '' END || table_name"
        " FROM duckdb_tables() WHERE database_name = current_database()"
        " AND schema_name IN ('main', 'log') AND table_name <> 'dipstats' ORDER BY 1"
    )


def parts(archive: Archive) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each table that has rows, as text, in pieces."""
    for table in tables(archive):
        size = _GAMES_A_PART if table.endswith("moves") else _ROWS_A_PART
        for start in range(0, archive.value(f"SELECT count(*) FROM {table}"), size):
            query = f"SELECT COLUMNS(*)::TEXT FROM {table} LIMIT {size} OFFSET {start}"
            yield table, archive.frame(query)


def read_part(data: bytes) -> pl.DataFrame:
    # The header has no line break of its own, so it shows if the endings were changed.
    if data.partition(b"\n")[0].endswith(b"\r"):
        data = data.replace(b"\r\n", b"\n")
    rows = pl.read_csv(data, infer_schema=False)
    return rows.select(pl.all().str.replace(r"^'('*[=+\-@\t\r])", "$1"))


def is_blank(archive: Archive) -> bool:
    return not archive.value("SELECT count(*) FROM changes")


def game_count(archive: Archive) -> int:
    return int(archive.value("SELECT count(*) FROM games"))


def keep_issued(archive: Archive, ledger: pl.DataFrame) -> None:
    """Take on another archive's issued numbers, some of which may belong to no game."""
    held = archive.column("SELECT number FROM issued")
    archive.insert("issued", ledger.filter(~pl.col("number").is_in(held)))


def descends_from(archive: Archive, changes: pl.DataFrame) -> bool:
    """Whether the archive has all of a backup's change log, and so all that the backup holds."""
    held = archive.frame("SELECT entry::TEXT AS entry, made::TEXT AS made, summary FROM changes")
    if archive.value("SELECT count(*) FROM forgotten"):  # `forget` rewrites summaries.
        held = held.drop("summary")
    return changes.join(held, on=held.columns, how="anti").is_empty()


def restore(archive: Archive, backup: Iterable[tuple[str, pl.DataFrame]]) -> None:
    """Fill a blank archive."""
    known = tables(archive)
    for table in known:
        archive.rows(f"DELETE FROM {table}")
    for table, rows in backup:
        if table not in known:
            raise BadInput(f"the backup has a table '{table}' that this dipstats does not know")
        archive.insert(table, rows)
