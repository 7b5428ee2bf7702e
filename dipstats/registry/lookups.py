"""The registry of games, as readers ask for it. Secret players are never looked at."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import polars as pl

from dipstats.errors import DipstatsError
from dipstats.registry.archive import Archive
from dipstats.registry.games import game_order
from dipstats.registry.variants import REGULAR, Variants

_HOSTED = "game_id IN (SELECT game_id FROM hostings WHERE role = '{}' AND name_id = ?)"
_PLAYED = "game_id IN (SELECT game_id FROM rosters WHERE person_id = ?)"
_IN_PLAY = "status IN ('running', 'orphaned', 'suspended')"

_VICTORS = """
    SELECT game_id, list_sort(list(power)) AS victors
    FROM results WHERE result IN ('won', 'draw') GROUP BY game_id
"""
_RESULT = """
    CASE WHEN disputed AND victors IS NOT NULL THEN 'disputed'
        WHEN len(victors) > 1 THEN 'Drawn by ' || array_to_string(victors, ', ')
        WHEN conceded THEN 'Conceded to ' || victors[1]
        ELSE 'Won by ' || victors[1] END
"""
# Where neither a source nor the start has a date, the news is as old as its import.
_LAST_NEWS = """
    SELECT game_id, coalesce(
        greatest(max(final_day(dated)), max(final_day(started))), max(made)::DATE
    ) AS last_news
    FROM games
    LEFT JOIN citations USING (game_id)
    LEFT JOIN changes ON entry = citations.change_id
    GROUP BY game_id
"""


def last_host(role: str, where: str = "true") -> str:
    """A query for game_id and the latest `zine` or `gm`."""
    return f"""
        SELECT game_id, arg_max(names.name, seq) AS {role}
        FROM hostings JOIN names USING (name_id)
        WHERE role = '{role}' AND {where} GROUP BY game_id
    """


@dataclass(frozen=True)
class GameFilter:
    year: int | None = None
    zine_id: int | None = None
    gm_id: int | None = None
    player_id: int | None = None
    variant: str | None = None
    status: str | None = None
    silent_since: date | None = None  # games in play with no news after this day

    def conditions(self, archive: Archive) -> Iterator[tuple[str, object]]:
        """SQL with one parameter, and its value."""
        variant = self.variant and _variant_named(archive, self.variant)
        for condition, value in (
            ("coalesce(year, left(started, 4)::INTEGER) = ?", self.year),
            (_HOSTED.format("zine"), self.zine_id),
            (_HOSTED.format("gm"), self.gm_id),
            (_PLAYED, self.player_id),
            ("lower(?) IN (lower(coalesce(variant, '')), designator)", variant),
            ("status = ?", self.status),
            (f"{_IN_PLAY} AND last_news <= ?", self.silent_since),
        ):
            if value is not None:
                yield condition, value


def _variant_named(archive: Archive, text: str) -> str:
    """The regular game has no name."""
    if text.lower() in REGULAR:
        return ""
    if known := Variants(archive).get(text):
        return known.name
    in_use = "SELECT lower(variant) FROM games UNION SELECT designator FROM numbers"
    if text.lower() not in archive.column(in_use):
        raise DipstatsError(f"There is no variant '{text}'. `dipstats variant list` lists them.")
    return text


def games(archive: Archive, wanted: GameFilter) -> pl.DataFrame:
    """The registry, in order of number."""
    conditions = dict(wanted.conditions(archive))
    news, news_joined = "", ""
    if wanted.silent_since:
        news, news_joined = ", last_news", f"JOIN ({_LAST_NEWS}) USING (game_id)"
    frame = archive.frame(
        f"""
        SELECT game_id, name AS game, status, variant, zine, gm, label, started, finished,
            last_season, {_RESULT} AS result, irregular {news}
        FROM registry
        JOIN numbers USING (game_id, name)
        LEFT JOIN ({last_host("zine")}) USING (game_id)
        LEFT JOIN ({last_host("gm")}) USING (game_id)
        LEFT JOIN ({_VICTORS}) USING (game_id)
        {news_joined}
        WHERE {" AND ".join(conditions) or "true"}
        """,
        *conditions.values(),
    )
    return game_order(archive, frame).drop("game_id")
