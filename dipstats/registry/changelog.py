"""The change log: which entries there are, and which games each one touched."""

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.directory import SECRET_SPELLINGS
from dipstats.registry.facts import SECRET

_PRIVATE_FACT = r"((?: players| note| irregular): ).*"
_ABOUT_PEOPLE = r"^((?:undo \d+: )*)(?:(merge|split|rename|namesake) .*|.* are (distinct))$"
# With those that a `rename` gave to someone who is known only from secret games.
_SECRET_NAMES = f"""
    ({SECRET_SPELLINGS}) UNION SELECT spelling FROM spellings WHERE name_id IN (
        SELECT name_id FROM spellings WHERE kind = 'person' AND spelling IN ({SECRET_SPELLINGS})
        EXCEPT SELECT name_id FROM public_names
    )
"""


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
    names = archive.column(_SECRET_NAMES) or [SECRET]  # Polars needs something to look for.
    return (
        pl.when(summary.str.contains_any(games))
        .then(summary.str.replace(_PRIVATE_FACT, f"${{1}}{SECRET}"))
        # The other name goes too: to be merged with a secret player is to be one.
        .when(summary.str.contains_any(names))
        .then(summary.str.replace(_ABOUT_PEOPLE, f"${{1}}${{2}}${{3}} {SECRET}"))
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
