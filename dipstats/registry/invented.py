"""Keeping an invented hobby apart from the real record."""

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive, Change

MARKER = "INVENTED.txt"  # A file of this name marks the folder that it is in.
NOTICE = "These games and people are invented."


def is_invented(archive: Archive) -> bool:
    return bool(archive.rows("FROM invented"))


def has_record(archive: Archive) -> bool:
    return bool(archive.rows("(SELECT 1 FROM games UNION ALL SELECT 1 FROM names) LIMIT 1"))


def keep_apart(change: Change, invented: bool, had_record: bool) -> None:
    """Refuse new games of the other kind, and mark the archive if its first are invented."""
    if invented == is_invented(change.archive):
        return
    if not invented:
        raise DipstatsError(
            "This archive holds an invented hobby, so real games were not added. Name another"
            f" with --db or, if these are invented too, put a file {MARKER} beside them."
        )
    if had_record:
        raise DipstatsError(
            "These games are invented, and this archive holds a real record. Nothing was imported."
            " Give them an archive of their own, such as `dipstats --db demo.duckdb import ...`."
        )
    change.add("invented", [{"notice": NOTICE}])
