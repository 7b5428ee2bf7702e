"""What readers ask of the archive: games, people and zines. Secret players never appear."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from dipstats.errors import WrongCall
from dipstats.registry.archive import Archive
from dipstats.registry.calendar import first_day, last_day, parse_date
from dipstats.registry.games import among, game_order
from dipstats.registry.identity import DISTINCT_PAIRS
from dipstats.registry.likeness import name_key
from dipstats.registry.names import PERSON, ZINE, find_name, spellings_of
from dipstats.registry.powers import STANDARD, power_named
from dipstats.registry.variants import REGULAR, Variants

_LAST_HOST = """(
    SELECT game_id, arg_max(n.name, seq) AS {0} FROM hostings JOIN names n USING (name_id)
    WHERE role = '{0}' AND {1} GROUP BY game_id
)"""
_LAST_NEWS = """
    SELECT game_id, coalesce(
        greatest(max(final_day(dated)), max(final_day(started))), max(made)::DATE
    ) AS last_news
    FROM games LEFT JOIN citations c USING (game_id) LEFT JOIN changes ON entry = c.change_id
    GROUP BY game_id
"""


@dataclass(frozen=True)
class GameFilter:
    year: int | None = None
    zine: str | None = None
    gm: str | None = None
    player: str | None = None
    variant: str | None = None
    status: str | None = None
    silent_since: date | None = None  # games in play with no news after this day

    def conditions(self, archive: Archive) -> list[tuple[str, object]]:
        hosted = "game_id IN (SELECT game_id FROM hostings WHERE role = '{}' AND name_id = ?)"
        found: list[tuple[str, object]] = []
        if self.year is not None:
            found.append(("coalesce(year, left(started, 4)::INTEGER) = ?", self.year))
        if self.zine:
            found.append((hosted.format("zine"), find_name(archive, ZINE, self.zine)[0]))
        if self.gm:
            found.append((hosted.format("gm"), find_name(archive, PERSON, self.gm)[0]))
        if self.player:
            person_id = find_name(archive, PERSON, self.player)[0]
            found.append(
                ("game_id IN (SELECT game_id FROM rosters WHERE person_id = ?)", person_id)
            )
        if self.variant:
            variant = (
                "" if self.variant.lower() in REGULAR else Variants(archive).name(self.variant)
            )
            found.append(("lower(?) IN (lower(coalesce(variant, '')), designator)", variant))
        if self.status:
            found.append(("status = ?", self.status))
        if self.silent_since:
            in_play = "status IN ('running', 'orphaned', 'suspended') AND last_news <= ?::DATE"
            found.append((in_play, self.silent_since.isoformat()))
        return found


def games(archive: Archive, wanted: GameFilter) -> pl.DataFrame:
    """The registry, in order of number."""
    conditions = wanted.conditions(archive)
    news = bool(wanted.silent_since)
    frame = archive.frame(
        f"""
        SELECT game_id, name AS game, status, variant, zine, gm, label, started, finished, last_season,
            CASE WHEN disputed AND victors IS NOT NULL THEN 'disputed'
                WHEN len(victors) > 1 THEN 'Drawn by ' || array_to_string(victors, ', ')
                WHEN conceded THEN 'Conceded to ' || victors[1]
                ELSE 'Won by ' || victors[1] END AS result,
            irregular {", last_news" * news}
        FROM registry JOIN numbers USING (game_id, name)
        LEFT JOIN {_LAST_HOST.format("zine", "true")} USING (game_id)
        LEFT JOIN {_LAST_HOST.format("gm", "true")} USING (game_id)
        LEFT JOIN (
            SELECT game_id, list_sort(list(power)) AS victors FROM results
            WHERE result IN ('won', 'draw') GROUP BY game_id
        ) USING (game_id)
        {f"JOIN ({_LAST_NEWS}) USING (game_id)" * news}
        WHERE {" AND ".join(condition for condition, _ in conditions) or "true"}
        """,
        *(value for _, value in conditions),
    )
    return game_order(archive, frame).drop("game_id")


def players(archive: Archive, containing: str | None = None) -> pl.DataFrame:
    """Everyone who is publicly named, with their wins and draws in undisputed games of any kind."""
    frame = archive.frame(
        """
        SELECT name AS player, coalesce(games, 0) AS games, coalesce(wins, 0) AS wins,
            coalesce(draws, 0) AS draws, other_spellings, person_id
        FROM people LEFT JOIN (
            SELECT person_id, count(DISTINCT game_id) AS games,
                count(*) FILTER (result = 'won' AND counts) AS wins,
                count(*) FILTER (result = 'draw' AND counts) AS draws
            FROM (
                SELECT *, reason IS NULL AND game_id IN (
                    SELECT game_id FROM registry WHERE status = 'finished' AND NOT disputed
                ) AS counts FROM rosters
            ) LEFT JOIN results USING (game_id, power) GROUP BY person_id
        ) USING (person_id) LEFT JOIN (
            SELECT name_id AS person_id, string_agg(spelling, '; ' ORDER BY spelling) AS other_spellings
            FROM spellings JOIN names USING (name_id) WHERE spelling <> name GROUP BY ALL
        ) USING (person_id)
        WHERE person_id IN (SELECT name_id FROM spellings WHERE contains(key, ?))
    """,
        name_key(containing or ""),
    )
    return frame.sort(pl.col("player").str.normalize("NFD").str.to_lowercase(), "person_id")


@dataclass(frozen=True)
class CareerFilter:
    power: str | None = None
    start: str | None = None
    end: str | None = None

    def applied(self, career: pl.DataFrame) -> pl.DataFrame:
        if self.power:
            powers = list({*STANDARD, *career["power"]})
            if not (power := power_named(self.power) or power_named(self.power, powers)):
                raise WrongCall(f"'{self.power}' is not one of {', '.join(sorted(powers))}.")
            career = career.filter(power=power)
        if self.start:
            career = career.filter(pl.col("day") >= first_day(parse_date(self.start)))
        if self.end:
            career = career.filter(pl.col("day") <= last_day(parse_date(self.end)))
        return career.drop("day")


def career(archive: Archive, person_id: int, wanted: CareerFilter) -> pl.DataFrame:
    """A row for each seat that a person has held. One who left has that as the result."""
    held = archive.frame(
        """
        SELECT game_id, power, bool_and(standby) AS standby, arg_min_null(since, seq) AS since,
            arg_max_null(until, seq) AS until, arg_max_null(reason, seq) AS reason
        FROM tenures WHERE name IN (SELECT unnest(?)) GROUP BY ALL
        """,
        spellings_of(archive, person_id),
    )
    theirs = among(held["game_id"].unique())
    with archive.lend("held", held):
        frame = archive.frame(f"""
            SELECT held.game_id, name AS game, power,
                CASE WHEN reason IS NOT NULL THEN reason
                    WHEN disputed THEN 'disputed' ELSE result END AS result,
                CASE WHEN standby THEN 'standby' ELSE 'original' END AS role, since, until,
                CASE WHEN reason IS NULL THEN centres END AS centres,
                status, started, finished, variant, zine, irregular,
                coalesce(final_day(finished), cited, final_day(started)) AS day
            FROM held JOIN (FROM registry WHERE {theirs} AND NOT secret) USING (game_id)
            LEFT JOIN (FROM results WHERE {theirs}) USING (game_id, power)
            LEFT JOIN {_LAST_HOST.format("zine", theirs)} USING (game_id)
            LEFT JOIN (
                SELECT game_id, cited FROM result_dates WHERE {theirs}
            ) d ON d.game_id = held.game_id AND status = 'finished'
            ORDER BY power
        """)
    return game_order(archive, wanted.applied(frame))


def games_run(archive: Archive, person_id: int) -> int:
    query = "SELECT count(DISTINCT game_id) FROM hostings WHERE role = 'gm' AND name_id = ?"
    return int(archive.value(query, person_id))


def zines(archive: Archive) -> pl.DataFrame:
    frame = archive.frame("""
        WITH named AS (SELECT spelling, kind, name_id, name FROM spellings JOIN names USING (name_id, kind))
        SELECT name AS zine, publishers, part_of, coalesce(games, 0) AS games,
            coalesce(running, 0) AS running, other_spellings
        FROM zines LEFT JOIN (
            SELECT z.name_id AS zine_id, string_agg(DISTINCT p.name, '; ' ORDER BY p.name) AS publishers,
                string_agg(DISTINCT w.name, '; ' ORDER BY w.name) AS part_of
            FROM publishers JOIN named z ON z.spelling = zine AND z.kind = 'zine'
            LEFT JOIN named p ON p.spelling = publisher AND p.kind = 'person'
            LEFT JOIN named w ON w.spelling = publishers.part_of AND w.kind = 'zine' GROUP BY 1
        ) USING (zine_id) LEFT JOIN (
            SELECT name_id AS zine_id, count(DISTINCT game_id) AS games,
                count(*) FILTER (status = 'running' AND reason IS NULL) AS running
            FROM hostings JOIN registry USING (game_id) WHERE role = 'zine' GROUP BY 1
        ) USING (zine_id) LEFT JOIN (
            SELECT name_id AS zine_id, string_agg(spelling, '; ' ORDER BY spelling) AS other_spellings
            FROM named WHERE spelling <> name GROUP BY 1
        ) USING (zine_id)
    """)
    return frame.sort(pl.col("zine").str.normalize("NFD").str.to_lowercase())


def publishers(archive: Archive) -> pl.DataFrame:
    return archive.frame(
        'SELECT zine, publisher, part_of AS "part of", source FROM publishers ORDER BY ALL'
    )


def aliases(archive: Archive) -> pl.DataFrame:
    """Every public spelling that is not the main one, and every pair declared distinct."""
    return archive.frame(f"""
        SELECT kind, spelling AS name, n.name AS "same as", NULL AS "distinct from"
        FROM spellings JOIN public_names n USING (name_id, kind) WHERE spelling <> n.name
        UNION SELECT a.kind, a.name, NULL, b.name FROM ({DISTINCT_PAIRS})
        JOIN public_names a ON a.name_id = first JOIN public_names b ON b.name_id = second
        ORDER BY ALL
    """)
