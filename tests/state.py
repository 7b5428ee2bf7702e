"""What an archive holds, for comparing one moment with another."""

from dipstats.registry import backup, storage

_FACTS = (
    "SELECT * EXCLUDE (game_id, secret, disputed) FROM registry",
    "SELECT g.name, r.* EXCLUDE (game_id) FROM results r JOIN games g USING (game_id)",
    "SELECT g.name, c.* EXCLUDE (game_id) FROM charts c JOIN games g USING (game_id)",
    "SELECT g.name, n.name FROM numbers n JOIN games g USING (game_id)",
    "SELECT g.name, notation FROM moves JOIN games g USING (game_id)",
    "SELECT g.name, t.* EXCLUDE (game_id, change_id, name), n.name FROM tenures t"
    " JOIN games g USING (game_id) LEFT JOIN spellings s ON spelling = t.name AND s.kind = 'person'"
    " LEFT JOIN names n USING (name_id)",
    "SELECT g.name, h.* EXCLUDE (game_id, name_id, name), n.name FROM hostings h"
    " JOIN games g USING (game_id) JOIN names n USING (name_id)",
    "SELECT name, fact, value FROM claims JOIN games USING (game_id) WHERE state = 'open'",
)


def facts(db):
    """The record itself, apart from ids, sources and spellings."""
    with storage.reading(db) as archive:
        return [archive.rows(f"{query} ORDER BY ALL") for query in _FACTS]


def everything(db, log=True):
    with storage.reading(db) as archive:
        tables = backup.tables(archive) if log else archive.logged_tables
        return {table: archive.rows(f"FROM {table} ORDER BY ALL") for table in tables}
