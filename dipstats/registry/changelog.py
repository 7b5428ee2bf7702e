"""The change log: what it says, and undoing an entry."""

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change

# Names are shared by all changes, and are mended after an undo instead of barring it.
_SHARED = ("names", "spellings")


def entries(archive: Archive, game_id: int | None = None) -> pl.DataFrame:
    """entry, made (UTC), summary, undone: oldest first."""
    where = "true"
    if game_id is not None:
        touched = " UNION ".join(_touches(table) for table in _game_tables(archive))
        where = f"entry IN (SELECT entry FROM ({touched}) WHERE game_id = {game_id})"
    return archive.frame(
        "SELECT entry, strftime(made, '%Y-%m-%d %H:%M:%S') AS made, summary, undone"
        f" FROM changes WHERE {where} ORDER BY entry"
    )


def undo(change: Change, entry: int | None = None) -> None:
    """Revert an entry, by default the latest that stands. Undoing an undo does the work again."""
    archive = change.archive
    if entry is None:
        entry = archive.value("SELECT max(entry) FROM changes WHERE NOT undone AND undoes IS NULL")
    found = archive.rows("SELECT summary, undoes, undone FROM changes WHERE entry = ?", entry)
    if entry is None or not found:
        raise DipstatsError("There is no such change to undo. `dipstats history` lists them.")
    summary, undoes, undone = found[0]
    if undone:
        raise DipstatsError(f"Change {entry} has been undone already.")
    if undoes is None:
        _revert(change, entry)
    else:
        _repeat(change, entry, undoes)
    change.summary, change.undoes = f"undo {entry}: {summary}", entry
    archive.rows("UPDATE changes SET undone = true WHERE entry = ?", entry)


def _revert(change: Change, entry: int) -> None:
    archive = change.archive
    if later := _built_on(archive, entry):
        raise DipstatsError(
            f"Change {later} rests on change {entry}. Undo it first, or use `dipstats correct`."
        )
    for table in archive.logged_tables:
        change.remove(table, "change_id = ?", entry)
        _restore(change, table, entry)
    if not change.wrote:
        raise DipstatsError(f"Change {entry} cannot be undone. Name an earlier one, if you wish.")
    _keep_names_in_use(change)


def _repeat(change: Change, entry: int, original: int) -> None:
    archive = change.archive
    if archive.value("SELECT undoes FROM changes WHERE entry = ?", original) is not None:
        raise DipstatsError(f"Change {entry} brought back an earlier one. Undo that one instead.")
    if archive.rows("FROM changes WHERE entry > ? AND NOT undone AND undoes IS NULL", entry):
        raise DipstatsError(f"The archive has changed since {entry}, so it cannot be taken back.")
    for table in archive.logged_tables:
        change.remove(table, "change_id = ?", entry)
        brought_back = (
            f"SELECT * EXCLUDE (removed_by) FROM log.{table} WHERE removed_by = {original}"
        )
        if archive.rows(f"{brought_back} LIMIT 1"):
            held = len(archive.rows(f"({brought_back}) INTERSECT (FROM {table})"))
            if held < len(archive.rows(f"SELECT DISTINCT * FROM ({brought_back})")):
                raise DipstatsError("An earlier change was undone too: take that back first.")
            change.remove(table, f"{table}::TEXT IN (SELECT r::TEXT FROM ({brought_back}) r)")
        _restore(change, table, entry)
    archive.rows("UPDATE changes SET undone = false WHERE entry = ?", original)


def _restore(change: Change, table: str, removed_by: int) -> None:
    """Rows come back with the entry that first wrote them, so that it can be undone in its turn."""
    change.wrote |= bool(
        change.archive.value(
            f"INSERT INTO {table} SELECT * EXCLUDE (removed_by) FROM log.{table} WHERE removed_by = ?",
            removed_by,
        )
    )


def _game_tables(archive: Archive) -> list[str]:
    return archive.column(
        "SELECT table_name FROM duckdb_columns() WHERE schema_name = 'log' AND column_name = 'game_id'"
    )


def _touches(table: str, key: str = "game_id") -> str:
    return (
        f"SELECT {key}, change_id AS entry FROM {table}"
        f" UNION SELECT {key}, unnest([change_id, removed_by]) FROM log.{table}"
    )


def _built_on(archive: Archive, entry: int) -> int | None:
    """The last standing change that altered what this one wrote, or the same games."""
    later = archive.column(
        "SELECT entry FROM changes WHERE entry > ? AND NOT undone AND undoes IS NULL", entry
    )
    if not later:
        return None
    of_games = _game_tables(archive)
    touched = " UNION ".join(_touches(table) for table in of_games)
    queries = [
        f"WITH t AS MATERIALIZED ({touched})"
        f" SELECT DISTINCT entry FROM t WHERE game_id IN (SELECT game_id FROM t WHERE entry = {entry})",
        *(
            f"SELECT removed_by FROM log.{t} WHERE change_id = {entry}"
            for t in archive.logged_tables
        ),
        # Rows that it removed would come back beside whatever has since taken their place.
        *(
            f"SELECT DISTINCT change_id FROM {table} WHERE change_id > {entry}"
            f" AND EXISTS (FROM log.{table} WHERE removed_by = {entry})"
            for table in archive.logged_tables
            if table not in (*of_games, *_SHARED)
        ),
    ]
    return max((e for query in queries for e in archive.column(query) if e in later), default=None)


def _keep_names_in_use(change: Change) -> None:
    """Later changes may have used, or added spellings to, names that the undone one brought in."""
    archive = change.archive
    removed = (
        f"SELECT * EXCLUDE (change_id, removed_by) FROM log.{{}} WHERE removed_by = {change.entry}"
    )
    spellings = archive.frame(
        f"FROM ({removed.format('spellings')}) ANTI JOIN spellings USING (kind, spelling) SEMI JOIN ("
        " SELECT 'person' AS kind, name AS spelling FROM tenures UNION FROM mentions"
        ") USING (kind, spelling)"
    )
    change.add("spellings", spellings)
    names = archive.frame(
        f"FROM ({removed.format('names')}) ANTI JOIN names USING (name_id)"
        " WHERE name_id IN (SELECT unnest([name_id, first_id]) FROM spellings)"
    )
    change.add("names", names)
    # A spelling added since a merge belongs to whoever it first did.
    for name_id, owner in archive.rows(
        "SELECT DISTINCT first_id, coalesce(merged_into, first_id) AS owner FROM spellings s"
        " JOIN names n ON n.name_id = first_id WHERE s.name_id <> owner"
    ):
        change.update(
            "spellings", {"name_id": owner}, "first_id = ? AND name_id <> ?", name_id, owner
        )
