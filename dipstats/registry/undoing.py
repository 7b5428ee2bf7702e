"""Undoing an entry of the change log, and taking an undo back."""

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change
from dipstats.registry.changelog import game_tables, touches

_STANDING = "SELECT entry FROM changes WHERE NOT undone AND undoes IS NULL"

# Names are shared by all changes, and are mended after an undo instead of barring it.
_SHARED = ("names", "spellings")
_SPELLINGS_IN_USE = """
    FROM mentions
    UNION SELECT 'person', name FROM tenures
    UNION SELECT 'person', player FROM edition_rows
    UNION SELECT if(fact = 'zine', 'zine', 'person'), unnest(value ->> '$[*][0]')
        FROM claims WHERE fact IN ('zine', 'gm') OR fact LIKE '% players'
"""


def undo(change: Change, entry: int | None = None) -> int:
    """Revert an entry, by default the latest that stands, and give its number.

    Undoing an undo does the work again.
    """
    archive = change.archive
    entry = entry or archive.value(f"SELECT max(entry) FROM ({_STANDING})")
    if entry is None:
        raise DipstatsError("There is nothing to undo.")
    found = archive.rows("SELECT summary, undoes, undone FROM changes WHERE entry = ?", entry)
    if not found:
        raise DipstatsError(f"There is no change {entry}. `dipstats history` lists them.")
    summary, original, undone = found[0]
    if undone:
        raise DipstatsError(f"Change {entry} has been undone already.")
    if original is None:
        _revert(change, entry)
    else:
        _take_back(change, entry, original)
    change.summary, change.undoes = f"undo {entry}: {summary}", entry
    archive.rows("UPDATE changes SET undone = true WHERE entry = ?", entry)
    return int(entry)


def _revert(change: Change, entry: int) -> None:
    if later := _built_on(change.archive, entry):
        raise DipstatsError(
            f"Change {later} rests on change {entry}. Undo it first, or use `dipstats correct`."
        )
    for table in change.archive.logged_tables:
        change.remove(table, "change_id = ?", entry)
        _restore(change, table, entry)
    if not change.wrote:
        raise DipstatsError(
            f"Change {entry} cannot be undone, because `forget` is for good. To undo another,"
            " give its number from `dipstats history`."
        )
    _keep_names_in_use(change)


def _take_back(change: Change, entry: int, original: int) -> None:
    """Reverse the undo `entry`, which is safe only if the archive is as that undo left it."""
    archive = change.archive
    if archive.value("SELECT undoes FROM changes WHERE entry = ?", original) is not None:
        raise DipstatsError(f"Change {entry} brought back an earlier one. Undo that one instead.")
    if later := _since(archive, entry):
        raise DipstatsError(
            f"The archive has changed since {entry}. To take it back, first undo change {later}."
        )
    for table in archive.logged_tables:
        change.remove(table, "change_id = ?", entry)
        # The rows that the undo brought back carry their first entry, so only values tell them.
        brought_back = f"SELECT row::TEXT FROM ({_removed(table, original)}) row"
        change.remove(table, f"{table}::TEXT IN ({brought_back})")
        _restore(change, table, entry)
    archive.rows("UPDATE changes SET undone = false WHERE entry = ?", original)


def _since(archive: Archive, entry: int) -> int | None:
    """The last entry after this one whose effect remains: new work, or an undo of earlier work."""
    later: int | None = archive.value(
        "SELECT max(entry) FROM changes WHERE entry > $1 AND NOT undone"
        " AND (undoes IS NULL OR undoes < $1)",
        entry,
    )
    return later


def _removed(table: str, entry: int) -> str:
    """A query for the rows that an entry removed, as they were."""
    return f"SELECT * EXCLUDE (removed_by) FROM log.{table} WHERE removed_by = {entry}"


def _restore(change: Change, table: str, entry: int) -> None:
    """Rows come back with the entry that first wrote them, so that it can be undone in its turn."""
    change.wrote |= bool(change.archive.value(f"INSERT INTO {table} {_removed(table, entry)}"))


def _built_on(archive: Archive, entry: int) -> int | None:
    """The last standing change that undoing this one would leave without its ground."""
    later = set(archive.column(f"{_STANDING} AND entry > ?", entry))
    if not later:
        return None
    same_games = f"""
        WITH touched AS MATERIALIZED ({touches(archive)})
        SELECT DISTINCT entry FROM touched
        WHERE game_id IN (SELECT game_id FROM touched WHERE entry = {entry})
    """
    # Without its variant, an anonymous game would show its players.
    of_its_variants = f"""
        SELECT DISTINCT games.change_id FROM games JOIN variants
            ON lower(variant) IN (lower(variants.name), designator)
        WHERE variants.change_id = {entry}
    """
    altered_its_rows = [
        f"SELECT DISTINCT removed_by FROM log.{table} WHERE change_id = {entry}"
        for table in archive.logged_tables
    ]
    # Rows that it removed would come back beside whatever has since taken their place.
    in_their_place = [
        f"SELECT DISTINCT change_id FROM {table} WHERE EXISTS ({_removed(table, entry)})"
        for table in set(archive.logged_tables) - {*game_tables(archive), *_SHARED}
    ]
    queries = [same_games, of_its_variants, *altered_its_rows, *in_their_place]
    return max(later & {each for query in queries for each in archive.column(query)}, default=None)


def _keep_names_in_use(change: Change) -> None:
    """Later changes may have used, or added spellings to, names that the undone one brought in."""

    def keep(table: str, key: str, where: str) -> None:
        gone = f"FROM ({_removed(table, change.entry)}) ANTI JOIN {table} USING ({key})"
        change.add(table, change.archive.frame(f"{gone} WHERE {where}"))

    keep("spellings", "kind, spelling", f"(kind, spelling) IN ({_SPELLINGS_IN_USE})")
    keep("names", "name_id", "name_id IN (SELECT unnest([name_id, first_id]) FROM spellings)")
    keep("spellings", "kind, spelling", "(kind, spelling) IN (SELECT kind, name FROM names)")
    # A spelling added since a merge belongs to whoever it first did.
    for first_id, owner in change.archive.rows("""
        SELECT DISTINCT first_id, coalesce(merged_into, first_id) AS owner
        FROM spellings JOIN names ON names.name_id = first_id
        WHERE spellings.name_id <> owner
    """):
        change.update(
            "spellings", {"name_id": owner}, "first_id = ? AND name_id <> ?", first_id, owner
        )
