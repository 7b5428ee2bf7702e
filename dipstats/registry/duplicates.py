"""Suggesting people or zines that may be one. Nothing is ever merged unasked."""

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.identity import DISTINCT_PAIRS
from dipstats.registry.likeness import near_matches

_PAIR = {"first": pl.Int32(), "second": pl.Int32(), "likeness": pl.String()}


def suggestions(archive: Archive, kind: str) -> pl.DataFrame:
    """name, other, evidence, and the games of each. Two who shared a game are two people."""
    owners = dict(
        archive.rows(
            "SELECT spelling, name_id FROM spellings JOIN public_names USING (name_id, kind)"
            " WHERE kind = ?",
            kind,
        )
    )
    pairs = [
        (*sorted((owners[first], owners[second])), evidence)
        for first, second, evidence in near_matches(owners)
        if owners[first] != owners[second]
    ]
    alike = pl.DataFrame(pairs, _PAIR, orient="row").unique(["first", "second"], keep="first")
    with archive.lend("alike", alike):
        return archive.frame(f"""
            WITH present AS MATERIALIZED (
                SELECT DISTINCT * FROM (
                    SELECT game_id, name_id FROM tenures JOIN spellings ON spelling = name AND kind = 'person'
                    UNION ALL SELECT game_id, name_id FROM hostings
                ) WHERE name_id IN (SELECT unnest([first, second]) FROM alike)
            ), public AS MATERIALIZED (
                FROM present WHERE '{kind}' = 'zine' OR game_id NOT IN (SELECT game_id FROM registry WHERE secret)
            ), counted AS (SELECT name_id, count(*) AS games FROM public GROUP BY ALL
            ), haunts AS MATERIALIZED (
                SELECT DISTINCT p.name_id, h.name_id AS zine_id FROM public p
                JOIN hostings h USING (game_id) WHERE role = 'zine' AND '{kind}' = 'person'
            )
            SELECT a.name, b.name AS other,
                likeness || coalesce('; both in ' || zine, '') AS evidence,
                coalesce(ca.games, 0) AS games, coalesce(cb.games, 0) AS other_games
            FROM alike JOIN names a ON a.name_id = first JOIN names b ON b.name_id = second
            LEFT JOIN counted ca ON ca.name_id = first LEFT JOIN counted cb ON cb.name_id = second
            LEFT JOIN (
                SELECT first, second, min(n.name) AS zine FROM alike JOIN haunts x ON x.name_id = first
                JOIN haunts y ON y.name_id = second AND y.zine_id = x.zine_id
                JOIN names n ON n.name_id = x.zine_id GROUP BY ALL
            ) USING (first, second)
            ANTI JOIN (
                SELECT first, second FROM alike JOIN present x ON x.name_id = first
                JOIN present y ON y.name_id = second AND y.game_id = x.game_id WHERE '{kind}' = 'person'
                UNION SELECT least(first, second), greatest(first, second) FROM ({DISTINCT_PAIRS})
            ) USING (first, second)
            ORDER BY 1, 2
        """)
