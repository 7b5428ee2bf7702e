"""The change log: which entries there are, and which games each one touched."""

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.directory import SECRET_SPELLINGS
from dipstats.registry.facts import SECRET

_PRIVATE_FACT = r"((?: players| note): ).*"
_ABOUT_PEOPLE = r"^(undo \d+: )*(merge|split|rename|distinct) "


def entries(archive: Archive, game_id: int | None = None) -> pl.DataFrame:
    """entry, made (UTC), summary, undone: oldest first, and naming no secret player."""
    where = "true"
    if game_id is not None:
        where = f"entry IN (SELECT entry FROM ({touches(archive)}) WHERE game_id = {game_id})"
    log = archive.frame(f"""
        SELECT entry, strftime(made, '%Y-%m-%d %H:%M:%S') AS made, summary, undone
        FROM changes WHERE {where} ORDER BY entry
    """)
    return log.with_columns(_discreet(archive))


def summary_of(archive: Archive, entry: int) -> str:
    summary = archive.frame("SELECT summary FROM changes WHERE entry = ?", entry)
    return str(summary.select(_discreet(archive)).item())


def _discreet(archive: Archive) -> pl.Expr:
    """A game may have been found to be anonymous after its news was logged."""
    summary = pl.col("summary")
    games = archive.column("""
        SELECT numbers.name || ': ' FROM numbers JOIN registry USING (game_id) WHERE secret
    """)
    if not games:
        return summary
    names = sorted(archive.column(SECRET_SPELLINGS), key=len, reverse=True)
    for_each_name = summary
    if names:
        for_each_name = summary.str.replace_many(names, [SECRET] * len(names), leftmost=True)
    return (
        pl.when(summary.str.contains_any(games))
        .then(summary.str.replace(_PRIVATE_FACT, f"${{1}}{SECRET}"))
        .when(summary.str.contains(_ABOUT_PEOPLE))
        .then(for_each_name)
        .otherwise(summary)
    )


def game_tables(archive: Archive) -> list[str]:
    return archive.column("""
        SELECT table_name FROM duckdb_columns()
        WHERE schema_name = 'log' AND column_name = 'game_id'
    """)


def touches(archive: Archive) -> str:
    """A query for game_id and entry: each game that an entry wrote to."""
    return " UNION ".join(
        f"SELECT game_id, change_id AS entry FROM {table}"
        f" UNION SELECT game_id, unnest([change_id, removed_by]) FROM log.{table}"
        for table in game_tables(archive)
    )
