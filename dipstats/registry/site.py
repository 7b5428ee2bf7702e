"""All that the site's pages say, read in bulk. Nothing here names a secret player or a voter."""

from dataclasses import dataclass

import polars as pl

from dipstats.registry.archive import Archive
from dipstats.registry.invented import is_invented

_COMPANIONS_SHOWN = 8
_SEATED_AT_ONCE = 200_000
_CHARTS_AT_ONCE = 10_000

# A forgotten person keeps a pseudonym in the games, and has no page.
_PAGED = "(kind = 'zine' OR name NOT IN (SELECT pseudonym FROM forgotten))"


@dataclass(frozen=True)
class PublicRecord:
    """Frames in the order in which pages show them. The loaders below name their columns."""

    invented: bool
    games: pl.DataFrame
    seats: pl.DataFrame
    rosters: pl.DataFrame
    hosts: pl.DataFrame
    charts: pl.DataFrame
    citations: pl.DataFrame
    names: pl.DataFrame
    merges: pl.DataFrame
    publishers: pl.DataFrame
    opponents: pl.DataFrame
    partners: pl.DataFrame


def load_public_record(archive: Archive) -> PublicRecord:
    return PublicRecord(
        invented=is_invented(archive),
        games=_games(archive),
        seats=archive.frame("FROM results ORDER BY game_id, power"),
        rosters=archive.frame("""
            SELECT game_id, power, person_id, since, until, reason, standby, shared
            FROM rosters ORDER BY game_id, power, seq
        """),
        hosts=archive.frame("""
            SELECT game_id, role, name_id, since, until, reason, shared
            FROM hostings ORDER BY game_id, role, seq
        """),
        charts=_all_centre_charts(archive),
        citations=archive.frame(
            "SELECT game_id, source, dated, fact FROM citations ORDER BY game_id, seq"
        ),
        names=_names(archive),
        merges=archive.frame("""
            SELECT DISTINCT first_id AS old_id, name_id FROM spellings WHERE first_id <> name_id
            UNION SELECT name_id, merged_into FROM names WHERE merged_into IS NOT NULL
        """),
        publishers=_publishers(archive),
        opponents=_companions(archive, "rosters", 2),
        partners=_companions(
            archive,
            "rosters JOIN results USING (game_id, power) WHERE result = 'draw' AND reason IS NULL",
            1,
        ),
    )


def _games(archive: Archive) -> pl.DataFrame:
    """The view `registry` in order of number, with the number's `kind` and `year`, `other_names`,
    and `finish`: the day by which it ended."""
    return archive.frame("""
        SELECT r.*, coalesce(n.kind, 'label') AS kind, n.year, other_names,
            final_day(coalesce(finished, CASE status WHEN 'finished' THEN cited END)) AS finish
        FROM registry r
        LEFT JOIN numbers n USING (game_id, name)
        LEFT JOIN (
            SELECT game_id, list(numbers.name ORDER BY numbers.name) AS other_names
            FROM numbers ANTI JOIN games USING (game_id, name) GROUP BY ALL
        ) USING (game_id)
        LEFT JOIN (
            SELECT game_id, coalesce(min(dated) FILTER (fact = 'result'), min(dated)) AS cited
            FROM citations GROUP BY ALL
        ) USING (game_id)
        ORDER BY n.year NULLS LAST, n.kind, n.serial, r.name
    """)


def load_centre_charts(archive: Archive, game_id: int, games: int = 1) -> pl.DataFrame:
    """game_id, power, and the lists `years` and `centres`, in step but in no order, for so many
    `games` from `game_id` on."""
    return archive.frame(f"""
        SELECT game_id, power, list(year) AS years, list(centres) AS centres
        FROM charts WHERE game_id >= {game_id} AND game_id < {game_id + games}
        GROUP BY ALL ORDER BY game_id, power
    """)


def _all_centre_charts(archive: Archive) -> pl.DataFrame:
    """Gathering lists takes several times the memory that they fill, so it goes in parts."""
    starts = range(0, archive.next_id("games", "game_id"), _CHARTS_AT_ONCE)
    return pl.concat([load_centre_charts(archive, start, _CHARTS_AT_ONCE) for start in starts])


def replay_summaries(archive: Archive) -> dict[int, str]:
    """What `Replay.from_json` reads, for each game that has been replayed."""
    return dict(archive.rows("SELECT game_id, summary FROM cache.replays"))


def load_years(archive: Archive, zine_id: int | None = None) -> pl.DataFrame:
    """year, status and result (won, draw or null) of each numbered game, or of one zine's."""
    return archive.frame(
        """
        SELECT year, status, result FROM registry JOIN numbers USING (game_id, name)
        LEFT JOIN (
            SELECT DISTINCT game_id, result FROM results WHERE result IN ('won', 'draw')
        ) USING (game_id)
        WHERE $1::INTEGER IS NULL OR game_id IN (SELECT game_id FROM hostings WHERE name_id = $1)
        """,
        zine_id,
    )


def _names(archive: Archive) -> pl.DataFrame:
    """name_id, kind, name, paged, and aliases: but no spelling that only secret games have."""
    return archive.frame(f"""
        WITH hidden AS (
            SELECT 'person' AS kind, name AS spelling FROM tenures
            WHERE game_id IN (SELECT game_id FROM registry WHERE secret)
            EXCEPT FROM mentions
        )
        SELECT name_id, kind, name, {_PAGED} AS paged,
            list(spelling ORDER BY spelling) FILTER (spelling <> name) AS aliases
        FROM public_names
        LEFT JOIN (FROM spellings ANTI JOIN hidden USING (kind, spelling)) USING (name_id, kind)
        GROUP BY name_id, kind, name ORDER BY name_id
    """)


def _publishers(archive: Archive) -> pl.DataFrame:
    return archive.frame("""
        SELECT DISTINCT zine.name_id AS zine_id, person.name_id AS person_id,
            parent.name_id AS parent_id, p.source
        FROM publishers p
        JOIN spellings zine ON zine.kind = 'zine' AND zine.spelling = p.zine
        LEFT JOIN (FROM spellings WHERE kind = 'person') person ON person.spelling = p.publisher
        LEFT JOIN (FROM spellings WHERE kind = 'zine') parent ON parent.spelling = p.part_of
        ORDER BY ALL
    """)


def _companions(archive: Archive, seats: str, least: int) -> pl.DataFrame:
    """person_id, other_id, games: whom each has most often faced from another of `seats`."""
    # One row a person, though some held two seats. Two met unless both held just the same one.
    seated = archive.frame(f"""
        SELECT game_id, person_id, min(power) AS low, max(power) AS high
        FROM {seats} GROUP BY ALL
    """)
    # With many standbys, all the pairs at once would take most of a publish's memory.
    parts = len(seated) // _SEATED_AT_ONCE + 1
    query = f"""
        SELECT mine.person_id, theirs.person_id AS other_id, count(*) AS games
        FROM seated mine JOIN seated theirs USING (game_id)
        WHERE mine.person_id % {parts} = ? AND mine.person_id <> theirs.person_id
            AND (mine.low <> theirs.high OR mine.high <> theirs.low)
        GROUP BY mine.person_id, other_id HAVING games >= {least}
        QUALIFY row_number() OVER (PARTITION BY mine.person_id ORDER BY games DESC, other_id)
            <= {_COMPANIONS_SHOWN}
        ORDER BY mine.person_id, games DESC, other_id
    """
    with archive.lend("seated", seated):
        return pl.concat([archive.frame(query, part) for part in range(parts)])
