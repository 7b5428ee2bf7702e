"""The people and zines that are publicly named, and their other spellings."""

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.identity import DISTINCT_PAIRS
from dipstats.registry.likeness import name_key
from dipstats.registry.names import spellings_of

# A spelling that only a secret game has used would show that its owner plays in one.
SECRET_SPELLINGS = """
    SELECT name FROM tenures SEMI JOIN (FROM registry WHERE secret) USING (game_id)
    WHERE name IS NOT NULL
    EXCEPT SELECT spelling FROM mentions
"""
_ALIASES = f"""
    SELECT name_id, kind, name, spelling FROM spellings JOIN names USING (name_id, kind)
    WHERE spelling <> name AND spelling NOT IN ({SECRET_SPELLINGS})
"""
_OTHER_SPELLINGS = f"""
    SELECT name_id, string_agg(spelling, '; ' ORDER BY spelling) AS other_spellings
    FROM ({_ALIASES}) GROUP BY name_id
"""
_RECORDS = """
    SELECT person_id, count(DISTINCT game_id) AS games,
        count(*) FILTER (result = 'won' AND reason IS NULL AND decided) AS wins,
        count(*) FILTER (result = 'draw' AND reason IS NULL AND decided) AS draws
    FROM rosters
    JOIN (SELECT game_id, status = 'finished' AND NOT disputed AS decided FROM registry)
        USING (game_id)
    LEFT JOIN results USING (game_id, power)
    GROUP BY person_id
"""
_PUBLISHED = """
    WITH named AS (FROM spellings JOIN names USING (name_id, kind))
    SELECT title.name_id,
        string_agg(DISTINCT person.name, '; ' ORDER BY person.name) AS publishers,
        string_agg(DISTINCT whole.name, '; ' ORDER BY whole.name) AS part_of
    FROM publishers
    JOIN named title ON title.spelling = zine AND title.kind = 'zine'
    LEFT JOIN named person ON person.spelling = publisher AND person.kind = 'person'
    LEFT JOIN named whole ON whole.spelling = publishers.part_of AND whole.kind = 'zine'
    GROUP BY title.name_id
"""
_CARRIED = """
    SELECT name_id, count(DISTINCT game_id) AS games,
        count(*) FILTER (status = 'running' AND reason IS NULL) AS running
    FROM hostings JOIN registry USING (game_id) WHERE role = 'zine' GROUP BY name_id
"""


def players(archive: Archive, containing: str | None = None) -> pl.DataFrame:
    """Everyone, with their wins and draws in undisputed games of any kind."""
    frame = archive.frame(
        f"""
        SELECT name AS player, coalesce(games, 0) AS games, coalesce(wins, 0) AS wins,
            coalesce(draws, 0) AS draws, other_spellings, person_id
        FROM people
        LEFT JOIN ({_RECORDS}) USING (person_id)
        LEFT JOIN ({_OTHER_SPELLINGS}) ON name_id = person_id
        WHERE person_id IN (SELECT name_id FROM spellings WHERE contains(key, ?))
        """,
        name_key(containing or ""),
    )
    return frame.sort(_alphabetical("player"), "person_id")


def zines(archive: Archive) -> pl.DataFrame:
    frame = archive.frame(f"""
        SELECT name AS zine, publishers, part_of, coalesce(games, 0) AS games,
            coalesce(running, 0) AS running, other_spellings
        FROM (SELECT zine_id AS name_id, name FROM zines)
        LEFT JOIN ({_PUBLISHED}) USING (name_id)
        LEFT JOIN ({_CARRIED}) USING (name_id)
        LEFT JOIN ({_OTHER_SPELLINGS}) USING (name_id)
    """)
    return frame.sort(_alphabetical("zine"))


def _alphabetical(column: str) -> pl.Expr:
    return pl.col(column).str.normalize("NFD").str.to_lowercase()


def other_spellings(archive: Archive, name_id: int) -> list[str]:
    if len(spellings_of(archive, name_id)) == 1:
        return []
    query = f"SELECT spelling FROM ({_ALIASES}) WHERE name_id = ? ORDER BY 1"
    return archive.column(query, name_id)


def publishers(archive: Archive) -> pl.DataFrame:
    return archive.frame(
        'SELECT zine, publisher, part_of AS "part of", source FROM publishers ORDER BY ALL'
    )


def aliases(archive: Archive) -> pl.DataFrame:
    """Every spelling that is not the main one, and every pair declared distinct."""
    return archive.frame(f"""
        SELECT kind, spelling AS name, name AS "same as", NULL AS "distinct from"
        FROM ({_ALIASES}) SEMI JOIN public_names USING (name_id)
        UNION
        SELECT one.kind, one.name, NULL, other.name
        FROM ({DISTINCT_PAIRS})
        JOIN public_names one ON one.name_id = first
        JOIN public_names other ON other.name_id = second
        ORDER BY ALL
    """)
